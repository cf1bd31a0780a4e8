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
            sys.settrace(watch)


def require_clock() -> None:
    """Call before work that may be slow. Watching the clock slows everything, so quick work goes without."""
    if not getattr(_state, "watch", None):
        raise NeedsClock


def _is_huge_power(base: Any, exponent: Any) -> bool:
    """Whether sympy is about to raise a fraction to a power in one step so long that the clock could not stop it."""
    if not (getattr(base, "is_Rational", False) and getattr(exponent, "is_Rational", False)):
        return False
    return bool((max(abs(base.p), base.q).bit_length() - 1) * max(abs(exponent.p), exponent.q) > _MAX_POWER_BITS)


def timed(work: Callable[[], T]) -> T:
    """The result of `work`; TooHard if it takes too long. Time spent importing modules is not counted."""
    deadline, calls, import_began = thread_time() + MAX_FORMULA_SECONDS, 0, 0.0

    def watch(frame: FrameType, event: str, arg: object) -> Any:
        """Hears of each call, and of nothing else: a trace function that returns None is told no more of a frame."""
        nonlocal calls, import_began
        if import_began:
            return None
        calls, name = calls + 1, frame.f_code.co_name
        if name == "<module>":
            import_began = thread_time()
            return await_import
        if name == "_eval_power" and _is_huge_power(*list(frame.f_locals.values())[:2]):
            raise _OutOfTime
        if calls >= _CALLS_BETWEEN_LOOKS and not frame.f_code.co_flags & CO_GENERATOR:  # closing one hides errors
            calls = 0
            if thread_time() > deadline:
                raise _OutOfTime
        return None

    def await_import(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal deadline, import_began
        if event == "return":
            deadline, import_began = deadline + thread_time() - import_began, 0.0
        return await_import

    previous = sys.gettrace()
    _state.watch = watch
    sys.settrace(watch)
    try:
        return work()
    except (_OutOfTime, RecursionError):
        _state.watch = None
    finally:
        _state.watch = None
        sys.settrace(previous)
    raise TooHard(f"It cannot be solved in {MAX_FORMULA_SECONDS} seconds. Write it in simpler steps.")
