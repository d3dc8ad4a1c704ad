"""Matches, moves, attempts, assignments and live tables."""
