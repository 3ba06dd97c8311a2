"""How one pack differs from another, and what that does to a campaign's fighters."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, is_dataclass
from typing import Literal, NamedTuple

from data.house.overlay import entry_tables
from domain.core.say import Arg, Say, Words, say, worded
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.state.pack import Entry, Pack
from domain.warband.economy import fighter_rating

Values = dict[str, tuple[object, object]]  # Old and new by dotted key; None where there is none.


class Difference(NamedTuple):
    how: Literal["added", "changed", "removed"]
    table: str
    id: str  # Empty for a table of plain figures.
    name: Words | None
    values: Values


class Effect(NamedTuple):
    """What happens to one fighter."""

    fighter: str
    warband: str
    figures: tuple[tuple[Say, int, int], ...]
    stashed: tuple[str, ...]


class Remark(NamedTuple):
    depth: int  # 0 is a heading.
    text: Say


def differences(old: Pack, new: Pack) -> list[Difference]:
    found: list[Difference] = []
    entries = entry_tables(new)
    for table, after in vars(new).items():
        before = getattr(old, table)
        if table in entries:
            found += _entries(table, before, after)
        elif values := _values(before, after):
            found.append(Difference("changed", table, "", None, values))
    return found


def effects(before: Campaign, old: Rules, after: Campaign, new: Rules) -> list[Effect]:
    found = []
    for band in before.warbands:
        for was, now in zip(before.roster(band.id), after.roster(band.id), strict=True):
            pairs = zip(_figures(old, was), _figures(new, now), strict=True)
            figures = tuple((label, a, b) for (label, a), (_, b) in pairs if a != b)
            stashed = tuple(item.kind for item in was.gear if item not in now.gear)
            if figures or stashed:
                found.append(Effect(was.name, band.name, figures, stashed))
    return found


def remarks(changes: Sequence[Difference], fighters: Sequence[Effect] = ()) -> Iterator[Remark]:
    """All of it in words, the fighters first."""
    if fighters:
        yield Remark(0, say("house.diff.fighters"))
    for one in fighters:
        parts = [say("house.diff.value", key=key, old=a, new=b) for key, a, b in one.figures]
        parts += [say("house.diff.stashed", id=kind) for kind in one.stashed]
        yield Remark(
            1, say("house.diff.fighter", name=one.fighter, warband=one.warband, parts=tuple(parts))
        )
    for how in ("added", "changed", "removed"):
        if alike := [change for change in changes if change.how == how]:
            yield Remark(0, say(f"house.diff.{how}", count=len(alike)))
        for change in alike:
            yield Remark(1, _heading(change))
            for key, (old, new) in change.values.items():
                yield Remark(2, say("house.diff.value", key=key, old=_shown(old), new=_shown(new)))


def _heading(change: Difference) -> Say:
    if change.name is None:
        return say("core.verbatim", text=change.table)
    return say("house.diff.entry", name=worded(change.name), table=change.table, id=change.id)


def _shown(value: object) -> Arg:
    return say("house.diff.none") if value is None else json.dumps(value, ensure_ascii=False)


def _entries(table: str, old: dict[str, Entry], new: dict[str, Entry]) -> Iterator[Difference]:
    for key, entry in (old | new).items():
        if key not in old or key not in new:
            yield Difference("added" if key in new else "removed", table, key, entry.name, {})
        elif values := _values(old[key], entry):
            yield Difference("changed", table, key, entry.name, values)


def _values(old: object, new: object) -> Values:
    if old == new:
        return {}
    before, after = dict(_flat(old)), dict(_flat(new))
    pairs = {key: (before.get(key), after.get(key)) for key in before | after}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1] and key != "origin"}


def _flat(value: object, key: str = "") -> Iterator[tuple[str, object]]:
    """A list stays whole, unless it is of tables or is a map's rows."""
    if is_dataclass(value) and not isinstance(value, type):
        value = asdict(value)
    if isinstance(value, tuple) and (key == "rows" or any(isinstance(x, dict) for x in value)):
        value = dict(enumerate(value, 1))
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _flat(inner, f"{key}.{name}" if key else str(name))
    elif value not in ("", ()):
        yield key, value


def _figures(rules: Rules, fighter: Fighter) -> list[tuple[Say, int]]:
    own = [(figure.label, figure.value) for figure in rules.sheets.card(fighter).figures]
    return [*own, (say("house.diff.rating"), fighter_rating(rules, fighter))]
