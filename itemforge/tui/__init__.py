"""Textual screens. They show and collect; the layers below decide."""
