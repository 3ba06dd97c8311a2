"""What a line of the journal keeps for the replay, and never shows: deflated JSON, as text.

It is a list of shots. The first is the line's own, and has only a frame. Any others are the lines
of a battle between rivals, of which the journal tells only the result.
"""

import json
import zlib
from base64 import b64decode, b64encode
from typing import Any, TypeVar

from domain.core.grid import Cell
from domain.core.table import Event
from domain.replay.filming import Filmed
from domain.replay.frames import Frame, Piece, frame_of
from domain.replay.turns import Shot
from domain.ruleset.lookout import Bearing
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Mark
from saves.db import codec

T = TypeVar("T")
_MOST_BYTES = 32 * 1024 * 1024  # Inflated. A long battle between rivals has a fiftieth of it.


def packed(event: Filmed, rules: Rules) -> str:
    told = [
        [codec.plain(one.say), one.fighters, one.warband, _written(one, rules)]
        for one in event.unseen
    ]
    text = codec.dumps([_written(event, rules), *told])
    return b64encode(zlib.compress(text.encode())).decode()


def _written(event: Event, rules: Rules) -> object:
    if not isinstance(event, Filmed) or event.field is None:
        return None
    frame = frame_of(event.field, rules)
    pieces = [one._replace(state=codec.plain(one.state)) for one in frame.pieces]
    marks = [[cell, m.symbol, codec.plain(m.label), m.solid] for cell, m in frame.marks.items()]
    return [frame.ground, frame.warbands, frame.scores, pieces, marks]


def unpacked(event: Event, film: str, line: int) -> list[Shot]:
    """The line's own shot first. Raises `Unreadable`."""
    with codec.reading(f"journal {line}"):
        try:
            text = zlib.decompressobj().decompress(b64decode(film), _MOST_BYTES)
        except zlib.error as error:
            raise ValueError(line) from error
        own, *told = json.loads(text)
        return [Shot(event, _frame(own)), *(_shot(event.battle, *one) for one in told)]


def _shot(battle: int, said: Any, fighters: Any, warband: Any, frame: Any) -> Shot:
    event = Event(codec.say_from(said), _numbers(fighters), _a(int, warband), battle=battle)
    return Shot(event, _frame(frame))


def _frame(written: Any) -> Frame | None:
    if written is None:
        return None
    ground, (first, second), scores, pieces, marks = written
    return Frame(
        _a(str, ground),
        _numbers([first, second]),
        _numbers(scores),
        tuple(_piece(Piece(*one)) for one in pieces),
        {
            Cell(*_numbers(cell)): Mark(_a(str, symbol), codec.say_from(label), bool(solid))
            for cell, symbol, label, solid in marks
        },
    )


def _piece(raw: Piece) -> Piece:
    bearing = Bearing(*raw.bearing)
    _numbers([raw.id, raw.side, bearing.wounds, bearing.falls_at])
    for text in (raw.name, raw.letter, raw.badge, bearing.role):
        _a(str, text)
    return raw._replace(
        at=Cell(*_numbers(raw.at)) if raw.at else None,
        bearing=bearing,
        state=tuple(map(codec.say_from, raw.state)),
        facts=_a(dict, raw.facts),
    )


def _numbers(values: Any) -> tuple[int, ...]:
    return tuple(_a(int, one) for one in values)


def _a(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value
