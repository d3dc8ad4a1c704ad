"""Pages to print: worksheets and certificates."""
