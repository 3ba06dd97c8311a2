"""The panel that lists both sides."""

from data.words.voice import Voice
from domain.state.battle import Unit
from tui.screens.battle.legend import keys_rule
from tui.screens.battle.position import Position
from tui.screens.battle.tokens import side_role, signs
from tui.screens.parts.card import packed
from tui.widgets.layout import beside
from tui.widgets.lines import Line, Span, clip, crop, fit, line, width_of


def _state(position: Position, unit: Unit, is_marked: bool) -> Line:
    own = signs(position, unit, is_marked)
    parts = (Span(own.wounds, "bad"), Span(own.state, "warn"), Span(own.go, "good"))
    return [part for part in parts if part.text]


def _badge(position: Position, unit: Unit) -> Span:
    own = signs(position, unit)
    return Span(own.letter + own.role, side_role(position, unit))


def _row(position: Position, unit: Unit, width: int, is_marked: bool, is_selected: bool) -> Line:
    """A name is cut with no ellipsis, which would take a third of its room."""
    state, badge = _state(position, unit, is_marked), _badge(position, unit)
    role = "dim" if "spent" in badge.role else "plain"
    room = width - 3 - width_of(state) - bool(state)
    name = crop(Span(unit.name, role + " typed" * is_selected), 0, room)
    return line(fit(badge, 3), fit(name, room + bool(state)), state)


def squad_panel(
    voice: Voice, position: Position, width: int, height: int, selected: int, marked: frozenset[int]
) -> list[Line]:
    """A column a side; or, if those are taller than `height`, their tokens run together."""
    battle, half = position.battle, (width - 1) // 2
    sides = [battle.of_side(number) for number in (1, 2)]
    if max(map(len, sides)) >= height:
        rows = [keys_rule(voice, position, width)]
        for units in sides:
            parts = [line(_badge(position, u), _state(position, u, u.id in marked)) for u in units]
            rows += packed(parts, width, gap=1)
        return rows
    columns = []
    for number, units in enumerate(sides, 1):
        name = Span(battle.side(number).name, f"side{number}")
        head = clip(name, half)
        rows = [_row(position, u, half, u.id in marked, u.id == selected) for u in units]
        columns.append(([head, *rows], half))
    names, *rows = beside(*columns, gap=width - 2 * half)
    return [keys_rule(voice, position, width), *[names] * (len(rows) + 2 <= height), *rows]
