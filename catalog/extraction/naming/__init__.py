from catalog.extraction.naming.finder import NameFinder, Names

__all__ = ["NameFinder", "Names"]
