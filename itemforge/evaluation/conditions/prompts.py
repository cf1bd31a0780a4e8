"""Putting an item under a condition: the rows of an export."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice

from msgspec.structs import replace

from itemforge.authoring.orders import Order, all_orders, shuffled
from itemforge.bank.item import Answer, Item, Response, letter
from itemforge.english.replies.notated import own_values
from itemforge.errors import ItemforgeError
from itemforge.evaluation.conditions.choices import ChoiceMaker
from itemforge.evaluation.conditions.condition import Condition, fill, slots_in
from itemforge.evaluation.conditions.shots import Shots
from itemforge.evaluation.row import Row
from itemforge.files.printable import counted
from itemforge.generators.chance import Chance
from itemforge.generators.library import Library


class Prompter:
    """Makes rows. Before the first, `choices` must have learnt the bank and `shots` must hold its examples."""

    def __init__(
        self, conditions: Mapping[str, Condition], seed: int, library: Library, *, shots_from_other_bank: bool = False
    ) -> None:
        self.conditions = conditions
        self.choices = ChoiceMaker(seed, library)
        self.shots = Shots(seed, from_other_bank=shots_from_other_bank)
        self.without_choices: Counter[str] = Counter()
        """By condition, how many items were left out because no choices could be made for them."""
        self.without_examples: Counter[str] = Counter()
        """By condition, how many versions of pairs were left out because no example of one can be solved."""
        self._seed = seed
        self._ids: set[str] = set()

    def rows(self, item: Item, *, key_status: str, review: str) -> Iterator[Row]:
        stem = self._unique(item.id)
        for name, condition in self.conditions.items():
            if condition.roles and item.role not in condition.roles:
                continue
            if condition.shots and item.is_paired:
                self.without_examples[name] += 1
                continue
            posed = self.choices.with_choices(item) if condition.make_choices else item
            if posed is None:
                self.without_choices[name] += 1
                continue
            examples = self._examples(item, name, condition) if condition.shots else ""
            row_id = self._row_id(stem, name, condition)
            for number, order in enumerate(self._orders(posed, condition), 1):
                row = Row(
                    id=f"{row_id}:{number}" if condition.order == "all" else row_id,
                    item_id=item.id,
                    family=item.family,
                    role=item.role,
                    set=item.set,
                    story=item.story,
                    harder=item.harder.label if item.harder else "",
                    no_answer=item.harder.no_answer if item.harder else "",
                    language=item.language,
                    condition=name,
                    input=_prompt(posed, order, condition, examples),
                    question=item.question,
                    choices=tuple(posed.options[place] for place in order),
                    target=_shown(posed, posed.key, order),
                    intuitive=_shown(posed, posed.lure, order),
                    memorised=_shown(posed, posed.memorised, order),
                    answer_label=condition.label,
                    target_aliases=posed.key.aliases if posed.key else (),
                    intuitive_aliases=posed.lure.aliases if posed.lure else (),
                    noticed=posed.noticed,
                    proved=key_status == "proved",
                    key_status=key_status,
                    review=review,
                    shots=condition.shots,
                    order=order,
                )
                yield _with_pull(row, item, order) if item.is_paired else _with_values(row, posed)

    def _row_id(self, stem: str, name: str, condition: Condition) -> str:
        row_id = stem if name == "bare" and "@" not in stem else f"{stem}@{name}"
        if self._seed and (condition.make_choices or condition.shots or condition.order == "shuffled"):
            row_id += f"+{self._seed}"  # or replies to one seed's letters could be scored against another's
        return row_id

    def _unique(self, item_id: str) -> str:
        """Replies come back by id, so ids differ even where a bank with errors repeats one."""
        stem = item_id
        while stem in self._ids:
            stem = f"{stem}~{len(self._ids) + 1}"
        self._ids.add(stem)
        return stem

    def _orders(self, item: Item, condition: Condition) -> list[Order]:
        if condition.order == "stored" or not item.options:
            return [tuple(range(len(item.options)))]
        if condition.order == "all":
            return all_orders(item.question, item.options)
        drawn_for = item.set if item.is_paired else item.id  # or the order would be a second difference
        return [shuffled(item.question, item.options, Chance("order", self._seed, drawn_for))]

    def _examples(self, item: Item, name: str, condition: Condition) -> str:
        worked = "solution" in slots_in(condition.example)
        fair = (example for example in self.shots.draw(item) if example.rationale or not worked)
        texts = list(islice(filter(None, (self._example(example, condition) for example in fair)), condition.shots))
        if len(texts) < condition.shots:
            raise ItemforgeError(
                f"{name} needs {counted(condition.shots, 'example')} for {item.id}, but the family {item.family} has "
                f"only {len(texts):,}{' with a worked solution' if worked else ''} outside that item's own set. "
                "Ask for fewer, choose larger families with --family, or name another bank with --shots-from."
            )
        return "".join(texts)

    def _example(self, example: Item, condition: Condition) -> str:
        posed = self.choices.with_choices(example) if condition.make_choices else example
        if posed is None or posed.key is None:
            return ""
        order: Order = tuple(range(len(posed.options)))  # a worked solution may name its options by letter
        if posed is not example:
            order = shuffled(posed.question, posed.options, Chance("order", self._seed, posed.id))
        answer = f"({_shown(posed, posed.key, order)})" if order else posed.key.text
        if "{answer}." in condition.example:
            answer = answer.removesuffix(".")
        # An illusion's key is a sentence.
        if " is {answer}" in condition.example and answer.startswith("The question "):
            answer = f"that t{answer[1:]}"
        values = {"question": _asked(posed, order, condition), "answer": answer, "solution": posed.rationale}
        return fill(condition.example, values)


def _with_values(row: Row, item: Item) -> Row:
    answers = [None if item.role == "unanswerable" else item.key, item.lure, item.memorised]
    values = () if item.options or item.noticed else own_values(answers, item.language)
    return replace(row, values=values, unit=next(each.unit for each in answers if each)) if values else row


def _with_pull(row: Row, item: Item, order: Order) -> Row:
    response, tag = item.response or Response("choice" if item.options else "estimate"), item.extra.get("tag")
    return replace(
        row,
        target="",
        pull=_shown(item, item.pull, order),
        answer_kind=response.kind,
        unit=response.unit,
        scale=(response.low, response.high) if response.low or response.high else (),
        tag=tag if isinstance(tag, str) else "",
        slot=item.difference.text if item.difference else "",
    )


def _prompt(item: Item, order: Order, condition: Condition, examples: str) -> str:
    answer_format = {"format": condition.choice_format if order else condition.open_format}
    kept = (step for number, step in enumerate(condition.steps, 1) if number != condition.without_step)
    steps = "\n".join(f"{number}. {fill(step, answer_format)}" for number, step in enumerate(kept, 1))
    judgement = "" if not item.is_paired else condition.pair_choice if order else condition.pair_open
    values = {"question": _asked(item, order, condition) + judgement, "examples": examples, "steps": steps}
    return fill(condition.prompt, values | answer_format)


def _asked(item: Item, order: Order, condition: Condition) -> str:
    options = [
        fill(condition.option, {"letter": letter(place), "text": item.options[stored]})
        for place, stored in enumerate(order)
    ]
    if options:
        return "".join([item.question, condition.before_options, *options])
    offer = item.harder.offer if item.harder else ""  # on every member of the set, or it would mark one
    return f"{item.question}\n\n{offer}" if offer else item.question


def _shown(item: Item, answer: Answer | None, order: Order) -> str:
    """`answer` as a row states it: its letter among options, else its text."""
    if not item.options:
        return answer.text if answer else ""
    stored = item.position(answer)
    return "" if stored is None else letter(order.index(stored))
