"""Signs that a result says more about the test than about whoever took it."""

from collections import Counter

from itemforge.bank.item import letter
from itemforge.evaluation.report.results import NON_ANSWERS, Replies, grouped, option_text, person_of, rate, story_of
from itemforge.evaluation.report.statistics import Estimate, difference, share
from itemforge.evaluation.report.table import Cell, Table
from itemforge.files.printable import excerpt

_FEWEST_AGREEING = 3
_CONSENSUS = 2 / 3
_FEWEST_LURED = 5
_MOSTLY_SOLVED = 0.8


def positions(replies: Replies) -> Table:
    rows: list[tuple[Cell, ...]] = []
    chose = [reply for reply in replies if reply.choices and reply.extracted]
    for key, group in grouped(chose, "model", "condition"):
        who = [(story_of(reply), person_of(reply), reply) for reply in group]
        for place in map(letter, range(max(len(reply.choices) for reply in group))):
            keyed = [reply for reply in group if reply.target == place]
            chosen = share((story, person, reply.extracted == place) for story, person, reply in who)
            excess, _ = difference(
                (story, person, (reply.extracted == place) - (reply.target == place)) for story, person, reply in who
            )
            found = rate(keyed, "correct") if keyed else None
            rows.append((*key, place, len(group), Estimate(len(keyed) / len(group)), chosen, excess, found))
    note = (
        "How often each place is chosen, against how often the key stands there, among replies that choose. Only "
        "where every order is asked can an excess not come from where the lures happen to stand."
    )
    columns = ("Model", "Condition", "Place", "Replies", "Key is here", "Chosen", "Excess", "Correct when here")
    return Table("positions", "Position bias", note, columns, rows, 3)


def suspect_keys(replies: Replies) -> Table:
    rows: list[tuple[Cell, ...]] = []
    answered = [reply for reply in replies if reply.outcome not in NON_ANSWERS]
    for _, family in grouped(answered, "family", "role"):
        solved = sum(reply.outcome == "correct" for reply in family)
        for (item_id,), group in grouped(family, "item_id"):
            others = len(family) - len(group)
            easy = others >= 2 * len(group) and solved >= _MOSTLY_SOLVED * others
            # An answer that the options lack can only show in the open replies.
            if finding := _suspicion(group, easy) or _suspicion([reply for reply in group if not reply.choices], False):
                first = group[0]
                key, proof = excerpt(option_text(first, first.target)), "proved" if first.proved else "unproved"
                rows.append((item_id, excerpt(first.question, 240), key, proof, *finding))
    rows.sort(key=lambda row: row[3] == "proved")
    note = (
        "Worth solving again by hand. Falling for the lure is no fault of an item, and a key is never set by vote; "
        "where it is proved, look for a second reading of the question. With many respondents, `itemforge analyse` "
        "tests the keys more closely."
    )
    columns = ("Item", "Question", "Key", "Proof", "Given instead", "By", "Why")
    return Table("suspect-keys", "Items whose replies suggest a bad key", note, columns, rows, 0)


def _suspicion(replies: Replies, family_is_easy: bool) -> tuple[str, str, str] | None:
    strays = Counter(
        option_text(reply, reply.extracted)
        for reply in replies
        if reply.outcome == "atypical" and reply.extracted and not reply.as_memorised
    )
    for answer, count in strays.most_common(1):
        if count >= max(_FEWEST_AGREEING, _CONSENSUS * len(replies)):
            return excerpt(answer), f"{count} of {len(replies)}", "They agree on neither key nor lure"
    lured = [reply for reply in replies if reply.outcome == "intuitive" or reply.as_memorised]
    if family_is_easy and len(lured) == len(replies) >= _FEWEST_LURED:
        answer = option_text(lured[0], lured[0].extracted)
        return (
            excerpt(answer),
            f"{len(lured)} of {len(replies)}",
            "None finds the key, though its family is mostly solved",
        )
    return None
