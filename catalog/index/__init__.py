"""What makes lists fast: a text index on disk, and arrays in memory. Both are derived, and follow the journal."""
