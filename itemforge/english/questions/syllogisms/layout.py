"""Which parts of a question are premises, which is the conclusion, and what is asked about it."""

import re
from collections import Counter
from typing import NamedTuple

from itemforge.english.questions.inflection import singular
from itemforge.english.questions.reading import Unread
from itemforge.english.questions.syllogisms.statements import QUANTIFIER

# The words of instructions and questions. A sentence of nothing else says nothing about the classes.
_FRAME_WORDS = """
    a about above absolutely absurd accept accepted according actually against alone also always an and answer answers
    any anything are argument arguments as assess assume assumed assuming assumption at based be because been being
    belief beliefs believable believe below both briefly but by can cannot carefully case categorical categories
    category certain certainly certainty choose claim claims class classes commonly conclude concluded conclusion
    conclusions consequence consequently consider considered contain contains content contradiction correct correctly
    decide deduce deduced deduction deductive deductively definitely derive derived determine determined disregard do
    does draw drawn each either else empty entail entailed entailment entails ergo evaluate even every everyday
    exactly exist exists explain explicitly fact facts false final first follow following follows for form from give
    given go group groups guarantee guaranteed has have hence here hold holds how hypothesis i if ignore ignoring
    imagine implied implies imply in incorrect indicate inevitably infer inference inferred information invalid
    irrespective is it its judge just know knowledge known last least let letter life line logic logical logically
    major make may me mean means member members mentioned minor must named necessarily necessary neutral next no non
    none nonempty not nothing now of on one only option options or otherwise output pair pick plausible please premise
    premises presented problem proposed prove provided purely question read real reality reasonable reasoning
    regardless reply respond right safe say second seem select sense sentence sentences set sets should shown since so
    solely some sound sounds speaking state statement statements step strictly suppose sure syllogism syllogistic take
    taken task tell term terms than that the their them then there therefore these they things think third this those
    though three thus to together treat true truth two uncertain unknown us use using valid validity validly variance
    was we were what whatever whenever whether which will with word world would write yes you your
"""
_FRAME = frozenset(_FRAME_WORDS.split())
_LABEL = re.compile(
    r"(?:^|(?<=[\s:]))(?:(?:(?P<conclusion>conclusions?|hypothesis|claim(?! \d)|c(?= ?\d? ?:))|(?:major |minor |first "
    r"|second )?premises?"
    r"|statements?|claim|facts?|p(?= ?\d))(?: ?(?:\d|i{1,3}|one|two|[ab])\b)? ?[:)]|(?:premise|statement|p) ?\d[.-]"
    r"|\(?(?:\d|i{1,3})[.)](?= )|\([a-c]\)|^[-*•](?= ))",
    re.MULTILINE,
)
_BEFORE_STATEMENT = """that if and but while then so since because therefore thus hence whether assume assuming suppose
    given conclude know say says mean from does which where"""
