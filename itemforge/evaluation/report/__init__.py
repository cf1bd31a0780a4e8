"""Turning scores into tables, and tables into a page, CSV files and a summary."""
