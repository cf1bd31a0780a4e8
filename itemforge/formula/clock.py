"""A limit on the time that solving may take. It uses no signals, so it holds in any thread or worker."""

import sys
import threading
from collections.abc import Callable
from inspect import CO_GENERATOR
from time import thread_time
from types import FrameType
from typing import Any, TypeVar

from itemforge.formula.errors import TooHard
from itemforge.limits import MAX_FORMULA_SECONDS

T = TypeVar("T")
_CALLS_BETWEEN_LOOKS = 64
_MAX_POWER_BITS = 200_000
_state = threading.local()


class NeedsClock(Exception):
    """Work that may be slow was met outside `timed`. The caller starts again inside it."""


class _OutOfTime(BaseException):
    """Not an Exception, which sympy would catch in places."""

    def __del__(self) -> None:
        # Raising it stopped the watch. If something swallowed it all the same, the watch must start again.
        if watch := getattr(_state, "watch", None):
            sys.setprofile(watch)


def require_clock() -> None:
    """Call before work that may be slow. Watching the clock slows everything, so quick work goes without."""
    if not getattr(_state, "watching", False):
        raise NeedsClock


def _is_huge_power(base: Any, exponent: Any) -> bool:
    """Whether sympy is about to raise a fraction to a power in one step so long that the clock could not stop it."""
    if not (getattr(base, "is_Rational", False) and getattr(exponent, "is_Rational", False)):
        return False
    return bool((max(abs(base.p), base.q).bit_length() - 1) * max(abs(exponent.p), exponent.q) > _MAX_POWER_BITS)


def timed(work: Callable[[], T]) -> T:
    """The result of `work`; TooHard if it takes too long. Time spent importing modules is not counted."""
    deadline, calls, importing, import_began = thread_time() + MAX_FORMULA_SECONDS, 0, None, 0.0

    def watch(frame: FrameType, event: str, arg: object) -> None:
        nonlocal deadline, calls, importing, import_began
        if importing is not None:
            if event == "return" and frame is importing:
                deadline, importing = deadline + thread_time() - import_began, None
        elif event == "call":
            calls += 1
            if frame.f_code.co_name == "<module>":
                importing, import_began = frame, thread_time()
            elif frame.f_code.co_name == "_eval_power" and _is_huge_power(*list(frame.f_locals.values())[:2]):
                raise _OutOfTime
            elif calls >= _CALLS_BETWEEN_LOOKS and not frame.f_code.co_flags & CO_GENERATOR:  # closing one hides errors
                calls = 0
                if thread_time() > deadline:
                    raise _OutOfTime

    previous = sys.getprofile()
    watched = previous is None or callable(previous)  # a profiler written in C could not be put back
    _state.watching = True
    if watched:
        _state.watch = watch
        sys.setprofile(watch)
    try:
        return work()
    except (_OutOfTime, RecursionError):
        _state.watch = None
    finally:
        _state.watching, _state.watch = False, None
        if watched:
            sys.setprofile(previous)
    raise TooHard(f"It cannot be solved in {MAX_FORMULA_SECONDS} seconds. Write it in simpler steps.")
