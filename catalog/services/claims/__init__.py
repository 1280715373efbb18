"""Decisions on suggestions, and what must follow a change to a claim."""
