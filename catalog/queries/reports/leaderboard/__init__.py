"""A benchmark's scores from tables and claims, with a row for each system and setting."""
