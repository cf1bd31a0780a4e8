"""What a question asks about its conclusion, and what its options answer."""

import re
from typing import Literal

from itemforge.english.questions.reading import Unread

Ask = Literal["validity", "truth", "nothing"]  # "truth" is that of the conclusion, given the premises
Verdict = Literal["yes", "no", "open"]

_VALIDITY = re.compile(
    r"\b(?:valid\w*|follows?|conclude|concluded|infer|inferred|deduced?|derived?|drawn?|entail\w*|impl(?:y|ies|ied)"
    r"|necessar\w+"
    r"|must|ha(?:ve|s) to|guarantee\w*|certain\w*|definitely|sure|force|logically|proves?|consequence)\b"
)
_TRUTH = re.compile(r"\b(?:true|false|correct|right|hold)\b")
_GRANTED = re.compile(
    r"\b(?:if|assum\w+|suppos\w+|given|based|according|take|taking|accept\w*|treat|from|using)\b[^,]{0,999}"
    r"(?:§|\b(?:premises?|statements?|information|above|these|this|following|facts)\b)"
)
_OF_THE_WORLD = re.compile(
    r"^(?!.*\b(?:ignor\w+|regardless|disregard\w*|not|even|only|aside)\b).*\b(?:real\w*|world|knowledge|you know"
    r"|actual\w*)\b"
)
# What takes back a premise, or sets the logic aside.
_WITHDRAWS = re.compile(
    r"\b(?:ignor\w+|forget\w*|disregard\w*|regardless of|never mind|aside|whatever"
    r"|whether or not)(?: whether)?(?: the| its)?"
    r"(?: first| second| last)? (?:logic|validity|premises?(?! are| is| seem)|argument(?! seems| sounds)|reasoning)\b"
    r"|^(?!.*\b(?:even|though|whether|seem|may|might|if)\b).*\b(?:premise|statement)s?(?: \w+)? (?:is|are) (?:false"
    r"|untrue|wrong|a lie|not true)"
)
_OTHER_QUESTION = re.compile(
    r"\b(?:(?:first|second|major|minor|one|either|which|what) premise(?! and)|premises follow|from the conclusion)\b|"
    r"\b(?:sound|possibl[ey]|possibility|consistent|could|might|may|probabl[ey]|likely|believ\w+|plausible|actual\w*"
    r"|real\w*|in fact"
    r"|factual\w*|why|how|fallac\w+|mood|figure|people|(?<!that )(?<!this )world|missing|assumption|added|weaken\w*"
    r"|strengthen\w*"
    r"|contradict\w*|can \S+ be true"
    r"|(?:must|are|is) the premises?(?: be)? true|and (?:is|are)|(?:and|also) true|true (?:and|as well))\b"
)
_NEGATIVE = re.compile(
    r"\b(?:no|not|invalid|false|incorrect|fallacious|contradiction|non|fails?|wrong|illogical|except)\b"
)
_BOTH_WAYS = re.compile(
    r"\b(?:valid|true|yes|correct|follows?)[ \"]*(?:,|/|or)[ \"]*(?:is it |does it |does )?(?:invalid|not valid|false"
    r"|no|incorrect|not follow)\b"
    r"|\b(?:invalid|false|no)[ \"]*(?:/|or)[ \"]*(?:valid|true|yes)\b|\bor (?:does it |is it )?not\b"
)
_BESIDE_THE_POINT = re.compile(
    r"\bnot (?:whether|if|its|their|on)\b.*|\b(?:regardless|irrespective|even (?:if|though)|ignor(?:e|ing)|whatever"
    r"|no matter|setting aside)\b[^,]*"
)
_SAYS_WHEN = re.compile(r"\b(yes|no|true|false|valid|invalid)[ \",]+(?:only )?(?:if|when|for) ((?:(?! and | or |,).)*)")
_POSITIVE = re.compile(r"\b(?:yes|valid|validly|true|correct|follows|entailment|entailed|forces|certain)\b")
_OPEN = re.compile(
    r"(?:.* )?(?:can not (?:be )?(?:determined?|tell|say|known?|decided?)|uncertain|unknown|undetermined"
    r"|indeterminate|neutral|maybe"
    r"|(?:not enough|insufficient) (?:information|data)|impossible to (?:tell|say|know))(?: .*)?"
)
NOTHING_FOLLOWS = re.compile(
    r"nvc|none|neither|none of (?:the above|these|them|the (?:other|above) \w+|(?:these|the) (?:conclusions|options"
    r"|statements))(?: \w+){0,2}"
    r"|nothing(?: \w+)? (?:follows|can be (?:validly )?(?:concluded|inferred|deduced))(?: .*)?"
    r"|(?:there is )?no (?:valid |logical |definite |necessary )?conclusion(?: (?:\w+ )?(?:follows"
    r"|can be \w+(?: drawn)?|is possible)(?: .*)?)?"
    rf"|{_OPEN.pattern}"
)
_NO_CLASS_EMPTY = re.compile(
    r"\b(?:each|every|all)\b.{0,999}\b(?:at least one (?:member|thing)|non[ -]?empty|(?:has|have) members|exists?)\b"
    r"|\b(?:no|none)\b.{0,999} (?:is|are) empty"
    r"|\b(?:are|is) (?:non[ -]?|not )empty|(?:assum\w+|with) existential import"
)
_MAY_BE_EMPTY = re.compile(
    r"\b(?:may|might|can|could) be empty|\bnot assume\b.*\b(?:exists?|members?|empty|import)\b|(?:no"
    r"|without) existential import"
)
_CALLS_INVALID = re.compile(
    r"(?!.*\b(?:if|whether|or|when|otherwise|some|may)\b).*\b(?:is invalid|not valid|not follow)\b.*"
)
_REQUEST = re.compile(
    r"(?:please )?(?:which|what|is|does|decide|determine|judge|evaluate|assess|say|state|indicate|select"
    r"|choose|pick|true or|valid or)\b"
)
_RIGHT_ARGUMENT = re.compile(r"\b(?:argument|reasoning|inference|syllogism|deduction) (?:correct|right)\b")
_OTHER_SOME = re.compile(r"\bsome\b.{0,2000}\b(?:not all|exclusive)\b")


