"""Putting off a hang-up, and its like, until a write is over."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# A process that is suspended in mid-write would keep every other player waiting.
_NAMES = ("SIGHUP", "SIGTERM", "SIGINT", "SIGQUIT", "SIGTSTP")
_SIGNALS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


@contextmanager
def undisturbed() -> Iterator[None]:
    """A mask would not do: the system would hand the signal to another thread of the app."""
    if threading.current_thread() is not threading.main_thread():
        with _masked():  # All that a thread can do, since only the main one sets handlers.
            yield
        return
    came: dict[int, None] = {}
    handlers = {one: was for one in _SIGNALS if (was := signal.getsignal(one)) is not None}
    try:
        for one in handlers:
            signal.signal(one, lambda number, _: came.setdefault(number))
        yield
    finally:
        for one, handler in handlers.items():
            signal.signal(one, handler)
        for number in came:
            signal.raise_signal(number)


@contextmanager
def _masked() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
