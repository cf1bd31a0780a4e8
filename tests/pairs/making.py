"""Typed pairs for tests."""

from itemforge.bank.item import Answer, Difference, Item, Response

RATING = Response("rating", low="0", high="100")
OPTIONS = ("Stay", "Leave", "Ask a friend")


def pair(n, *, family="own-pair", response=RATING, story="", tag=""):
    """The trap pulls higher or, in a choice, towards Stay; the twin lower, or towards Leave."""
    options = OPTIONS if response.kind == "choice" else ()
    pulls = (Answer("Stay", option=0), Answer("Leave", option=1)) if options else (Answer("higher"), Answer("lower"))
    return [
        Item(
            format=1,
            id=f"{family}-{n}-{role}",
            family=family,
            role=role,
            set=f"{family}-{n}",
            story=story,
            question=f"Case {n} of the {family[:3]} file is {word}. What do you say to it?",
            options=options,
            pull=pull,
            difference=Difference("colour", word),
            response=response,
            extra={"tag": tag} if tag else {},
        )
        for role, word, pull in zip(("trap", "twin"), ("red", "blue"), pulls, strict=True)
    ]


def pairs(count, **fields):
    return [item for n in range(count) for item in pair(n, **fields)]
