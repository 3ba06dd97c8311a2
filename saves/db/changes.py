"""What an order did to the rows of the present: the stuff of both a commit and an undo."""

import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from saves.db import codec
from saves.db.schema import ONLY
from saves.disk.errors import Unreadable


class Change(NamedTuple):
    """A row's body before and after; None where there is no such row."""

    table: str
    row: int
    before: str | None
    after: str | None

    def reversed(self) -> "Change":
        return Change(self.table, self.row, self.after, self.before)


def rows_of(campaign: Campaign, table: str) -> dict[int, Any]:
    if table == "campaign":
        return {ONLY: codec.heading(campaign)}
    if table == "battle":
        return {ONLY: campaign.battle} if campaign.battle else {}
    return {one.id: one for one in getattr(campaign, codec.LISTS[table])}


def between(old: Campaign, new: Campaign, rules: Rules) -> list[Change]:
    """An order keeps the very objects that it leaves alone, so only the others are encoded."""

    def body(table: str, value: Any) -> str | None:
        return None if value is None else codec.write_row(table, value, rules)

    changes = []
    for table in _touched(old, new):
        was, now = rows_of(old, table), rows_of(new, table)
        for row in was | now:
            before, after = was.get(row), now.get(row)
            if before is not after and before != after:
                changes.append(Change(table, row, body(table, before), body(table, after)))
    return changes


def joined(first: list[Change], then: list[Change]) -> list[Change]:
    """The two as one."""
    rows = {(one.table, one.row): one for one in first}
    for one in then:
        key = (one.table, one.row)
        rows[key] = rows.get(key, one)._replace(after=one.after)
    return [one for one in rows.values() if one.before != one.after]


def _touched(old: Campaign, new: Campaign) -> Iterator[str]:
    yield "campaign"
    for table, field in (*codec.LISTS.items(), ("battle", "battle")):
        if getattr(old, field) is not getattr(new, field):
            yield table


def applied(campaign: Campaign, changes: Iterable[Change], rules: Rules) -> Campaign:
    parts: dict[str, Any] = {}
    lists: dict[str, dict[int, Any]] = {}
    for table, row, _, body in changes:
        value: Any = None if body is None else codec.read_row(table, row, body, rules)
        if table == "campaign":
            parts |= vars(value)
        elif table == "battle":
            parts["battle"] = value
        else:
            if table not in lists:
                lists[table] = rows_of(campaign, table)
            lists[table][row] = value
    for table, rows in lists.items():
        parts[codec.LISTS[table]] = tuple([rows[row] for row in sorted(rows) if rows[row]])
    return replace(campaign, **parts)


def packed(changes: list[Change]) -> bytes:
    return zlib.compress(codec.dumps(changes).encode())


def unpacked(step: int, blob: bytes) -> list[Change]:
    try:
        with codec.reading(f"step {step}"):
            return [Change(*change) for change in json.loads(zlib.decompress(blob))]
    except zlib.error as error:
        raise Unreadable(f"step {step}") from error
