"""Clauses that only say what the puzzle takes for granted: equal workers, a steady pace, nothing in the way."""

import re
from itertools import groupby, pairwise

from itemforge.generators.crt.prose.clauses import tagged
from itemforge.generators.crt.prose.tokens import Token, Tokens
from itemforge.generators.crt.prose.work.cast import Cast, letter
from itemforge.generators.crt.prose.work.counts import LEXICON

_BOUNDS = ("stop", "comma", "link")
_OPENERS = ("with", "without", "and", "each", "all", "at", "who", "which", "that")
_NEGATIONS = (
    "no",
    "not",
    "never",
    "none",
    "nobody",
    "nothing",
    "without",
    "neither",
    "ignore",
    "ignoring",
    "neglect",
    "neglecting",
    "disregard",
    "disregarding",
)
_OWN = ("own", "separate", "different")
# In the letters of work_cast, with P for "per", "to" or "for": "one pie per oven", "each cook making one".
_ONE_EACH = re.compile(r"[w&]?(?:1O*(?:e|Pe|P[de]?W+|eW+)|eW*x?nu?p?1O*A?|1W+(?:P[de]?|e)O+)")
# With P for "enough" and F for "for".
_PLENTY = re.compile(r"(?:b|w|(?:y|e|[de]?W+)h)?Pf?n+(?:&n+)?(?:F(?:e|y|eW+))?")


def without_assumptions(tokens: Tokens, cast: Cast) -> Tokens:
    """Put one token in the place of each: `rate`, `kept` for 'no more workers', or `apiece` for 'one pie each'."""
    kept: Tokens = []
    for is_bound, run in groupby(tokens, lambda token: token.tag in _BOUNDS):
        clause = list(run)
        kept += clause if is_bound else _shortened(clause, cast)
    return kept


def _shortened(clause: Tokens, cast: Cast) -> Tokens:
    if _ONE_EACH.fullmatch("".join(_letter(token, cast) for token in clause)) and _is_the_work(clause, cast):
        return [Token("at a time" if clause[-1].word == "at a time" else "one each", "apiece")]
    facts = [at for at, token in enumerate(clause) if token.is_number or token.tag in ("ask", "blank")]
    for start in range(facts[-1] + 1 if facts else 0, len(clause)):
        first = clause[start].word.split()[0]
        opens = start == 0 or (facts and (first in _OPENERS or LEXICON.knows("toiling", first)))
        if opens and (token := _assumption(clause[start:], cast)):
            return [*clause[:start], token]
    return clause


def _letter(token: Token, cast: Cast) -> str:
    return {"per": "P", "to": "P", "for": "P", "apiece": "e", "at a time": "A"}.get(token.word) or letter(token, cast)


def _is_the_work(clause: Tokens, cast: Cast) -> bool:
    return all(
        cast.names(token.word) or any(LEXICON.knows(kind, token.word) for kind in ("making", "toiling", "workforce"))
        for token in tagged(clause, "", "wary")
    )


def _assumption(clause: Tokens, cast: Cast) -> Token | None:
    if (len(clause) == 1 and clause[0].tag == "rate") or clause[0].word == "together":
        return None
    if _says_plenty(clause, cast):
        return Token("at the same rate", "rate")
    parts = [list(run) for joins, run in groupby(clause, lambda token: token.tag == "and") if not joins]
    if not parts or not all(_changes_nothing(part, cast) for part in parts):
        return None
    words = " ".join(token.word for token in clause).split()
    if "number" in words or (set(words) & set(_NEGATIONS) and any(LEXICON.knows("help", word) for word in words)):
        return Token("outputs" if any(map(cast.is_output, words)) else "workers", "kept")
    if any(word in _OWN and cast.is_output(noun) for word, noun in pairwise(words)):
        return Token("at a time", "apiece")
    return Token("at the same rate", "rate")


