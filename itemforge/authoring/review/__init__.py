"""Blind screening: assigning packets, working through them, merging them and adjudicating."""
