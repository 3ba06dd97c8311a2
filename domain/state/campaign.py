"""The whole present state of a campaign. Orders return a new one and leave the old as it was."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from domain.core.say import Refusal
from domain.state.aftermath import Accounts, Aftermath, Fate, Favour
from domain.state.battle import Battle, Instruction
from domain.state.fighter import Fighter, Item
from domain.state.pack import Outcome
from domain.state.record import BattleRecord, Round

__all__ = ["Aftermath", "Campaign", "Fate", "Honour", "Result", "Season", "Standing", "Warband"]


@dataclass(frozen=True, kw_only=True)
class Warband:
    id: int
    name: str
    faction: str = ""
    treasury: int = 0
    leader: int = 0
    stash: tuple[Item, ...] = ()
    aftermath: Aftermath | None = None
    founded_after: int = 0  # The campaign's battles until then.
    wiped_out: bool = False  # As it last came back to camp; it may then start again.
    computer: str = ""  # The strength at which the computer plays it; empty for a person.
    rolled: int = 0  # Dice of its own camp.
    retired: bool = False  # It fights no more. Its results stay.
    # Of the town between battles:
    abroad: int = 0  # The battle after which it still has business in the town.
    rooms: tuple[str, ...] = ()
    favours: tuple[Favour, ...] = ()
    unheld: tuple[tuple[str, int, int], ...] = ()  # District, season and latest battle.
    # Its banner. Without a choice it gets one by its place in the campaign.
    colour: str = ""
    sign: str = ""
    # As its last battle ended, each with its fighter or else 0.
    instructions: tuple[tuple[int, Instruction], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Result:
    """One warband's line in the record of battles, with its rating afterwards."""

    id: int
    battle: int
    season: int
    warband: int
    outcome: Outcome
    mission: str
    opponent: str
    rating: int
    rating_before: int = 0
    kills: tuple[tuple[int, int], ...] = ()  # Each fighter who made any, and how many.
    forfeit: bool = False
    fallen: int | None = None  # Its own who were brought down. Format 1 did not count them.


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One warband's row in a season's table."""

    place: int = 0
    warband: int
    name: str
    won: int
    drawn: int
    lost: int
    points: int
    rating: int
    byes: int = 0
    # L4, the tie-breaks in their order:
    between: int = 0  # Points taken from those on equal points.
    opponents: int = 0  # The points of those whom it has fought.
    margin: int = 0  # Enemies brought down, less its own fallen.
    has_the_hall: bool = False  # C8: it won the finale, which comes before all of that.

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


@dataclass(frozen=True)
class Honour:
    name: str
    warband: str
    figure: int  # His kills, his experience, or the battle that he fell in.


@dataclass(frozen=True, kw_only=True)
class Season:
    """A season's record. It keeps names, so that it outlasts fighters and warbands."""

    number: int
    last_battle: int
    standings: tuple[Standing, ...]
    prize: int = 0  # For each champion.
    most_kills: tuple[Honour, ...] = ()
    most_experienced: tuple[Honour, ...] = ()
    fallen: tuple[Honour, ...] = ()
    points: tuple[int, int, int] = (3, 1, 0)  # For a win, a draw and a loss.

    @property
    def champions(self) -> list[Standing]:
        return [row for row in self.standings if row.place == 1 and row.played]


@dataclass(frozen=True)
class Match:
    """What a player has said that a word of imported files stands for in the pack."""

    text: str
    table: str
    entry: str  # Empty in an order that forgets the match.