def what_is_asked(frame: list[str]) -> Ask:
    """Raises Unread where the question is about anything but what the premises settle."""
    asking = [sentence for sentence in frame if sentence.endswith("?") or _REQUEST.match(sentence)]
    _refuse_other_questions(asking)
    _refuse_other_rules(frame)
    whole = " , ".join(frame)
    asked = " , ".join(_BESIDE_THE_POINT.sub("", sentence) for sentence in asking or frame)
    if _VALIDITY.search(asked) or _RIGHT_ARGUMENT.search(asked):
        return "validity"
    if _TRUTH.search(asked):
        return _truth_asked(asked, frame)
    if any(sentence.endswith("?") for sentence in asking):
        raise Unread("The reader cannot tell whether the question is about what follows.")
    return "validity" if _VALIDITY.search(whole) else "nothing"


def _truth_asked(asked: str, frame: list[str]) -> Ask:
    """Only a truth that is granted the premises is a matter of logic."""
    whole = " , ".join(frame)
    is_granted = _GRANTED.search(whole) or ("conclusion" not in asked and _VALIDITY.search(whole))
    if any(map(_OF_THE_WORLD.search, frame)) or not (is_granted or "true or false" in asked):
        raise Unread("The question asks whether the conclusion is true, which is not whether it follows.")
    return "truth" if is_granted else "nothing"


def _refuse_other_questions(asking: list[str]) -> None:
    for sentence in asking:
        plain = _BOTH_WAYS.sub("", _SAYS_WHEN.sub("", _BESIDE_THE_POINT.sub("", sentence)))
        if found := _OTHER_QUESTION.search(plain) or _NEGATIVE.search(plain):
            raise Unread(f'With "{found[0]}", the question may not be whether the conclusion follows.')


def _refuse_other_rules(frame: list[str]) -> None:
    """Stop where the text changes what an answer, a quantifier or a premise means."""
    whole = " , ".join(frame)
    for answer, case in _SAYS_WHEN.findall(whole):
        if bool(_NEGATIVE.match(answer)) != bool(_NEGATIVE.search(case)) and (
            _VALIDITY.search(case) or "invalid" in case
        ):
            raise Unread(f'The reader cannot account for the rule for answering "{answer}".')
    if _OTHER_SOME.search(whole) and not re.search(r"possibly all|(?:may|might) (?:be|mean|include) all", whole):
        raise Unread('The text gives "some" a meaning of its own.')
    if any(_CALLS_INVALID.fullmatch(sentence) for sentence in frame):
        raise Unread("The question may be whether the argument is invalid.")
    if any(map(_WITHDRAWS.search, frame)):
        raise Unread("The text sets aside a premise, or the logic.")


def has_members(frame: list[str]) -> bool | None:
    """Whether the text says that no class is empty, or that a class may be. None where it says neither."""
    if any(map(_MAY_BE_EMPTY.search, frame)):
        return False
    return True if any(map(_NO_CLASS_EMPTY.search, frame)) else None


def verdict_of(option: str) -> Verdict | None:
    """What an option says of the conclusion; None where it is no plain verdict."""
    if _OPEN.fullmatch(option):
        return "open"
    if len(option.split()) > 12 or re.search(r"\b(?:because|since|but|and|sound|unsound|probably|if|only)\b", option):
        return None
    return "no" if _NEGATIVE.search(option) else "yes" if _POSITIVE.search(option) else None
