"""Cognitive Reflection Test families: one module and one story file each."""
