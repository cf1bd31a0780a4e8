"""People's answers: one module a survey tool, and `tables` for what all tables share."""
