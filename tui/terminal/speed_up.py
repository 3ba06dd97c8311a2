"""Chooses a driver: the fast one reaches inside Textual, so it runs only on a Textual it knows."""

import os
from importlib.util import find_spec
from pathlib import Path

from textual.driver import Driver

KNOWN = ("8.0", "8.1", "8.2")  # `tests/tui/terminal` passes on each.
SWITCH = "WARBAND_SPEED_UP"


def textual_version() -> str:
    """From the name of its folder of metadata, since `importlib.metadata` is slow to import."""
    spec = find_spec("textual")
    folders = (
        Path(spec.origin).parent.parent.glob("textual-*.dist-info") if spec and spec.origin else ()
    )
    return next((one.stem.removeprefix("textual-") for one in folders), "")


def is_on() -> bool:
    return os.environ.get(SWITCH) != "0" and textual_version().rpartition(".")[0] in KNOWN


def driver_class() -> type[Driver]:
    if is_on():
        from tui.terminal.driver import TerminalDriver

        return TerminalDriver
    from tui.terminal.plain_driver import PlainDriver

    return PlainDriver
