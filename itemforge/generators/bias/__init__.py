"""Cognitive bias families: one module and one story file each."""
