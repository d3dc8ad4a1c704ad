"""Keeps the catalogues in mathgames/locale/ in step with the source, using Babel alone."""
