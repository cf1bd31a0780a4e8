"""Sum and difference (crt1). Start at reader.py."""
