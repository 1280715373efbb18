"""A PDF's layout in; the results in its tables out."""
