from catalog.extraction.results.reader import ResultReader

__all__ = ["ResultReader"]