_STARTS = "|".join(rf"(?<=\b{word} )" for word in _BEFORE_STATEMENT.split())
_STATEMENT = re.compile(
    rf"(?:^|(?<=[,:\"] )|(?<=\()|{_STARTS})"
    rf"{QUANTIFIER} [\w' -]+?(?= ?(?:$|[,:\"()?]| and that | and (?:\w+ ){{1,3}}(?:is|are) "
    rf"| (?:and|but|while|then|so|therefore|because|since) (?:that |therefore )?{QUANTIFIER} "
    r"| (?:then|therefore|does it|can we|must it|is it|is this|follows? from|logically follows?)\b"
    r"| (?:logically |necessarily )?(?:follows?|valid)\?))"
)
_CONCLUDES = re.compile(
    r"\b(?:therefore|thus|hence|so|consequently|ergo|then|conclu\w+|follows?|infer\w*|deduce\w*|impl(?:y|ies)"
    r"|entails?|means?"
    r"|(?:be|it|necessarily) (?:true|the case|certain)|therefore be|valid to say|guarantees?|whether|or false|proves?"
    r"|thesis is"
    r"|say|sure|must)"
    r"(?: (?:logically|necessarily|validly|with certainty|for certain|from (?:this|that|these|them)(?: \w+){0,2}"
    r"|is)){0,9}(?:[ ,:]*+that)?[ ,:\"]*+$"
)
_CLAUSE = re.compile(r"(?:^|(?<=[,:\"])|(?= and | then ))(?: and | then )?(?:(?! and | then )[^,:\"?])+")
_LEAD = re.compile(
    r" *(?:(?:therefore|thus|hence|so|consequently|ergo|and|but|then|now|also|if|suppose|assume|given|since|because"
    r"|that|(?:[a-z]+ ){1,6}?(?:follows?|true|conclude|infer|deduce|know|case)(?: from \w+)?(?= that )) +)*"
)
_ANNOUNCES = re.compile(
    r"(?<![^§])(?>[^§]*?(?:(?:following|this) (?:conclusion|statement|claim)|conclusion below"
    r"|the following (?:follow|be|nec|log)))[^§]*\?$"
    r"|(?:conclu\w{1,20}|follow|infer|therefore)(?: is)?(?: that)? ?[:?]?$(?<!follow\?)"
)
_OF_THE_TASK = re.compile(
    r"\b(?:statement|premise|argument|conclusion|answer|knowledge|explanation|group|categor|term|word|class|set"
    r"|problem|question|option)"
)
_INVERTED = re.compile(
    rf"(?:^|(?<=[,.:] )|(?<=\n)|(?<=then ))(?P<verb>are|is|do|does|must) (?P<rest>(?!any\w* (?:of"
    rf"|concl)){QUANTIFIER} [^?.,]{{3,80}})(?P<tail>, [^?.]{{1,40}})?\?"
)
_TURNS = re.compile(
    r"\b(?:not|no|false|untrue|den(?:y|ies|ied)|never|unless|or|doubts?|wrong\w*|except|most|many|few"
    r"|possibl[ey]|perhaps|probabl[ey]|likely|believes|thinks|wishes|hopes|might|could)\b"
)
# "A" as the name of a class, which is no article.
_CLASS_A = re.compile(r"(?:(?<=[a-z] )|(?<=non-))(?<![Oo]ption )(?<!remise )(?<!atement )A(?='?s?\b)(?![):])")
# A question with words of its own must still end in this way.
_ASKS_PLAINLY = re.compile(
    r"^(?!.*\b(?:of the conclusion|is there|what is)\b).*(?:\b(?:valid(?:ly)?|invalid|follows?|logically|necessarily"
    r"|correct(?:ly)?|premises|statements|certain|drawn|concluded|inferred|derived|must be true)|(?:that"
    r"|conclude) §)[ \"]*\?$"
)
CHANGES_NOTHING = "changes nothing in the argument"
_MARK = "§"  # stands for a statement that has been taken out


class Layout(NamedTuple):
    premises: list[str]
    conclusions: list[str]
    frame: list[str]  # the sentences without their statements
    scenery: list[str]
    assumptions: list[str]


def normalised(text: str) -> str:
    text = _CLASS_A.sub("\0", text).lower().replace("\0", "A")
    text = re.sub(r"\b(premises|statements) [A1] and [b2]\b", r"\1", text).replace("’", "'")
    text = text.replace("∴", " therefore ").replace("**", "")
    text = re.sub(r"\b(?:cannot|can't)\b", "can not", text).replace("won't", "will not").replace("n't", " not")
    text = re.sub(r"(?<!\w)['‘](?=\w)([^'\n]{1,200})'(?!\w)|[“\"]([^\"”\n]{0,200})[”\"]", r' " \1\2 " ', text)
    return _INVERTED.sub(_as_statement, re.sub(r"[^\S\n]+", " ", text).strip())


def _as_statement(question: re.Match[str]) -> str:
    """Turn "must some cooks be tall?" into "must it be true that some cooks are tall?"."""
    rest, surely = re.subn(
        r" (?:definitely|necessarily|certainly|therefore|also)\b", "", re.sub(r"^any ", "some ", question["rest"])
    )
    is_necessary = question["verb"] == "must" or (surely and " also" not in question["rest"])
    opening = "must it be" if is_necessary else "is it"
    return f"{opening} true that {rest.replace(' be ', ' are ')}{question['tail'] or ''}?"


