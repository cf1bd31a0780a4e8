"""Conjunction choices: which is more probable, A, or A and B?

Whatever the description says, an option that is another option and more cannot be the more probable of the two. So
the reader only has to be sure of what is asked, and that one option does say all that the other says.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from itemforge.english.questions.choices import Choices, choices_in
from itemforge.english.questions.inflection import stem
from itemforge.english.questions.reading import Reading, Unread

_DEGREE = (
    r"(?:(?P<degree>more|most|less|least) (?:probabl[ey]|likely)|likeli(?:er|est)"
    r"|(?P<size>higher|highest|greater|greatest|larger|better|lower|lowest|smaller|smallest) (?:probability|chance"
    r"|likelihood))"
)
_ASKS = re.compile(rf"\b{_DEGREE}\b")
_QUESTION_WORD = re.compile(r"\b(?:which|what|is it|choose|select|pick|option|statement)\b")
_KINDS = (
    "statement|option|alternative|scenario|event|forecast|outcome|description|claim|possibilit(?:y|ie)|sentence|one"
    "|choice"
)
_PLAIN_QUESTION = re.compile(
    r"(?:(?:please|now|so|then|if you had to (?:guess|bet|choose|pick)|in your (?:opinion|view)|\w+ years later"
    r"|(?:based (?:only )?on|given|from|considering|knowing)(?: only)? (?:this|that|these|the|her|his|their|what)"
    r"(?: [a-z']+){0,4}|of (?:these|the)(?: [a-z]+){1,3}),? ){0,4}"
    r"(?:(?:choose|select|pick|indicate|decide|say|state|tell me|mark) )?"
    r"(?:(?:which|what|the)(?: one)?(?: of (?:the|these|those))?(?: (?:following|two|three|four))*"
    rf"(?: (?:{_KINDS})s?)?(?: below)?(?: about [a-z' .]{{1,30}}?)?(?: that)?"
    r"(?: do you (?:think|believe|consider|judge|find)| would you say)?(?: is(?: \w+)??| are| seems| has| would be)?"
    r"|is \w+|it is|do you think it is)(?: to be)?(?: the| a)? "
    rf"{_DEGREE}"
    r"(?: to (?:(?:be|come) true|be correct|be the case|be|happen|occur|you)| of (?:being true|happening|occurring))?"
    r"(?: true)?(?: (?:about|of|for|to describe) [a-z'.]+(?: [a-z'.]+){0,2})?"
    r"(?: today| now| next year| statement| option| scenario| outcome| that|, \(?a\)? or \(?b\)?)?"
)
# A question in other words must still ask which is probable, and not who is likely to do something.
_ASKS_OF_OPTIONS = re.compile(
    rf"(?:^|[,:] |\b(?:you|decide|say|indicate|choose|select|pick|mark) )(?:which|what|is it|the)\b"
    rf".{{0,300}}\b{_DEGREE}"
    r"(?! (?:\w+ )?to (?!(?:be|come|turn out) (?:true|correct|right|accurate|the case)|happen|occur|apply|hold|you))"
)
# Words that turn the question into another one: what people say, or a probability given something.
_OTHER_QUESTION = re.compile(
    r"\b(?:not|never|false|untrue|wrong|incorrect|people|participants|subjects|respondents|students|would (?!be"
    r"|you)\w+ (?:say|pick)"
    r"|if|unless|chosen|picked|judged|rated|believed|seem to|fallacy|why|how|makes?|explains?|evidence|given (?:which"
    r"|that))\b|n't"
)
_ABOUT_OPTIONS = re.compile(rf"\b(?:(?:{_KINDS.replace('|one', '')})s?|first|former)\b|\([ab12]\)")
_REDEFINES = re.compile(
    r"\b(?:means?|meaning|exclusive|excludes?|implies|read as|interpret\w*|one of .{0,300} is true|but not)\b"
)
_IN_SENTENCE = re.compile(
    r"(?P<ask>.{0,400}?(?:probable|likely|likelier)[^:,?]{0,30}?)(?:[:,?—–]| -| that(?= )"
    r"| to be(?= an? )) ?(?P<both>.{1,400} or .+)"
)
_SENTENCE_END = re.compile(r"(?<!\bmr)(?<!\bms)(?<!\bdr)(?<!\bmrs)(?<!\b[a-z])[.!?](?:\s+|$)|\n")

_NO_CHOICE = re.compile(
    r"(?:both|they|the two|these|equal\w*|neither)\b.*\b(?:equally|equal|same|probable|likely)\b.*|(?:it )?(?:cannot"
    r"|can't|can not|impossible to|is impossible to) "
    r"(?:be )?(?:determined?|tell|say|know|known)|(?:there is )?(?:not enough|insufficient) information.*|neither"
)
_WHATEVER_ELSE = re.compile(r",? \(?(?:whether or not|regardless of whether|and may or may not) .*")
# Under these words, "and" need not narrow a claim, or the claim is no plain event.
_UNSAFE = re.compile(
    r"\b(?:nor|neither|when|whenever|only|just|solely|alone|exactly|nothing|nobody|no one|none|few|fewer|less|at most"
    r"|between"
    r"|probabl[ey]|likely|unlikely|chance|except|instead|percent|average|total|together)\b|%"
)
_LOOSENS = re.compile(r"\b(?:or|either|if|unless|given|provided|assuming|maybe|perhaps|possibly|otherwise)\b")
_DENIES = re.compile(
    r"\b(?:not|no|never|cannot|without|rarely|seldom|hardly|fails?|refuses?|denies|avoids?|false|doubts?)\b|n't"
)
_GENERALISES = re.compile(r"\b(?:all|every|each|any|most|first|last|best|[a-z]{3,}est)\b")
_JOINT = re.compile(r",? (?:and|but|as well as) |, |; ")
_FINITE = r"(?:is|are|was|were|has|have|had|does|do|did|will|can|he|she|it|they)\b"
_NEW_CLAIM = re.compile(
    rf"{_FINITE}|(?:an?|the|his|her|their|its|also) |\w+(?:s|ed|ing) \w|\w+ (?:\w+ )*(?:an?|the|in|on|at|to|for|with"
    rf"|of|is|will) \w"
)
_NARROWS = re.compile(r",? (?:who|that|which|whose|with|while|because|due to|caused by|causing|after|following) \w")
_PRIVATIVE = re.compile(
    r"\w+ed|former|ex|fake|false|would|future|aspiring|non|pretend|toy|imaginary|potential|prospective|past|part"
    r"|trainee|assistant|deputy|vice"
)


class _Link(NamedTuple):
    """How surely one option says all that another does."""

    assumption: str = ""


def read(question: str, options: Sequence[str]) -> Reading | None:
    """None where the question does not ask which option is the more or the less probable."""
    choices = choices_in(question, options)
    if not choices.texts:
        choices = _in_sentence(question)
    sentences = [s.strip() for s in _SENTENCE_END.split(choices.stem.lower().replace("’", "'")) if s.strip()]
    asking = [sentence for sentence in sentences if _ASKS.search(sentence)]
    asking = [sentence for sentence in asking if _QUESTION_WORD.search(sentence)] or asking  # not the description's
    claims = {place: _claim(text) for place, text in enumerate(choices.texts) if not _NO_CHOICE.fullmatch(_claim(text))}
    if (
        not asking
        or len(claims) < 2
        or not any(_entails(one, other) for one in claims.values() for other in claims.values())
    ):
        return None
    try:
        wants_least, assumptions = _asked(asking, [sentence for sentence in sentences if sentence not in asking])
        return _solved(choices, claims, wants_least, assumptions)
    except Unread as obstacle:
        return Reading("unread", reason=str(obstacle))


def _in_sentence(question: str) -> Choices:
    """The options of "Which is more probable: that A, or that A and B?"."""
    start = max((end.end() for end in _SENTENCE_END.finditer(question.lower(), 0, _first_ask(question))), default=0)
    found = _IN_SENTENCE.fullmatch(" ".join(question[start:].split()[:120]))
    if not found:
        return Choices(question, ())
    both, _, rest = found["both"].partition("?")
    texts = [re.sub(r'^(?:that |is it that )|["“”]', "", text.strip(" ,.")) for text in both.split(" or ")]
    return Choices(f"{question[:start]}{found['ask']}?{rest}", tuple(texts) if len(texts) == 2 else ())


def _first_ask(question: str) -> int:
    found = _ASKS.search(question.lower())
    return found.start() if found else 0


def _claim(option: str) -> str:
    text = " ".join(option.lower().replace("’", "'").strip(' ."“”').split())
    text = _WHATEVER_ELSE.sub("", text.removeprefix("that "))
    return re.sub(r"\b(?:both|also) |,? (?:too|as well)$", "", text.replace(" & ", " and ")).replace(" or more", "+")


def _asked(asking: list[str], others: list[str]) -> tuple[bool, list[str]]:
    """Whether the least probable option is wanted, and what is assumed about the question."""
    asks = [found for sentence in asking for found in _ASKS.finditer(sentence)]
    least = {(found["degree"] or found["size"] or "").startswith(("le", "lo", "sm")) for found in asks}
    if len(least) > 1 or any(_ABOUT_OPTIONS.search(s) and _REDEFINES.search(s) for s in others + asking):
        raise Unread("The reader cannot tell how the options are meant to be compared.")
    unplain = [s for s in asking if not _PLAIN_QUESTION.fullmatch(s.strip(" :,?").rpartition(": ")[2])]
    for sentence in unplain:
        if not _ASKS_OF_OPTIONS.search(sentence):
            raise Unread("The question may be about something else than the probability of each option.")
        if found := _OTHER_QUESTION.search(sentence):
            raise Unread(f'The reader cannot account for "{found[0]}" in the question.')
    return least.pop(), [f'Assumes that "{s}" asks only for the probability of each option.' for s in unplain[:1]]


def _entails(longer: str, shorter: str) -> _Link | None:
    """Whether `longer` is `shorter` and something more."""
    if len(longer) <= len(shorter) or len(longer) > 500 or _LOOSENS.search(longer) or _UNSAFE.search(shorter):
        return None
    is_denial = bool(_DENIES.search(shorter))
    if longer.startswith(shorter) and (link := _extends(shorter, longer[len(shorter) :], is_denial)):
        return link
    return _ends_in(longer, shorter) or (None if is_denial else _qualifies(longer, shorter))


def _extends(claim: str, more: str, is_denial: bool) -> _Link | None:
    """The link of "A and B", or "A who B", to "A"."""
    if joint := _JOINT.match(more):
        added = more[joint.end() :]
        if (is_denial and not re.match(_FINITE, added)) or re.match(r"a half|\d", added):
            return None  # "does not smoke and drink" may deny only the pair
        if _NEW_CLAIM.match(added) or _NARROWS.match(more):
            return _Link()
        return _Link(f'Assumes that "{added}" is a claim of its own, and not part of a name.')
    return _Link() if _NARROWS.match(more) and not (is_denial or _GENERALISES.search(claim)) else None


def _ends_in(longer: str, shorter: str) -> _Link | None:
    """The link of "B and A" to "A", where the two may share their first words."""
    words = shorter.split()
    joints = list(_JOINT.finditer(longer)) + list(re.finditer(r",? who ", longer))
    for joint in joints:
        before, rest = longer[: joint.start()], longer[joint.end() :]
        part = _JOINT.split(rest)[0] if not shorter.endswith(rest) else rest
        for said in {part, re.sub(r"^(?:he|she|it|they) ", "", part)}:
            shared = words[: len(words) - len(said.split())]
            if not f" {shorter}".endswith(f" {said}") or before.split()[: len(shared)] != shared:
                continue
            is_own_claim = not shared or re.match(_FINITE, part)
            if _DENIES.search(" ".join(shared) if is_own_claim else before) or (
                "who" in joint[0] and not _is_same_person(before)
            ):
                continue
            if said != part and not re.match(r"(?:is|was) ", " ".join(before.split()[len(shared) :])):
                return _Link(f'Assumes that "{part}" is about the same subject.')
            if is_own_claim or _NEW_CLAIM.match(said):
                return _Link()
            return _Link(f'Assumes that "{said}" is a claim of its own, and not part of a name.')
    return None


def _is_same_person(before: str) -> bool:
    """Whether a "who" after these words is their subject, as in "Ada is a nurse who"."""
    return bool(re.fullmatch(r"[\w. ]{1,30} (?:is|was) an? \w+(?: \w+)?", before))


def _qualifies(longer: str, shorter: str) -> _Link | None:
    """The link of "is a feminist teller" to "is a teller"."""
    found = re.fullmatch(r"(.* (?:is|was) )an? (.+)", shorter)
    added = found and re.fullmatch(rf"{re.escape(found[1])}an? ([a-z]+) {re.escape(found[2])}", longer)
    if not (found and added) or _PRIVATIVE.fullmatch(added[1]):
        return None
    return _Link(f'Assumes that every "{added[1]} {found[2]}" is a "{found[2]}".')


def _solved(choices: Choices, claims: dict[int, str], wants_least: bool, assumptions: list[str]) -> Reading:
    def links(place: int) -> list[_Link | None]:
        pairs = ((claims[place], claim) for other, claim in claims.items() if other != place)
        return [_entails(*pair) if wants_least else _entails(*pair[::-1]) for pair in pairs]

    key = next((place for place in claims if None not in links(place)), None)
    if key is None:
        raise Unread("The form of the options does not settle which of them is meant.")
    assumptions += [link.assumption for link in links(key) if link and link.assumption][:1]
    may_be_equal = len(claims) < len(choices.texts) or _is_told(choices.stem, list(claims.values()))
    if may_be_equal:
        assumptions.append("Assumes that the added claim may be false where the other is true.")
    lure = next(place for place in claims if place != key) if len(claims) == 2 and not wants_least else None
    step = "says all that each other option says, and more" if wants_least else "is true whenever another option is"
    return Reading(
        "solved",
        "conjunction",
        "conjunction",
        _formula(choices.texts, list(claims), key, wants_least),
        key=choices.answer(key),
        lure=None if lure is None else choices.answer(lure),
        assumption=" ".join(assumptions),
        is_only_wording=bool(assumptions) and not may_be_equal,
        reason=" ".join(assumptions),
        steps=(
            f'"{choices.texts[key]}" {step}.',
            f"So no other option is {'less' if wants_least else 'more'} probable.",
        ),
    )


def _is_told(description: str, claims: list[str]) -> bool:
    """Whether the description has every word that one option adds, so that the two may be equally probable."""
    words = [set(map(stem, re.findall(r"[a-z]{4,}", text))) for text in (description.lower(), *claims)]
    added = max(words[1:], key=len) - min(words[1:], key=len)
    return bool(added) and added <= words[0]


def _formula(texts: tuple[str, ...], places: list[int], key: int, wants_least: bool) -> str:
    """One claim an option: that it is the most probable, or the least."""
    letters = {place: "abcdefghijklmnopqrstuvwxyz"[n] for n, place in enumerate(p for p in places if p != key)}
    if wants_least:
        events = letters | {key: " and ".join([*letters.values(), "more"])}
    else:
        events = {place: f"shared and {letter}" for place, letter in letters.items()} | {key: "shared"}
    sign, first = "<" if wants_least else ">", events[min(letters)]
    claims = {place: f"P({events[place]}) {sign} P({events[key]})" for place in letters}
    claims[key] = " and ".join(f"P({events[key]}) {sign}= P({events[place]})" for place in letters)
    equal = f"P({events[key]}) = P({first})"
    rest = (equal if "equal" in text.lower() or "same" in text.lower() else "false" for text in texts)
    return f"ask which({', '.join(claims.get(place, other) for place, other in enumerate(rest))})"
