"""The least that Django could do for an answer, served beside the product to compare it with."""

FLOOR = "/matches/floor/"  # so that it is served by the same threads as the boards
