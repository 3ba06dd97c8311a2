"""Format 2: any number of battles and open orders, and steps that are undone one by one.

It writes no records: `domain/league/records.py` reads an old battle's from its results.
"""

import json
import zlib
from sqlite3 import Connection

from peewee import SqliteDatabase

from saves.db import format_1
from saves.disk.files import driver

_TABLES = """
CREATE TABLE record (id INTEGER NOT NULL PRIMARY KEY, body TEXT NOT NULL, stage TEXT NOT NULL);
CREATE TABLE account (id INTEGER NOT NULL PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE round (id INTEGER NOT NULL PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE touched (name TEXT NOT NULL, row INTEGER NOT NULL, revision INTEGER NOT NULL,
    PRIMARY KEY (name, row)) WITHOUT ROWID;
CREATE INDEX touchedrow_revision ON touched (revision);
ALTER TABLE step ADD COLUMN touches TEXT NOT NULL DEFAULT 'rules';
ALTER TABLE step ADD COLUMN undone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE step ADD COLUMN undone_by TEXT NOT NULL DEFAULT '';
CREATE INDEX steprow_undone_author ON step (undone, author);
CREATE INDEX steprow_undone_id ON step (undone, id);
ALTER TABLE open_order ADD COLUMN asked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE open_order ADD COLUMN shared_dice INTEGER NOT NULL DEFAULT 1;
ALTER TABLE journal ADD COLUMN battle INTEGER NOT NULL DEFAULT 0;
CREATE INDEX linerow_battle ON journal (battle)
"""


def up(migrator: object, db: SqliteDatabase) -> None:
    sql = driver(db)
    for statement in _TABLES.split(";"):
        sql.execute(statement)
    ((played,),) = sql.execute("SELECT battles_played FROM campaign").fetchall()
    found = sql.execute("SELECT number FROM battle WHERE phase != 'over'").fetchone()
    was = found[0] if found else 0
    live = was and format_1.live_number(was, played)
    sql.execute(
        "UPDATE battle SET number = ?1, body = json_set(body, '$.number', ?1) WHERE ?1", (live,)
    )
    sql.execute("UPDATE battle SET id = number")
    sql.execute("UPDATE campaign SET body = json_set(body, '$.last_battle', ?)", (live or played,))
    _steps(sql, was, live)
    _journal(sql, live)


def _steps(sql: Connection, was: int, live: int) -> None:
    ((cursor, revision),) = sql.execute("SELECT cursor, revision FROM head").fetchall()
    batch, hand = revision + 1, ""
    for step, author, blob in sql.execute(
        "SELECT id, author, changes FROM step ORDER BY id"
    ).fetchall():
        try:
            old = json.loads(zlib.decompress(blob))
        except zlib.error as error:
            raise ValueError(f"step {step}") from error
        new = [part for change in old for part in _by_number(change, was, live)]
        if step > cursor and (author != "(computer)" or batch > revision):
            # The first to be redone was the last to be undone, and the computer's go with it.
            batch, hand = batch - 1, author if author.startswith("(seat") else ""
        undone = (batch, hand) if step > cursor else (0, "")
        packed = blob if new == old else zlib.compress(json.dumps(new).encode())
        sql.execute(
            "UPDATE step SET changes = ?, undone = ?, undone_by = ? WHERE id = ?",
            (packed, *undone, step),
        )


def _by_number(change: list[str | None], was: int, live: int) -> list[list[object]]:
    """The one battle's row was 1. Now it is the battle's number."""
    if change[0] != "battle":
        return [list(change)]
    rows: dict[int, list[object]] = {}
    for place in (2, 3):
        if body := change[place]:
            battle = json.loads(body)
            if battle["number"] == was != live and battle["phase"] != "over":
                battle["number"], body = live, json.dumps(battle | {"number": live})
            rows.setdefault(battle["number"], ["battle", battle["number"], None, None])[place] = (
                body
            )
    return list(rows.values())


def _journal(sql: Connection, live: int) -> None:
    rows = sql.execute("SELECT id, warband, body, undone FROM journal WHERE NOT note").fetchall()
    # What is undone would mislead, unless it is the latest, which a redo may yet bring back.
    redoable = {
        line
        for (line,) in sql.execute("SELECT journal.id FROM journal JOIN step ON step = step.id")
    }
    rows = [row for row in rows if not row[3] or row[0] in redoable]
    lines = ((*next(iter(json.loads(body)[0].items())), band) for _, band, body, _ in rows)
    filed = zip(format_1.battles_of(lines, live), (row[0] for row in rows), strict=True)
    sql.executemany("UPDATE journal SET battle = ? WHERE id = ?", [one for one in filed if one[0]])
