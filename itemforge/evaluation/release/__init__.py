"""Frozen, documented data sets."""
