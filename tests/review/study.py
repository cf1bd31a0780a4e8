"""A small workspace, and reviewers who work through its packets."""

from msgspec.structs import replace

from itemforge.authoring.review.adjudication import Adjudication
from itemforge.authoring.review.assign import deliver, plan
from itemforge.authoring.review.merge import merge_file
from itemforge.authoring.review.session import Session
from itemforge.authoring.review.statuses import Statuses
from itemforge.authoring.review.summary import summarise
from itemforge.authoring.review_log.records import Records
from itemforge.bank.files import read_items
from itemforge.bank.item import Answer, Item, Origin
from itemforge.bank.workspace import Workspace
from itemforge.files.writing import write_jsonl
from itemforge.generators.request import chosen_stories
from itemforge.generators.sets import make_sets


def generated(family, n, *, with_controls=False):
    sets = make_sets(chosen_stories(family, None), n, seed=7, with_controls=with_controls)
    return [item for members in sets for item in members]


def simple(n, author="", **fields):
    item = Item(
        format=1,
        id=f"q{n}",
        family="own",
        role="trap",
        set=f"s{n}",
        question=f"What is the number after {n}?",
        key=Answer(str(n + 1), str(n + 1)),
        lure=Answer(str(n + 100), str(n + 100)),
        origin=Origin("written", author=author),
    )
    return replace(item, **fields)


class Study:
    def __init__(self, root, items):
        self.root, self.workspace, self.file = root, Workspace(root), root / "items" / "bank.jsonl"
        self.rounds = 0
        write_jsonl(self.file, items)

    @property
    def items(self):
        return [one.item for one in read_items([self.file])]

    def assign(self, *names, checks=0, **options):
        """The packets' paths."""
        self.rounds += 1
        made = plan([self.file], names, checks=checks, **options)
        return deliver(made, self.workspace, self.root / f"round{self.rounds}")

    def item_of(self, session):
        """The item behind the question in hand; None for an attention check."""
        return next((item for item in self.items if item.question == session.question.question), None)

    def fill(self, packet, decision="accept", *, answer="key", by=None, remarks=(), merge=True, **verdict):
        session = Session.open(packet, by)
        while session.done < session.total:
            item = self.item_of(session)
            said = getattr(item, answer).text if item and answer in ("key", "lure") else answer
            session.lock(said, "sure", remarks, seconds=4)
            session.judge(decision, ["typo"] if decision == "reject" else [], seconds=2, **verdict)
        if merge:
            self.merge(session.log)
        return session

    def merge(self, log):
        return merge_file(log, Records(self.workspace))

    def statuses(self):
        return list(map(Statuses(self.workspace, Records(self.workspace)).of, self.items))

    def summary(self):
        return summarise(self.items, self.workspace)

    def adjudication(self, name="sam"):
        return Adjudication([self.file], name)
