"""Read a class list, with no Django: bytes become sheets, then one table, then pupils."""
