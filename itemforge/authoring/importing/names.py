"""What published sets and spreadsheets call their columns. Within a field, the better name comes first."""

import re
from functools import lru_cache

from itemforge.files.tables import column_key

_NAMES = {
    "id": "id itemid questionid qid uid uuid taskid problemid sampleid exampleid recordid uniqueid queryid idstring "
    "itemno itemnumber",
    "question": "question questiontext stem questionstem questions problem problemtext itemtext riddle puzzle prompt "
    "query input inputs messages conversations task instruction goal ctx sentence statement wording "
    "qtext text q item frage pregunta syllogism argument",
    "context": "context contexts passage body paragraph article narrative premise premises giveninfo scenario vignette "
    "syllogism argument theory story background instruction text",
    "options": "options choices answerchoices answeroptions alternatives candidates endings targetscores mc1targets "
    "multiplechoicetargets mctargets multiplechoice mcoptions optionlist choicelist possibleanswers answers",
    "distractors": "distractors incorrectanswers wronganswers wrongoptions incorrectoptions foils",
    "key": "correctanswer rightanswer bestanswer answerkey correctoption correctchoice correctresponse goldanswer "
    "finalanswer reflectiveanswer targetanswer trueanswer referenceanswer "
    "answer correct key target ideal gold groundtruth gt expectedanswer expectedoutput "
    "expected answerindex answeridx correctindex correctidx answerletter correctletter goldlabel cop finaldecision "
    "targets answers "
    "correctanswers reference label solution lsolutions output completion ans right system2answer "
    "answernumber answersspans a antwort respuesta bonneréponse réponse",
    "aliases": "aliases targetaliases answeraliases acceptedanswers correctanswers",
    "lure": "intuitiveanswer intuitive lure lureanswer intuitiveresponse intuitivewronganswer intuitiveincorrectanswer "
    "heuristicanswer temptinganswer tempting trapanswer biasedanswer typicalwronganswer commonwronganswer "
    "system1answer",
    "memorised": "memorised memorized",
    "noticed": "noticed",
    "unit": "unit units",
    "rationale": "rationale explanation solution workedsolution reasoning exp",
    "formula": "formula",
    "language": "language lang",
    "family": "family",
    "role": "role",
    "set": "set setid",
    "author": "author writer",
    "licence": "licence license",
}
NAMES = {field: names.split() for field, names in _NAMES.items()}
_PAIR_NAMES = {
    "pair": "pair pairid pairno pairnumber pairname",
    "trap": "trap",
    "twin": "twin",
    "version": "role version variant condition",
    "pull": "pull expectedpull direction expecteddirection predicteddirection biasdirection",
    "kind": "kind answerkind kindofanswer responsekind answertype responsetype responseformat measure type response "
    "answer",
    "unit": "unit units",
    "scale": "scale range",
    "low": "min minimum scalemin scalelow",
    "high": "max maximum scalemax scalehigh",
    "slot": "slot differsin difference manipulation",
    "story": "story",
    "tag": "tag",
}
PAIR_NAMES = {field: names.split() for field, names in _PAIR_NAMES.items()}
"""The further fields of a file of pairs."""
WEAK_KEYS = frozenset({"label", "output", "completion", "reference", "target", "key", "right", "a"})
"""Names of a key's column that as often mean something else."""

