"""A fighter's token: his letter, and signs for his role, wounds, state and go."""

from typing import NamedTuple

from domain.state.battle import Unit
from tui.screens.battle.position import Position
from tui.screens.battle.scenery import SMALL, Scale
from tui.widgets import glyphs
from tui.widgets.lines import Span

ROLE_SIGNS = {"leader": "@", "caster": "/", "shooter": "}", "rider": "~", "fighter": ""}
GONE, MARKED = glyphs.TICK, "+"
_MOST_WOUNDS = 9


class Signs(NamedTuple):
    """Each is one character, or empty."""

    letter: str
    role: str
    wounds: str
    state: str
    go: str
    facing: str = ""


def has_gone(position: Position, unit: Unit) -> bool:
    battle = position.battle
    return unit.is_standing and unit.done and unit.side == battle.turn and not battle.is_over


def signs(position: Position, unit: Unit, is_marked: bool = False) -> Signs:
    letter, badge = position.letters[unit.id], position.tokens[unit.id][1:]
    if not unit.is_standing:
        return Signs(letter, "", "", badge.strip(), "")
    role, wounds, _, only_facing = position.bearings[unit.id]
    go = MARKED if is_marked else GONE * has_gone(position, unit)
    hurt = str(min(wounds, _MOST_WOUNDS)) if wounds else ""
    state, facing = ("", badge) if only_facing else (badge.strip(), "")
    return Signs(letter, ROLE_SIGNS[role], hurt, state, go, facing)


def side_role(position: Position, unit: Unit) -> str:
    return f"side{unit.side}" + " spent" * (not unit.is_standing or has_gone(position, unit))


def token(position: Position, unit: Unit) -> Span:
    """His letter and his state, to stand before his name."""
    return Span(position.tokens[unit.id], side_role(position, unit))


def map_token(
    position: Position, unit: Unit, scale: Scale = SMALL, is_marked: bool = False
) -> Span:
    """A cell with no room for every sign keeps the most pressing."""
    own, width = signs(position, unit, is_marked), scale.width
    if scale.height > 1:
        text = (own.letter + own.role + own.state + own.facing).ljust(width)
        text += _life(position, unit, width - 1, own.wounds).ljust(width - 2) + own.go
    else:
        first = (own.go, own.state) if is_marked else (own.state, own.go)
        pressing = (*first, own.facing, own.wounds, own.role)
        text = own.letter + "".join(pressing)[: width - 1]
    return Span(scale.tile(text), side_role(position, unit) + " reach" * is_marked)


def _life(position: Position, unit: Unit, room: int, wounds: str) -> str:
    """His wounds, and of how many if that fits beside the sign of his go."""
    _, taken, falls_at, _ = position.bearings[unit.id]
    whole = f"{taken}/{falls_at}"
    return whole if wounds and len(whole) <= room else wounds
