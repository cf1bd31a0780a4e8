"""Signs that a result says more about the test than about whoever took it."""

from itemforge.bank.item import letter
from itemforge.evaluation.analysis import items
from itemforge.evaluation.analysis.pilot import Respondents, key_of, pilot_of, to_latest_versions
from itemforge.evaluation.report.results import Replies, grouped, person_of, rate, story_of
from itemforge.evaluation.report.statistics import Estimate, difference, share
from itemforge.evaluation.report.table import Cell, Table
from itemforge.files.printable import excerpt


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
    """The items that `analyse` flags for their key, on the replies of people or on those of models."""
    replies = to_latest_versions(replies)
    kinds: set[Respondents] = {"people" if person_of(reply) else "models" for reply in replies}
    found = {
        one.item_id: (one, flag) for on in sorted(kinds) for one, flag in items.suspect_keys(pilot_of(replies, on))
    }
    rows: list[tuple[Cell, ...]] = []
    for item_id, (reply, flag) in sorted(found.items(), key=lambda entry: (entry[1][0].proved, entry[0])):
        item = item_id, excerpt(reply.question, 240), excerpt(key_of(reply)), "proved" if reply.proved else "unproved"
        rows.append((*item, excerpt(flag.answer), flag.by, flag.evidence))
    note = (
        "Worth solving again by hand. Falling for the lure is no fault of an item, and a key is never set by vote; "
        "where it is proved, look for a second reading of the question. `itemforge analyse` flags these items, and "
        "sends them to review."
    )
    columns = ("Item", "Question", "Key", "Proof", "Given instead", "By", "Why")
    return Table("suspect-keys", "Items whose replies suggest a bad key", note, columns, rows, 0)
