"""What is fuzzed. A reader gives a result or raises ItemforgeError; anything else that it raises is a finding."""

import tempfile
from collections.abc import Callable
from contextlib import chdir, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from fuzz.mutation import ESCAPE
from fuzz.sample import QUESTIONS, lay_out, run, sample
from itemforge.authoring.review.packet import Packet
from itemforge.authoring.review.session import Session
from itemforge.authoring.validation.checker import Checker
from itemforge.bank.files import read_items
from itemforge.bank.item import Answer, Item
from itemforge.english import questions as prose
from itemforge.english.numbers import answer_from_text, find_quantities, parse_quantity, quantity_of
from itemforge.english.questions.output import described, record
from itemforge.errors import ItemforgeError
from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring.verdicts import OUTCOMES, judge
from itemforge.formula import output as formula_output


class Case(NamedTuple):
    name: str  # a file's path, where the input is one
    seed: bytes
    read: Callable[[bytes], None]


def _quantities(text: str) -> None:
    for start, end, _ in find_quantities(text):
        assert 0 <= start < end <= len(text)
    assert quantity_of(answer_from_text(text)) == parse_quantity(text)


def _prose(text: str) -> None:
    reading = prose.read(text)
    assert described(reading) and record(reading)["status"] in ("solved", "flawed", "unread")


def _formula(text: str) -> None:
    assert formula_output.described(text) and formula_output.record(text)["status"] in ("solved", "flawed", "unread")
    for key, options in (("about 2%", ()), ("$3", ("$3", "6 days", "None of these")), ("No", ())):
        fields = {"id": "a", "family": "quiz", "set": "a", "question": QUESTIONS[0], "options": options}
        item = Item(format=1, role="trap", key=Answer(key), formula=text, **fields)
        Checker().check_item(item, "", 1, [])


def _answers(text: str) -> None:
    for row in _ROWS:
        assert judge(row, text).outcome in OUTCOMES


_ROWS = (
    Row(id="money", question=QUESTIONS[0], target="$3", intuitive="$6"),
    Row(id="time", question=QUESTIONS[2], target="21 minutes", intuitive="12 minutes"),
    Row(id="choice", question="Which is heavier?", choices=("The lead", "The cork", "50%"), target="A", intuitive="B"),
    Row(id="words", question="Who is older?", target="the aunt", intuitive="the niece"),
    Row(id="premise", family="illusion", role="trap", target="no", intuitive="two", noticed=("Noah",)),
)
_AMOUNTS = ("$1,250.50", "two hundred and six days", "-3 1/2 kg", "1½ hours", "a dozen", "4.5 million EUR", "12%")
_FORMULAS = (
    "=ceil((1,000 − 3) ÷ (3 - 2)) + 5% × 2² + 4!",
    "bat + ball = 1.10; bat - ball = 1; ask ball",
    "x * y = 12; x + y = 7; x > y or whole(x); ask sqrt(x) / log(y, 2)",
    "start * 2^48 = 1; start * 2^t = 1/2; ask t",
    "P(a) = 1/10; P(b | a) = 1; independent(a, c); one_of(b, c); ask which(P(a | b) > 0.5, otherwise)",
    "all(a, b or c); some(b, not c); a(tom); p -> q; ask possible(no(a, c) and not q)",
    "sum(k = 1 to 6, if(mod(k, 2) = 0, choose(6, k), at_least(6, k, 1/3)))",
)
_REPLIES = (
    "<think>Is it 6?</think>Let x + (x + 20) = 26, so x = 3.\n\n**Final answer:** \\boxed{\\frac{6}{2}} dollars",
    "Not 12, but twenty-one minutes (about 0.35 h, 2.1e1 min, 0:21, or 3 x 7).",
    "The answer is (B) The cork. Wait, actually A: the lead.",
    '{"answer": "the aunt", "reason": "She was born first."}',
    "It was Noah, not Moses. I cannot say more than that.",
)

_VALIDATE = ("validate items", "validate items --format github")
_REVIEWED = ("review status", "review status --format json", "export items -o out.jsonl", "release items -o out")
_BANK = (
    *_VALIDATE,
    "export items --allow-errors --condition cot,choice-all-orders -o out.csv",
    "show items",
    "stats items",
    "refresh items --seed 1 -o form",
    "split items -o parts",
    "export items --allow-errors --family crt3 --condition few-shot-1 -o shots.jsonl",
    "export items --allow-errors --to survey -o survey",
    "release items -o out",
    "review assign items --reviewers ben,cy -o round",
    "expand items --to 2 --offline",
)
_NEW_BANKS = ("imported.jsonl", "items/new.jsonl", "parts/public.jsonl", "out/items/bank.jsonl")
_SCORE = "score rows.jsonl {} -o out.jsonl"

