"""Rewording a parallel-work problem into the few forms that the reader of its counts knows."""

import re
from fractions import Fraction
from functools import partial

from itemforge.bank.units import convert
from itemforge.english.questions.crt.clauses import Passage, tagged, token_at
from itemforge.english.questions.crt.entities import NAMING, among, story_words
from itemforge.english.questions.crt.patterns import Rewrites
from itemforge.english.questions.crt.spelling import is_plural, same
from itemforge.english.questions.crt.tokens import Token, Tokens, is_time_unit
from itemforge.english.questions.crt.work.cast import Cast, Lettered, cast_of, letter
from itemforge.english.questions.crt.work.changes import with_changed_counts
from itemforge.english.questions.crt.work.kinds import is_a, is_same_work
from itemforge.english.questions.crt.work.steady import without_assumptions
from itemforge.english.questions.reading import Unlike

_REWRITES = Rewrites("work-rewrites")
_MOST_NUMBERS = 9
_YEAR = re.compile(r"(?:1[0-9]|2[01])[0-9]{2}")
_GROUPS = {"pair": 2, "duo": 2, "trio": 3, "quartet": 4, "quintet": 5}
_PARTICLES = ("up", "down", "out", "off", "over", "around", "through", "away")
_COMMA = Token(",", "comma")
_TAKE = Token("take", "take")


def reworded(text: Passage) -> Passage:
    tokens = _with_one_time(_without_scene_numbers(text))
    if sum(token.is_time for token in tokens) != 1 or not 2 <= sum(t.is_number for t in tokens) <= _MOST_NUMBERS:
        raise Unlike
    tokens = _REWRITES.applied(_with_literal_words(_with_phrasal_verb(tokens)), "phrases")
    if not tagged(tokens, "ask", "blank"):
        tokens = _REWRITES.applied(tokens, "unasked")
    tokens = _with_plain_counts(_with_plain_groups(tokens))
    tokens = [Token(token.word, "hedge") if token.tag == "only" else token for token in tokens]
    time = next(at for at, token in enumerate(tokens) if token.is_time)
    cast = cast_of(text._replace(tokens=tokens), time)
    tokens = without_assumptions(with_changed_counts(tokens, cast), cast)
    return text._replace(tokens=_with_plain_question(tokens, cast))


def _without_scene_numbers(text: Passage) -> Tokens:
    """Drop those of opening sentences such as 'It was a long day' and 'Two friends run a shop', which count no work."""
    tokens = [Token("some", "det") if _is_a_year(text.tokens, at) else t for at, t in enumerate(text.tokens)]
    for span in text.sentences():
        numbers = [at for at in span if tokens[at].is_number]
        later = story_words(tokens[span.stop :]) if numbers else []
        if not all(_sets_the_scene(tokens, at, later) for at in numbers) or tagged(text.part(span), "ask"):
            break
        if numbers and not any(token.is_time for token in tokens[span.stop :]):
            break
        for at in numbers:
            tokens[at] = Token("some", "det")
    return tokens


def _is_a_year(tokens: Tokens, at: int) -> bool:
    dated = token_at(tokens, at - 1).word in ("in", "of") and token_at(tokens, at + 1).tag in ("comma", "stop", "det")
    return dated and bool(_YEAR.fullmatch(tokens[at].word))


def _sets_the_scene(tokens: Tokens, at: int, later: list[str]) -> bool:
    token, noun = tokens[at], tokens[at + 1]
    if token.is_time:
        return token.unit in ("year", "decade") or token.word.startswith(("a ", "an ", "one "))
    return token.tag == "ordinal" or (is_a(noun.word, "onlooker") and not among(noun.word, later))


def _with_one_time(tokens: Tokens) -> Tokens:
    """'Half a second' is one time, as is 'an hour, that is, 60 minutes'."""
    kept: Tokens = []
    for token in tokens:
        if token.is_time and kept and kept[-1].tag == "share" and token.word.startswith(("a ", "an ")):
            share = kept.pop()
            kept.append(Token(f"{share.word} {token.word}", "number", share.value, token.unit))
        elif token.tag == "unit" and is_time_unit(token.unit) and len(kept) > 1 and is_a(kept[-1].word, "clocked"):
            kept.pop()  # "9 working days"
            if kept[-1].tag == "number":
                kept[-1] = Token(f"{kept[-1].word} {token.word}", "number", kept[-1].value, token.unit)
            elif kept[-1].word == "many":
                kept[-2:] = [Token(f"how many {token.word}", "ask")]
        elif token.is_time and kept and kept[-1].word == "on" and token.word.startswith("a "):
            kept += [Token("a", "det"), Token("occasion")]  # "on a day when"
        elif token.is_time and (back := _said_before(kept[-5:], token)):
            del kept[len(kept) - back + 1 :]
        else:
            kept.append(token)
    return kept


