"""The whole journal, with every mark, out of a save and into a new one."""

import json
from collections.abc import Iterator, Sequence

from peewee import SqliteDatabase

from domain.core.table import Event
from saves.archives.format import Line
from saves.db import codec, journal
from saves.disk.errors import Unreadable
from saves.disk.files import driver

# Plain SQL: a long campaign has 100,000 lines, and a query for each batch costs seconds.
_COLUMNS = "id, step, version, warband, coins, battle, career, note, undone, opens_battle, body"


def lines_of(db: SqliteDatabase) -> Iterator[dict[str, object]]:
    rows = driver(db).execute(f"SELECT {_COLUMNS} FROM journal ORDER BY id")
    for line, step, version, warband, coins, battle, *flags, body in rows:
        if version != journal.VERSION:
            raise Unreadable(f"journal {line}")
        with codec.reading(f"journal {line}"):
            said, fighters, *film = json.loads(body)
        marks = zip(("career", "note", "undone", "opens_battle"), map(bool, flags), strict=True)
        optional = {"fighters": fighters, "warband": warband, "coins": coins, "battle": battle}
        optional |= dict(marks) | {"film": next(iter(film), "")}
        yield {"step": step, "say": said} | {key: one for key, one in optional.items() if one}


def event_of(line: Line) -> Event:
    return Event(
        codec.say_from(line.say), line.fighters, line.warband, line.coins, line.career, line.battle
    )


def write_lines(db: SqliteDatabase, lines: Sequence[Line]) -> None:
    rows = (
        (
            *(number, one.step, journal.VERSION, one.warband, one.coins, one.battle),
            *(one.career, one.note, one.undone, one.opens_battle),
            journal.body_of(one.say, one.fighters, one.film),
        )
        for number, one in enumerate(lines, 1)
    )
    mentions = (
        (fighter, number) for number, one in enumerate(lines, 1) for fighter in set(one.fighters)
    )
    driver(db).executemany(f"INSERT INTO journal ({_COLUMNS}) VALUES (?{', ?' * 10})", rows)
    driver(db).executemany("INSERT INTO mention (fighter, line) VALUES (?,?)", mentions)
