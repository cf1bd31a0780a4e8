"""What a name in a growth problem tells, and what part it plays in its clause."""

from itemforge.english.questions.crt.clauses import token_at
from itemforge.english.questions.crt.entities import NAMING, after, before
from itemforge.english.questions.crt.growth.law import LEXICON
from itemforge.english.questions.crt.tokens import Token, Tokens


def article_of(tokens: Tokens, at: int) -> Token:
    """What opens the name at `at`, such as the 'a' of 'a patch of moss'."""
    while token_at(tokens, at).tag in (*NAMING, "nothing", "whole") or (
        token_at(tokens, at).tag == "of" and token_at(tokens, at - 1).tag in NAMING
    ):
        at -= 1
    return token_at(tokens, at)


def specific(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for word in words if not LEXICON.knows("general", word) and not LEXICON.knows("plain", word))


def acts(tokens: Tokens, at: int) -> bool:
    """Whether the word names who fills, or who takes time."""
    verb = token_at(tokens, after(tokens, at + 1, "to", "aux", "have"))
    lead = before(tokens, at, *NAMING)
    if token_at(tokens, lead).word == "by" and token_at(tokens, lead - 1).tag == "reach":
        return tokens[at].tag in NAMING and tokens[at + 1].tag not in NAMING
    rest = [token.word for token in tokens[at + 3 : at + 6]]
    filled = rest == ["to", "fill", ""] or token_at(tokens, before(tokens, at, "of")).tag == "share"  # the place itself
    return tokens[at].tag in NAMING and (verb.tag in ("take", "reach") or verb.word.startswith("reach")) and not filled
