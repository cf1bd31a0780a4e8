"""Families that are declared in one TOML file, as docs/families.md describes."""
