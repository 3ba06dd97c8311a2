"""Draws the map, in a window that follows the cursor."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, lru_cache, partial
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

from domain.core.grid import Cell, area, column_name
from domain.state.pack import Board, Mission
from tui.screens.battle.position import Position
from tui.screens.battle.scenery import SCALES, SMALL, Scale, scenery
from tui.screens.battle.tokens import map_token, token
from tui.widgets import glyphs
from tui.widgets.lines import Line, Span

if TYPE_CHECKING:
    from domain.orders.intents import Sketch

__all__ = ["token"]  # The pages that name a fighter take it from here.

REACH, PATH, AREA, CHOSEN = Span(":", "good"), Span("*", "path"), Span("~", "area"), Span("<")
_SIGN_ROLES = (REACH.role, PATH.role, AREA.role, CHOSEN.role)
_MARGIN = 3  # Cells kept in view beyond the cursor.

Tiles = dict[Cell, Span]  # What is drawn over the terrain.
Shades = tuple[Span | None, ...]


class Wash:
    """An overlay's shade for each cell: a tint, and a sign that takes the place of bare ground."""

    def __init__(self, shade: Callable[[Cell], Span | None]) -> None:
        self._shade = shade
        self.row = cache(self._row)

    def _row(self, y: int, left: int, right: int) -> Shades:
        return tuple(map(self._shade, _cells(y, left, right)))


@lru_cache(maxsize=256)
def _cells(y: int, left: int, right: int) -> list[Cell]:
    return [Cell(x, y) for x in range(left, right)]


def pieces(position: Position, scale: Scale = SMALL, marked: Collection[int] = ()) -> Tiles:
    """Marks, and the fighters over them."""
    tiles = {
        cell: Span(scale.tile(mark.symbol), "warn")
        for cell, mark in position.marks.items()
        if mark.solid or position.board.is_open(cell)
    }
    return tiles | {
        cell: map_token(position, top, scale, top.id in marked)
        for cell, (top, *_) in position.stacks.items()
    }


def _tile(board: Board, tiles: Mapping[Cell, Span], cell: Cell, scale: Scale) -> Span:
    return tiles.get(cell) or scenery(board, scale)[board.rows[cell.y][cell.x]]


def _is_bare(board: Board, symbol: str) -> bool:
    terrain = board.legend[symbol]
    return terrain.size == "none" and not terrain.height


def _beside(text: str, sign: str, scale: Scale) -> str:
    return text[: scale.width - 1] + sign + text[scale.width :]


def shaded(
    board: Board, tiles: Tiles, cells: Iterable[Cell], sign: Span, scale: Scale = SMALL
) -> Tiles:
    """The sign takes the place of low, open ground, and stands beside anything else."""
    tiles = dict(tiles)
    for cell in cells:
        if cell not in board.terrain:
            continue
        text, role = _tile(board, tiles, cell, scale)
        is_ground = cell not in tiles or role in _SIGN_ROLES
        if is_ground and _is_bare(board, board.rows[cell.y][cell.x]):
            tiles[cell] = Span(scale.tile(sign.text), sign.role)
        elif is_ground:
            tiles[cell] = Span(_beside(text, sign.text, scale), sign.role)
        elif sign == CHOSEN or (text[scale.width - 1] == " " and sign != REACH):
            tiles[cell] = Span(_beside(text, sign.text, scale), role)
    return tiles


def lit(board: Board, tiles: Tiles, cell: Cell, role: str, scale: Scale = SMALL) -> Tiles:
    text, old = _tile(board, tiles, cell, scale)
    return tiles | {cell: Span(text, f"{old} {role}")}


def sketched(position: Position, tiles: Tiles, sketches: "Iterable[Sketch]", scale: Scale) -> Tiles:
    """Each fighter's way, his letter where he would end, and a sign on whom he would strike."""
    board, ghosts, struck = position.board, {}, set()
    for fighter, deeds, ends_at in sketches:
        unit = position.units[fighter]
        for deed, preview in deeds:
            tiles = shaded(board, tiles, preview.area, AREA, scale)
            if deed.cells or not deed.units or deed.verb == "charge":
                tiles = shaded(board, tiles, preview.path, PATH, scale)
            struck |= {position.units[one].at for one in deed.units}
        if ends_at != unit.at:
            text = scale.tile(position.letters[fighter] + PATH.text)
            ghosts[ends_at] = Span(text, f"side{unit.side} reach")
    for cell in filter(None, struck):
        tiles = lit(board, shaded(board, tiles, [cell], CHOSEN, scale), cell, "threat", scale)
    return tiles | ghosts


