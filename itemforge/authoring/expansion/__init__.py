"""Growing families from their seeds. A model proposes, and the code disposes."""
