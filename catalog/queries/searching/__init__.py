"""Finding and ordering papers and claims by their words."""
