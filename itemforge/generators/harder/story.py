"""A story under harder settings. All that it adds is drawn from the set's own numbers, so it can be made again."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, cast

from msgspec.structs import replace

from itemforge.bank.item import REPEATABLE_ROLES, Answer, Harder, Role
from itemforge.bank.numbers import Exact, parse_exact
from itemforge.errors import ItemforgeError
from itemforge.generators.bound_story import Arrange, BoundStory, Rendering
from itemforge.generators.chance import Chance
from itemforge.generators.declared.values import Values
from itemforge.generators.family import Mistake, Params, Poser
from itemforge.generators.harder import formulas
from itemforge.generators.harder.additions import Additions, Fact, fact_of, has_range, share_of
from itemforge.generators.harder.form import Step
from itemforge.generators.harder.suiting import why_none_suits, why_unsuited, words_for
from itemforge.generators.template import template

_BREAK = "\x01"  # between a text's facts and its question
# After a slot or a word, but not after an abbreviation such as "Dr." or "z. B.".
_SENTENCE_END = re.compile(r"(?:\}|[^\W\d_]{4}|\b[a-z]{2,3})[.!?][\"”»“]?\s+|[。！？](?=.)")


class Unsuited(ItemforgeError):
    """No story of a family has the words for the settings that were asked for."""


class _Link(NamedTuple):
    step: Step
    fact: Fact
    number: int


class HarderStory(BoundStory):
    """Make one with `under`, which knows whether the settings suit the story."""

    settings: Harder

    def __init__(self, plain: BoundStory, settings: Harder) -> None:
        vars(self).update(vars(plain), _prepared={}, harder_stories={}, digest=plain.digest)
        self.form = form = words_for(plain)
        self.settings = (
            replace(settings, no_answer=form.no_answer, offer=form.offer) if settings.unanswerable else settings
        )
        if wordings := (form.requests if settings.embedded else {}) or form.wordings:
            usual = next(iter(plain.wordings.values()), {})
            bare = {role: text for role, text in usual.items() if role in REPEATABLE_ROLES}
            self.wordings = {name: bare | wording for name, wording in wordings.items()}
        kept = [role for role in plain.roles if settings.steps == 1 or role not in REPEATABLE_ROLES]
        self.roles = (*kept, "unanswerable") if settings.unanswerable else tuple(kept)
        self.additions = Additions(plain)
        self.asides = form.asides if settings.unanswerable else ()

    def whole_text(self, wording: str, role: Role) -> str:
        """The role's text before anything is added."""
        if role == "unanswerable" and role not in self.wordings[wording]:
            return str(template(super().text(wording, "trap")).bind(self.form.instead))
        return super().text(wording, role)

    def text(self, wording: str, role: Role) -> str:
        text = self.whole_text(wording, role)
        if role in REPEATABLE_ROLES or not (self.asides or self.settings.distractors or self.settings.steps > 1):
            return text
        start = max((end.end() for end in _SENTENCE_END.finditer(text.rstrip())), default=0)
        if self.settings.steps == 1:
            return f"{text[:start]}{_BREAK}{text[start:]}"
        instead = self.form.instead if role == "unanswerable" else {}
        return f"{text[:start]}{_BREAK}{template(self.form.before_steps).bind(instead)}"

    def admits(self, params: Params) -> bool:
        try:
            return super().admits(params) and (self.settings.steps == 1 or self._steps_work_out(cast(Values, params)))
        except Mistake as mistake:
            raise ItemforgeError(f"{self.place}: {mistake}") from None

    def render(
        self, params: Params, wording: str, role: Role, arrange: Arrange | None = None, explained: bool = True
    ) -> Rendering:
        made = super().render(params, wording, role, arrange, explained)
        if role in REPEATABLE_ROLES:
            return made
        values = cast(Values, params)  # only a family file is given more than a frame
        try:
            links = self._links(values)
            if role == "unanswerable":
                self._leave_open(made, values, wording, links)
            elif links:
                self._follow(made, values.in_role(role), links)
            made.question = self._framed(self._extended(made.question, values, role, links), params)
        except Mistake as mistake:
            raise ItemforgeError(f"{self.place}: {mistake}") from None
        return made

    def _poser(self, role: Role, text: str) -> Poser:
        return super()._poser("trap" if role == "unanswerable" else role, text)

    def _chance(self, params: Params, purpose: str) -> Chance:
        """The same for each member of a set, and whatever the other settings are."""
        return Chance(self.id, purpose, *(str(params.get(name, "")) for name in self.family.axes))

    @cached_property
    def _distractors(self) -> list[Fact]:
        return [fact_of(text, "harder.distractors") for text in self.form.distractors]

    @cached_property
    def _chains(self) -> list[list[tuple[Step, Fact]]]:
        length = self.settings.steps - 1
        return [
            [(step, fact_of(step.text, f"harder.chains.{name}")) for step in chain[:length]]
            for name, chain in self.form.chains.items()
            if len(chain) >= length
        ]

    def _links(self, values: Values) -> list[_Link]:
        if self.settings.steps == 1:
            return []
        chance = self._chance(values, "steps")
        chain = self._chains[chance.below(len(self._chains))]
        return [_Link(step, fact, fact.drawn(chance)) for step, fact in chain]

    def _steps_work_out(self, values: Values) -> bool:
        """Whether every answer on the way is positive with at most two decimals, and the lure still is wrong."""
        steps, last = _taken(self._links(values)), set()
        starts = {amount for role in self.roles if role != "unanswerable" for amount in _amounts(values.in_role(role))}
        for start in starts:
            amounts = formulas.after_each(start, steps)
            if any(amount <= 0 or 100 % amount.denominator for amount in amounts[1:]):
                return False
            if len(set(amounts)) < len(amounts):  # steps that cancel out could be skipped
                return False
            last.add(amounts[-1])
        return len(last) == len(starts)

    def _extended(self, question: str, values: Values, role: Role, links: list[_Link]) -> str:
        """The question with its idle facts and steps."""
        if _BREAK not in question:
            return question
        facts, _, asked = question.partition(_BREAK)
        sentences = [facts, *self._idle_facts(values, role, links), asked]
        sentences += [self.additions.stated(link.fact, link.number, values) for link in links]
        if links:
            sentences.append(self.additions.written(links[-1].step.ask, "harder.chains", values))
        return " ".join(filter(None, map(str.strip, sentences)))

    def _idle_facts(self, values: Values, role: Role, links: list[_Link]) -> list[str]:
        """No number of theirs is an answer, where that can be helped, or a reply that repeats it would count."""
        chance = self._chance(values, "distractors")
        starts = [amount for each in self.family.roles for amount in _amounts(values.in_role(each))]
        avoided = {amount for start in starts for amount in formulas.after_each(start, _taken(links))}
        sentences = []
        for fact in chance.shuffled(self._distractors)[: self.settings.distractors]:
            avoided.add(number := fact.drawn(chance, avoided))
            sentences.append(self.additions.stated(fact, number, values))
        if self.asides:
            chance = self._chance(values, "asides")
            aside, place = self.asides[chance.below(len(self.asides))], chance.below(len(sentences) + 1)
            if has_range(text := aside.exact if role == "unanswerable" else aside.vague):
                fact = fact_of(text, "harder.asides")
                sentences.insert(place, self.additions.stated(fact, fact.drawn(chance, avoided), values))
            else:
                sentences.insert(place, self.additions.written(text, "harder.asides", values))
        return sentences

    def _framed(self, question: str, params: Params) -> str:
        if not self.settings.embedded:
            return question
        chance, form = self._chance(params, "embedded"), self.form
        name = list(form.frames)[chance.below(len(form.frames))]
        if form.leads:
            lead = self.additions.written(form.leads[chance.below(len(form.leads))], "harder.leads", params)
            question = f"{lead} {question}"
        return self.additions.written(form.frames[name].strip(), f"harder.frames.{name}", params, "problem", question)

    def _follow(self, made: Rendering, values: Values, links: list[_Link]) -> None:
        """Carry the key and the wrong answers through the steps."""
        answers, steps = values.answers(), _taken(links)
        made.key, made.lure, made.memorised = (
            None if start is None else self._last_answer(cast(Exact, start), values, links)
            for start in (answers.key, answers.lure, answers.memorised)
        )
        made.formula = made.formula and formulas.with_steps(made.formula, steps)
        amounts, write = formulas.after_each(cast(Exact, answers.key), steps), self.additions.texts.notation.write
        working = [
            f"{formulas.written_step(step, write(before, 'plain'), number)} = {write(after, 'plain')}."
            for (step, number), before, after in zip(steps, amounts, amounts[1:], strict=False)
        ]
        if made.version.rationale:
            made.version = replace(made.version, rationale=" ".join([made.version.rationale, *working]))

    def _last_answer(self, start: Exact, values: Values, links: list[_Link]) -> Answer:
        return self._in_last_unit(formulas.after_each(start, _taken(links))[-1], values, links)

    def _in_last_unit(self, amount: Exact, values: Values, links: list[_Link]) -> Answer:
        units = [values.theory.rules[values.role].unit, *(link.step.unit for link in links)]
        return self.additions.answer(amount, next(unit for unit in reversed(units) if unit is not None), values)

    def _leave_open(self, made: Rendering, values: Values, wording: str, links: list[_Link]) -> None:
        """Turn the trap's answers into those of the version that lacks a given."""
        form = self.form
        formula = formulas.left_open(values, form, self.shown(wording, "unanswerable"))
        made.formula = formulas.with_steps(formula, _taken(links)) if links else formula
        fitting = [
            text if (amount := parse_exact(text)) is None else self._in_last_unit(amount, values, links).text
            for text in formulas.two_answers(made.formula, form.leaves_out, values[form.leaves_out])
        ]
        made.key, made.memorised = Answer(form.no_answer), None
        made.lure = self._last_answer(values.evaluate(form.lure, "harder.lure"), values, links) if form.lure else None
        solution = template(form.no_answer_solution).bind(dict(zip(("one", "other"), fitting, strict=True)))
        made.version = replace(made.version, rationale=str(solution))

    def shown(self, wording: str, role: Role) -> frozenset[str]:
        """The numbers and labels that this role's text gives."""
        return self.additions.texts.compile(self.text(wording, role), "harder.wordings", own=True).shows


def under(plain: BoundStory, settings: Harder) -> HarderStory | None:
    """The story under these settings; None where they do not suit it."""
    settings = replace(settings, no_answer="", offer="")
    if settings not in plain.harder_stories:
        plain.harder_stories[settings] = None if why_unsuited(plain, settings) else HarderStory(plain, settings)
    return cast(HarderStory | None, plain.harder_stories[settings])


def all_under(stories: Iterable[BoundStory], settings: Harder) -> list[BoundStory]:
    """Those of the stories that suit the settings. Where none does, `Unsuited` says why."""
    stories = list(stories)
    suited: list[BoundStory] = [harder for story in stories if (harder := under(story, settings))]
    if stories and not suited:
        raise Unsuited(why_none_suits(stories, settings))
    return suited


def _taken(links: list[_Link]) -> formulas.Taken:
    return [(link.step, share_of(link.fact, link.number)) for link in links]


def _amounts(values: Values) -> list[Exact]:
    answers = values.answers()
    found = (answers.key, answers.lure, answers.memorised, *answers.amounts.values())
    return [amount for amount in found if amount is not None and not isinstance(amount, str)]
