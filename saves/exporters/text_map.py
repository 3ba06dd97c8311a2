"""A frame's map in plain characters, for a post or a pipe."""

from collections.abc import Iterable, Iterator

from data.words.voice import Voice
from domain.core.grid import Cell, column_name
from domain.core.say import worded
from domain.replay.frames import Frame
from domain.state.pack import Board


def text_map(board: Board, frame: Frame) -> Iterator[str]:
    over = {
        cell: mark.symbol for cell, mark in frame.marks.items() if mark.solid or board.is_open(cell)
    }
    fallen_first = sorted(frame.pieces, key=lambda piece: piece.is_standing)
    over |= {piece.at: piece.token for piece in fallen_first if piece.at}
    gutter, depth = len(str(board.height)), len(column_name(board.width - 1))
    for place in range(depth):  # Names read downwards, so that AA and AB do not run together.
        names = (column_name(x).rjust(depth)[place] for x in range(board.width))
        yield " " * (gutter + 1) + " ".join(names)
    for y, row in enumerate(board.rows):
        tiles = (over.get(Cell(x, y), symbol).ljust(2) for x, symbol in enumerate(row))
        yield f"{y + 1:>{gutter}} {''.join(tiles)}"


def legend(board: Board, frames: Iterable[Frame], voice: Voice) -> str:
    drawn = "".join(board.rows)
    key = [(symbol, worded(kind.name)) for symbol, kind in board.legend.items() if symbol in drawn]
    key += [(mark.symbol, mark.label) for frame in frames for mark in frame.marks.values()]
    return "; ".join(dict.fromkeys(f"({symbol}) {voice(name)}" for symbol, name in key))
