"""Prompt conditions: the named ways in which an item is put to a model or a person."""