def _said_before(earlier: Tokens, time: Token) -> int:
    for back, token in enumerate(reversed(earlier), 1):
        if token.is_time:
            return back if back > 1 and convert(time.value, time.unit, token.unit) == token.value else 0
        if token.tag not in ("comma", "which") and token.word not in ("or", "ie", "is"):
            break
    return 0


def _with_plain_groups(tokens: Tokens) -> Tokens:
    """'A team of' only leads up to a count in 'a team of 5'. In '5 packs of rice' or '1 pack of rice' it is a name."""
    plain: Tokens = []
    for at, token in enumerate(tokens):
        if token.tag == "group" and token.word != "all" and not tokens[at + 1].is_number:
            plain += [Token(token.word.split()[0]), Token("of", "of")]
        elif token.tag == "of" and tokens[at + 1].tag == "number" and _is_a_body(tokens, at - 1):
            plain[-1] = Token(f"{plain[-1].word} of", "group")
        elif not (token.word in ("larger", "bigger", "smaller") and _is_resized(tokens, at)):
            plain.append(token)
    return plain


def _is_resized(tokens: Tokens, at: int) -> bool:
    """As in 'a larger team', whose size the counts give."""
    body = tokens[at + 1].tag == "group" or is_a(tokens[at + 1].word, "premises", "setting", "workforce", "job")
    return body and token_at(tokens, at - 1).tag != "times"


def _is_a_body(tokens: Tokens, at: int) -> bool:
    """As in 'a render farm of 90 computers'."""
    article = next((n for n in (at - 1, at - 2) if token_at(tokens, n).word in ("a", "an")), None)
    if article is None or token_at(tokens, article - 1).tag in NAMING:  # "clean a kitchen of 9 houses"
        return False
    return is_a(tokens[at].word, "premises", "job")


def _with_plain_counts(tokens: Tokens) -> Tokens:
    """'A single hen', 'a hen and a half', 'Hens: 5' and '5 hens / 5 eggs'."""
    marks = {"a half": "H", ":": ":", "=": ":", "/": "/", ">": "/", "→": "/", "|": "/", "a": "a", "an": "a", "one": "a"}
    marks |= dict.fromkeys(_GROUPS, "P")

    def code(token: Token) -> str:
        return marks.get(token.word) or letter(token, Cast())

    tokens = [Token(token.word, "number", Fraction(1)) if token.tag == "single" else token for token in tokens]
    text = Lettered(tokens, code)
    if not any(token.word == "pairs" or is_a(token.word, "paired") for token in tokens):
        text.rewrite(r"aPf(?=n)", lambda run: [_group_size(run[1])])
    text.rewrite(r"an&H", lambda run: [Token("1.5", "number", Fraction(3, 2)), run[1]])
    text.rewrite(r"(?<=[nT]):?/(?=[#1T?])", lambda _: [_COMMA])
    labelled = r"(?<=[.,:L])m?n:#(?=[.,])"
    text.rewrite(labelled, lambda run: [run[-1], run[-3]] if is_plural(run[-3].word) else None)
    return text.tokens


def _group_size(group: Token) -> Token:
    return Token(group.word, "number", Fraction(_GROUPS[group.word]))


def _with_phrasal_verb(tokens: Tokens) -> Tokens:
    """Whatever else its words can be, 'take down' or 'show around' names the work if both statements have it."""
    places = [
        at
        for at, (verb, particle, count) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False))
        if verb.tag in (*NAMING, "say", "staff", "take") and particle.word in _PARTICLES and count.is_number
    ]
    if len(places) != 2 or tokens[places[1] - 1].tag != "to" or any(tokens[at + 2].unit for at in places):
        return tokens
    first, second = places
    if not same(tokens[first].word, tokens[second].word) or tokens[first + 1].word != tokens[second + 1].word:
        return tokens
    plain = {at: Token(tokens[at].word) for at in places}
    plain |= {at + 1: Token(tokens[at + 1].word, "particle") for at in places}
    return [plain.get(at, token) for at, token in enumerate(tokens)]


