"""Whether the total is that of the two parts, and of nothing else."""

from itemforge.english.questions.crt.clauses import forbid, tagged, token_at, unaccounted
from itemforge.english.questions.crt.entities import NAMING, Name, after, among, before, name_at, names, story_words
from itemforge.english.questions.crt.sums import kinds, thirds
from itemforge.english.questions.crt.sums.parts import is_anonymous, is_general
from itemforge.english.questions.crt.sums.puzzle import Puzzle, is_bill
from itemforge.english.questions.crt.sums.words import LEXICON, ORDER, VERBS, rank
from itemforge.english.questions.crt.tokens import Token, Tokens
from itemforge.english.questions.reading import Unread

_WHAT_FOR = "The reader cannot tell what the total is for."
_WHAT_OF = "The reader cannot tell what the total measures."
_INTO = ("for", "of", "on", "between", "among", "across", "over", "in", "into", "from", "at", "during", "to", "by")
_DESCRIBING = ("worth", "costing", "weighing", "priced", "priced at", "valued at", "measuring")


def check_total(puzzle: Puzzle) -> None:
    total, parts = puzzle.total, puzzle.parts
    if parts.mentions(total) and not _names_both(puzzle):
        raise Unread("The total may be that of one part.")
    if any(token.word in ("old", "aged") for token in tagged(total.tokens, "measure")) and not total.has("total"):
        raise Unread("The age may be that of each.")
    if parts.said:
        thirds.check_list(puzzle)
    _check_amount(puzzle)
    for name in total.names:
        _check_name(puzzle, name)
    if puzzle.counts_kinds:
        kinds.check_counting(puzzle)
    _check_whose(puzzle)


def _check_whose(puzzle: Puzzle) -> None:
    """Each way to bring in the parts has its own way to tie the total to them."""
    total, parts = puzzle.total, puzzle.parts
    if parts.source == "natural":
        kinds.check_natural(puzzle)
    elif puzzle.counts_kinds and parts.said:
        kinds.check_listed_kinds(puzzle)
    elif puzzle.counts_kinds:
        if total.counted.words or not total.has("total") or puzzle.fact.at > total.at:
            raise Unread(kinds.MORE_KINDS)
        _check_unnamed(puzzle)
    elif puzzle.total_has_list:
        _check_bearer(puzzle)
    elif not parts.said and puzzle.text.find("halves"):
        _check_two(puzzle)
    elif not puzzle.is_declared:
        _check_unnamed(puzzle)


def _names_both(puzzle: Puzzle) -> bool:
    """As in 'a statue stands on a plinth, and together they are 19 feet tall'."""
    named, plural = puzzle.parts.mentions(puzzle.total), puzzle.total.find("they", "both")
    return sorted(named.values()) == [0, 1] and bool(plural) and plural[-1] > max(named)


def _check_amount(puzzle: Puzzle) -> None:
    """Refuse 'cut from a 13 m rope', 'with a $50 bill', '$26 to ship' and 'for her 2 sons'."""
    total, tokens = puzzle.total, puzzle.tokens
    lead, following = puzzle.lead(total.at), tokens[total.at + 1]
    at_hand = LEXICON.knows("tender", following.word) or (following.word == "in" and puzzle.text.find("buy"))
    if lead.word in ("from", "off") or (lead.tag == "with" and at_hand):
        unaccounted(lead)
    if tokens[total.at - 1].word == "for" and tokens[total.at - 2].word == "together" and total.amount.is_time:
        unaccounted(tokens[total.at - 2])
    for at in total.find("to"):
        verb = tokens[at + 1]
        purpose = verb.tag in (*VERBS, *NAMING) and verb.tag not in ("be", "buy") and at + 1 not in puzzle.parts.said
        if at > total.at and purpose and not among(verb.word, (token.word for token in puzzle.fact.tokens)):
            unaccounted(verb)
    for at in total.find("halves") if puzzle.total_has_list else ():
        if at > puzzle.parts.said.start and puzzle.lead(at).word == "for" and tokens[at - 1].tag == "det":
            unaccounted(tokens[at])


def _check_name(puzzle: Puzzle, name: Name) -> None:
    """Another name in the total's clause may say where and whose the whole is, but may add nothing to it."""
    total, tokens, lead = puzzle.total, puzzle.tokens, puzzle.lead(name.start)
    if puzzle.is_part(name) or is_bill(name) or puzzle.deals(name):
        return
    opens = name.start < total.at and tokens[name.end].tag == "comma" and lead.word == "for"
    picked = (
        lead.tag != "place" and not opens and any(rank(t) or t.word in ORDER for t in tokens[name.start : name.end])
    )
    # "A resistance of 100" is a total where the rest speaks of resistance. "A mean of 24" is none.
    other_measure = lead.tag == "have" and name.end + 1 == total.at and tokens[name.end].tag == "of"
    if picked or (other_measure and not puzzle.recurs(name)) or _is_added(puzzle, name) or _is_aim(puzzle, name):
        unaccounted(Token(name.text))


