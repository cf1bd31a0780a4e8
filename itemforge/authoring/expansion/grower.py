"""Taking one family's drafts from prompt to bank."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from itemforge.authoring.expansion import briefing
from itemforge.authoring.expansion.blind_solve import flags_from, solve_request
from itemforge.authoring.expansion.drafts import NOTE, DraftedSet, Drafter, Rejected
from itemforge.authoring.expansion.free_drafts import FreeDrafter
from itemforge.authoring.expansion.gates import Gates
from itemforge.authoring.expansion.growing_families import GrowingFamily
from itemforge.authoring.expansion.log import Asked, DraftLog, Kept, Refused, Unfinished
from itemforge.authoring.expansion.pair_drafts import PairDrafter
from itemforge.authoring.expansion.story_drafts import StoryDrafter
from itemforge.authoring.validation.checker import Checker
from itemforge.bank.workspace import Workspace
from itemforge.errors import ItemforgeError
from itemforge.files.decoding import TextFile
from itemforge.files.printable import excerpt
from itemforge.generators.saving import save_bound_story
from itemforge.generators.story import Credit
from itemforge.limits import MAX_QUESTION_CHARS
from itemforge.llm.client import Client
from itemforge.llm.faults import Stopped
from itemforge.llm.messages import Reply, Request

_MOST_KEPT_CHARS = 20_000  # of a rejected reply
_MOST_FINDINGS = 12
MOST_REJECTED_FIRST = 24  # with no draft passed by then, the fault is the model's or the server's


@dataclass(frozen=True)
class Method:
    """How the user wants drafts made."""

    free: bool = False
    rules: Path | None = None
    check_model: str = ""
    retries: int = 2
    seed: int = 0
    max_reply_tokens: int | None = None


@dataclass
class Tally:
    """What became of this run's replies."""

    passed: int = 0  # the gates; a draft is kept once it is also solved blind
    kept: int = 0
    kept_first: int = 0
    rejected_first: int = 0
    reasons: Counter[str] = field(default_factory=Counter)


