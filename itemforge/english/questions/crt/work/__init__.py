"""Parallel work (crt2). Start at reader.py."""