def _with_literal_words(tokens: Tokens) -> Tokens:
    """A word of the lexicon is one of the story where it names the outputs or the work: '5 claims', 'join 5 pipes'."""
    letters = "".join(letter(token, Cast()) if token.tag != "say" else "S" for token in tokens)
    literal: list[tuple[str, str]] = []
    for at, token in enumerate(tokens):
        if not (token.tag in ("staff", "say", "take", "aux") or (token.tag and is_a(token.word, "literal"))):
            continue
        counted = letters[at - 1] == "#" and not tokens[at - 1].unit and is_plural(token.word)
        if counted and token.tag not in ("take", "aux"):
            literal.append((token.word, ""))
        elif letters[at + 1 : at + 3] in ("#n", "1n") and token.tag != "aux" and _is_the_verb(letters, at):
            if token.tag != "take" and not token.word.endswith("ing"):
                literal.append((token.word, tokens[at + 2].word))
        elif token.tag == "risk" and letters[at - 1 : at + 2] == "t-#":  # it must still be the first verb's work
            literal.append((token.word, tokens[at + 2].word))
    if not literal:
        return tokens
    return [
        Token(token.word)
        if token.tag and any(same(token.word, word) and _fits(tokens, at, noun) for word, noun in literal)
        else token
        for at, token in enumerate(tokens)
    ]


def _is_the_verb(letters: str, at: int) -> bool:
    """Whether the word stands between two counts, in the sentence that has the time."""
    start, end = letters.rfind(".", 0, at) + 1, letters.find(".", at)
    return "T" in letters[start:end] and bool(re.search(r"[#1]n{1,3}(?:x|k?Tt|t)?$", letters[max(start, at - 8) : at]))


def _fits(tokens: Tokens, at: int, noun: str) -> bool:
    return not noun or tokens[at + 1].tag != "number" or same(tokens[at + 2].word, noun)


def _with_plain_question(tokens: Tokens, cast: Cast) -> Tokens:
    """Other ways to speak of the time that the work takes."""
    marks = {"over": "o", "until": "U", "till": "U", "before": "U", "last": "l", "wait": "z", "waiting": "Z"}
    marks |= {"later": "a", "afterwards": "a", "earlier": "a", "previously": "a", "originally": "a"}

    def code(token: Token) -> str:
        return marks.get(token.word) or letter(token, cast)

    text = Lettered(tokens, code)
    if any(token.tag == "ask" and token.word.endswith(("until", "till", "before")) for token in tokens):
        text.rewrite(r"(?<=\?)e(?=O+[bh])", lambda _: [Token("the", "det")])
    text.rewrite(r"(?<=\?x)dnz(?=[.,L])", lambda _: [Token("it", "it"), _TAKE])
    text.rewrite(r"(?<=\.)a", lambda run: [Token(run[0].word, "link")])
    text.rewrite(r"(?<=U)e(?=O+[bh])", lambda _: [Token("the", "det")])
    for pattern, new in (
        (r"(?<=[O.,])o(?=T)", [Token("in", "place")]),
        (r"[kT]o(?=#O)", [Token("for", "prep")]),
        (r"\?[xbkyht-]{0,6}[zZ](?=[.,LU-])", [_TAKE]),
        (r"\?[xbkyd-]{0,5}(?:dnk|[#1]W+k)?U", [Token("when", "until")]),
        (r"#O+b?Z", []),
    ):
        text.rewrite(pattern, partial(_ending_in, new))
    text.rewrite(r"(?<=\?x)dnl", partial(_as_lasting, cast=cast))
    return text.tokens


def _ending_in(new: Tokens, run: Tokens) -> Tokens:
    return [*run[:-1], *new]


def _as_lasting(run: Tokens, cast: Cast) -> Tokens | None:
    """A job lasts as long as it takes; a store of food does not."""
    return [*run[:-1], _TAKE] if is_a(run[1].word, "job") or is_same_work(run[1].word, [cast.verb]) else None
