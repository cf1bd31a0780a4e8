"""Semantic illusions, built from a table of facts."""
