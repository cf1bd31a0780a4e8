"""Asking for two readings of each item that lacks a formula, and saving those that agree."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from itemforge.authoring.formalising.prompts import APPROACHES, first_request, second_request
from itemforge.authoring.formalising.readings import Reading, checked_reading
from itemforge.authoring.proof.context import Context
from itemforge.authoring.proof.proof import Proof
from itemforge.authoring.review.proposals import Proposal, with_formula, with_proposals
from itemforge.authoring.review_log.assignment import has_untrue_premise
from itemforge.bank.files import Placed, rewrite_items
from itemforge.bank.item import Item
from itemforge.files.printable import excerpt, printable
from itemforge.formula import FormulaError
from itemforge.llm.client import Client
from itemforge.llm.messages import Reply, Request
from itemforge.llm.model_names import public_model_name

Outcome = Literal["written", "disagreed", "no formula", "unusable", "failed", "changed meanwhile"]

_NO_OBJECT = "Your reply was not a JSON object with the text fields working, formula and unit."


class Attempt(NamedTuple):
    """What came of asking for one reading. With neither a reading nor a problem, the model said that none fits."""

    model: str
    reading: Reading | None = None
    problem: str = ""
    formula: str = ""  # as the model wrote it
    has_reply: bool = True


class Formalised(NamedTuple):
    placed: Placed
    outcome: Outcome
    item: Item  # as it is to be saved
    detail: str = ""


def lacks_formula(item: Item, context: Context) -> bool:
    """Whether a formula could check a key that nothing proves. Pairs have no key, and an illusion's rests on a fact."""
    if item.formula or item.is_paired or has_untrue_premise(item):
        return False
    proof = Proof(item, context)
    return not (proof.proved or proof.as_made)


async def formalise(
    wanted: Sequence[Placed], client: Client, check_model: str, room: int | None, advance: Callable[[int], None]
) -> list[Formalised]:
    """What became of each item that was reached before the client stopped. Banks are saved even on an interruption."""
    done: list[Formalised] = []

    async def work(placed: Placed) -> None:
        item = placed.item
        attempts = [
            await _attempt(client, item, first_request(item.question, item.options, approach, model, room))
            for approach, model in zip(APPROACHES, ("", check_model), strict=True)
        ]
        done.append(Formalised(placed, *_settled(item, *attempts)))
        advance(1)
        await asyncio.sleep(0)  # replies from the journal never wait, and an interruption must get in

    try:
        async with client:
            await client.each(wanted, work)
    finally:
        done = _saved(done)
    return sorted(done, key=lambda one: (one.placed.file, one.placed.line))


async def _attempt(client: Client, item: Item, request: Request) -> Attempt:
    """One reading. A faulty reply gets its fault back once, and so does a formula without a single answer."""
    reply = await client.ask(request)
    first = _read(item, reply)
    problem = first.problem if reply.problem in ("", "not-json") else ""
    if first.reading and (result := first.reading.result).outcome != "one":
        problem = f"It does not have one answer: {result.reason}. Mend it, or repeat it if the question has none."
    return _read(item, await client.ask(second_request(request, first.formula, problem))) if problem else first


def _read(item: Item, reply: Reply) -> Attempt:
    model = public_model_name(reply.model)
    if reply.problem not in ("", "not-json"):
        return Attempt(model, problem=reply.detail, has_reply=reply.problem == "refused")
    data = reply.data or {}
    text, unit = data.get("formula", 0), data.get("unit") or ""
    if not (isinstance(text, str | None) and isinstance(unit, str)):
        return Attempt(model, problem=_NO_OBJECT)
    formula = printable((text or "").strip("` \t\r\n"))
    if not formula:
        return Attempt(model)
    try:
        return Attempt(model, checked_reading(item, formula, excerpt(unit, 40)), formula=formula)
    except FormulaError as error:
        return Attempt(model, problem=f"It cannot be used. {error}", formula=excerpt(formula, 2_000))


def _settled(item: Item, first: Attempt, second: Attempt) -> tuple[Outcome, Item, str]:
    problem = first.problem or second.problem
    if failed := [attempt for attempt in (first, second) if not attempt.has_reply]:
        return "failed", item, failed[0].problem
    readings = [(attempt.model, attempt.reading) for attempt in (first, second) if attempt.reading]
    if not readings:
        return "unusable" if problem else "no formula", item, problem
    unit = next((reading.other_unit for _, reading in readings if reading.other_unit), "")
    if first.reading and second.reading and first.reading.agrees_with(second.reading) and not unit:
        return "written", with_formula(item, first.reading.formula, model=first.model or "a model"), ""
    detail = _disagreement([reading for _, reading in readings], unit, problem)
    return "disagreed", with_proposals(item, [Proposal(model, one.formula) for model, one in readings]), detail


def _disagreement(readings: list[Reading], other_unit: str, problem: str) -> str:
    if other_unit:
        return f"A reading gives an amount in {other_unit}, which the key's unit does not measure."
    answers = " and ".join(reading.result.answer or "no single answer" for reading in readings)
    if len(readings) == 2:
        return f"The readings give {answers}."
    return f"One reading gives {answers}, and the other {'is unusable' if problem else 'finds no formula'}."


def _saved(done: list[Formalised]) -> list[Formalised]:
    """Write the changed items. One that someone has edited meanwhile is left as it is, and reported."""
    changed = [one for one in done if one.item != one.placed.item]
    missed = set()
    for file in {one.placed.file for one in changed}:
        changes = [(one.placed.item, one.item) for one in changed if one.placed.file == file]
        missed |= {(file, item.id) for item in rewrite_items(file, changes)}
    return [
        Formalised(one.placed, "changed meanwhile", one.placed.item)
        if (one.placed.file, one.item.id) in missed
        else one
        for one in done
    ]
