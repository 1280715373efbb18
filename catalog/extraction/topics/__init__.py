"""Suggesting topics from a paper's title and abstract."""

from catalog.extraction.topics.suggester import TopicSuggester

__all__ = ["TopicSuggester"]
