"""Generation, validation and start-up against their yardsticks, as whole processes in one run."""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks._timing import ITEMFORGE, Command, measure
from itemforge.bank.workspace import shipped

_REASONING_GYM = """
import json, sys, reasoning_gym
with open(sys.argv[1], "w") as out:
    for item in reasoning_gym.create_dataset("gsm_symbolic", size=int(sys.argv[2]), seed=42):
        out.write(json.dumps(item, default=str) + "\\n")
"""
_JSONSCHEMA_LOOP = """
import json, sys, jsonschema
validator = jsonschema.Draft202012Validator(json.load(open(sys.argv[2])))
for line in open(sys.argv[1], "rb"):
    validator.validate(json.loads(line))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=100_000)
    parser.add_argument("--repeat", type=int, default=7, help="the median of this many runs is given")
    parser.add_argument("--gym-python", default=sys.executable, help="a Python that has reasoning-gym")
    parser.add_argument("--earlier", type=Path, help="the `itemforge` program of an earlier version")
    args = parser.parse_args()
    n, python = str(args.n), sys.executable
    with tempfile.TemporaryDirectory() as folder:
        bank, theirs = Path(folder, "bank.jsonl"), Path(folder, "gym.jsonl")
        generate = [*ITEMFORGE, "generate", "crt", "--type", "1", "-n", n, "--seed", "42", "-o", bank, "--force"]
        gym = [args.gym_python, "-c", _REASONING_GYM, theirs, n]
        _compare(f"generate {args.n:,}", generate, "reasoning-gym gsm_symbolic", gym, args.repeat)
        loop = [python, "-c", _JSONSCHEMA_LOOP, bank, shipped("schemas") / "item.schema.json"]
        _compare(
            f"validate {args.n:,}", [*ITEMFORGE, "validate", bank, "--strict"], "jsonschema loop", loop, args.repeat
        )
        if args.earlier:
            _compare_shipped({"now": ITEMFORGE, "earlier": [args.earlier.absolute()]}, Path(folder), args.repeat)
    _compare("--help", [*ITEMFORGE, "--help"], "import sympy", [python, "-c", "import sympy"], args.repeat)


def _compare(job: str, own: Command, yardstick: str, rival: Command, repeat: int) -> None:
    # In turns, so that both meet the same changes in a shared machine's speed.
    turns = [(measure(own), measure(rival)) for _ in range(repeat)]
    ours, theirs = (sorted(costs)[repeat // 2] for costs in zip(*turns, strict=True))
    ratios = [slow.seconds / quick.seconds for quick, slow in turns]
    print(
        f"{job}: {ours.seconds:.2f} s, {ours.peak_mb:.0f} MB. {yardstick}: {theirs.seconds:.2f} s. "
        f"{theirs.seconds / ours.seconds:.1f} times as fast ({min(ratios):.1f} to {max(ratios):.1f} in single turns).",
        flush=True,
    )


def _compare_shipped(programs: dict[str, Command], folder: Path, repeat: int) -> None:
    """What validating its own shipped bank costs each version, for one item."""
    for name, program in programs.items():
        measure([*program, "init", folder / name])
    turns = [
        {name: measure([*program, "validate", folder / name / "items"]) for name, program in programs.items()}
        for _ in range(repeat)
    ]
    for name in programs:
        items = sum(len(file.read_bytes().splitlines()) for file in (folder / name / "items").rglob("*.jsonl"))
        wall = 1000 * median(turn[name].seconds for turn in turns) / items
        cpu = 1000 * median(turn[name].cpu_seconds for turn in turns) / items
        print(f"validate the shipped bank, {name} ({items:,} items): {wall:.2f} ms an item, {cpu:.2f} ms of CPU.")


if __name__ == "__main__":
    main()
