"""Simulated pupils and teachers who use a real server over HTTP, and the school that they go to."""
