"""Growth (crt3). Start at reader.py."""
