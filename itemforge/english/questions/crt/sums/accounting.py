"""Accounting for every name: the second fact and the question may bring in nothing that the total did not."""

from itemforge.english.questions.crt.clauses import tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, Name, among, before, name_at, story_words
from itemforge.english.questions.crt.spelling import is_plural, same
from itemforge.english.questions.crt.sums.parts import is_general
from itemforge.english.questions.crt.sums.puzzle import Puzzle, is_plain
from itemforge.english.questions.crt.sums.statements import Statement
from itemforge.english.questions.crt.sums.words import COMPARING, LEXICON, ORDER, VERBS, are_rivals, rank
from itemforge.english.questions.crt.tokens import Token

_NEAR = 80  # tokens of the scene whose names may recur


def check_names(puzzle: Puzzle) -> None:
    _check_counted(puzzle)
    given = _given(puzzle)
    for statement, known in ((puzzle.fact, given), (puzzle.question, given + story_words(puzzle.fact.tokens))):
        known = [word for word in known if not among(word, puzzle.parts.one.words + puzzle.parts.other.words)]
        for name in statement.names:
            if not puzzle.parts.is_listed(name):
                _check_name(puzzle, statement, name, [*known, *puzzle.parts.shared])


def _check_counted(puzzle: Puzzle) -> None:
    """All amounts must be of one thing: not marbles and stickers, nor marbles and red marbles."""
    total, fact = puzzle.total, puzzle.fact
    whole, *others = (() if puzzle.is_part(each.counted) else each.counted.words for each in puzzle.statements)
    for words in filter(None, others) if whole else ():
        people = words == ("people",) and any(LEXICON.knows("people", word) for word in whole)
        if not (people or total.amount.unit or among(words[0], whole) or among(words[-1], whole)):
            unaccounted(Token(" ".join(words)))
        if LEXICON.knows("colour", whole[0]) and not among(whole[0], words):
            unaccounted(Token(whole[0]))
    if fact.amount.tag == "number" and bool(total.amount.unit) != bool(fact.amount.unit):
        bare = fact if total.amount.unit else total  # "$26, and 20 more" will do, and "20 pesos more" will not
        if bare.counted.words and bare.counted.start == bare.at + 1 + (puzzle.tokens[bare.at + 1].tag in COMPARING):
            unaccounted(bare.amount)


def _given(puzzle: Puzzle) -> list[str]:
    """The words of the total, of the sentence that brings in the parts, and of the scene."""
    text, said, tokens = puzzle.text, puzzle.parts.said, puzzle.tokens
    twos = text.find("halves")
    places = {*puzzle.total.span, *(n for at in [*said[:1], *twos] for n in text.sentence(at))}
    places -= {*puzzle.fact.span, *puzzle.question.span}
    places |= {n for at in twos for n in range(at, name_at(tokens, at + 1).end)}
    words = [token.word for token in tagged([tokens[at] for at in places], *NAMING, "verb")] + _of_scene(puzzle)
    if tokens[puzzle.total.span.start].tag == "which":  # "How many trucks are in a lot that holds"
        words += [w for name in puzzle.question.names if name.end == puzzle.total.span.start for w in name.words]
    words += [token.word.removesuffix("fall") for token in puzzle.total.tokens if token.word.endswith("fall")]
    if puzzle.question.at < puzzle.total.at and puzzle.total.has("person"):  # "How far did Nadia cycle, if she"
        asked_of = (name for name in puzzle.question.names if tokens[name.start - 1].tag in ("aux", "ask"))
        words += [name.text for name in asked_of if tokens[name.end].tag in VERBS]
    return [word for word in words if not among(word, story_words(text.part(said)))]


def _of_scene(puzzle: Puzzle) -> list[str]:
    """Where the total has an owner of its own, only the scene's places: anyone else may own something else."""
    total, said = puzzle.total, puzzle.parts.said
    first = min(statement.span.start for statement in puzzle.statements)
    scene = puzzle.tokens[max(0, first - _NEAR) : first]
    owned = any(name.start < total.at and puzzle.tokens[name.end].tag in ("have", "verb") for name in total.names)
    if owned and (not said or said.start > total.at):
        scene = [token for at, token in enumerate(scene) if token_at(scene, before(scene, at)).tag == "place"]
    return [token.word for token in tagged(scene, *NAMING, "verb")]


def _check_name(puzzle: Puzzle, statement: Statement, name: Name, given: list[str]) -> None:
    thing = puzzle.parts.thing(name)
    if thing is None and _sets_scene(puzzle, statement, name):
        return
    if thing is not None:
        _check_number(puzzle, name, thing)
    for token in tagged(puzzle.tokens[name.start : name.end], *NAMING):
        picks = thing is None and token.word in ("one", "other")
        ranks = rank(token) and (thing is None or statement is puzzle.question)
        known = picks or ranks or token.word == "thing" or among(token.word, given)
        general = _is_any_part(puzzle, statement, name, token.word)
        describes = thing is not None and _describes(puzzle, statement, name, token)
        if not (known or general or describes or _goes_without_saying(puzzle, name, token.word)):
            unaccounted(token)


