"""One line of a scores file. It stands alone, so that `report` and `code` need neither the export nor the replies."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from itemforge.errors import ItemforgeError
from itemforge.evaluation.replies.reply import Exclusion
from itemforge.evaluation.scoring.verdicts import Outcome
from itemforge.files.cells import write_records
from itemforge.files.jsonl import read_records
from itemforge.files.writing import write_jsonl

RULES = "rules"


class Scored(Struct, kw_only=True, gc=False):
    """The outcome of one reply, beside the columns of its exported row."""

    format: Literal[1] = 1
    id: str
    item_id: str = ""
    outcome: Outcome
    extracted: Annotated[str, Meta(description="The letter, the value in the key's unit, or the words.")] = ""
    as_memorised: Annotated[bool, Meta(description="The reply is the control's `memorised` one.")] = False
    scored_by: Annotated[str, Meta(description="'rules', 'person: NAME' or 'model: NAME'.")] = RULES
    audited_by: Annotated[
        str, Meta(description="Who read a reply again for an audit of the rules: 'person: NAME' or 'model: NAME'.")
    ] = ""
    audit_outcome: Annotated[
        Outcome | Literal["", "pending"],
        Meta(description="The auditor's outcome; 'pending' where the reply was drawn and nobody has read it yet."),
    ] = ""
    model: Annotated[str, Meta(description="Who replied: a model, or a group of people.")] = ""
    respondent: Annotated[str, Meta(description="The person or the epoch, where the replies name one.")] = ""
    cut_off: Annotated[bool, Meta(description="The server stopped the reply at a limit on tokens.")] = False
    repeat: Annotated[int, Meta(description="Which epoch or repeat this is, from 1; 0 where none is named.")] = 0
    thought: Annotated[bool, Meta(description="The model reasoned apart from its answer.")] = False
    thinking_tokens: int = 0
    reply_tokens: Annotated[int, Meta(description="With the thinking; 0 where the replies do not say.")] = 0
    settings: Annotated[str, Meta(description="What the request set, such as the temperature, as a JSON object.")] = ""
    seconds: Annotated[float, Meta(description="How long a person took to answer; 0 where it was not timed.")] = 0.0
    planned: Annotated[
        int, Meta(description="In a study of people: how many of the export's questions each was to be asked; else 0.")
    ] = 0
    excluded_people: Annotated[
        int, Meta(description="People left out for a failed attention check. On their group's first row, so sum it.")
    ] = 0
    excluded_replies: Annotated[
        int, Meta(description="Replies left out as seen before. On their group's first row, so sum it.")
    ] = 0
    flag: Annotated[
        Exclusion, Meta(description="Why the reply would have been left out, had `--keep-excluded` not kept it.")
    ] = ""
    condition: str = "bare"
    exported: Annotated[
        int,
        Meta(description="How many rows with a key or a pull the export has under this condition; 0 where `planned`."),
    ] = 0
    shots: int = 0
    family: str = ""
    role: str = ""
    set: str = ""
    story: str = ""
    harder: Annotated[str, Meta(description="A harder item's settings, such as 'distractors 2, embedded'.")] = ""
    proved: bool = False
    question: str = ""
    choices: tuple[str, ...] = ()
    target: str = ""
    intuitive: str = ""
    memorised: str = ""
    language: str = ""
    values: Annotated[tuple[str, ...], Meta(description="Of those three, where not in English notation.")] = ()
    pull: Annotated[str, Meta(description="In a pair: where the bias would move it: a letter, higher or lower.")] = ""
    answer_kind: Annotated[str, Meta(description="In a pair: estimate, price, rating or choice.")] = ""
    unit: Annotated[str, Meta(description="In a pair, or beside `values`: the unit of `extracted`.")] = ""
    scale: Annotated[tuple[str, ...], Meta(description="In a pair: the lowest and highest answer allowed.")] = ()
    tag: Annotated[str, Meta(description="In a pair: marks stories that a report keeps apart.")] = ""
    order: Annotated[tuple[int, ...], Meta(description="In a pair: the stored place of each choice shown.")] = ()
    anchor: Annotated[str, Meta(description="The number that an anchoring item shows and its twin does not.")] = ""
    response: Annotated[str, Meta(description="Kept only where it is unclear to the rules, or audited.")] = ""
    excerpt: Annotated[str, Meta(description="The reply on one line, for a report; of a long one, both ends.")] = ""

    def case(self) -> str:
        """A hash of all that a coder sees. A decision holds for as long as this stays the same."""
        seen = (self.question, self.choices, self.target, self.intuitive, self.memorised, self.response)
        return blake2b(msgspec.json.encode(seen), digest_size=16).hexdigest()


def write_scores(path: Path, scores: Iterable[Scored], *, force: bool) -> None:
    """As a table where `path` ends in .csv, else as JSON Lines."""
    if path.suffix.lower() == ".csv":
        write_records(path, Scored, scores, force=force)
    else:
        write_jsonl(path, scores, force=force)


def read_scores(path: Path) -> Iterator[Scored]:
    """Each line of a file that `score` wrote."""
    if path.is_dir():
        raise ItemforgeError(f"{path} is a folder. Name the files that `itemforge score` wrote.")
    try:
        for _, scored in read_records(path, Scored, mistaken=_no_score):
            yield scored
    except ItemforgeError:
        if path.suffix.lower() == ".csv" and path.is_file():
            raise ItemforgeError(f"{path} is a table. Run `itemforge score` again with -o {path.stem}.jsonl.") from None
        raise


def _no_score(line: bytes) -> str:
    advice = "This file holds no outcomes. Make scores with `itemforge score EXPORT REPLIES -o SCORES`."
    return "" if b'"outcome"' in line else advice
