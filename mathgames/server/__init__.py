"""Runs an installation: its data folder, its processes and their health."""