def _is_any_part(puzzle: Puzzle, statement: Statement, name: Name, word: str) -> bool:
    """As in 'the blade section' and 'the cheaper item'; but not 'the pin set', nor 'a part of the pin'."""
    definite = token_at(puzzle.tokens, name.start - 1).word not in ("a", "an")
    plural = LEXICON.knows("bill", word) or word in ("pair", "kit", "lot")
    holder = word == "pair" and name.heads[0] == word != name.words[-1]  # "a pair of tongs"
    return (
        is_general(word)
        and name != statement.counted
        and (definite or holder)
        and not (plural and word == name.words[-1])
    )


def _check_number(puzzle: Puzzle, name: Name, thing: int) -> None:
    """'Pens' and 'a pen' are different amounts, except where each of the whole is a pen or a pencil."""
    verb = token_at(puzzle.tokens, name.start - 1).tag in ("person", "they", "it")
    if verb or tagged(puzzle.text.part(puzzle.parts.said), "or"):
        return
    for head in puzzle.parts[thing].heads[-1:]:
        if same(name.words[-1], head) and is_plural(name.words[-1]) != is_plural(head) and not head.endswith("ing"):
            unaccounted(Token(name.text))


def _describes(puzzle: Puzzle, statement: Statement, name: Name, token: Token) -> bool:
    """Whether a word in a mention of a part leaves it the same part: 'the empty jar', but not 'a golden bat'."""
    said, last = puzzle.parts.said, token.word == name.words[-1]
    own = puzzle.parts[puzzle.parts.thing(name) or 0].words
    if token.word not in own and any(are_rivals(token.word, word) for word in own):
        return False  # "the large pot" after "a small pot"
    if len(name.words) == 1 or token.word in ORDER[:2] or among(token.word, puzzle.parts.words):
        return True
    if last and puzzle.tokens[name.end - 2].tag == "owner":
        return False  # "Jonah's sister"
    first_mention = (
        statement is puzzle.fact and statement.at < puzzle.total.at and not (said and said.start < name.start)
    )
    if first_mention and not last and not token.tag:
        return True
    definite = token_at(puzzle.tokens, name.start - 1).word not in ("a", "an")
    kinds = ("charge", "people") if last else ("plain", "epithet")
    return definite and any(LEXICON.knows(kind, token.word) for kind in kinds)


def _sets_scene(puzzle: Puzzle, statement: Statement, name: Name) -> bool:
    """Whether `name` is only a speaker or a buyer, or stands in the opening words of the puzzle."""
    tokens, verb = puzzle.tokens, puzzle.verb_after(name)
    if verb.tag == "pay" and (LEXICON.knows("seller", name.words[-1]) or any(map(puzzle.deals, puzzle.total.names))):
        return False  # another's costs are other amounts
    buyer = verb.tag == "pay" and statement is puzzle.question and tokens[name.start - 1].word == "would"
    if verb.tag == "say" or buyer or (is_plain(name) and (puzzle.deals(name) or verb.tag == "sell")):
        return True
    if statement is puzzle.question or statement.at > puzzle.total.at or tagged(tokens[name.start : name.end], "wary"):
        return False
    core = min([statement.at, *puzzle.parts.mentions(statement)])
    placed = puzzle.lead(name.start).tag == "place"
    if name.start > core:
        dated = puzzle.lead(core).tag == "place" and verb.tag in VERBS and puzzle.total.has("it", "they", "person")
        lead = puzzle.lead(name.start)
        done_to = lead.tag == "verb" and any(token.word == lead.word for token in puzzle.total.tokens)
        return dated or ((placed or done_to) and name.end == statement.span.stop)
    return placed or verb.tag in VERBS or bool(tagged(tokens[name.end : core], "comma", "say", "link"))


def _goes_without_saying(puzzle: Puzzle, name: Name, word: str) -> bool:
    """The other person as 'her friend', what a bare total counts, or what the things hold."""
    total, fact = puzzle.total, puzzle.fact
    if LEXICON.knows("companion", word) and puzzle.lead(name.start).tag == "than":
        return True
    if name not in (fact.counted, puzzle.question.counted):
        return False
    if fact.at < total.at and name == fact.counted and among(name.words[-1], total.counted.words):
        return not LEXICON.knows("colour", word)  # "trading cards", and then "cards"
    if total.amount.unit in ("litre", "millilitre"):
        return LEXICON.knows("contents", word) and not total.counted.words
    if total.amount.unit or total.counted.words:
        return LEXICON.knows("people", word) and any(LEXICON.knows("people", noun) for noun in total.counted.words)
    return (
        LEXICON.knows("scoring", word)
        or (LEXICON.knows("people", word) and any(token.word == "population" for token in total.tokens))
        or (fact.at < total.at and among(word, fact.counted.words))
    )
