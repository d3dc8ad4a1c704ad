"""The games, as pure state machines. Free of Django."""
