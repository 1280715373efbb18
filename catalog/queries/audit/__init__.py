"""Checks a manuscript against the catalog. Nothing of the manuscript is stored or logged."""
