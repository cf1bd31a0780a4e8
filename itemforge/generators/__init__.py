"""Item families, their stories, and the reader of CRT prose."""
