"""Exporting, erasing and no longer keeping what is held about people."""
