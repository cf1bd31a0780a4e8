"""The item, exact quantities and units, bank files and the workspace."""
