"""Clauses that only say what the puzzle takes for granted: equal workers, a steady pace, nothing in the way."""

import re
from itertools import groupby, pairwise

from itemforge.english.questions.crt.clauses import tagged
from itemforge.english.questions.crt.spelling import is_plural
from itemforge.english.questions.crt.tokens import Token, Tokens
from itemforge.english.questions.crt.work.cast import Cast, letter
from itemforge.english.questions.crt.work.kinds import is_a, is_same_work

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
_MOST_UNLISTED = 2  # words of the story in a clause that says "equally" or "at the same rate"
_ROOM = ("room for", "space for")
_PACES = {"rate", "pace", "speed", "fast", "quickly", "efficiently"}
_OWN = ("own", "separate", "different")
# In the letters of cast.py, with P for "per", "to" or "for": "one pie per oven", "each cook making one".
_ONE_EACH = re.compile(r"[w&]?(?:1O*(?:e|Pe|P[de]?W+|eW+)|eW*x?nu?p?1O*A?|1W+(?:P[de]?|e)O+|eO+b?n-1W+)")
# With = for a word such as "stays" or "unchanged".
_SAME_STAFF = re.compile(r"[wd]?d?m?W+[b=]?d?=")
# With P for "enough", F for "for" and R for "room for": "enough ovens for all", "each cook has a pan".
_PLENTY = re.compile(
    r"(?:b|w|(?:y|e|[de]?W+|dn+)h)?(?:Pf?n+(?:&n+)?(?:F(?:e|y|eW+|-f?y))?|R(?:e|eW+|-(?:f?y|d?W+)?))"
    r"|[w&]?eW*[hw]dn+(?:&d?n+)?(?:tn[up]?)?|n+(?:&n+)?bP"
)


def without_assumptions(tokens: Tokens, cast: Cast) -> Tokens:
    """Put one token in the place of each: `rate`, `kept` for 'no more workers', or `apiece` for 'one pie each'."""
    kept: Tokens = []
    for is_bound, run in groupby(tokens, lambda token: token.tag in _BOUNDS):
        clause = list(run)
        kept += clause if is_bound else _shortened(clause, cast)
    return kept


def _shortened(clause: Tokens, cast: Cast) -> Tokens:
    if _ONE_EACH.fullmatch("".join(_letter(token, cast) for token in clause)) and _is_the_work(clause, cast):
        any_number = clause[-1].word == "at a time" or any(token.word == "by" for token in clause)
        return [Token("at a time" if any_number else "one each", "apiece")]
    facts = [at for at, token in enumerate(clause) if token.is_number or token.tag in ("ask", "blank")]
    for start in range(facts[-1] + 1 if facts else 0, len(clause)):
        first = clause[start].word.split()[0]
        opens = start == 0 or (facts and (first in _OPENERS or is_a(first, "toiling")))
        if opens and (token := _assumption(clause[start:], cast)):
            return [*clause[:start], token]
    return clause


def _letter(token: Token, cast: Cast) -> str:
    return {"per": "P", "to": "P", "for": "P", "apiece": "e", "at a time": "A"}.get(token.word) or letter(token, cast)


def _is_the_work(clause: Tokens, cast: Cast) -> bool:
    return all(
        cast.names(token.word) or any(is_a(token.word, kind) for kind in ("making", "toiling", "workforce"))
        for token in tagged(clause, "", "wary")
    )


def _assumption(clause: Tokens, cast: Cast) -> Token | None:
    if (len(clause) == 1 and clause[0].tag == "rate") or clause[0].word == "together":
        return None
    if _SAME_STAFF.fullmatch("".join("=" if is_a(t.word, "staying") else _letter(t, cast) for t in clause)):
        return Token("workers", "kept")
    if _says_plenty(clause, cast):
        return Token("at the same rate", "rate")
    parts = [list(run) for joins, run in groupby(clause, lambda token: token.tag == "and") if not joins]
    if not parts or _is_of_all(clause) or not all(_changes_nothing(part, cast) for part in parts):
        return None
    words = " ".join(token.word for token in clause).split()
    staffed = any(is_a(word, "help") for word in words) or ("change" in words and cast.is_worker(words[-1]))
    staffed |= "change" in words and is_a(words[-1], "workforce")
    if "number" in words or (set(words) & set(_NEGATIONS) and staffed):
        return Token("outputs" if any(map(cast.is_output, words)) else "workers", "kept")
    if any(word in _OWN and cast.is_output(noun) for word, noun in pairwise(words)):
        return Token("at a time", "apiece")
    return Token("at the same rate", "rate")


def _is_of_all(clause: Tokens) -> bool:
    """Whether it is the rate of all together that stays the same, as in 'the team's rate'."""
    return any(first.tag in ("total", "owner") and second.tag == "rate" for first, second in pairwise(clause))


