"""Generation, validation and start-up against their yardsticks, as whole processes in one run."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks._timing import ITEMFORGE, Cost, measure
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
    parser.add_argument("--repeat", type=int, default=3, help="the median of this many runs is given")
    parser.add_argument("--gym-python", default=sys.executable, help="a Python that has reasoning-gym")
    args = parser.parse_args()
    n, python = str(args.n), sys.executable
    with tempfile.TemporaryDirectory() as folder:
        bank, theirs = Path(folder, "bank.jsonl"), Path(folder, "gym.jsonl")
        generate = [*ITEMFORGE, "generate", "crt", "--type", "1", "-n", n, "--seed", "42", "-o", bank, "--force"]
        _compare(
            f"generate {args.n:,}",
            measure(generate, repeat=args.repeat),
            "reasoning-gym gsm_symbolic",
            measure([args.gym_python, "-c", _REASONING_GYM, theirs, n], repeat=args.repeat),
        )
        _compare(
            f"validate {args.n:,}",
            measure([*ITEMFORGE, "validate", bank, "--strict"], repeat=args.repeat),
            "jsonschema loop",
            measure(
                [python, "-c", _JSONSCHEMA_LOOP, bank, shipped("schemas") / "item.schema.json"], repeat=args.repeat
            ),
        )
    sympy = measure([python, "-c", "import sympy"], repeat=9)
    _compare("--help", measure([*ITEMFORGE, "--help"], repeat=9), "import sympy", sympy)


def _compare(job: str, ours: Cost, yardstick: str, theirs: Cost) -> None:
    print(
        f"{job}: {ours.seconds:.2f} s, {ours.peak_mb:.0f} MB. {yardstick}: {theirs.seconds:.2f} s. "
        f"{theirs.seconds / ours.seconds:.1f} times as fast.",
        flush=True,
    )


if __name__ == "__main__":
    main()
