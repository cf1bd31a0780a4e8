"""Harder items: an unanswerable version, distractors, further steps, and a request around the problem."""
