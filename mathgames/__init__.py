"""Mental-arithmetic practice for primary schools."""
