"""What teachers set, and how they follow it."""