def _is_added(puzzle: Puzzle, name: Name) -> bool:
    total, joint = puzzle.total, before(puzzle.tokens, name.start)
    tag = token_at(puzzle.tokens, joint).tag
    if tag != "with":
        return tag in ("and", "or") and joint > total.span.start + 1
    core = min(total.at, puzzle.parts.said.start) if puzzle.total_has_list else total.at
    filling = joint == name.start - 1 and puzzle.recurs(name)  # "two barrels with oil"
    return not filling and not (name.end < core and joint >= total.span.start)


def _is_aim(puzzle: Puzzle, name: Name) -> bool:
    """As the bus is in 'she pays $26 for the bus'."""
    total, lead = puzzle.total, puzzle.lead(name.start).word
    if total.has("halves") or (name.start == after(puzzle.tokens, total.at + 2) and lead == "from"):
        return lead == "from"
    named = puzzle.total_has_list or total.has("both", "they")
    return name.start > total.at and lead in ("for", "from", "like", "as") and not named


def _check_bearer(puzzle: Puzzle) -> None:
    """The amount must be that of the list in its clause, and not of something near it."""
    total, said = puzzle.total, puzzle.parts.said
    lead = puzzle.lead(said.start)
    if not total.has(*VERBS, "total") and not any(token.word in ("for", ":") for token in total.tokens):
        raise Unread(_WHAT_OF)
    if said.start < total.at or not puzzle.is_declared:
        forbid(puzzle.text.part(said), "or")
    if lead.word in ("between", "from") and LEXICON.knows("occasion", puzzle.parts.one.words[-1]):
        unaccounted(lead)  # there are days between Friday and Sunday
    if (lead.tag == "with" or lead.word.startswith(("contain", "hold"))) and total.has("measure", "cost"):
        for name in total.names:
            if name.end < said.start and LEXICON.knows("vessel", name.words[-1]):
                thirds.third(name)
    if said.start < total.at:
        fits = not any(_bears_it(puzzle, name) for name in names(puzzle.tokens, range(said.stop, total.at)))
        fits = fits and not _has_own_head(puzzle)
    else:
        fits = lead.word in _INTO or lead.tag in ("number", "comma", "total", "be", "buy") or lead.word.endswith("ing")
        fits = fits or puzzle.is_declared
    if not fits:
        raise Unread(_WHAT_FOR)


def _has_own_head(puzzle: Puzzle) -> bool:
    """As in 'the owner of a dog and a cat weighs 80 kg', and not in 'a meal of fish and chips costs $8'."""
    tokens, said = puzzle.tokens, puzzle.parts.said
    first = name_at(tokens, said.start)
    earlier = names(tokens, range(puzzle.total.span.start, said.start))
    joint = before(tokens, said.start)
    lead = token_at(tokens, joint)
    kinds: tuple[str, ...]
    if len(first.heads) > 1 and tokens[before(tokens, said.stop, *NAMING, "of") + 1].tag != "det":
        head, kinds = first.heads[0], ("vessel", "portion", "collection")
    elif earlier and earlier[-1].end >= joint and (lead.tag == "of" or lead.word == "for" or lead.word.endswith("ing")):
        head, kinds = earlier[-1].heads[0], ("collection",)
    else:
        return False
    known = (is_general(head) and not head.endswith("ing")) or any(LEXICON.knows(kind, head) for kind in kinds)
    known = known or among(head, story_words(puzzle.fact.tokens))
    subject = tagged(tokens[said.stop : puzzle.total.at], "cost", "measure", "be", "total")
    return bool(subject) and not known and not puzzle.is_declared and not tagged(tokens[: said.start], "buy", "pay")


def _bears_it(puzzle: Puzzle, name: Name) -> bool:
    """As the table does in 'a hat and a pin lie on a table worth $26'."""
    lead, following = puzzle.lead(name.start), puzzle.tokens[name.end]
    formed = LEXICON.knows("forming", lead.word) or tagged(puzzle.tokens[puzzle.parts.said.stop : name.start], "parted")
    if formed or puzzle.recurs(name) or is_bill(name):
        return False
    return following.tag == "which" or following.word in _DESCRIBING or lead.tag in ("verb", "buy", "sell", "have")


