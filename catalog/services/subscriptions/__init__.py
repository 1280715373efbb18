"""arXiv subscriptions: what administrators do with them, and their daily runs."""
