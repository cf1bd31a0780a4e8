"""Cognitive bias families: a TOML file each, or a module with its stories in `stories/`."""
