"""Benchmarks of the product's own code. Run one with `make bench NAME=…`."""
