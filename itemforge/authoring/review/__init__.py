"""Blind screening: packets, logs, and the decisions that follow from them."""
