"""The pupil's burrow: what nuts buy."""
