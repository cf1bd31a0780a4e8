"""Turning other people's item files into banks."""
