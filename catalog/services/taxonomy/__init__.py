"""Venues, topics, tags, benchmarks and methods, and putting them on papers."""
