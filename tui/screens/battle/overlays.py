"""The keys that lay an overlay on the map, or lift it."""

from functools import partial

from tui.actions import Command
from tui.screens.battle.field import Field

OVERLAYS = ("reach", "sight", "threat", "command", "alone")


def _toggle(field: Field, name: str) -> None:
    field.overlay = "" if field.overlay == name else name


def overlay_commands(field: Field) -> list[Command]:
    if field.position.battle.is_at_table:
        return []
    return [
        Command(f"overlay_{name}", partial(_toggle, field, name), shown=False) for name in OVERLAYS
    ]