@dataclass(frozen=True, kw_only=True)
class Campaign:
    """Its lists stand in the order of their ids, which are never reused.

    Any number of battles can be on. `battle` is the one in focus, which orders and screens work on:
    to replace it is to replace its entry in `battlefields`. The focus is no part of the state, and
    neither are the counters of ids, which an undo leaves as they are.
    """

    name: str
    rules: str
    pack: str = ""  # Names the campaign's own copy of its rule pack.
    options: dict[str, str] = field(default_factory=dict)
    seat_rights: tuple[str, ...] = ()  # What a seated player may do beyond plain orders.
    town: tuple[str, ...] = ()  # The parts of the town between battles that are switched on.
    seed: int = 0
    rolled: int = 0
    last_id: int = field(default=0, compare=False)
    last_battle: int = field(default=0, compare=False)
    season: int = 1
    seasons: tuple[Season, ...] = ()  # Those that have ended.
    battles_played: int = 0
    warbands: tuple[Warband, ...] = ()
    fighters: tuple[Fighter, ...] = ()
    results: tuple[Result, ...] = ()
    records: tuple[BattleRecord, ...] = ()
    rounds: tuple[Round, ...] = ()
    accounts: Accounts = field(default_factory=Accounts, repr=False)
    battlefields: tuple[Battle, ...] = ()  # Each stays, over, until its aftermath is done.
    battle: Battle | None = field(default=None, compare=False)
    focus: int = field(default=0, compare=False)  # The number of `battle` as it was last set.
    matches: tuple[Match, ...] = ()  # Remembered from imports, for the next.

    def __post_init__(self) -> None:
        battle, fields = self.battle, self.battlefields
        if battle is None and self.focus:
            fields = tuple([one for one in fields if one.number != self.focus])
        elif battle is not None and not any(one is battle for one in fields):
            others = [one for one in fields if one.number != battle.number]
            fields = tuple(sorted([*others, battle], key=lambda one: one.number))
        vars(self).update(battlefields=fields, focus=battle.number if battle else 0)

    def battlefield(self, number: int) -> Battle | None:
        return next((one for one in self.battlefields if one.number == number), None)

    def battlefield_of(self, warband: int) -> Battle | None:
        """The battle that it is fighting or, failing that, has yet to take the aftermath of."""
        own = [one for one in self.battlefields if warband in one.warbands]
        owed = [b.aftermath.battle for b in self.warbands if b.id == warband and b.aftermath]
        found = [one for one in own if not one.is_over] or [b for b in own if b.number in owed]
        return found[0] if found else None

    def focused(self, number: int) -> Self:
        """With that battle in focus; with none, if it has no field."""
        battle = self.battlefield(number)
        return self if battle is self.battle else replace(self, battle=battle, focus=0)

    def facing(self, warband: int) -> Self:
        """With the warband's battle in focus. If it has none, the focus stays."""
        battle = self.battlefield_of(warband) if self.battlefields else None
        return self.focused(battle.number) if battle else self

    def without_battlefield(self, number: int) -> Self:
        return replace(self.focused(number), battle=None).focused(self.focus)

    @property
    def latest_battle(self) -> int:
        """The highest id that a battle has had."""
        return max(self.last_battle, self.battles_played, *(b.number for b in self.battlefields), 0)

    def warband(self, warband: int) -> Warband:
        for found in self.warbands:
            if found.id == warband:
                return found
        raise Refusal("camp.no_such_warband")

    def fighter(self, fighter: int) -> Fighter:
        for found in self.fighters[::-1]:
            if found.id == fighter:
                return found
        raise Refusal("camp.no_such_fighter")

    def owners(self, fighter: int) -> list[int]:
        """His warband, or none if he is not of the campaign."""
        return [one.warband for one in self.fighters if one.id == fighter]

    def roster(self, warband: int) -> list[Fighter]:
        return [one for one in self.fighters if one.warband == warband and not one.dead]

    def listed(self, warband: int) -> list[Fighter]:
        """The roster as it is shown and exported: the leader, then the rest in the player's order.

        Rules go by `roster`, which keeps the order of hiring, so that no die depends on this one.
        """
        leader = next((band.leader for band in self.warbands if band.id == warband), 0)
        return sorted(self.roster(warband), key=lambda f: (f.id != leader, not f.place, f.place))

    def graveyard(self, warband: int) -> list[Fighter]:
        return [one for one in self.fighters if one.warband == warband and one.dead]

    def fielded(self, warband: int) -> list[Fighter]:
        """Who would take the field in a battle begun now."""
        return [one for one in self.roster(warband) if one.is_fit and not one.benched]

    def results_of(self, warband: int) -> list[Result]:
        return [result for result in self.results if result.warband == warband]

    @property
    def live_battle(self) -> Battle | None:
        return None if self.battle is None or self.battle.is_over else self.battle

    def is_fighting(self, warband: int) -> bool:
        return any(warband in battle.warbands for battle in self.live_battles)

    @property
    def live_battles(self) -> list[Battle]:
        return [battle for battle in self.battlefields if not battle.is_over]

    def new_id(self) -> tuple[Self, int]:
        return replace(self, last_id=self.last_id + 1), self.last_id + 1

    def with_warband(self, changed: Warband) -> Self:
        warbands = tuple(changed if one.id == changed.id else one for one in self.warbands)
        return replace(self, warbands=warbands)

    def with_record(self, changed: BattleRecord) -> Self:
        at = bisect_left(self.records, changed.id, key=lambda one: one.id)
        is_there = at < len(self.records) and self.records[at].id == changed.id
        return replace(self, records=(*self.records[:at], changed, *self.records[at + is_there :]))

    def with_fighters(self, changed: Iterable[Fighter]) -> Self:
        by_id = {one.id: one for one in changed}
        return replace(self, fighters=tuple([by_id.get(one.id, one) for one in self.fighters]))

    def with_fighter(self, changed: Fighter) -> Self:
        return self.with_fighters([changed])
