"""A paper's texts, appearances and keys, and merging two papers."""
