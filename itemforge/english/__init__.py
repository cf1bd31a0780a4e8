"""All that reads English: numbers, whether two answers are the same, replies and questions."""
