"""Class lists: read a school's file, show what it would change, and apply it."""
