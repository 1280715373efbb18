"""Loading papers and their claims, without a query for each row."""