_KNOWN = {name for names in NAMES.values() for name in names}
_OF_FORMS = frozenset({"timestamp", "startdate", "responseid"})  # they show the header of a form's download
_OF_PAIRS = re.compile(r"pair(?:id)?|pull[ab12]?|trap|twin|version[ab12]")
# For a field that no usual name gives: what a longer name must hold, and what it must not.
_WORDED = {
    field: (re.compile(wanted), re.compile(rf"\b(?:{unwanted})\b"))
    for field, (wanted, unwanted) in {
        "lure": (r"\b(?:intuitive|gut|tempting|lure)\b", "why|rate|percent|share|n|count|how|is it"),
        "key": (
            r"^(?=.*\b(?:correct|right)\b).*\b(?:answer|option|choice|one)\b",
            "why|rate|percent|share|n|count|how|not|sure|confident|confidence|explain|explanation|model|gave",
        ),
        "question": (r"\b(?:question|problem|riddle|puzzle)\b", "id|no|number|type$|topic|source|notes?|comments?"),
        "context": (r"\bpassage$", "id"),
    }.items()
}
# Words that hint at a field without settling it. A column with one is never passed over in silence.
_HINTS = {
    "options": re.compile(
        r"^(?!.*\b(?:correct|right|gold|best|true)\b).*\b(?:option|choice|alternative|candidate)s?\b"
    ),
    "key": re.compile(
        r"\b(?:answers?|ans|correct|keys?|gold|golden|targets?|labels?|solutions?|truth|valid|validity|verdict|expected"
        r"|result|follows|normative|lösung|richtig|solución|correcta|risposta|resposta|antwoord)\b"
    ),
    "context": re.compile(
        r"\b(?:premises?|context|passage|given|facts?|rules?|story|background|scenario|setup|statements?|arguments?"
        r"|syllogism|hypothesis|conclusion|evidence|assumptions?|situation|preamble|stimulus|major|minor|clues?)\b"
    ),
}
# Words for what is said about an item, or what somebody made of it.
_ABOUT = re.compile(
    r"\b(?:id|idx|index|no|nr|number|row|type|kind|format|category|topic|subject|domain|tags?|keywords|level|difficulty"
    r"|split|version|year|date|time|timestamp|source|url|title|file|language|lang|points|marks|rating|batch|group|condition|status|name|author|week|notes?|comments?"
    r"|remarks?|feedback|hints?|why|reason|reasoning|explanations?|explain|rationale|steps|proof|support|percent|rate"
    r"|share|count|n|num|length|start|tokens|confidence|model|gpt|llm|human|student|participant|predicted|prediction"
    r"|pred|responses?|reply|incorrect|wrong|intuitive|lure|alias|aliases|original|fol|canary|believable|reviewed)$"
    r"|^(?:why|percent|share|n|num|number of|model|gpt|llm|human|student|participant|predicted|pred|incorrect|wrong)\b"
)
_PREMISE = re.compile(r"(?:major|minor|first|second|third)premise|premise(?:[a-z]|\d\d?)")
_OPTION = re.compile(
    r"(option|opt|op|choice|answer|mcanswer|ans|alternative|response|réponse|antwort|sol|solution|ending|)([a-z]|\d\d?)"
)
_DISTRACTOR = re.compile(r"(?:distractor|foil|(?:incorrect|wrong)(?:answer|option|choice)?)(?:[a-z]|\d\d?)")
_KIND_OF_ANSWER = re.compile(
    r"(?:answer|response) ?\((?:(intuitive|gut|lure|tempting|trap|heuristic|system 1)|(wrong|incorrect)"
    r"|correct|right|reflective|system 2)\b[^()]*\)",
    re.IGNORECASE,
)
_TRANSLATED = re.compile(r"(question|answer|prompt)[ _-](?:en|eng|english)", re.IGNORECASE)


@lru_cache(maxsize=65_536)  # each name is looked up many times over, and a sheet may have 16,384
def plain_name(column: str) -> str:
    """The name by which a column is looked up: "Answer (in $)" is "answer", and "doc.question" is "question"."""
    if kind := _KIND_OF_ANSWER.fullmatch(column.strip()):  # here the brackets are no remark
        return "intuitiveanswer" if kind[1] else "wronganswer" if kind[2] else "correctanswer"
    name = re.sub(r"\s?\([^()]{2,}\)$| [-–] (?:max|choose|optional|required)\b.*", "", column.strip())
    if translated := _TRANSLATED.fullmatch(name):
        name = translated[1]
    if name.endswith("#"):  # "Question #" is a number
        return column_key(name) + "number"
    whole = column_key(name)
    return whole if whole in _KNOWN or not re.fullmatch(r"[\w.]+", name) else column_key(name.rpartition(".")[2])


def is_known(column: str) -> bool:
    """Whether a cell is surely a column's name. Single letters are not: they are keys as often."""
    name = plain_name(column)
    is_name = name in _KNOWN or name in _OF_FORMS or bool(_OPTION.fullmatch(name) or _OF_PAIRS.fullmatch(name))
    return (len(name) > 2 and is_name) or name in ("id", "gt", "q")


def field_in_words(column: str) -> str:
    """The field that a name such as "What is the correct answer?" or `sQuestion` speaks of, if any."""
    words = _words(column)
    found = (field for field, (wanted, _) in _WORDED.items() if wanted.search(words))
    field = next(found, "")
    return field if field and not _WORDED[field][1].search(words) else ""


@lru_cache(maxsize=4_096)
def seems_to_hold(column: str) -> str:
    """ "key", "options" or "context" where a column's name hints at that field; otherwise empty."""
    name = plain_name(column)
    if field := next((field for field in ("key", "options") if name in NAMES[field]), ""):
        return field
    words = _words(column.rpartition(".")[2] or column)
    return "" if is_about_the_item(column) else next((f for f, hint in _HINTS.items() if hint.search(words)), "")


def is_about_the_item(column: str) -> bool:
    """Whether a name such as `answer_type`, `model_answer` or "Notes" shows that its column is no part of the item."""
    words = _words(column)
    names_a_place = re.match(r"(?>.*?\b(?:correct|right|gold|true)\b).* (?:id|idx|index|no|number)$", words)
    return bool(_ABOUT.search(words)) and not names_a_place and plain_name(column) not in NAMES["key"]


def is_premise(column: str) -> bool:
    """Whether a column holds one premise of several: `premise_1`, "Major premise"."""
    return bool(_PREMISE.fullmatch(plain_name(column)))


def _words(column: str) -> str:
    return " ".join(re.findall(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])", column[:200])).lower()


def option_label(column: str) -> tuple[str, str] | None:
    """The series and label of a column that holds one option: ("choice", "2") for "Choice 2"."""
    match = _OPTION.fullmatch(plain_name(column))
    return (match[1], match[2]) if match else None


def is_distractor(column: str) -> bool:
    name = plain_name(column)
    return name not in _KNOWN and bool(_DISTRACTOR.fullmatch(name))
