from catalog.extraction.kinds.classifier import SentenceClassifier

__all__ = ["SentenceClassifier"]
