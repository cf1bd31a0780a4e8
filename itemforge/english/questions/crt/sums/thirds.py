"""Finding a third thing that the total may include."""

from itertools import pairwise
from typing import NoReturn

from itemforge.english.questions.crt.clauses import tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import Name, after, among, before, name_at, names
from itemforge.english.questions.crt.spelling import is_plural
from itemforge.english.questions.crt.sums.puzzle import Puzzle, is_bill
from itemforge.english.questions.crt.sums.words import LEXICON, VERBS
from itemforge.english.questions.reading import Unread


def third(name: Name) -> NoReturn:
    raise Unread(f'The total may include "{name.text}", which makes a third thing.')


def check_list(puzzle: Puzzle) -> None:
    """Refuse a list of three, as in 'a glove, a bat and a ball', and one that is only some of the whole."""
    for token in puzzle.tokens:
        shape = LEXICON.knows("shape", token.word) and not among(token.word, puzzle.parts.words)
        if shape or LEXICON.knows("partial", token.word):
            unaccounted(token)
    _check_before(puzzle)
    _check_after(puzzle)


def _check_before(puzzle: Puzzle) -> None:
    tokens, start = puzzle.tokens, puzzle.parts.said.start
    joint = before(tokens, start)
    earlier = names(tokens, range(puzzle.text.sentence(start).start, max(joint, 0)))
    if not earlier or earlier[-1].end != joint or tokens[joint].word not in (",", "and", "or"):
        return
    item = earlier[-1]
    if tokens[joint].word == "," and (_is_apposition(puzzle, item) or _ends_opening(puzzle, joint)):
        return
    if not puzzle.is_setting(item) or _is_alike(puzzle, item):
        third(item)


def _ends_opening(puzzle: Puzzle, comma: int) -> bool:
    """As in 'At a stand run by twins, a cup and a straw', but not 'At the shop Tom got a hat, a cup and a straw'."""
    opening = puzzle.tokens[puzzle.text.sentence(comma).start : comma]
    takes_object = any(one.tag and one.tag != "place" and other.tag == "det" for one, other in pairwise(opening))
    acts = tagged(opening, "comma", "number", "buy", "pay", "sell", "have", "cost", "person") or takes_object
    return opening[0].word in ("in", "at", "during") and len(tagged(opening, "det")) < 2 and not acts


def _check_after(puzzle: Puzzle) -> None:
    tokens, joint = puzzle.tokens, puzzle.parts.said.stop
    joint += tokens[joint].word == "," and token_at(tokens, joint + 1).tag == "and"
    item = name_at(tokens, after(tokens, joint + 1, "late"))
    if not item.words or not (tokens[joint].tag in ("and", "or", "with") or tokens[joint].word == ","):
        return
    has_verb = token_at(tokens, after(tokens, item.end, "aux", "owner")).tag in (*VERBS, "total", "say", "more")
    own_clause = has_verb and any(joint <= each.span.start and item.start < each.at for each in puzzle.statements)
    if not (own_clause or puzzle.is_part(item) or is_bill(item) or puzzle.deals(item)):
        third(item)


def _is_apposition(puzzle: Puzzle, item: Name) -> bool:
    """As in 'her lunch, a roll and a tea, costs', '240 animals, sheep and goats' and 'two pets, a cat and a dog'."""
    lead, head = token_at(puzzle.tokens, item.start - 1), item.words[-1]
    if lead.tag == "halves":
        return True
    if item == puzzle.total.counted:
        measured = bool(puzzle.total.amount.unit)
        return measured or LEXICON.knows("members", head) or are_qualities(puzzle) or puzzle.recurs(item)
    closed = puzzle.tokens[puzzle.parts.said.stop].word == ","
    return closed and (lead.tag == "det" or "'s" in item.text) and not LEXICON.knows("distinct", head)


def are_qualities(puzzle: Puzzle) -> bool:
    """'Sixty pies, apple and cherry' are no list of three, as 'sixty cows, sheep and goats' are."""
    heads = [puzzle.parts[thing].words[-1] for thing in (0, 1)]
    nouns = any(is_plural(head) or LEXICON.knows("flock", head) for head in heads)
    return any(map(is_plural, puzzle.total.counted.words)) and not nouns


def _is_alike(puzzle: Puzzle, item: Name) -> bool:
    """Whether 'on bread, milk and eggs' has three members, unlike 'for lunch, a roll and a tea'."""
    tokens, parts = puzzle.tokens, puzzle.parts
    if LEXICON.knows("occasion", parts.one.words[-1]):
        return LEXICON.knows("occasion", item.words[-1])
    leads = [token_at(tokens, at - 1) for at in (item.start, parts.said.start)]
    articles = {lead.word.removesuffix("n") if lead.tag == "det" else "" for lead in leads}
    opens = not tagged(tokens[puzzle.text.sentence(item.start).start : item.start], *VERBS, "number")
    if opens and puzzle.lead(item.start).word not in ("for", "of", "between"):
        return False
    return len(articles) == 1 and not LEXICON.knows("plain", item.words[-1])


def check_story(puzzle: Puzzle) -> None:
    """Refuse a story in which something else is bought or kept, as the two parts are."""
    tokens = puzzle.tokens
    counted = {statement.counted.start for statement in puzzle.statements}
    for name in names(tokens, range(len(tokens))):
        of_both = tokens[name.end].tag == "of" and tokens[name.end + 1].tag == "both"
        known = puzzle.is_part(name) or name.start in counted or is_bill(name) or of_both or puzzle.recurs(name)
        harmless = known or puzzle.deals(name) or LEXICON.knows("premises", name.words[-1])
        if not harmless and _is_taken(puzzle, name):
            third(name)


def _is_taken(puzzle: Puzzle, name: Name) -> bool:
    lead, said = puzzle.lead(name.start), puzzle.parts.said
    if lead.tag in ("buy", "sell", "and", "have") or LEXICON.knows("taking", lead.word):
        return True
    if not said or lead.tag in ("stop", "comma", "link"):
        return False
    return lead.word == puzzle.lead(said.start).word or (name.start > said.start and lead.tag in ("verb", "be"))