def _check_two(puzzle: Puzzle) -> None:
    """The total must be that of the 'two tanks', and the parts must be those tanks."""
    total, tokens = puzzle.total, puzzle.tokens
    at = (total.find("halves") or puzzle.text.find("halves"))[0]
    if any(LEXICON.knows(kind, word) for word in story_words(tokens) for kind in ("partial", "shape")):
        raise Unread("There may be more than the two parts.")
    _check_of_two(puzzle, at)
    if not _is_tied(puzzle, at):
        raise Unread(_WHAT_FOR)
    each = tokens[total.at - 1].tag == "be" and tokens[total.at + 1].tag == "measure"  # "two boys are 150 cm tall"
    one_thing = puzzle.lead(at).tag != "place" and any(token.word in ("a", "an") for token in tokens[at : total.at])
    each = at < total.at and (each or one_thing)  # "two shops sell a hat for $30"
    if not total.has("total") and (each or not (total.has(*VERBS) or total.names)):
        raise Unread(_WHAT_OF)
    for name in puzzle.fact.names:
        if puzzle.is_part(name) and not _is_one_of(tokens, name, name_at(tokens, at + 1)):
            raise Unread(f'The reader cannot tell whether "{name.text}" is one of the two.')


def _check_of_two(puzzle: Puzzle, at: int) -> None:
    """Refuse 'the squares of two numbers', but not 'a book of two chapters'."""
    joint = before(puzzle.tokens, at)
    head = name_at(puzzle.tokens, joint - 1)
    if token_at(puzzle.tokens, joint).tag != "of" or not head.words or puzzle.recurs(head):
        return
    if not is_general(head.words[0]) and token_at(puzzle.tokens, joint - 2).word not in ("a", "an"):
        unaccounted(Token(head.words[0]))


def _is_tied(puzzle: Puzzle, at: int) -> bool:
    """Whether the total speaks of the two at `at`, or of the whole that they make."""
    total, sentence = puzzle.total, puzzle.text.sentence(at)
    if total.at in sentence or all(puzzle.stands_in(name, sentence) for name in puzzle.subjects_of_total()):
        return True
    return not story_words(puzzle.tokens[sentence.start : at]) if at > total.at else total.has("total", "they", "both")


def _is_one_of(tokens: Tokens, name: Name, noun: Name) -> bool:
    lead = token_at(tokens, name.start - 1)
    if LEXICON.knows("occasion", name.words[-1]) and not among(name.words[-1], noun.words):
        return not any(word.startswith(("week", "year", "month")) for word in noun.words)
    if lead.tag != "det" or tokens[name.end].tag == "measure" or LEXICON.knows("companion", name.text):
        return True
    if is_anonymous(tokens, name) or any(among(word, [*noun.words, "thing"]) for word in name.words):
        return True
    return lead.word in ("a", "an", "the") and not any(LEXICON.knows("distinct", word) for word in noun.heads[:1])


def _check_unnamed(puzzle: Puzzle) -> None:
    """A total that names neither part must point back at them, with no third thing in the story."""
    text, total, said = puzzle.text, puzzle.total, puzzle.parts.said
    billed = any(LEXICON.knows("bill", word) for word in story_words(total.tokens))
    bought = bool(said) and total.has("pay", "sell") and bool(tagged(text.tokens[: total.span.start], "buy"))
    if not (total.has("total", "both", "they") or billed or bought):
        raise Unread(_WHAT_FOR)
    if not puzzle.fact.compares and not (said or total.has("both")):
        raise Unread("The reader finds no two things that make up the total.")
    if not said and len(text.find("buy")) > 1 and total.has("person"):
        raise Unread("The two things may have different buyers.")
    recent = range(text.sentence(max(0, text.sentence(total.at).start - 1)).start, total.span.stop)
    near = not total.span.start or total.has("they", "both") or any(map(puzzle.is_part, names(text.tokens, recent)))
    if not near or any(_has_own_total(puzzle, name) for name in total.names if name.start < total.at):
        raise Unread(_WHAT_FOR)
    thirds.check_story(puzzle)


def _has_own_total(puzzle: Puzzle, name: Name) -> bool:
    """As Bob has in 'Tom and Ann have marbles. Bob has 30 in total'."""
    tokens, said = puzzle.tokens, puzzle.parts.said
    if puzzle.lead(name.start).tag in ("place", "to", "prep"):
        return False
    both = is_bill(name) or name.words[0] in ("pair", "couple") or tokens[name.start - 1].tag == "both"
    introduced = bool(said) and puzzle.stands_in(name, puzzle.text.sentence(said.start))
    return tokens[name.end].tag in ("have", "verb", "measure", "cost") and not (
        both or introduced or puzzle.is_part(name)
    )
