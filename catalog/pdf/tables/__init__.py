"""Finds a paper's numbered tables: each one's caption, then its region, columns, rows, headers and spans."""

from catalog.pdf.tables.finding import find_tables

__all__ = ["find_tables"]
