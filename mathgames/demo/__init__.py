"""A simulated school, for trying the product."""
