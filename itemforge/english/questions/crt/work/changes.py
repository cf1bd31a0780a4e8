"""New counts that are given as a change to the old ones: 'both are doubled', 'both rise to 21', '6 more join'."""

from fractions import Fraction
from functools import partial

from itemforge.english.questions.crt.clauses import tagged
from itemforge.english.questions.crt.entities import among
from itemforge.english.questions.crt.spelling import stem
from itemforge.english.questions.crt.tokens import Token, Tokens
from itemforge.english.questions.crt.work.cast import Cast, Lettered, letter
from itemforge.english.questions.crt.work.kinds import is_a

_MULTIPLES = {"double": 2.0, "triple": 3.0, "treble": 3.0, "quadruple": 4.0, "halve": 0.5}
_FACTORS = {stem(word): Fraction(factor) for word, factor in _MULTIPLES.items()}
_MARKS = {"both": "B", "by": "Y", "also": "A", "larger": "G", "bigger": "G"}
_MORE = ("more", "another", "additional", "extra", "further")

# Besides the letters of cast.py and `_MARKS`: F a factor, R a verb of rising, J one of joining, + more.
_THING = r"d?m?d?[WO]+(?:fO+)?"
_THINGS = rf"B?{_THING}(?:&{_THING})?"
_OPENS = r"(?<=[.,Lw])"
_ENDS = r"(?=[.,L&?])"
_EXTRA = r"(?:\+[#1]|[#1]\+)r?(?:n?W+r?)?"
_BY_FACTOR = r"Ru?Y?[*#]"


def with_changed_counts(tokens: Tokens, cast: Cast) -> Tokens:
    """Reword each change as a count, such as 'twice as many cooks'."""
    text = Lettered(tokens, partial(_letter, cast=cast))
    scaled = partial(_as_counts, cast=cast)
    for pattern in (
        rf"{_OPENS}{_THINGS}[xbhBeA]*(?:F|{_BY_FACTOR}|Ru?t?#){_ENDS}",
        rf"(?<![kWy?]t)R{_THINGS}u?(?:Y?\*|[tY]#){_ENDS}",
        rf"(?<![kWy?]t)A?F{_THINGS}(?=[.,L?tk]|&[^dmWO])",
        r"(?<!t)F(?:d?m|m?d?f)d?[WO]+(?:fO+)?",
        rf"(?<=[WO]&)(?:{_THING}(?:[xbhA]*(?:F|Ru?t?#)|t#)|R{_THING}t#){_ENDS}",
        rf"F{_THING}(?=&(?:[*#]|b))",
        rf"m[WO]+b#{_ENDS}",
    ):
        text.rewrite(pattern, scaled)
    for pattern in (
        rf"(?<=[.,L&])d?{_EXTRA}[xbh]*[JS]u?[tp]?(?:y|d[Wn]+)?",
        rf"(?:y?[bh]{{1,3}})?[JSw][uYp]?d?{_EXTRA}(?:[tp]d[Wn]+)?",
    ):
        text.rewrite(pattern + r"(?=[.,L&?tr])", partial(_as_added, cast=cast))
    text.rewrite(r"(?:\+#|#\+)(?=O)", lambda run: tagged(run, "number"))
    text.rewrite(r"d?\*G[WO]", partial(_as_counts, cast=cast))
    text.rewrite(r"[#1]W+&(?:\+[#1]|[#1]\+)W*(?![On])", partial(_as_sum, cast=cast))
    text.rewrite(r"p?[JSn]\+W*[,L&]+(?:y|dn+)?L?[hb]L?s?#(?:W+|(?=[.,]))", partial(_as_total, cast=cast))
    text.rewrite(r"\*d(?=[WO])", lambda run: [run[0], Token("as many", "as_many")])
    text.rewrite(r"[JS]u?\+W*,?(?:[nw-]?s#|[nw-]#s)W*s?", partial(_as_total, cast=cast))
    text.rewrite(r"(?<![#1*])\+(?=W)", _as_unnumbered)
    return text.tokens


def _as_unnumbered(run: Tokens) -> Tokens | None:
    """'Hires more cooks' needs a count somewhere else."""
    return None if run[0].word == "another" else [Token(run[0].word, "grown")]


def _letter(token: Token, cast: Cast) -> str:
    found, first = letter(token, cast), token.word.split(" ")[0]
    if token.is_number or (found in "WO") or first == cast.verb:
        return found
    if stem(token.word) in _FACTORS:
        return "F"
    if is_a(first, "rising"):
        return "R"
    if is_a(first, "joining"):
        return "J"
    if cast.outputs and is_a(token.word, "workload"):
        return "O"
    return "+" if token.word in _MORE else _MARKS.get(token.word, found)


def _as_counts(run: Tokens, cast: Cast) -> Tokens | None:
    letters = [_letter(token, cast) for token in run]
    amount = next(token for token, code in zip(run, letters, strict=True) if code in "F*#")
    words = " ".join(token.word for token in run).split()
    if amount.tag == "number" and not among("multiply", words):
        if "by" in words:
            more = "O" not in letters and any(is_a(word, "growing") for word in words)
            return _as_added(run, cast) if more else [Token("by", "risk")]
        if not ("to" in words or "m" in letters):
            return None
        lead = [amount]
    else:
        factor = _FACTORS.get(stem(amount.word), amount.value)
        lead = [Token(amount.word, "times", factor), Token("as many", "as_many")]
    counts: Tokens = []
    for code in dict.fromkeys(code for code in letters if code in "WO"):
        counts += [Token("and", "and"), *lead, *map(Token, cast.workers if code == "W" else cast.outputs)]
    return [Token("there are", "be"), *counts[1:]]


def _as_added(run: Tokens, cast: Cast) -> Tokens | None:
    added = [*tagged(run, "number"), Token("more", "added"), *map(Token, cast.workers)]
    named = [token.word for token in run if cast.is_worker(token.word)]
    counted = next(at for at, token in enumerate(run) if token.tag == "number")
    narrowed = any(
        t.tag == "" and not (cast.names(t.word) or is_a(t.word, "alike", "joining", "workforce", "setting", "job"))
        for t in run[counted:]
    )
    unnamed = narrowed or (is_a(run[0].word.split()[0], "buying") and not named)
    return [Token("uses", "staff"), *added] if cast.workers and not unnamed else None


def _as_sum(run: Tokens, cast: Cast) -> Tokens:
    """'6 cooks plus 4 more'."""
    first, second = tagged(run, "number")
    return [Token(f"{first.word} and {second.word}", "number", first.value + second.value), *map(Token, cast.workers)]


def _as_total(run: Tokens, cast: Cast) -> Tokens | None:
    """'Hires more, making 15 in all' and 'hires more, and now has 15'."""
    return [Token("uses", "staff"), *tagged(run, "number"), *map(Token, cast.workers)] if cast.workers else None
