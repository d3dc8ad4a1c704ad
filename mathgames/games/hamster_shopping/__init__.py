"""Hamster Shopping: pay a price exactly from six banknotes, before the others do."""
