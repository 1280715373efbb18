"""Accounts, and what a team adds to papers: annotations, columns and surveys."""