# For each target, its files and the commands that read them. {} is the file.
_COMMANDS: dict[str, dict[str, tuple[str, ...]]] = {
    "import": {"sources/*": ("import {} -o imported.jsonl", "validate imported.jsonl")},
    "replies": {
        "replies/*": (_SCORE,),
        "rows.*": ("score {} replies/own.jsonl -o out.jsonl",),
        "scores.codes.jsonl": (_SCORE.format("replies/own.jsonl --codes {}"),),
    },
    "scores": {"scores.jsonl": ("report {} --tables tables",)},
    "review": {
        "answers.jsonl": ("review merge {}", "review status"),
        "reviews/rulings.ndjson": _REVIEWED,
        "reviews/assignments/*": ("review merge answers.jsonl", *_REVIEWED),
        "reviews/logs/*": _REVIEWED,
    },
    "settings": {
        "stories/*": ("generate crt1 -n 2 --story drum --with-controls -o items/new.jsonl", "validate items"),
        "conditions.toml": (
            "conditions both --conditions-file {}",
            "export items --family crt3 --conditions-file {} --condition both -o out",
        ),
        "itemforge.toml": ("validate items/growth.jsonl",),
        "release/release.json": ("release verify release",),
    },
    "bank": {"items/*": _BANK},
}
_TEXTS = {
    "quantities": (_quantities, _AMOUNTS),
    "prose": (_prose, QUESTIONS),
    "answers": (_answers, _REPLIES),
    "formula": (_formula, _FORMULAS),
}

TARGETS = (*_TEXTS, *_COMMANDS)


def cases(target: str) -> list[Case]:
    if target in _TEXTS:
        read, seeds = _TEXTS[target]
        return [Case("text", seed.encode(), partial(_read_text, read)) for seed in seeds]
    found = [
        Case(name, data, partial(_read_file, name, some))
        for pattern, commands in _COMMANDS[target].items()
        for name, data in sample().items()
        if Path("/", name).match(f"/{pattern}")
        # A bank's commands do not build on each other, so a run is one of them, and coverage says which deserve more.
        for some in (zip(commands) if target == "bank" else [commands])
    ]
    return found + [Case("ann.json", sample()["packets/ann.json"], _read_packet)] * (target == "review")


def _read_text(read: Callable[[str], None], data: bytes) -> None:
    with suppress(ItemforgeError):
        read(data.decode(errors="surrogateescape"))  # as Python decodes a command's arguments


def _read_file(name: str, commands: tuple[str, ...], data: bytes) -> None:
    files = {path: old for path, old in sample().items() if _is_needed(path, name)}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        lay_out(files | {name: data}, Path())
        for command in commands:
            result = run(command.format(name))
            assert ESCAPE not in result.output, f"`{command}` printed an escape code"
            if str(result.exception).startswith(f"{name}:"):  # unreadable, and so it is to the other commands
                break
        for made in filter(Path.exists, map(Path, _NEW_BANKS)):
            list(read_items([made]))  # what itemforge wrote, it must read


def _is_needed(path: str, name: str) -> bool:
    """Most folders matter only to their own readers, and writing them for each input would take the time."""
    folder = path.partition("/")[0]
    if name.startswith("items/"):  # beside a bank file stays one cheap set, for the commands that need two
        own = folder == "stories" and name == "items/own.jsonl"
        return own or folder == "reviews" or path in ("itemforge.toml", "items/choice.jsonl")
    return folder not in ("sources", "release", "packets") or name.startswith(folder)


def _read_packet(data: bytes) -> None:
    with suppress(msgspec.DecodeError, UnicodeError):  # sealed again, or no change would get past the hash
        data = msgspec.json.decode(data, type=Packet).sealed().as_json()
    with tempfile.TemporaryDirectory() as folder, suppress(ItemforgeError):
        Path(folder, "ann.json").write_bytes(data)
        session = Session.open(Path(folder, "ann.json"))
        for _ in range(min(session.total, 2)):
            session.lock("3", "sure")
            session.judge("accept")
