"""Writing new items from neutral recipes. Whatever a writer can read here keeps them blind."""
