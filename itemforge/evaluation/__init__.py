"""Prompt conditions, exporters, running, scoring, reports and releases."""
