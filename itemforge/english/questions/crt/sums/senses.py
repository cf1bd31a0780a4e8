"""What the amounts of a sum measure: the total, the second fact and the question must agree on it."""

from collections.abc import Collection
from functools import cache

from itemforge.english.questions.crt.clauses import tagged, token_at
from itemforge.english.questions.crt.entities import after, among
from itemforge.english.questions.crt.spelling import stem, word_lists
from itemforge.english.questions.crt.sums.statements import Statement, Statements
from itemforge.english.questions.crt.sums.words import LEXICON, rank
from itemforge.english.questions.crt.tokens import Token

Senses = dict[str, set[int | str]]  # for each sense of a word, its deeds; 0 where it suits any

_MEASURING = ("have", "buy", "cost", "pay", "sell", "measure", "verb", "more", "less", "ask", "gap")
_ANY_SIZE = ("larger", "bigger", "smaller")
_OF_DEEDS = ("income", "stock", "use", "distance", "duration", "area", "speed")  # open to a verb that is not listed
_INHERENT = {"price", "weight", "length", "height", "width", "depth", "age", "duration", "area", "distance", "speed"}


@cache
def _table() -> dict[str, Senses]:
    table: dict[str, Senses] = {}
    for sense, deeds in word_lists("senses").items():
        for deed, words in enumerate(deeds):
            for word in words.split():
                table.setdefault(stem(word), {}).setdefault(sense, set()).add(deed)
    return table


def is_listed(word: str) -> bool:
    return stem(word) in _table()


def _senses(token: Token) -> Senses:
    if token.tag == "cost":
        return {"price": {0}}
    listed = [_table()[stem(word)] for word in token.word.split() if is_listed(word)]
    asks_plainly = not token.word.startswith(("how", "what")) or token.word.endswith(("do", "does", "did"))
    if token.tag == "ask" and asks_plainly:
        return {}
    if listed:
        return listed[-1]
    if token.tag in ("pay", "sell"):
        return {"price": {0}}
    return {sense: {stem(token.word)} for sense in _OF_DEEDS} if token.tag == "verb" else {}


def said_in(statement: Statement, labels: Collection[str]) -> dict[int, Senses]:
    """The senses of a statement's words of measure, by place. 'Have' and 'buy' count only with the amount as object."""
    tokens, found = statement.text.tokens, {}
    for at in statement.span:
        token, following = tokens[at], token_at(tokens, after(tokens, at + 1))
        if token.tag in ("have", "buy", "verb") and following.tag == "halves":
            continue  # "she read two books"
        if token.tag in ("more", "less") and token.word in _ANY_SIZE and statement.amount.unit:
            continue  # "$20 larger"
        if rank(token) and (token.word in labels or following.tag in ("cost", "measure")):
            continue  # "the older hive" and "the smaller payment" say nothing of age or size
        if token.tag in ("have", "buy") and not _governs(statement, at):
            continue
        if token.tag in _MEASURING or token.word.startswith("as ") or rank(token):
            found[at] = _senses(token)
    return {at: senses for at, senses in found.items() if senses}


def _governs(statement: Statement, at: int) -> bool:
    """Whether the amount is the object of the verb at `at`, and no other word says what it measures."""
    tokens = statement.text.tokens
    if statement.amount.tag in ("ask", "blank"):
        return tokens[at + 1].tag == "stop"
    following = after(tokens, at + 1, "total", "of", "sole", "person")
    measured = tagged(tokens[at : statement.span.stop], "measure") and tokens[at].tag in ("have", "buy")
    return following == statement.at and not measured


def _shared(statements: list[dict[int, Senses]], anchored: bool = False) -> set[str]:
    """The senses that fit every word. A deed other than having must be named by the total, or by both of the others."""
    said = [senses for statement in statements for senses in statement.values()]
    anchored = anchored or bool(statements[0]) or all(statements[1:])
    shared = set()
    for sense in word_lists("senses"):
        if not all(sense in senses for senses in said):
            continue
        deeds = [senses[sense] for senses in said if 0 not in senses[sense]]
        having = bool(deeds) and deeds[0] == _table()[stem("have")].get(sense)
        if not deeds or (set.intersection(*deeds) and (anchored or having or sense in _INHERENT)):
            shared.add(sense)
    return shared


def _without(said: list[dict[int, Senses]], places: Collection[int]) -> list[dict[int, Senses]]:
    return [{at: senses for at, senses in statement.items() if at not in places} for statement in said]


def shared_senses(statements: Statements, labels: Collection[str]) -> tuple[set[str], str]:
    """What all three statements can measure, and what must be assumed for that. Each step passes over more verbs."""
    tokens = statements.text.tokens
    said = [said_in(statement, labels) for statement in statements]
    if shared := _shared(said):
        return shared, ""
    said = _without(said, [at for each in statements for at in each.span if _is_light(each, at, labels)])
    if shared := _shared(said):
        return shared, ""
    governing = _without(said, [at for at in said[0] if _is_beside(statements.total, at)])
    if shared := _shared(governing) if governing[0] else _shared(governing) & _INHERENT:
        return shared, ""
    verbs = [[at for at in statement if tokens[at].tag == "verb"] for statement in said]
    unlisted = [at for own in verbs for at in own if not is_listed(tokens[at].word)]
    if not unlisted or not _may_be_synonyms(statements, verbs):
        return set(), ""
    assumption = f'Assumes that "{tokens[unlisted[0]].word}" speaks of the same amount as the rest of the text.'
    return _shared(_without(said, unlisted), anchored=True), assumption


def _is_light(statement: Statement, at: int, labels: Collection[str]) -> bool:
    """As in 'how many came from the hive', and in 'it contains 5 g more copper than tin'."""
    token, amount = statement.text.tokens[at], statement.amount
    if token.tag == "verb" and LEXICON.knows("light", token.word):
        return statement.text.tokens[at + 1].tag != "stop"
    holds_it = token.tag == "have" or among(token.word, ("use", "add", "need"))
    counts = amount.word == "how many" and statement.text.tokens[statement.at + 1].tag != "unit"
    counts |= amount.tag == "number" and not amount.unit
    return holds_it and not counts and any(among(word, labels) for word in statement.counted.words)


def _is_beside(total: Statement, at: int) -> bool:
    """In 'a crane lifts a beam and a bucket, 900 kg in all', the verb says nothing of the amount."""
    tokens = total.text.tokens
    if tokens[at].tag not in ("verb", "sell", "pay") or _governs(total, at):
        return False
    passive = tokens[at - 1].tag == "be" and (at > total.at) != (tokens[at + 1].word in ("for", "at"))
    return not passive or total.has("measure") or tokens[at].word.endswith("ing")


def _may_be_synonyms(statements: Statements, verbs: list[list[int]]) -> bool:
    """A writer may vary the verb of one deed. A lone new verb, as in 'how many goats died', is another deed."""
    total, tokens = statements.total, statements.text.tokens
    of_total, of_fact, of_question = ({stem(tokens[at].word) for at in own} for own in verbs)
    acts = bool(of_total) or total.has("pay", "measure") or (total.has("total") and not total.has("have"))
    if not acts or not (of_fact or of_question):
        return False
    placed = all(tokens[at - 1].tag == "be" and tokens[at + 1].tag in ("to", "place") for at in verbs[2])
    repeated = of_question <= {stem(token.word) for token in total.tokens + statements.fact.tokens}
    return placed or repeated or (bool(of_fact) and of_fact != of_total)
