"""Fuzz one target with atheris, or try each odd value in each place of its files. Findings are saved, each once."""

import argparse
import os
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path
from random import Random

_SLOW_SECONDS = 10  # of CPU, for one small input


class _Trial:
    """Runs inputs and goes on after a finding, so that one fault does not hide the next."""

    def __init__(self, target: str, seconds: float, folder: Path) -> None:
        self._target, self._seconds, self._folder = target, seconds, folder
        self._seen: set[tuple[str, str, int | None]] = set()
        self._runs, self._start = 0, time.monotonic()
        signal.signal(signal.SIGVTALRM, _too_slow)

    def run(self, case, data: bytes) -> None:
        self._runs += 1
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, _SLOW_SECONDS)
            case.read(data)
        except Exception as error:
            self._save(case, data, error)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if time.monotonic() - self._start > self._seconds:
            self.end()

    def end(self) -> None:
        seconds = time.monotonic() - self._start
        print(f"{self._target}: {seconds:.0f} s, {self._runs:,} runs, {len(self._seen)} findings", flush=True)
        os._exit(bool(self._seen))  # libFuzzer never returns, and takes any other way out for a crash

    def _save(self, case, data: bytes, error: Exception) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        frame = next((frame for frame in reversed(frames) if "/itemforge/" in frame.filename), frames[-1])
        if (kind := (type(error).__name__, frame.filename, frame.lineno)) not in self._seen:
            self._seen.add(kind)
            file = self._folder / f"{self._target}-{len(self._seen)}-{Path(case.name).name}"
            file.write_bytes(data)
            file.with_name(f"{file.name}.log").write_text(ascii(error) + "\n" + "".join(traceback.format_list(frames)))
            print(f"{file}: {error!a:.200} at {frame.filename}:{frame.lineno}", flush=True)


def _too_slow(*_: object) -> None:
    raise RuntimeError(f"One input took over {_SLOW_SECONDS} s.")


def _fuzz(target: str, seconds: float, folder: Path) -> None:
    import atheris

    # Watched code is several times slower, and the prose reader has a target of its own.
    unwatched = [] if target == "prose" else ["itemforge.english.questions"]
    with atheris.instrument_imports(include=["itemforge"], exclude=unwatched):  # held open: commands import as they run
        from fuzz.mutation import damaged, with_odd_value
        from fuzz.targets import cases

        known = cases(target)

        def mutate(data: bytes, most: int, seed: int) -> bytes:
            """The first byte of an input picks its case."""
            random, pick, body = Random(seed), data[:1] or b"\0", data[1:]
            name = known[pick[0] % len(known)].name
            if random.random() < 0.2:  # to another command that reads this file
                pick = bytes([random.choice([n for n, case in enumerate(known) if case.name == name])])
            # A bank line that is not well formed gets no further than the decoder.
            odd = with_odd_value(body, name, random) if random.random() < (0.85 if target == "bank" else 0.5) else None
            new = odd or (damaged(body, random) if seed % 5 == 0 else atheris.Mutate(body, most - 1))
            return (pick + new)[:most]

        corpus = Path(tempfile.mkdtemp(prefix="corpus-", dir=folder))
        for number, case in enumerate(known):
            case.read(case.seed)  # the imports, before the clock starts
            (corpus / str(number)).write_bytes(bytes([number]) + case.seed)
        trial = _Trial(target, seconds, folder)
        options = [sys.argv[0], str(corpus), "-max_len=30000", "-verbosity=0", f"-artifact_prefix={folder}/"]
        atheris.Setup(
            options, lambda data: trial.run(known[sum(data[:1]) % len(known)], data[1:]), custom_mutator=mutate
        )
        atheris.Fuzz()


def _sweep(target: str, seconds: float, folder: Path) -> None:
    from fuzz.mutation import odd_versions
    from fuzz.targets import cases

    inputs = [(case, data) for case in cases(target) for data in odd_versions(case.seed, case.name)]
    Random().shuffle(inputs)  # so that a run that is cut short is still a fair sample
    print(f"{len(inputs):,} inputs")
    trial = _Trial(target, seconds, folder)
    for case, data in inputs:
        trial.run(case, data)
    trial.end()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fuzz", description=__doc__)
    # The names stand here too, since the targets may be imported only once atheris is watching.
    parser.add_argument("target", help="quantities, prose, answers, import, replies, scores, review, settings or bank")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--odd-values", action="store_true", help="sweep odd values instead; needs no atheris")
    parser.add_argument("--findings", type=Path, help="the folder for findings (default: a new temporary one)")
    options = parser.parse_args()
    folder = (options.findings or Path(tempfile.mkdtemp(prefix="fuzz-"))).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    os.fsync = lambda descriptor: None  # no file here outlives its run, and waiting for the disk took most of the time
    (_sweep if options.odd_values else _fuzz)(options.target, options.seconds, folder)


main()
