"""Reading replies: one module a kind of file, and `detect` to tell them apart."""
