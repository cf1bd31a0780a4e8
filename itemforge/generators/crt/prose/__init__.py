"""The reader of CRT prose."""

from itemforge.generators.crt.prose.reading import Reading

__all__ = ["Reading", "read"]


def read(question: str) -> Reading:
    return Reading("unread")
