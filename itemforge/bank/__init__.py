"""The item, exact quantities and units, and the files that hold them."""
