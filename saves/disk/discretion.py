"""A seated player is a guest on the host's machine, and is not told where things lie on it."""

from pathlib import PurePath
from typing import cast

from domain.core.say import Arg, Say, say

# These advise what only the host can do.
_FOR_A_SEAT = {
    "saves.missing": "saves.seat.gone",
    "saves.missing_backed_up": "saves.seat.gone",
    "saves.moved": "saves.seat.gone",
    "saves.damaged": "saves.seat.damaged",
    "terminal.crashed": "saves.seat.crashed",
    "terminal.crashed_unlogged": "saves.seat.crashed",
}
_PLACES = ("file", "folder", "place")  # Arguments that may be paths.


def without_paths(message: Say) -> Say:
    """The message as a seat may see it. A file that he named himself keeps its last part."""
    if message.id in _FOR_A_SEAT:
        return say(_FOR_A_SEAT[message.id])
    return Say(message.id, {name: _hidden(name, arg) for name, arg in message.args.items()})


def _hidden(name: str, arg: Arg) -> Arg:
    if isinstance(arg, Say):
        return without_paths(arg)
    if isinstance(arg, tuple):
        return tuple(_hidden(name, one) for one in cast("tuple[Arg, ...]", arg))
    if name == "path":
        return say("saves.seat.path")
    if name in _PLACES and isinstance(arg, str) and PurePath(arg).is_absolute():
        return PurePath(arg).name
    return arg
