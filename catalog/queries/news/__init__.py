"""What is new for one person, on the searches and benchmarks that they watch."""
