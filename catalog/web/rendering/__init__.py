"""What views prepare for their templates: rows, marked text and plots."""
