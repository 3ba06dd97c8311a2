"""What an order did to the rows of the present: the stuff of both a commit and an undo."""

import json
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from domain.core.say import BadInput
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Aftermath, Slot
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
        return {one.number: one for one in campaign.battlefields}
    if table == "account":
        return dict(campaign.accounts)
    return {one.id: one for one in getattr(campaign, codec.LISTS[table])}


def row_of(campaign: Campaign, table: str, row: int) -> object:
    """None if there is none."""
    if table == "campaign":
        return codec.heading(campaign)
    if table in ("battle", "account"):
        return campaign.battlefield(row) if table == "battle" else campaign.accounts.get(row)
    rows = getattr(campaign, codec.LISTS[table])
    at = bisect_left(rows, row, key=lambda one: one.id)
    return next((one for one in rows[at : at + 1] if one.id == row), None)


def between(old: Campaign, new: Campaign, rules: Rules) -> list[Change]:
    """An order keeps the very objects that it leaves alone, so only the others are encoded."""

    def body(table: str, value: object) -> str | None:
        return None if value is None else codec.write_row(table, value, rules)

    return [
        Change(table, row, *(body(table, row_of(one, table, row)) for one in (old, new)))
        for table, row in differing(old, new)
    ]


def differing(old: Campaign, new: Campaign) -> Iterator[tuple[str, int]]:
    """The table and id of each row that has changed."""
    for table in _touched(old, new):
        was, now = (
            c.accounts.slots if table == "account" else rows_of(c, table) for c in (old, new)
        )
        for row in [row for row in {**was, **now} if was.get(row) is not now.get(row)]:
            before, after = row_of(old, table, row), row_of(new, table, row)
            is_counted = table == "campaign" and _counters(old) != _counters(new)
            if before != after or is_counted:
                yield table, row


def _counters(campaign: Campaign) -> tuple[int, int]:
    return campaign.last_id, campaign.last_battle


def joined(first: list[Change], then: list[Change]) -> list[Change]:
    """The two as one."""
    rows = {(one.table, one.row): one for one in first}
    for one in then:
        key = (one.table, one.row)
        rows[key] = rows.get(key, one)._replace(after=one.after)
    return [one for one in rows.values() if one.before != one.after]


def _touched(old: Campaign, new: Campaign) -> Iterator[str]:
    yield "campaign"
    fields = codec.LISTS | {"battle": "battlefields", "account": "accounts"}
    for table, field in fields.items():
        if getattr(old, field) is not getattr(new, field):
            yield table


def applied(campaign: Campaign, changes: Iterable[Change], rules: Rules) -> Campaign:
    """The battle in focus stays so, while it is there."""
    parts: dict[str, Any] = {}
    lists: dict[str, dict[int, Any]] = {}
    accounts: dict[int, Slot | None] = {}
    for table, row, _, body in changes:
        if table == "account":
            accounts[row] = partial(_account, row, body) if body else None
            continue
        value = None if body is None else codec.read_row(table, row, body, rules)
        if table == "campaign":
            parts |= vars(value)
        else:
            if table not in lists:
                lists[table] = rows_of(campaign, table)
            lists[table][row] = value
    for table, rows in lists.items():
        field = codec.LISTS.get(table, "battlefields")
        parts[field] = tuple([rows[row] for row in sorted(rows) if rows[row]])
    if accounts:
        parts["accounts"] = campaign.accounts.changed(accounts)
    return replace(campaign, **parts, battle=None, focus=0).focused(campaign.focus)


def _account(row: int, body: str) -> Aftermath:
    """Read when it is wanted, long after the save was opened."""
    try:
        return codec.read_account(row, body)
    except Unreadable as error:
        raise BadInput("saves.fault.unreadable", place=str(error)) from error


def fitted(change: Change, campaign: Campaign, rules: Rules) -> Change:
    """A step's change, for a campaign that has moved on. Only the heading is shared by all.

    Of that it takes the fields that it changed. The count of battles moves by as much as it did,
    and no counter of ids goes back.
    """
    if change.table != "campaign":
        return change
    before, after = (vars(codec.read_heading(body or "")) for body in change[2:])
    now = vars(codec.heading(campaign))
    new = now | {key: one for key, one in after.items() if one != before[key]}
    new["battles_played"] = (
        now["battles_played"] + after["battles_played"] - before["battles_played"]
    )
    new |= {key: max(now[key], after[key]) for key in ("last_id", "last_battle")}
    return change._replace(after=codec.write_row("campaign", codec.Heading(**new), rules))


def packed(changes: list[Change]) -> bytes:
    return zlib.compress(codec.dumps(changes).encode())


def unpacked(step: int, blob: bytes) -> list[Change]:
    try:
        with codec.reading(f"step {step}"):
            return [Change(*change) for change in json.loads(zlib.decompress(blob))]
    except zlib.error as error:
        raise Unreadable(f"step {step}") from error
