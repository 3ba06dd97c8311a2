"""The whole present state of a campaign. Orders return a new one and leave the old as it was."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from domain.core.say import Refusal
from domain.state.battle import Battle
from domain.state.fighter import Fighter, Item
from domain.state.pack import Outcome


@dataclass(frozen=True)
class Fate:
    """How one fighter came out of a battle."""

    fighter: int
    ended: str  # One of the rule set's `endings`.
    kills: int = 0
    objective_xp: int = 0
    injury: str = ""  # Empty until it is rolled.
    spoils: int | None = None
    lost: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Aftermath:
    """A battle whose injuries, experience and loot one warband has yet to take."""

    battle: int
    outcome: Outcome
    fates: tuple[Fate, ...]
    mission: str = ""
    opponent: str = ""
    loot: int = 0
    underdog: int = 0
    rating_before: int = 0

    def fate_of(self, fighter: int) -> Fate | None:
        return next((fate for fate in self.fates if fate.fighter == fighter), None)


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

    @property
    def champions(self) -> list[Standing]:
        return [row for row in self.standings if row.place == 1 and row.played]


@dataclass(frozen=True, kw_only=True)
class Campaign:
    """Warbands, fighters and results stand in the order of their ids, which are never reused."""

    name: str
    rules: str
    pack: str = ""  # Names the campaign's own copy of its rule pack.
    options: dict[str, str] = field(default_factory=dict)
    seat_rights: tuple[str, ...] = ()  # What a seated player may do beyond plain orders.
    seed: int = 0
    rolled: int = 0
    last_id: int = 0
    season: int = 1
    seasons: tuple[Season, ...] = ()  # Those that have ended.
    battles_played: int = 0
    warbands: tuple[Warband, ...] = ()
    fighters: tuple[Fighter, ...] = ()
    results: tuple[Result, ...] = ()
    battle: Battle | None = None  # Stays, over, until its aftermath is done.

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
        battle = self.live_battle
        return battle is not None and any(side.warband == warband for side in battle.sides)

    def new_id(self) -> tuple[Self, int]:
        return replace(self, last_id=self.last_id + 1), self.last_id + 1

    def with_warband(self, changed: Warband) -> Self:
        warbands = tuple(changed if one.id == changed.id else one for one in self.warbands)
        return replace(self, warbands=warbands)

    def with_fighters(self, changed: Iterable[Fighter]) -> Self:
        by_id = {one.id: one for one in changed}
        return replace(self, fighters=tuple([by_id.get(one.id, one) for one in self.fighters]))

    def with_fighter(self, changed: Fighter) -> Self:
        return self.with_fighters([changed])