def _says_plenty(clause: Tokens, cast: Cast) -> bool:
    """Such as 'there are enough ovens and flour for everyone'."""
    words = " ".join(token.word for token in clause).split()
    letters = "".join(
        "P" if LEXICON.knows("plenty", token.word) else _letter(token, cast).replace("P", "F") for token in clause
    )
    kinds = ("harm", "help", "trade")
    if any(LEXICON.knows(kind, word) and not cast.names(word) for kind in kinds for word in words):
        return False
    wanted = "plenty" not in words or any(
        LEXICON.knows("supply", word) or LEXICON.knows("machine", word) for word in words
    )
    return wanted and bool(_PLENTY.fullmatch(letters))


def _changes_nothing(part: Tokens, cast: Cast) -> bool:
    """Either it says that something is even, or it denies a hindrance, once."""
    words = [word for token in part for word in _words(token)]
    denials = [at for at, word in enumerate(words) if word in _NEGATIONS]
    harms = [at for at, word in enumerate(words) if LEXICON.knows("harm", word) and not cast.names(word)]
    unknown = [at for at in range(len(words)) if at not in (*denials, *harms) and not _fits(words, at, cast)]
    if unknown and not (len(unknown) == 1 and _is_paced_verb(part, words[unknown[0]], cast)):
        return False
    if denials:
        denied = harms or [at for at, word in enumerate(words) if LEXICON.knows("help", word)]
        return len(denials) == 1 and bool(denied) and denials[0] < denied[0] and not any(map(_is_even, words))
    return not harms and (any(map(_is_even, words)) or _compares(words))


def _compares(words: list[str]) -> bool:
    """'As fast as the others', but not 'as fast as they can'."""
    return words.count("as") == 2 and not {"others", "other", "before", "first", "original"}.isdisjoint(words[-3:])


def _words(token: Token) -> list[str]:
    return ["RATE"] if token.tag == "rate" and not token.word.endswith(" own") else token.word.split()


def _is_even(word: str) -> bool:
    return word == "RATE" or LEXICON.knows("even", word)


def _fits(words: list[str], at: int, cast: Cast) -> bool:
    word, following = words[at], "".join(words[at + 1 : at + 2])
    previous = words[at - 1] if at else ""
    if word == "same":  # "the same oven" is a shared one
        return following in ("", "as") or LEXICON.knows("measure", following)
    if word in _OWN:
        return cast.is_output(following) or (word == "own" and not LEXICON.knows("measure", following))
    if word == "new" or LEXICON.knows("help", word):  # "the extra cooks", or "no extra help"
        return cast.names(following) or following == "ones" or not set(_NEGATIONS).isdisjoint(words[:at])
    if LEXICON.knows("trade", word) and not cast.names(word):
        return LEXICON.knows("person", word) and previous not in ("own", "a", "an")
    if previous == "own" or (
        previous in ("a", "an") and words[at + 1 : at + 4 : 2] == ["of", "own"]
    ):  # nothing is shared
        return True
    if cast.is_output(word):  # as an object, it would say how many are made
        leads = all(
            earlier in ("the", "all", "each", "every", "of", "number") or cast.is_output(earlier)
            for earlier in words[:at]
        )
        return leads or previous in _OWN or any(LEXICON.knows("sharing", other) for other in words[:at])
    if LEXICON.knows("sharing", word):  # only the work may be shared
        rest = words[at + 1 :]
        among = next(
            (n for n, other in enumerate(rest) if other in ("among", "amongst", "between", "across")), len(rest)
        )
        return any(LEXICON.knows("job", w) or cast.is_output(w) for w in words) and not any(
            map(cast.is_worker, rest[:among])
        )
    if word in ("original", "first", "old"):  # only as what the others are compared with
        return not {"as", "to", "RATE"}.isdisjoint(words[:at])
    kinds = ("even", "neutral", "measure", "toiling", "person", "job")
    return word == "RATE" or cast.names(word) or any(LEXICON.knows(kind, word) for kind in kinds)


def _is_paced_verb(part: Tokens, word: str, cast: Cast) -> bool:
    """As 'hunts' is in 'every cat hunts at the same pace'."""
    return any(
        verb.word == word
        and not verb.tag
        and letter(subject, cast) in "Wye"
        and pace.tag == "rate"
        and not {"rate", "pace", "speed", "fast", "quickly"}.isdisjoint(pace.word.split())
        for subject, verb, pace in zip(part, part[1:], part[2:], strict=False)
    )
