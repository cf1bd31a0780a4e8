"""The story's own words for how far the growth has got."""

from fractions import Fraction

from itemforge.english.questions.crt.clauses import Passage, token_at
from itemforge.english.questions.crt.entities import NAMING, after, among, before, name_at, story_words
from itemforge.english.questions.crt.growth.law import LEXICON, Law
from itemforge.english.questions.crt.spelling import is_participle, same
from itemforge.english.questions.crt.tokens import Token, Tokens


def with_own_verb(text: Passage, law: Law, time: int) -> Passage:
    """Whatever is done to a share of the place, as in 'to shroud half of it', is the verb of filling.

    The verb must also be in the law or by the stated time. Work such as painting is not what doubling weeds do.
    """
    tokens = text.tokens
    verbs = []
    finishes = any(token.word.startswith(("finish", "complet", "done")) for token in text.part(text.sentence(time)))
    for at in (n for share in text.find("share") for n in _verb_places(tokens, share)):
        word = tokens[at].word
        work = law.factor and word != "eaten" and (tokens[at].tag == "removal" or LEXICON.knows("labour", word))
        facts = law.clause if work else (*law.clause, *text.sentence(time))
        seizes = LEXICON.knows("seizing", word) if law.factor else finishes and LEXICON.knows("labour", word)
        if seizes or any(n != at and _is_form_of(word, tokens[n].word.partition(" ")[0]) for n in facts):
            verbs.append(word)
    if law.factor:
        verbs += [t.word for t in text.part(text.sentence(time)) if not t.tag and LEXICON.knows("seizing", t.word)]
    return text._replace(
        tokens=[
            Token(token.word, "reach") if token.tag in ("", "removal", "say") and _is_verb(tokens, at, verbs) else token
            for at, token in enumerate(tokens)
        ]
    )


def _verb_places(tokens: Tokens, share: int) -> list[int]:
    """The word before the share in 'to sow half', and the one after it in 'half of the field was sown'."""
    places = []
    if token_at(tokens, share - 2).tag in ("to", "it", "they", "have", "person", "") and share > 1:
        places.append(share - 1)
    end = after(tokens, share + 1, "of", "whole", "it", "they")
    if end > share + 1 and tokens[end].tag in NAMING:
        end = max(end + 1, name_at(tokens, end).end - 1)
        if not _is_result(tokens, end):
            end = name_at(tokens, end).end
    end = after(tokens, end, "be", "have")
    if end < len(tokens) and _is_result(tokens, end):
        places.append(end)
    return [at for at in places if tokens[at].tag in ("", "removal") or tokens[at].word.startswith("kn")]


def _is_result(tokens: Tokens, at: int) -> bool:
    """A participle, or an adjective that is made from another word of the text."""
    word = tokens[at].word
    return is_participle(word) or any(word == f"{t.word}y" or t.word in (f"{word}ens", f"{word}ened") for t in tokens)


def _is_form_of(verb: str, word: str) -> bool:
    """As 'painted' is of 'painter', and 'mouldy' of 'mould'."""
    derived = verb == f"{word}y" or word in (f"{verb}n", f"{verb}ens", f"{verb}ened")
    return derived or same(verb, word) or same(verb, word.removesuffix("s").removesuffix("er"))


def _is_verb(tokens: Tokens, at: int, verbs: list[str]) -> bool:
    """The 'rust' of 'the rust has rusted half' stays a noun."""
    word = tokens[at].word
    ends_name = token_at(tokens, at - 2).tag in ("det", "whole") and tokens[at + 1].tag == "place"
    ends_name &= token_at(tokens, at - 3).tag in ("reach", "det") and tokens[at - 1].tag == ""  # "a filter paper in"
    noun = (ends_name or token_at(tokens, at - 1).tag in ("det", "of", "stop")) and not is_participle(word)
    return not noun and any(same(word, verb) or word in (f"{verb}ens", f"{verb}ened", f"{verb}n") for verb in verbs)


def with_share_filled(text: Passage, exponential: bool) -> Passage:
    """Half empty is half full. Under a law of growth, three quarters empty is a quarter full."""
    tokens = list(text.tokens)
    for at in text.find("share"):
        share = tokens[at]
        if not (share.value == Fraction(1, 2) or (exponential and Fraction(1, 2) < share.value < 1)):
            continue
        start = after(tokens, at + 1, "of", "it")
        for end in range(start, min(start + 4, text.sentence(at).stop)):
            ajar = tokens[end].word == "open" and end == at + 1
            if LEXICON.knows("vacant", tokens[end].word) and _ends_clause(tokens, end) and not ajar:
                if all(t.tag in (*NAMING, "be", "size") for t in tokens[start:end]) and _is_state(tokens, at, end):
                    tokens[at], tokens[end] = Token(share.word, "share", 1 - share.value), Token("covered", "reach")
                break
    return text._replace(tokens=tokens)


def _ends_clause(tokens: Tokens, at: int) -> bool:
    """As 'bare' and 'open water' may."""
    return tokens[at + 1 + (tokens[at + 1].word in ("water", "ground", "soil"))].tag in ("stop", "comma")


def _is_state(tokens: Tokens, share: int, end: int) -> bool:
    """Whether the share is so, and is not made so, as in 'to leave half bare'."""
    verb = before(tokens, share, *NAMING, "it", "they")
    lasting = among("stay", story_words(tokens[verb:end])) or among("remain", story_words(tokens[verb:end]))
    return not lasting and (token_at(tokens, verb).tag in ("be", "ask") or tokens[end - 1].tag == "be")
