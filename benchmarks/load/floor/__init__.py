"""The least that Django could do for an answer, served beside the product to compare it with."""
