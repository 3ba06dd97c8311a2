"""The journal's SQL. Lines are added and marked as undone, and never changed or removed."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from peewee import SqliteDatabase, chunked, fn

from domain.core.table import Event
from saves.db import codec
from saves.db.schema import IN_CAREER, IN_LEDGER, OPENS_BATTLE, LineRow, MentionRow
from saves.disk.errors import Unreadable

VERSION = 1  # Of a line's body. Each line keeps its own, so no upgrade has to rewrite the journal.
_BATCH = 90  # Lines in a statement, within SQLite's smallest limit on variables.
_LIVE = ~LineRow.undone & ~LineRow.note


class JournalLine(NamedTuple):
    id: int
    step: int
    event: Event
    undone: bool


def append(
    db: SqliteDatabase,
    step: int,
    events: Sequence[Event],
    *,
    note: bool = False,
    opens_battle: bool = False,
    films: Mapping[int, str] | None = None,
) -> None:
    """`films` are by the place of their event: see `saves/db/films.py`."""
    first = (LineRow.select(fn.MAX(LineRow.id)).scalar(db) or 0) + 1
    lines = [
        {
            "id": line,
            "step": step,
            "version": VERSION,
            "warband": event.warband,
            "coins": event.coins,
            "career": event.career,
            "battle": event.battle,
            "note": note,
            "undone": False,
            "opens_battle": opens_battle and line == first,
            "body": body_of(
                codec.plain(event.say), event.fighters, films.get(line - first, "") if films else ""
            ),
        }
        for line, event in enumerate(events, first)
    ]
    mentions = [
        {"fighter": fighter, "line": line}
        for line, event in enumerate(events, first)
        for fighter in set(event.fighters)
    ]
    for model, rows in ((LineRow, lines), (MentionRow, mentions)):
        for batch in chunked(rows, _BATCH):
            model.insert_many(batch).execute(db)


def body_of(said: object, fighters: Sequence[int], film: str = "") -> str:
    return codec.dumps([said, fighters, film] if film else [said, fighters])


def mark(db: SqliteDatabase, step: int, *, undone: bool) -> None:
    LineRow.update(undone=undone).where(LineRow.step == step, ~LineRow.note).execute(db)


def page(
    db: SqliteDatabase,
    limit: int,
    *,
    before: int | None = None,
    since: int = 0,
    fighter: int = 0,
    warband: int = 0,
    career: bool = False,
    ledger: bool = False,
    live: bool = False,
    battle: int = 0,
) -> list[JournalLine]:
    """The newest `limit` lines that pass every filter, oldest first."""
    row = LineRow
    query = row.select(row.id, row.step, row.undone, row.version, row.body)
    query = query.select_extend(row.warband, row.coins, row.career, row.battle)
    place = row.id
    if fighter:  # Paging by his mentions reads his lines alone.
        query = query.join(MentionRow, on=MentionRow.line == row.id)
        place = MentionRow.line
    filters = (
        (fighter, MentionRow.fighter == fighter),
        (before is not None, place < before),
        (since, place >= since),
        (warband, row.warband == warband),
        (battle, row.battle == battle),
        (career, IN_CAREER),
        (ledger, IN_LEDGER),
        (live, _LIVE),
    )
    for wanted, condition in filters:
        if wanted:
            query = query.where(condition)
    rows = list(query.order_by(place.desc()).limit(max(limit, 0)).tuples().execute(db))
    return [_line(*found) for found in reversed(rows)]


def news(
    db: SqliteDatabase, after: int, warband: int, headlines: Sequence[str], limit: int
) -> list[JournalLine]:
    """The newest lines that may be headlines, or are the warband's and no mere blow of a battle."""
    row = LineRow
    wanted = (row.warband == (warband or -1)) & ((row.battle == 0) | (row.coins != 0) | row.career)
    for start in headlines:
        wanted |= fn.INSTR(row.body, f'"{start}') > 0
    query = row.select(row.id, row.step, row.undone, row.version, row.body)
    query = query.select_extend(row.warband, row.coins, row.career, row.battle)
    query = query.where(row.id > after, ~row.undone, wanted).order_by(row.id.desc()).limit(limit)
    return [_line(*found) for found in reversed(list(query.tuples().execute(db)))]


def with_films(db: SqliteDatabase, battle: int = 0) -> Iterator[tuple[JournalLine, str]]:
    """A battle's live lines, each with its film if it has one; or else every line that has one."""
    row = LineRow
    query = row.select(row.id, row.step, row.undone, row.version, row.body)
    query = query.select_extend(row.warband, row.coins, row.career, row.battle)
    wanted = (row.battle == battle) & _LIVE if battle else row.body.endswith('"]')
    for found in list(query.where(wanted).order_by(row.id).tuples().execute(db)):
        line = _line(*found)
        yield line, next(iter(json.loads(found[4])[2:]), "")


def battle_began(db: SqliteDatabase) -> int:
    """The first line of the latest battle fought here."""
    query = LineRow.select(LineRow.id).where(OPENS_BATTLE, _LIVE).order_by(LineRow.id.desc())
    return query.limit(1).scalar(db) or 0


def balances(db: SqliteDatabase) -> dict[int, int]:
    """What each warband's ledger adds up to."""
    query = LineRow.select(LineRow.warband, fn.SUM(LineRow.coins)).where(IN_LEDGER, _LIVE)
    return dict(query.group_by(LineRow.warband).tuples().execute(db))


def mentions(db: SqliteDatabase) -> dict[int, set[int]]:
    """The fighters under whom each line is indexed."""
    found: dict[int, set[int]] = {}
    query = MentionRow.select(MentionRow.line, MentionRow.fighter)
    for line, fighter in query.tuples().iterator(db):
        found.setdefault(line, set()).add(fighter)
    return found


def _line(line: int, step: int, undone: bool, version: int, body: str, *rest: Any) -> JournalLine:
    if version != VERSION:
        raise Unreadable(f"journal {line}")
    with codec.reading(f"journal {line}"):
        said, fighters, *_ = json.loads(body)
        return JournalLine(line, step, Event(codec.say_from(said), tuple(fighters), *rest), undone)
