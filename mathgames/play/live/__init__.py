"""Class games, and what keeps their pages up to date."""
