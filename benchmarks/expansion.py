"""`expand` from 116 seeds to 464 traps, 16 requests at once, against a scripted server that takes a second to reply."""

import tempfile
import time
from pathlib import Path

from benchmarks._timing import ITEMFORGE, measure
from itemforge.generators.registry import family_names
from tests.expansion.scripted import capable, unseen_stories
from tests.llm.server import Asked, serving

CONCURRENCY, SECONDS = 16, 1


def slow(asked: Asked) -> object:
    time.sleep(SECONDS)
    return capable(asked)


def main() -> None:
    for family in family_names("bias"):
        unseen_stories(family)
    with tempfile.TemporaryDirectory() as folder, serving(slow) as server:
        measure([*ITEMFORGE, "init", folder, "--seeds-only"])
        command = [*ITEMFORGE, "expand", "items/bias", "--base-url", server.url, "--concurrency", str(CONCURRENCY)]
        cost = measure(command, cwd=Path(folder))
    ideal = len(server.asked) * SECONDS / CONCURRENCY
    print(f"{len(server.asked)} requests in {cost.seconds:.1f} s: {cost.seconds / ideal:.2f} times the ideal.")


if __name__ == "__main__":
    main()