def layout_of(question: str) -> Layout:
    """Part the question into statements and the sentences around them."""
    layout = Layout([], [], [], [], [])
    sentences = _sentences(normalised(question))
    counts = Counter(
        word for text, _ in sentences for clause in re.split(r"[,:]| and ", text) for word in set(_content(clause))
    )
    repeated = {word for word, count in counts.items() if count > 1}
    quantified = [
        [found.span() for found in _STATEMENT.finditer(text) if _is_about_classes(found[0], repeated)]
        for text, _ in sentences
    ]
    named = {
        word
        for (text, _), spans in zip(sentences, quantified, strict=True)
        for a, b in spans
        for word in _content(text[a:b])
    }
    for (text, is_labelled), spans in zip(sentences, quantified, strict=True):
        spans = sorted(spans + _unquantified(text, spans, repeated))
        frame = text
        for start, end in reversed(spans):
            frame = f"{frame[:start]}{_MARK}{frame[end:]}"
        is_announced = frame == _MARK and layout.premises and bool(_ANNOUNCES.search(layout.frame[-1]))
        _account_for(frame, named, layout)
        for place, (start, end) in enumerate(spans):
            is_conclusion = is_labelled or is_announced or _is_concluded(frame, place)
            (layout.conclusions if is_conclusion else layout.premises).append(text[start:end].strip())
    return layout._replace(conclusions=list(dict.fromkeys(layout.conclusions)))


def _sentences(text: str) -> list[tuple[str, bool]]:
    """Each sentence without its label, and whether it stands under the label of a conclusion."""
    sentences, concluding = [], False
    marked = _LABEL.sub(
        lambda label: "\n>" if label["conclusion"] else "\n<" if re.search("[a-z]{4}|p", label[0]) else "\n", text
    )
    for piece in re.split(r"(?<=\?)|[.;!](?!\w)|\n", marked):
        if piece.startswith((">", "<")):
            concluding = piece[0] == ">"
        if sentence := piece.strip(' <>,-"').replace('" ,', ","):
            sentences.append((sentence, concluding))
    return sentences


def _content(text: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[^\W\d]+", text) if word not in _FRAME]


def _is_about_classes(statement: str, repeated: set[str]) -> bool:
    """Not so "all premises are true" or "each problem has two parts", whose words recur nowhere."""
    words = _content(statement)
    return (
        len(statement.split()) > 2
        and bool(words)
        and not (repeated.isdisjoint(words) and _OF_THE_TASK.search(statement))
    )


def _unquantified(text: str, taken: list[tuple[int, int]], repeated: set[str]) -> list[tuple[int, int]]:
    """Where the sentence has statements such as "Socrates is a man", all of whose words occur in others too."""
    spans = []
    for clause in _CLAUSE.finditer(text):
        lead = _LEAD.match(clause[0])
        start, end = clause.start() + (lead.end() if lead else 0), clause.end()
        words = _content(text[start:end])
        if (
            len(words) > 1
            and repeated.issuperset(words)
            and not any(first < end and start < last for first, last in taken)
        ):
            spans.append((start, end))
    return spans


def _is_concluded(frame: str, place: int) -> bool:
    """Whether the words around the statement at `place` of a sentence make it the conclusion."""
    parts = frame.split(_MARK)
    before, after = parts[place], parts[place + 1]
    if re.match(r"[ ,\"]*(?:because|since|(?:logically |necessarily )?follows?\b)", after):
        return True
    is_asked = (
        frame.endswith("?") and place == len(parts) - 2 and not re.search(r"\b(?:and|if|from|given)\b[^,]*$", before)
    )
    return bool(_CONCLUDES.search(before)) or (
        is_asked and bool(re.match(r"[ \"]*(?:\w+ ){0,3}\w*\?", after)) and (place > 0 or bool(before))
    )


def _account_for(frame: str, named: set[str], layout: Layout) -> None:
    """Note what is left of a sentence once its statements are taken out."""
    unknown = _content(frame)
    is_about_them = not named.isdisjoint(unknown)
    if is_about_them and (layout.premises or layout.conclusions or _TURNS.search(frame)):
        raise Unread(f'The reader cannot account for "{frame}".')
    if _MARK in frame and (
        turn := _TURNS.search(
            re.sub(r"(?:true|valid|yes) or (?:false|invalid|no)|or not|(?:yes|true)/(?:no|false)", "", frame)
        )
    ):
        raise Unread(f'The reader cannot account for "{turn[0]}".')
    if unknown and frame.endswith("?") and not _ASKS_PLAINLY.search(frame):
        raise Unread(f'The reader cannot account for "{unknown[0]}" in the question.')
    if is_about_them or (unknown and (_MARK in frame or frame.endswith("?"))):
        layout.assumptions.append(f'"{frame.replace(_MARK, "…")}" {CHANGES_NOTHING}')
    elif unknown:
        layout.scenery.append(frame)
    layout.frame.append(frame)
