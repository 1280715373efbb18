from catalog.extraction.naming.finder import NameFinder

__all__ = ["NameFinder"]
