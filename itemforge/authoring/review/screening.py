"""A model fills in a review packet, as a first screen. It sees what a person would, one question a request."""

import asyncio
from collections import Counter
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from itemforge.authoring.review.options import lettered
from itemforge.authoring.review.packet import JUDGEMENTS, LEFT_OPEN, read_packet
from itemforge.authoring.review.session import Session
from itemforge.authoring.review_log.events import Confidence, Reason, Remark, Reviewer
from itemforge.bank.workspace import Workspace
from itemforge.english.replies import read_choice
from itemforge.errors import ItemforgeError
from itemforge.llm.budget import Limits, Usage
from itemforge.llm.client import Client, request_key
from itemforge.llm.faults import Stopped
from itemforge.llm.journal import Journal
from itemforge.llm.messages import Reply, Request
from itemforge.llm.server import Server

ATTEMPTS = 3
_MOST_CHARS = 2_000  # of an answer or a note

_TASK = (
    "You are checking questions for a questionnaire. First solve this one: reason briefly in `working`, and give the "
    "final answer alone in `answer` (the letter, where there are options). Use `remarks` if it states something "
    "untrue, cannot be answered, has several answers, or is one that you know. Then judge how well it is written. "
    "Accept it if it is clear, however easy or hard; an untrue statement alone is no reason to reject it. "
    "If you reject it, give `reasons` and say more in `note`."
)


class _Screen(msgspec.Struct):
    working: str
    answer: str
    confidence: Confidence
    remarks: list[Remark]
    decision: Literal["accept", "reject"]
    reasons: list[Reason]
    note: str


_SCHEMA = msgspec.json.schema(_Screen)["$defs"]["_Screen"] | {"additionalProperties": False}


class Screened(NamedTuple):
    session: Session
    problems: Counter[str]  # why questions are still without a verdict
    usage: Usage
    stopped: Stopped | None


def screen(packet: Path, server: Server, limits: Limits, max_reply_tokens: int | None) -> Screened:
    """Answer and judge what the model has not yet. Its log lies beside the packet, as a person's does."""
    if not (given := read_packet(packet)).questions:
        raise ItemforgeError(f"{packet} has no questions to screen. Make one that has with `review assign`.")
    task = " ".join([_TASK, *(each for each in (JUDGEMENTS, LEFT_OPEN) if each in given.instructions)])
    prompt_hash = blake2b(msgspec.json.encode([task, _SCHEMA]), digest_size=12).hexdigest()
    session = Session.open(packet, Reviewer(server.model, "model", server.model, prompt_hash))
    problems: Counter[str] = Counter()
    journal = Journal(Workspace.of(packet).runs / "screen.jsonl")

    async def ask() -> Screened:
        async with Client(server, limits, journal) as client:

            async def work(place: int) -> None:
                question = session.packet.questions[place]
                prompt = f"{task}\n\n{lettered(question.question, question.options)}"
                requests = (
                    Request(prompt, schema=_SCHEMA, tag=f"{question.token} {n}", max_reply_tokens=max_reply_tokens)
                    for n in count()
                )
                sent = 0
                while sent < ATTEMPTS:  # an earlier run's unusable replies use up no attempt
                    request = next(requests)
                    sent += journal.get(request_key(server, request)) is None
                    if not (problem := _record(session, place, await client.ask(request))):
                        return
                problems[problem] += 1

            done = session.progress.verdicts
            await client.each([n for n, q in enumerate(session.packet.questions) if q.token not in done], work)
        return Screened(session, problems, client.usage, client.stopped)

    return asyncio.run(ask())


def _record(session: Session, place: int, reply: Reply) -> str:
    """Write the reply into the log, or say why it is of no use."""
    if reply.problem:
        return reply.detail if reply.problem == "failed" else reply.problem
    try:
        given = msgspec.convert(reply.data, _Screen)
    except msgspec.ValidationError:
        return "does not fit the form"
    question, answer = session.packet.questions[place], given.answer[:_MOST_CHARS]
    if question.options:
        chosen = read_choice(answer, question.options, question.question)
        answer = question.options[chosen] if isinstance(chosen, int) else ""
    if not answer.strip() and set(given.remarks) <= {"seen-before"}:
        return "no answer"
    if given.decision == "reject" and not given.reasons and not given.note.strip():
        return "a rejection without a reason"
    session.position = place
    if not session.solve:
        session.lock(answer, given.confidence, set(given.remarks))
    session.judge(given.decision, set(given.reasons), given.note[:_MOST_CHARS])
    return ""
