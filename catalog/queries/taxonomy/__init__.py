"""Questions about venues, topics, tags, benchmarks and methods."""
