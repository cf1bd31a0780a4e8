"""The ways in which a text says that one whole has exactly two parts."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from itemforge.generators.crt.prose.clauses import Passage, tagged, token_at
from itemforge.generators.crt.prose.entities import after, among, before, name_at, story_words
from itemforge.generators.crt.prose.spelling import is_plural, word_lists
from itemforge.generators.crt.prose.sums.comparison import VERBS
from itemforge.generators.crt.prose.sums.pair import LEXICON
from itemforge.generators.crt.prose.sums.patterns import matches, pattern, rewritten
from itemforge.generators.crt.prose.tokens import Token, Tokens, is_time_unit, unit_named

Words = tuple[str, ...]


class Parts(NamedTuple):
    labels: tuple[Words, Words]  # the words that tell each from the other; none where they go by order or size
    said: tuple[int, ...]  # the places of the tokens that divide the whole


_LIST = pattern("(<det>? <name>{1,3} (?:'and|or') <place>? <det>? <name>{1,3})")
_MOST_LISTS = 6
_AMONG = ("in", "across", "at")


def with_parts_marked(text: Passage) -> Passage:
    """Tag the 'two' that counts the parts and the 'one' that picks a part, so that neither is an amount."""
    tokens = rewritten(text.tokens, "parts")
    if tagged(tokens, "other_thing"):
        tokens = rewritten(tokens, "sizes")
        at = next((at for at, token in enumerate(tokens) if token.word == "one" and token.is_number), None)
        if at is not None:
            tokens[at] = Token("one", "one_thing")
    twos = [at for at, token in enumerate(tokens) if _counts_parts(tokens, at)]
    if twos and sum(token.is_number for token in tokens) > 2:
        _, *noun = tokens[twos[0]].word.split()
        tokens[twos[0] : twos[0] + 1] = [Token("two", "halves"), *map(Token, noun)]
    return text._replace(tokens=tokens)


def _counts_parts(tokens: Tokens, at: int) -> bool:
    token = tokens[at]
    if token.tag != "number" or token.value != 2:
        return False
    if token.unit:
        return token.is_time and token_at(tokens, before(tokens, at)).word in ("over", "in", "across", "on", "during")
    return any(map(is_plural, name_at(tokens, at + 1).words)) and token_at(tokens, at + 1).word != "more"


def possible_parts(text: Passage, total: int, whole: range, fact: range) -> Iterator[Parts]:
    tokens, halves = text.tokens, text.find("halves")
    counted = name_at(tokens, after(tokens, total + 1, "of")).words
    for (places,) in islice(matches(_LIST, tokens), _MOST_LISTS):
        if places[0] not in fact and (parts := _listed(text, places)) and _is_whole(text, parts, total, whole, counted):
            yield parts
            return
    words = story_words(tokens)
    for one, other, *wholes in map(str.split, word_lists("sums")["known_complements"]):
        if (
            among(one, words)
            and among(other, words)
            and _is_split(words, (one, other), wholes, counted, text.part(whole))
        ):
            yield Parts(((one,), (other,)), ())
            return
    if halves and _is_halved(text, halves[0], whole):
        noun = name_at(tokens, halves[0] + 1).words
        labels = _compared(text, fact, noun)
        if not any(is_time_unit(unit_named(word)) for word in noun) or _are_occasions(text, labels):
            yield Parts(labels, (halves[0],))


def _are_occasions(text: Passage, labels: tuple[Words, Words]) -> bool:
    """Whether 'in two days' names the parts, and is not the time when the total will hold."""
    if any(token.word in ("will", "would") for token in text.tokens):
        return False
    return LEXICON.knows("occasion", labels[0][0]) if labels[0] else bool(text.find("former", "latter"))


def _listed(text: Passage, places: list[int]) -> Parts | None:
    """The two kinds of 'red and blue marbles'. A word that the rest of the text does not repeat is no kind."""
    tokens = text.tokens
    joint = next(at for at in places if tokens[at].word in ("and", "or"))
    one, other = story_words(tokens[places[0] : joint]), story_words(tokens[joint : places[-1] + 1])
    elsewhere = story_words(tokens[places[-1] + 1 :] + tokens[: places[0]])
    first = tuple(word for word in one if not among(word, other))
    second = tuple(word for word in other if not among(word, one))[: max(len(first), 1 + (len(one) > len(first)))]
    if len(first) > 1 and not all(among(word, elsewhere) for word in first):
        return None
    following = token_at(tokens, places[-1] + 1)
    more = following.tag == "and" and not tagged(tokens[places[-1] : text.sentence(joint).stop], "than", "more", "less")
    return Parts((first, second), tuple(places)) if first and second and not more else None


def _is_whole(text: Passage, parts: Parts, total: int, whole: range, counted: Words) -> bool:
    """Whether the total is of the listed kinds, and of nothing else."""
    tokens, start = text.tokens, parts.said[0]
    lead = token_at(tokens, start - 1)
    measured = lead.tag == "of" and start == total + 3 and story_words(tokens).count(tokens[total + 1].word) > 1
    if measured or start == after(tokens, total + 1, "of"):  # "48 cookies and muffins", "66 GB of videos and photos"
        return not tagged([tokens[at] for at in parts.said], "det")
    occasions = all(LEXICON.knows("occasion", label[-1]) for label in parts.labels)
    if occasions:  # "on Saturday and Sunday"
        if lead.word not in ("on", "in", "over", "across", "during", "last", ",", "") or LEXICON.knows(
            "occasion", token_at(tokens, start - 2).word.removesuffix("days")
        ):
            return False
        return start in whole or bool(text.find("halves") or tagged(text.part(whole), "total"))
    listed = story_words(tokens[start : parts.said[-1] + 1])
    general = not counted or among(counted[-1], listed) or any(LEXICON.knows("members", word) for word in counted)
    general |= any(  # "94 loaves, white and brown", then "white loaves"
        token.word == parts.labels[0][-1] and among(tokens[at + 1].word, counted) for at, token in enumerate(tokens)
    )
    if start > total and lead.word not in _AMONG:  # "240 animals, all sheep or goats"
        if token_at(tokens, before(tokens, start)).tag == "sole":
            return True
        return lead.tag == "comma" and general and len(tagged(tokens[total:start], "comma")) == 1
    opener = token_at(tokens, before(tokens, start))
    if start in whole and (opener.tag in ("stop", "comma", "total") if start < total else opener.word in _AMONG):
        shared = [word for word in listed if not among(word, (*parts.labels[0], *parts.labels[1]))]
        return bool(shared) and is_plural(shared[0]) and not _counts_kinds(tokens, listed)  # "the two decks hold"
    opens = lead.tag in ("have", "verb", "buy", "measure", "sole", "be", "sell", "with") or lead.tag == "of"
    plural = is_plural(listed[-1]) or LEXICON.knows("flock", listed[-1])
    return start < total and opens and general and plural and not tokens[total].unit


def _counts_kinds(tokens: Tokens, listed: list[str]) -> bool:
    """Whether the text counts the kinds themselves, as '20 more sheep' does."""
    return any(
        token.word in ("more", "fewer", "less", "as many", "how many") and among(tokens[at + 1].word, listed)
        for at, token in enumerate(tokens)
    )


def _is_split(words: list[str], kinds: Words, wholes: list[str], counted: Words, clause: Tokens) -> bool:
    """Whether the whole is by its nature of the two kinds, as a class is of boys and girls."""
    rivals = {word for entry in word_lists("sums")["known_complements"] for word in entry.split()[:2]}
    if any(among(word, rivals) and not among(word, [*kinds, *wholes]) for word in words):
        return False
    named = story_words(clause)
    if any(among(kind, named) for kind in kinds):
        return False
    if LEXICON.knows("occasion", kinds[0]):
        return any(among(word, wholes) for word in named)
    if any(token.word in ("for", "can", "could", "seats", "fits", "capacity") for token in clause):
        return False  # there may be room for more than there are
    return len(counted) == 1 and among(counted[0], wholes) if counted else any(among(word, wholes) for word in named)


def _is_halved(text: Passage, at: int, whole: range) -> bool:
    tokens = text.tokens
    if token_at(tokens, before(tokens, at)).tag == "and" and tokens[before(tokens, at) - 1].tag != "measure":
        return False
    lead = before(tokens, at)
    head = token_at(tokens, lead - 1)
    if token_at(tokens, lead).tag == "of" and head.tag not in ("total", "measure", "cost") and "think" not in head.word:
        return False  # "the product of two numbers"
    number = next(n for n in whole if tokens[n].is_number)
    if at < number and tokens[number - 1].tag == "of" and not tokens[number - 2].tag:
        return False  # "two numbers have a mean of 24"
    if (
        not tagged(text.part(whole), "total", *VERBS)
        and not name_at(tokens, after(tokens, number + 1, "measure")).words
    ):
        return False
    if at in text.sentence(whole.start) or at > whole.stop:
        return at in text.sentence(whole.start) or not story_words(tokens[text.sentence(at).start : at])
    return bool(tagged(text.part(whole), "total", "they", "both", "halves") or not story_words(text.part(whole)[:2]))


def _compared(text: Passage, fact: range, noun: Words) -> tuple[Words, Words]:
    """The parts as the comparison names them: 'the red tank' and 'the blue tank', or 'Monday' and 'Tuesday'."""
    tokens = text.tokens
    mark = next((at for at in reversed(fact) if tokens[at].tag == "than" or tokens[at].word.startswith("as")), None)
    if mark is None or tagged(text.part(fact), "other_thing", "former", "latter"):
        return (), ()
    elsewhere = story_words(tokens[: fact.start]) if text.find("halves")[0] < fact.start else list(noun)
    elsewhere += story_words([tokens[after(tokens, at + 1, "more", "less")] for at in text.find("number")])
    one, other = (
        tuple(word for word in story_words(side) if not among(word, [*elsewhere, "one"]))
        for side in (tokens[fact.start : mark], tokens[mark : fact.stop])
    )
    if len(other) == 1 and LEXICON.knows("occasion", other[0]):
        one = tuple(word for word in one if LEXICON.knows("occasion", word))
    one, other = (tuple(w for w in own if not among(w, rival)) for own, rival in ((one, other), (other, one)))
    if not (0 < len(one) < 3 and 0 < len(other) < 3):
        return (), ()
    starts = [next(at for at in fact if tokens[at].word == label[0]) for label in (one, other)]
    if any(not among(label[-1], name_at(tokens, at).words) for at, label in zip(starts, (one, other), strict=True)):
        return (), ()
    if not all(_is_one_of(tokens, at, noun) for at in starts):
        return (), ()
    return one, other


def _is_one_of(tokens: Tokens, at: int, noun: Words) -> bool:
    """Whether the name at `at` can be one of the two things that `noun` counts."""
    name, lead = name_at(tokens, at), token_at(tokens, at - 1)
    if LEXICON.knows("occasion", name.words[0]):
        return not any(word.startswith(("week", "year")) for word in noun)
    ranked = LEXICON.tag([Token(name.words[0])])[0].tag in ("more", "less")
    if ranked or lead.tag != "det" or any(among(word, [*noun, "one"]) for word in name.words):
        return True
    kinds = ("general", "class", "members", "piece", "stage")
    return lead.word in ("a", "an", "the") and any(LEXICON.knows(kind, word) for kind in kinds for word in noun[:1])
