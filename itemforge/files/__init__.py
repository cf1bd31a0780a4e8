"""Safe writing, locks, logs, JSON Lines, tables and worker processes. It knows nothing of items."""
