"""/api/v1/. It reads through the lists' FilterSets, and writes through the same services as the pages."""
