from catalog.services.extracting.run import extract_paper, extract_papers

__all__ = ["extract_paper", "extract_papers"]
