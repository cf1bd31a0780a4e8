"""Fuzz targets for every reader. Run one with `python -m fuzz TARGET --seconds N`."""
