"""Draws the map: two columns a cell, in a window that follows the cursor."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby

from domain.core.grid import Cell, area, column_name
from domain.state.battle import Unit
from domain.state.pack import Board, Mission
from tui.screens.battle.position import Position
from tui.widgets import glyphs
from tui.widgets.lines import Line, Span

REACH, PATH, AREA, CHOSEN = Span(":", "good"), Span("*", "path"), Span("~", "area"), Span("<")
_MARGIN = 3  # Cells kept in view beyond the cursor.

Tiles = dict[Cell, Span]  # What is drawn over the terrain, two columns each.


def token(position: Position, unit: Unit) -> Span:
    is_spent = not unit.is_standing or (unit.done and unit.side == position.battle.turn)
    return Span(position.tokens[unit.id], f"side{unit.side}" + " spent" * is_spent)


def pieces(position: Position) -> Tiles:
    """Marks, and the fighters over them."""
    tiles = {
        cell: Span(mark.symbol + " ", "warn")
        for cell, mark in position.marks.items()
        if mark.solid or position.board.is_open(cell)
    }
    return tiles | {cell: token(position, stack[0]) for cell, stack in position.stacks.items()}


def _tile(board: Board, tiles: Mapping[Cell, Span], cell: Cell) -> Span:
    return tiles.get(cell) or Span(board.rows[cell.y][cell.x] + " ")


def shaded(board: Board, tiles: Tiles, cells: Iterable[Cell], sign: Span) -> Tiles:
    """The sign takes the place of low, open ground, and stands beside anything else."""
    tiles = dict(tiles)
    for cell in cells:
        if cell not in board.terrain:
            continue
        text, role = _tile(board, tiles, cell)
        is_ground = role in ("plain", REACH.role, PATH.role, AREA.role)
        if is_ground and board.is_open(cell) and not board.terrain[cell].height:
            tiles[cell] = Span(sign.text + " ", sign.role)
        elif is_ground:
            tiles[cell] = Span(text[0] + sign.text, sign.role)
        elif text[1] == " " and sign != REACH:
            tiles[cell] = Span(text[0] + sign.text, role)
    return tiles


def lit(board: Board, tiles: Tiles, cell: Cell, role: str) -> Tiles:
    text, old = _tile(board, tiles, cell)
    return tiles | {cell: Span(text, f"{old} {role}")}


@lru_cache(maxsize=1024)
def _row(terrain: str, open_ground: str, over: tuple[tuple[int, Span], ...]) -> Line:
    spans = [Span(symbol + " ", "dim" if symbol in open_ground else "plain") for symbol in terrain]
    for x, span in over:
        spans[x] = span
    runs = groupby(spans, lambda span: span.role)
    return [Span("".join(span.text for span in run), role) for role, run in runs]


@lru_cache(maxsize=64)
def _headings(left: int, right: int, depth: int) -> list[str]:
    """Column names read downwards, so that AA and AB do not run together."""
    names = [column_name(x).rjust(depth) for x in range(left, right)]
    return ["".join(name[n] + " " for name in names) for n in range(depth)]


def _follow(start: int, at: int, shown: int, size: int) -> int:
    margin = min(_MARGIN, (shown - 1) // 2)
    return max(0, min(max(start, at + margin + 1 - shown), at - margin, size - shown))


def full_size(board: Board) -> tuple[int, int]:
    """The columns and rows that would show the whole map."""
    return _gutter(board) + 2 * board.width, len(column_name(board.width - 1)) + board.height


def _gutter(board: Board) -> int:
    return max(len(str(board.height)), 2) + 1


class Window:
    """The part of the map that is in view."""

    def __init__(self) -> None:
        self.left = self.top = 0

    def draw(self, board: Board, tiles: Tiles, cursor: Cell, width: int, height: int) -> list[Line]:
        gutter, depth = _gutter(board), len(column_name(board.width - 1))
        across, down = min((width - gutter) // 2, board.width), min(height - depth, board.height)
        if down < 1:
            return []
        left = self.left = _follow(self.left, cursor.x, across, board.width)
        top = self.top = _follow(self.top, cursor.y, down, board.height)
        right = left + across
        over: dict[int, list[tuple[int, Span]]] = {y: [] for y in range(top, top + down)}
        for (x, y), span in tiles.items():
            if left <= x < right and y in over:
                over[y].append((x - left, span))
        sideways = glyphs.LEFT * (left > 0) + glyphs.RIGHT * (right < board.width)
        rows = [[Span(" " * gutter), Span(text, "dim")] for text in _headings(left, right, depth)]
        rows[-1][0] = Span(sideways.ljust(gutter))
        edges = {top: glyphs.UP} if top else {}
        if top + down < board.height:
            edges[top + down - 1] = glyphs.DOWN
        ground = "".join(
            symbol
            for symbol, kind in board.legend.items()
            if kind.size == "none" and not kind.height
        )
        for y, spans in over.items():
            number = Span(f"{y + 1:>{gutter - 1}}{edges.get(y, ' ')}", "dim")
            rows.append([number, *_row(board.rows[y][left:right], ground, tuple(spans))])
        return rows


def miniature(board: Board, mission: Mission, width: int, height: int) -> list[Line]:
    """The map at one column a cell, thinned out to fit, with its zones and objectives."""
    step = max(-(-board.width // width), -(-board.height // max(height, 1)))
    signs = {
        cell: Span(str(side), f"side{side}")
        for side, zone in enumerate(mission.zones, 1)
        for cell in area(zone)
        if board.is_open(cell)
    }
    for goal in mission.objectives:
        for x, y in area(goal.at):
            signs[Cell(x - x % step, y - y % step)] = Span("*", "warn")
    return [
        [
            signs.get(Cell(x, y)) or Span(board.rows[y][x], "dim")
            for x in range(0, board.width, step)
        ]
        for y in range(0, board.height, step)
    ]
