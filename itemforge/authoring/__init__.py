"""Import, validation, expansion and review."""
