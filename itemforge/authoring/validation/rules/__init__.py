"""The rules, found by walking this folder. Each function's docstring is its manual page."""
