"""What the map's symbols, signs and tokens mean."""

from data.words.voice import Voice
from domain.state.pack import Terrain
from tui.actions import KEYS
from tui.screens.battle import map_view
from tui.screens.battle.position import Position
from tui.screens.battle.scenery import SMALL, scenery
from tui.screens.battle.tokens import GONE, MARKED, ROLE_SIGNS
from tui.screens.parts.card import packed
from tui.widgets.layout import rule
from tui.widgets.lines import Line, Span, line, wrap

_AIMING = {
    "reach": map_view.REACH,
    "path": map_view.PATH,
    "area": map_view.AREA,
    "chosen": map_view.CHOSEN,
}


def properties(voice: Voice, position: Position, terrain: Terrain) -> str:
    return ", ".join(map(voice, position.rules.lookout.terrain_notes(terrain)))


def terrain_lines(voice: Voice, position: Position, width: int) -> list[Line]:
    """The terrain and the marks that are on this map."""
    board, rows = position.board, []
    used = set("".join(board.rows))
    for symbol, terrain in board.legend.items():
        if symbol in used:
            notes = properties(voice, position, terrain)
            name = terrain.name.in_language(voice.language) + ": " * bool(notes)
            rows += wrap(line(scenery(board, SMALL)[symbol], name, Span(notes, "dim")), width, 2)
    marks = {mark.symbol: voice(mark.label) for mark in position.marks.values()}
    return rows + packed([line(Span(s, "warn"), " ", name) for s, name in marks.items()], width)


def token_lines(voice: Voice, position: Position, width: int) -> list[Line]:
    present = {bearing.role for bearing in position.bearings.values()}
    signs: dict[str, str] = {
        ROLE_SIGNS[role]: role for role in ROLE_SIGNS if role in present and ROLE_SIGNS[role]
    }
    signs |= {"1-9": "wounds", GONE: "gone", MARKED: "marked"}
    parts = [line(Span(sign, "title"), " ", voice(f"board.token.{k}")) for sign, k in signs.items()]
    return packed(parts, width)


def key_lines(voice: Voice, position: Position, width: int) -> list[Line]:
    actions = [f"overlay_{name}" for name in position.overlays]
    parts = [line(Span("".join(KEYS[a][:1]), "key"), " ", voice(f"keys.{a}")) for a in actions]
    return packed(parts, width)


def legend_panel(voice: Voice, position: Position, width: int, height: int) -> list[Line]:
    """The terrain whole or nothing at all, and as much of the rest as has room."""
    title = rule(width, Span(voice("field.overview.legend"), "heading"))
    rows = [title, *terrain_lines(voice, position, width)]
    if len(rows) > height:
        return []
    for part in (token_lines, key_lines):
        if len(rows) + len(more := part(voice, position, width)) <= height:
            rows += more
    return rows


def keys_rule(voice: Voice, position: Position, width: int) -> Line:
    """The overlays' keys and the legend's, for which the footer has no room."""
    keys = [key for name in position.overlays for key in KEYS[f"overlay_{name}"][:1]]
    hints = ((" ".join(keys), "overlays"), ("".join(KEYS["map_legend"][:1]), "legend"))
    parts = [line(Span(key, "key"), " ", Span(voice(f"board.keys.{k}"), "dim")) for key, k in hints]
    return rule(width, line(parts[0], " ", parts[1]))


def legend_page(voice: Voice, position: Position, width: int) -> list[Line]:
    def heading(part: str) -> Line:
        return rule(width, Span(voice(f"board.legend.{part}"), "heading"))

    aiming = [line(sign, " ", voice(f"field.sign.{name}")) for name, sign in _AIMING.items()]
    return [
        heading("terrain"),
        *terrain_lines(voice, position, width),
        heading("fighters"),
        *token_lines(voice, position, width),
        *wrap(voice(position.rules.combat.legend), width),
        *wrap(voice("field.overview.letters"), width),
        heading("overlays"),
        *key_lines(voice, position, width),
        *packed(aiming, width),
    ]
