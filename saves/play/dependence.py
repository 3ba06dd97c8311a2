"""Which steps rest on which, so that one player can undo his own whatever others have done since.

A step writes some scopes and may rely on others. A scope is a warband (`w5`), a battle (`b3`), a
round (`r1.2`), an earlier step (`s40`), a field of the heading, or the rules that all play by.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from domain.state.campaign import Campaign
from domain.state.record import BattleRecord, Round
from saves.db import changes, codec
from saves.db.changes import Change
from saves.db.store import StepMark

RULES = "rules"  # Every step of format 1 counts as having changed them, and so keeps its order.
FOUNDING = "warbands"  # Who is in the campaign at all.
_OF_THE_RULES = ("pack", "options", "season", "seasons", "town")
COUNTED = ("last_id", "last_battle", "battles_played")


class Touches(NamedTuple):
    writes: frozenset[str]
    relies: frozenset[str] = frozenset()

    @classmethod
    def of(cls, step: StepMark) -> "Touches":
        words = step.touches.split()
        writes = {f"s{step.id}", *(word for word in words if word[0] != "?")}
        return cls(frozenset(writes), frozenset(word[1:] for word in words if word[0] == "?"))

    def __str__(self) -> str:
        return " ".join([*sorted(self.writes), *(f"?{one}" for one in sorted(self.relies))])

    def rests_on(self, earlier: "Touches") -> bool:
        is_anything = RULES in self.writes or RULES in earlier.writes
        return is_anything or not earlier.writes.isdisjoint(self.writes | self.relies)

    def reaches(self, warbands: Iterable[int], campaign: Campaign) -> bool:
        """Whether it can have changed anything for them, in camp or in battle."""
        bands = set(warbands)
        battles = (one.number for one in campaign.battlefields if bands & set(one.warbands))
        scopes = {RULES, *(f"w{one}" for one in bands), *(f"b{one}" for one in battles)}
        return not scopes.isdisjoint(self.writes)


def touches(changed: Iterable[Change], old: Campaign, new: Campaign) -> Touches:
    writes: set[str] = set()
    relies: set[str] = set()
    for table, row, _, _ in changed:
        was, now = (changes.row_of(one, table, row) for one in (old, new))
        writes.update(_written(table, row, was, now))
        if isinstance(now, BattleRecord) and now.round:
            relies.add(f"r{now.season}.{now.round}")
        if isinstance(now, Round):
            relies.add(FOUNDING)
        if table == "warband" and (was is None or now is None):
            writes.add(FOUNDING)
        if isinstance(now, BattleRecord) and was is None:
            relies.add(FOUNDING)
    return Touches(frozenset(writes), frozenset(relies))


def _written(table: str, row: int, was: object, now: object) -> Iterator[str]:
    either = now or was
    if table == "campaign":
        for key, value in vars(now).items():
            if key not in COUNTED and value != getattr(was, key):
                yield RULES if key in _OF_THE_RULES else key
    elif isinstance(either, Round):
        yield f"r{either.season}.{either.number}"
        if was is None and either.number > 1:
            yield f"r{either.season}.{either.number - 1}"
    elif table in ("battle", "record"):
        yield f"b{row}"
        if table == "battle" and (was is None or _is_live(was) != _is_live(now)):
            # It takes its warbands out of camp, or lets them back in.
            yield from (f"w{band}" for band in getattr(either, "warbands", ()))
    elif table in codec.LISTS:
        yield f"w{getattr(either, 'warband', row)}"


def _is_live(battle: object) -> bool:
    return battle is not None and not getattr(battle, "is_over", True)


def resting_on(step: StepMark, later: Iterable[StepMark]) -> list[StepMark]:
    """Those of the later steps that rest on it, or on one that does."""
    below, found = [Touches.of(step)], []
    for one in later:
        own = Touches.of(one)
        if any(own.rests_on(earlier) for earlier in below):
            below.append(own)
            found.append(one)
    return found