def _says_plenty(clause: Tokens, cast: Cast) -> bool:
    """Such as 'there are enough ovens and flour for everyone'."""
    words = " ".join(token.word for token in clause).split()
    letters = "".join(
        "P" if is_a(token.word, "plenty") else "R" if token.word in _ROOM else _letter(token, cast).replace("P", "F")
        for token in clause
    )
    kinds = ("harm", "help", "trade", "absent", "size", "ground", "automaton")
    if any(is_a(word, *kinds) and not (cast.names(word) or is_a(word, "supply")) for word in words):
        return False
    wanted = "plenty" not in words or any(is_a(word, "supply") or is_a(word, "machine") for word in words)
    return wanted and bool(_PLENTY.fullmatch(letters))


def _changes_nothing(part: Tokens, cast: Cast) -> bool:
    """Either it says that something is even, or it denies a hindrance, once."""
    words = [word for token in part for word in _words(token)]
    denials = [at for at, word in enumerate(words) if word in _NEGATIONS]
    harms = [at for at, word in enumerate(words) if is_a(word, "harm") and not cast.names(word)]
    unknown = [at for at in range(len(words)) if at not in (*denials, *harms) and not _fits(words, at, cast)]
    if denials:
        return len(denials) == 1 and _denies(words, denials[0], harms, unknown)
    if len(unknown) > _MOST_UNLISTED or not all(_is_unlisted(words, at, part, cast) for at in unknown):
        return False
    return not harms and (any(map(_is_even, words)) or _compares(words))


def _denies(words: list[str], denial: int, harms: list[int], unknown: list[int]) -> bool:
    """Whether a hindrance or more help is denied. Who denies it, and why, may be anything."""
    helps = [at for at, word in enumerate(words) if is_a(word, "help")]
    denied = sorted(harms + helps)
    if not denied or denied[0] < denial or any(map(_is_even, words[denial:])) or is_a(words[-1], "able"):
        return False
    if not harms and any(is_a(word, "toiling") for word in words[denied[0] :]):  # "none of the extra cooks work"
        return False
    return all(words[at].isalpha() and not is_a(words[at], "limit", "size") for at in unknown) and len(unknown) < 4


def _compares(words: list[str]) -> bool:
    """'As fast as the others', but not 'as fast as they can'."""
    return words.count("as") == 2 and not {"others", "other", "before", "first", "original"}.isdisjoint(words[-3:])


def _words(token: Token) -> list[str]:
    return ["RATE"] if token.tag == "rate" and not token.word.endswith(" own") else token.word.split()


def _is_even(word: str) -> bool:
    return word == "RATE" or is_a(word, "even")


def _fits(words: list[str], at: int, cast: Cast) -> bool:
    word, following = words[at], "".join(words[at + 1 : at + 2])
    previous = words[at - 1] if at else ""
    if word == "same":  # "the same oven" is a shared one
        return following in ("", "as") or any(is_a(noun, "measure") for noun in words[at + 1 : at + 3])
    if word in _OWN:
        return cast.is_output(following) or (word == "own" and not is_a(following, "measure"))
    if previous == "same" and is_a(following, "measure"):  # "the same water pressure"
        return True
    if word == "new" or is_a(word, "help"):  # "the extra cooks", or "no extra help"
        return cast.names(following) or following == "ones" or not set(_NEGATIONS).isdisjoint(words[:at])
    if is_a(word, "trade") and not cast.names(word):
        return is_a(word, "person") and previous not in ("own", "a", "an")
    if previous == "own" or (
        previous in ("a", "an") and words[at + 1 : at + 4 : 2] == ["of", "own"]
    ):  # nothing is shared
        return True
    if cast.is_output(word):  # as an object, it would say how many are made
        leads = all(
            earlier in ("the", "all", "each", "every", "of", "number") or cast.is_output(earlier)
            for earlier in words[:at]
        )
        paced = is_plural(word) and following == "RATE" and is_same_work(previous, [cast.verb])
        return leads or paced or previous in _OWN or any(is_a(other, "sharing") for other in words[:at])
    if is_a(word, "sharing"):  # only the work may be shared
        rest = words[at + 1 :]
        among = next(
            (n for n, other in enumerate(rest) if other in ("among", "amongst", "between", "across")), len(rest)
        )
        return any(is_a(w, "job") or cast.is_output(w) for w in words) and not any(map(cast.is_worker, rest[:among]))
    if word in ("original", "first", "old"):  # only as what the others are compared with
        return not {"as", "to", "RATE"}.isdisjoint(words[:at])
    kinds = ("even", "neutral", "measure", "toiling", "person", "job")
    return word == "RATE" or cast.names(word) or any(is_a(word, kind) for kind in kinds)


def _is_unlisted(words: list[str], at: int, part: Tokens, cast: Cast) -> bool:
    """Whether `_fits` only lacks the word, as it does 'hunts' in 'every cat hunts at the same pace'."""
    word = words[at]
    of_the_story = any(token.word == word and not token.tag for token in part)
    telling = is_a(word, "rising", "sharing", "size", "limit", "trade", "help", "absent", "undoing") or word in _OWN
    paced = (
        any(t.tag == "rate" and not _PACES.isdisjoint(t.word.split()) for t in part)
        and letter(part[0], cast) in "Wyedw-"
    )
    levelled = paced or (at > 0 and is_a(words[at - 1], "level"))
    plain = of_the_story and not (telling or cast.is_output(word) or word in ("original", "old", "new"))
    return plain and levelled and "same" not in words[:at]
