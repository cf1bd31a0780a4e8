"""New counts that are given as a change to the old ones: 'both are doubled', 'both rise to 21', '6 more join'."""

from fractions import Fraction
from functools import partial

from itemforge.generators.crt.prose.clauses import tagged
from itemforge.generators.crt.prose.spelling import stem
from itemforge.generators.crt.prose.tokens import Token, Tokens
from itemforge.generators.crt.prose.work.cast import Cast, letter, rewritten
from itemforge.generators.crt.prose.work.counts import LEXICON

_MULTIPLES = {"double": 2.0, "triple": 3.0, "treble": 3.0, "quadruple": 4.0, "halve": 0.5}
_FACTORS = {stem(word): Fraction(factor) for word, factor in _MULTIPLES.items()}
_MORE = ("more", "another", "additional", "extra", "further")

# Besides the letters of work_cast: F a factor, R a verb of rising, J one of joining, + more, B both, Y by, A also.
_THING = r"d?m?d?[WO]+(?:fO+)?"
_THINGS = rf"B?{_THING}(?:&{_THING})?"
_OPENS = r"(?<=[.,Lw])"
_ENDS = r"(?=[.,L&?])"
_BY_FACTOR = r"Ru?Y?[*#]"


def with_changed_counts(tokens: Tokens, cast: Cast) -> Tokens:
    """Reword each change as a count, such as 'twice as many cooks'."""
    code = partial(_letter, cast=cast)
    scaled = partial(_as_counts, cast=cast)
    for pattern in (
        rf"{_OPENS}{_THINGS}[xbhBeA]*(?:F|{_BY_FACTOR}|Ru?t?#){_ENDS}",
        rf"(?<![kWy?]t)R{_THINGS}u?(?:Y?\*|t#){_ENDS}",
        rf"(?<![kWy?]t)A?F{_THINGS}(?=[.,L?tk]|&[^dmWO])",
        rf"(?<=[WO]&)(?:{_THING}(?:[xbhA]*(?:F|Ru?t?#)|t#)|R{_THING}t#){_ENDS}",
        rf"F{_THING}(?=&(?:[*#]|b))",
        rf"m[WO]+b#{_ENDS}",
    ):
        tokens = rewritten(tokens, code, pattern, scaled)
    for pattern in (r"(?<=[.,L&])d?(?:\+[#1]|[#1]\+)W*[xbh]*Ju?(?:y|dW)?", r"[JS]d?(?:\+[#1]|[#1]\+)W*"):
        tokens = rewritten(tokens, code, pattern + _ENDS, partial(_as_added, cast=cast))
    tokens = rewritten(tokens, code, r"[#1]W+&(?:\+[#1]|[#1]\+)W*(?![On])", partial(_as_sum, cast=cast))
    tokens = rewritten(
        tokens, code, r"p?[JSn]\+W*[,L&]+(?:y|dn+)?L?[hb]L?s?#(?:W+|(?=[.,]))", partial(_as_total, cast=cast)
    )
    tokens = rewritten(tokens, code, r"\*d(?=[WO])", lambda run: [run[0], Token("as many", "as_many")])
    return rewritten(tokens, code, r"[JS]\+W*,?(?:[nw-]?s#|[nw-]#s)W*s?", partial(_as_total, cast=cast))


def _letter(token: Token, cast: Cast) -> str:
    found, first = letter(token, cast), token.word.split(" ")[0]
    if token.is_number or (found in "WO") or first == cast.verb:
        return found
    if stem(token.word) in _FACTORS:
        return "F"
    if LEXICON.knows("rising", first):
        return "R"
    if LEXICON.knows("joining", first):
        return "J"
    if cast.outputs and LEXICON.knows("workload", token.word):
        return "O"
    return "+" if token.word in _MORE else {"both": "B", "by": "Y", "also": "A"}.get(token.word, found)


def _as_counts(run: Tokens, cast: Cast) -> Tokens | None:
    letters = [_letter(token, cast) for token in run]
    amount = next(token for token, code in zip(run, letters, strict=True) if code in "F*#")
    words = " ".join(token.word for token in run).split()
    if amount.tag == "number" and "multiplied" not in words:
        if "by" in words:
            more = "O" not in letters and any(LEXICON.knows("growing", word) for word in words)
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
    unnamed = LEXICON.knows("buying", run[0].word.split()[0]) and not cast.is_worker(run[-1].word)
    return [Token("uses", "staff"), *added] if cast.workers and not unnamed else None


def _as_sum(run: Tokens, cast: Cast) -> Tokens:
    """'6 cooks plus 4 more'."""
    first, second = tagged(run, "number")
    return [Token(f"{first.word} and {second.word}", "number", first.value + second.value), *map(Token, cast.workers)]


def _as_total(run: Tokens, cast: Cast) -> Tokens | None:
    """'Hires more, making 15 in all' and 'hires more, and now has 15'."""
    return [Token("uses", "staff"), *tagged(run, "number"), *map(Token, cast.workers)] if cast.workers else None
