"""Outgoing mail. The database holds what is owed, and the broker only carries it."""
