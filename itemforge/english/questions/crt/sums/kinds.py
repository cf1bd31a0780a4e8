"""A total that counts two kinds: it must count what they are kinds of, and there must be no third kind."""

from itemforge.english.questions.crt.clauses import tagged, unaccounted
from itemforge.english.questions.crt.entities import among, story_words
from itemforge.english.questions.crt.spelling import word_lists
from itemforge.english.questions.crt.sums.puzzle import Puzzle
from itemforge.english.questions.crt.sums.thirds import are_qualities, check_story
from itemforge.english.questions.crt.sums.words import LEXICON
from itemforge.english.questions.crt.tokens import Token
from itemforge.english.questions.reading import Unread

MORE_KINDS = "There may be more than the two kinds."
_ROOM = ("for", "can", "could", "seats", "fits", "capacity")  # there may be room for more than there are


def check_counting(puzzle: Puzzle) -> None:
    total, fact = puzzle.total, puzzle.fact
    limbs = any(LEXICON.knows("limb", word) and not among(word, puzzle.parts.words) for word in total.counted.words)
    if total.amount.unit or limbs:
        raise Unread("The total does not count what the rest of the text counts.")
    for deed in [] if fact.compares else tagged(fact.tokens, "verb", "buy"):
        if not among(deed.word, (token.word for token in total.tokens)):
            unaccounted(deed)  # "4 girls come" does not say how many of the total are girls


def check_listed_kinds(puzzle: Puzzle) -> None:
    total, parts = puzzle.total, puzzle.parts
    counted, said = total.counted, parts.said
    if counted.words and parts.is_listed(counted):
        return _check_counted_list(puzzle)
    members = not counted.words or LEXICON.knows("members", counted.words[-1]) or puzzle.recurs(counted)
    members = members or among(counted.words[-1], parts.shared)
    follows = said.start > total.at
    if puzzle.is_declared and (members or (follows and said.start in puzzle.text.sentence(total.at))):
        return None
    lead = puzzle.lead(said.start)
    if follows:
        members = (members or are_qualities(puzzle)) and (lead.tag == "comma" or lead.word == "across")
    if not members:
        raise Unread(MORE_KINDS)
    return check_story(puzzle)


def _check_counted_list(puzzle: Puzzle) -> None:
    """'48 pens and pencils' counts both; '48 boxes of pens and pencils' and '48 pens and some pencils' do not."""
    counted = puzzle.total.counted
    packed = len(counted.heads) > 1 and not LEXICON.knows("members", counted.heads[0])
    packed = packed and not among(counted.heads[0], story_words(puzzle.fact.tokens))
    if packed or tagged(puzzle.text.part(puzzle.parts.said), "det"):
        unaccounted(Token(counted.text))


def check_natural(puzzle: Puzzle) -> None:
    """The whole must by its nature be of the two kinds, as a class is of boys and girls."""
    total, parts = puzzle.total, puzzle.parts
    kinds = {word for entry in word_lists("sums")["known_complements"] for word in entry.split()[:2]}
    rivals = any(among(word, kinds) and not among(word, parts.words) for word in story_words(puzzle.tokens))
    counted = () if LEXICON.knows("occasion", parts.one.title) else total.counted.words
    whole = len(counted) < 2 and any(among(word, parts.shared) for word in counted or story_words(total.tokens))
    if rivals or not whole or any(token.word in _ROOM for token in total.tokens):
        raise Unread(MORE_KINDS)
