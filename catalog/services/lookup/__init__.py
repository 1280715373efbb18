"""Asking arXiv and OpenAlex about papers, which happens only when a person wants it or has subscribed."""
