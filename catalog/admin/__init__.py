"""Each module registers its own models. All of them write through catalog.services; see base.py."""

from catalog.admin import accounts, annotations, claims, duplicates, imports, links, names, papers, records

__all__ = ["accounts", "annotations", "claims", "duplicates", "imports", "links", "names", "papers", "records"]
