"""Formats in which each line begins with a tag. They share one reader, and have a table of tags each."""
