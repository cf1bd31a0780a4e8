"""Checking banks. It trusts nothing that made them."""
