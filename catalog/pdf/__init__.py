"""A PDF's bytes in; its header, text, tables and references out. It knows nothing of benchmarks, or of Django."""
