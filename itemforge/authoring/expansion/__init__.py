"""Growing families from their seeds. A model writes drafts, and the code checks them."""