class Grower:
    def __init__(
        self, growing: GrowingFamily, workspace: Workspace, method: Method, log: DraftLog, checker: Checker
    ) -> None:
        self.growing = growing
        self._workspace, self._method, self._log = workspace, method, log
        self.rules = _read_rules(method.rules, workspace.stories / f"{growing.family.replace('/', '-')[:60]}.md")
        # An illusion's story is its whole text, and gives it a control and a probe.
        library = checker.context.library
        self.family = library.family(growing.family) if library.knows(growing.family) else None
        is_paired = any(item.is_paired for item in growing.items)  # and a pair's story proves its outcomes
        free = self.family is None or (method.free and growing.family != "illusion" and not is_paired)
        self.mode: Literal["story", "free"] = "free" if free else "story"
        self._drafter: Drafter
        if free:
            self._drafter = (
                PairDrafter(growing, self.rules) if is_paired else FreeDrafter(growing, self.rules, self.family)
            )
        else:
            self._drafter = StoryDrafter(growing, library, self.rules, method.seed)
        questions = sum(name.endswith("question") for name in self._drafter.form.fields) if free else 1
        self.solves = 0 if is_paired else questions  # a pair has no key for a blind solve to check
        self._gates = Gates(growing, self._drafter, checker)

    def jobs(self) -> list[Unfinished | None]:
        """One for each trap that is lacking: first the drafts that an earlier run left, then new ones."""
        in_bank = {trap.origin.prompt_hash: trap for trap in self.growing.traps if trap.origin}
        left: list[Unfinished | None] = []
        for job in list(self._log.unfinished(self.growing.family)):
            asked = job.latest
            if isinstance(asked, Asked) and (trap := in_bank.get(asked.prompt_hash)) and trap.origin:
                # The last run was killed between the bank and the log.
                self._log.add(asked.followed_by(Kept, model=trap.origin.model, set=trap.set, flags=trap.flags))
            elif job.first.mode == self.mode:
                left.append(job)
        return (left + [None] * self.growing.missing)[: self.growing.missing]

    def next_request(self) -> Request:
        return self._request(self._first())

    async def grow(self, job: Unfinished | None, client: Client, tally: Tally, done: Callable[[str], None]) -> None:
        if job is None:
            if client.stopped:
                return
            job = Unfinished(first := self._first(), first)
            self._log.add(first)
        first, step = job
        while not (isinstance(step, Refused) and step.last):
            if isinstance(step, Refused):
                prompt = briefing.retry(first.prompt, "" if step.reason == "truncated" else step.reply, step.findings)
                self._log.add(step := self._asked(step.number, step.attempt + 1, prompt, first.parents))
            reply = await self._ask(client, self._request(step))
            if reply.problem == "failed":  # closed, or a prompt that the server always refuses would block the family
                self._log.add(replace(self._refused(step, reply, Rejected("failed", [reply.detail])), last=True))
                self.growing.setbacks[f"a request failed ({excerpt(reply.detail, 160)})"] += 1
                return
            try:
                draft = self._admitted(step, reply)
            except Rejected as rejection:
                tally.reasons[rejection.reason] += 1
                tally.rejected_first += step.attempt == 1
                self._log.add(step := self._refused(step, reply, rejection))
                if not tally.passed and tally.reasons.total() >= MOST_REJECTED_FIRST:
                    client.stop(_stopped_early(tally))
                continue
            tally.passed += 1
            self._keep(await self._solved(draft, client), step, reply.model)
            tally.kept, tally.kept_first = tally.kept + 1, tally.kept_first + (step.attempt == 1)
            done(self.growing.family)
            return
        self.growing.setbacks[f"every attempt was rejected, the last as {step.reason}"] += 1

    async def _solved(self, draft: DraftedSet, client: Client) -> DraftedSet:
        """With the flags of its blind solves: of the trap, and of any other member whose key the model gave."""
        members = [replace(draft.members[0], flags=draft.flags), *draft.members[1:]]
        for place, item in enumerate(members[: self.solves]):
            reply = await self._ask(client, solve_request(item, self._method.check_model))
            members[place] = replace(item, flags=item.flags + flags_from(item, reply))
        return draft._replace(members=members, flags=tuple(flag for item in members for flag in item.flags))

    async def _ask(self, client: Client, request: Request) -> Reply:
        return await client.ask(replace(request, max_reply_tokens=self._method.max_reply_tokens))

    def _admitted(self, asked: Asked, reply: Reply) -> DraftedSet:
        if reply.problem or reply.data is None:
            raise Rejected(reply.problem or "not-json", [reply.detail])
        filled = self._drafter.form.checked(reply.data)
        credit = Credit(model=reply.model, note=NOTE, prompt_hash=asked.prompt_hash, parents=asked.parents)
        draft = self._drafter.build(filled, asked.number, credit)
        self._gates.admit(draft)
        return draft

    def _keep(self, draft: DraftedSet, asked: Asked, model: str) -> None:
        # The story first: an item must never stand in the bank without it.
        if draft.bound_story:
            save_bound_story(draft.bound_story, self._workspace.stories)
        self.growing.add([draft.members])
        self._log.add(asked.followed_by(Kept, model=model, set=draft.members[0].set, flags=draft.flags))

    def _first(self) -> Asked:
        number = self._log.next_number(self.growing.family)
        return self._asked(number, 1, self._drafter.prompt(number), tuple(seed.id for seed in self.growing.seeds))

    def _asked(self, number: int, attempt: int, prompt: str, parents: tuple[str, ...]) -> Asked:
        # The hash also names the set, so it must differ even where a prompt is sent again for another draft.
        named = f"{len(self.growing.traps)} {number} {attempt} {prompt}"
        return Asked(
            format=1,
            family=self.growing.family,
            number=number,
            attempt=attempt,
            mode=self.mode,
            prompt=prompt,
            prompt_hash=blake2b(named.encode(), digest_size=12).hexdigest(),
            parents=parents,
        )

    def _request(self, asked: Asked) -> Request:
        return Request(asked.prompt, schema=self._drafter.form.schema, tag=asked.prompt_hash)

    def _refused(self, asked: Asked, reply: Reply, rejection: Rejected) -> Refused:
        return asked.followed_by(
            Refused,
            model=reply.model,
            reason=rejection.reason,
            findings=tuple(finding[:1_000] for finding in rejection.findings[:_MOST_FINDINGS]),
            reply=reply.text[:_MOST_KEPT_CHARS],
            last=asked.attempt > self._method.retries,
        )


def _stopped_early(tally: Tally) -> Stopped:
    return Stopped(
        f"Stopped early: none of the first {MOST_REJECTED_FIRST} drafts passed, and most were rejected as "
        f"{tally.reasons.most_common(1)[0][0]}. Try a stronger model, or --offline."
    )


def _read_rules(named: Path | None, usual: Path) -> str:
    if named is None and not usual.is_file():
        return ""
    rules = "".join(line or "" for line in TextFile(named or usual).lines(limit=None))
    if len(rules) > MAX_QUESTION_CHARS:
        raise ItemforgeError(f"{named or usual} is over the limit of {MAX_QUESTION_CHARS:,} characters. Shorten it.")
    return rules
