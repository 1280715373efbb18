"""A table with a row for each method, and its writers."""
