"""The arithmetic that pupils practise, and what their answers say. Free of Django."""
