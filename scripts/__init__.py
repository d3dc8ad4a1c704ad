"""What `make test` runs. Not part of the package."""
