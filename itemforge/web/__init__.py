"""The review page for browsers, as a file or from a server. All of it reaches assistants, and keeps them blind."""