@lru_cache(maxsize=16)
def _grounds(board: Board, scale: Scale) -> Callable[[str, Span | None], Span]:
    return cache(partial(_ground, board, scale))


def _ground(board: Board, scale: Scale, symbol: str, shade: Span | None) -> Span:
    text, role = tile = scenery(board, scale)[symbol]
    terrain = board.legend[symbol]
    if shade is None or (terrain.blocks_sight and not terrain.climbable):
        return tile
    if _is_bare(board, symbol):
        text = scale.tile(shade.text or symbol)
    elif shade.text.strip():
        text = _beside(text, shade.text, scale)
    return Span(text, f"{role} {shade.role}")


@lru_cache(maxsize=1024)
def _row(
    board: Board, scale: Scale, terrain: str, over: tuple[tuple[int, Span], ...], shades: Shades
) -> list[Line]:
    shades = shades or (None,) * len(terrain)
    spans = list(map(_grounds(board, scale), terrain, shades))
    for x, span in over:
        shade = shades[x]
        spans[x] = Span(span.text, f"{shade.role} {span.role}") if shade else span
    runs = [(role, [span[0] for span in run]) for role, run in groupby(spans, itemgetter(1))]
    if scale.height == 1:
        return [[Span("".join(texts), role) for role, texts in runs]]
    return [
        [Span("".join([text[n : n + scale.width] for text in texts]), role) for role, texts in runs]
        for n in range(0, scale.width * scale.height, scale.width)
    ]


def _depth(board: Board, scale: Scale) -> int:
    letters = len(column_name(board.width - 1))
    return 1 if letters < scale.width else letters


@lru_cache(maxsize=64)
def _headings(left: int, right: int, depth: int, width: int) -> list[str]:
    """In narrow cells the names read downwards, so that AA and AB do not run together."""
    names = [column_name(x).rjust(depth) for x in range(left, right)]
    if depth == 1:
        return ["".join(name.ljust(width) for name in names)]
    return ["".join(name[n].ljust(width) for name in names) for n in range(depth)]


def _follow(start: int, at: int, shown: int, size: int) -> int:
    margin = min(_MARGIN, (shown - 1) // 2)
    return max(0, min(max(start, at + margin + 1 - shown), at - margin, size - shown))


def full_size(board: Board, scale: Scale = SMALL) -> tuple[int, int]:
    """The columns and rows that would show the whole map."""
    return (
        _gutter(board) + scale.width * board.width,
        _depth(board, scale) + scale.height * board.height,
    )


def largest_scale(board: Board, width: int, height: int) -> Scale:
    """At which the whole map fits; or else the smallest, and the map scrolls."""
    for scale in SCALES:
        columns, rows = full_size(board, scale)
        if columns <= width and rows <= height:
            return scale
    return SMALL


def _gutter(board: Board) -> int:
    return max(len(str(board.height)), 2) + 1


class Window:
    """The part of the map that is in view."""

    def __init__(self) -> None:
        self.left = self.top = 0

    def draw(
        self,
        board: Board,
        tiles: Tiles,
        cursor: Cell,
        width: int,
        height: int,
        scale: Scale = SMALL,
        wash: Wash | None = None,
    ) -> list[Line]:
        gutter, depth = _gutter(board), _depth(board, scale)
        across = min((width - gutter) // scale.width, board.width)
        down = min((height - depth) // scale.height, board.height)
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
        blank = Span(" " * gutter)
        rows = [[blank, Span(text, "dim")] for text in _headings(left, right, depth, scale.width)]
        rows[-1][0] = Span(sideways.ljust(gutter))
        edges = {top: glyphs.UP} if top else {}
        if top + down < board.height:
            edges[top + down - 1] = glyphs.DOWN
        for y, spans in over.items():
            shades = wash.row(y, left, right) if wash else ()
            first, *rest = _row(board, scale, board.rows[y][left:right], tuple(spans), shades)
            rows.append([Span(f"{y + 1:>{gutter - 1}}{edges.get(y, ' ')}", "dim"), *first])
            rows += [[blank, *row] for row in rest]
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
    looks = scenery(board, SMALL)
    return [
        [
            signs.get(Cell(x, y)) or Span(board.rows[y][x], looks[board.rows[y][x]].role)
            for x in range(0, board.width, step)
        ]
        for y in range(0, board.height, step)
    ]
