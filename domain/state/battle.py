"""A battle as every rule set has it. Each adds its own fields to `Unit` and `Battle`.

Unlike the rest of the campaign a battle is mutable, so that a rule can read `target.shaken = True`.
An order works on `copy()`, and every field of a unit or side holds an immutable value.
"""

from dataclasses import dataclass, field
from typing import Generic, Literal, Self

from domain.core.generics import TypeVar
from domain.core.grid import Cell, cells_apart
from domain.core.say import Refusal, Say
from domain.core.table import Table
from domain.state.fighter import Fighter
from domain.state.pack import Mission, Outcome, Pack

ACTIVE = "active"
T = TypeVar("T")


@dataclass(frozen=True)
class Deed:
    """One thing that a fighter does: `cast bolt +range at Boris` has a verb, what, mods, units."""

    verb: str
    what: str = ""
    units: tuple[int, ...] = ()
    cells: tuple[Cell, ...] = ()
    mods: tuple[str, ...] = ()


When = Literal["ask", "never", "dire", "always", "worth"]


@dataclass(frozen=True)
class Instruction:
    """When to take an offer without being asked, leaving `keep` in the pool that pays for it.

    With `worth`, what is plainly good is taken, and he is asked only where a price buys much.
    """

    offer: str
    when: When
    keep: int = 0


@dataclass(kw_only=True)
class Unit:
    """A fighter on the field."""

    fighter: Fighter
    side: int
    at: Cell | None = None  # None off the map, and in a battle that has no map.
    status: str = ACTIVE
    done: bool = False  # His go is over for this turn.
    kills: int = 0
    spoils: int | None = None  # What his kills are worth, where a rule set weighs them.
    lost: tuple[int, ...] = ()  # Items destroyed.
    felled_by: int = 0
    objective_xp: int = 0
    scored: tuple[int, ...] = ()  # The objectives that have earned him XP.
    known: tuple[str, ...] = ()  # On a bare side: the figures of his that have been typed.
    instructions: tuple[Instruction, ...] = ()  # They come before his side's.

    @property
    def id(self) -> int:
        return self.fighter.id

    @property
    def name(self) -> str:
        return self.fighter.name

    @property
    def warband(self) -> int:
        return self.fighter.warband

    @property
    def is_standing(self) -> bool:
        return self.status == ACTIVE

    @property
    def cell(self) -> Cell:
        """For one who is known to be on the map."""
        if self.at is None:
            raise Refusal("battle.not_here")
        return self.at


@dataclass(kw_only=True)
class Side:
    warband: int
    name: str
    leader: int
    rating: int = 0
    underdog: int = 0  # Steps of help for the weaker side.
    bennies: int = 0  # More, from the town.
    score: int = 0
    is_bare: bool = False  # A count of strangers, not a warband of the campaign.
    instructions: tuple[Instruction, ...] = ()
    computer: str = ""  # The strength at which the computer plays it; empty for a person.
    is_lent: bool = False  # A person has handed it to the computer during this battle.
    usual: tuple[Instruction, ...] = ()  # For each offer of which its own say nothing.


@dataclass(frozen=True)
class Prize:
    """Something to carry off. It lies `at` a cell or has a `carrier`."""

    objective: int
    at: Cell | None
    carrier: int = 0


U = TypeVar("U", bound=Unit, covariant=True, default=Unit)


@dataclass(kw_only=True)
class Battle(Generic[U]):
    number: int  # The id of its record.
    mission: str
    sides: tuple[Side, Side]
    units: list[U]
    phase: Literal["deploy", "fight", "over"] = "deploy"
    round: int = 1
    turn: int = 1  # The side to act.
    acting: int = 0  # The fighter in the middle of his go.
    winner: int = 0
    deploys_first: int = 1
    first: int = 0  # The side that starts, if a scout has chosen in the mission's place.
    prizes: tuple[Prize, ...] = ()
    slain: tuple[int, ...] = ()  # Leaders whose fall has been scored.
    terms: Mission | None = None  # At a real table, in place of a mission of the pack.
    dice: str = ""  # Names its own stream. Without one, as in format 1, it rolls the campaign's.
    rolled: int = 0
    heard: dict[str, str] = field(default_factory=dict)  # The `Umpire` replaces it, never edits.

    def copy(self) -> Self:
        twin = _twin(self)
        twin.sides = (_twin(self.sides[0]), _twin(self.sides[1]))
        twin.units = [_twin(unit) for unit in self.units]
        return twin

    @property
    def warbands(self) -> tuple[int, int]:
        return self.sides[0].warband, self.sides[1].warband

    @property
    def is_over(self) -> bool:
        return self.phase == "over"

    @property
    def is_at_table(self) -> bool:
        return self.terms is not None

    @property
    def is_computers_turn(self) -> bool:
        return not self.is_over and bool(self.side(self.turn).computer)

    def mission_in(self, pack: Pack) -> Mission:
        return self.terms or pack.missions[self.mission]

    def side(self, number: int) -> Side:
        return self.sides[number - 1]

    def unit(self, fighter: int) -> U:
        for unit in self.units:
            if unit.fighter.id == fighter:
                return unit
        raise Refusal("battle.not_here")

    def of_side(self, side: int) -> list[U]:
        return [unit for unit in self.units if unit.side == side]

    def standing(self, side: int) -> list[U]:
        return [unit for unit in self.units if unit.side == side and unit.status == ACTIVE]

    def standing_at(self, cell: Cell) -> U | None:
        return next((u for u in self.units if u.at == cell and u.status == ACTIVE), None)

    def nearest_first(self, unit: Unit) -> list[U]:
        """Everyone: standing enemies before the rest, and the nearest of them first."""

        def order(one: Unit) -> tuple[bool, int]:
            far = cells_apart(unit.at, one.at) if unit.at and one.at else 0
            return one.side == unit.side or not one.is_standing, far

        return sorted(self.units, key=order)

    def outcome(self, side: int) -> Outcome:
        return "drawn" if not self.winner else "won" if self.winner == side else "lost"

    def begin_go(self, unit: Unit) -> None:
        """Ordering another fighter ends the last one's go."""
        if self.acting and self.acting != unit.id:
            self.unit(self.acting).done = True
        self.acting = unit.id

    def finish(self, winner: int, why: Say, table: Table) -> None:
        self.phase, self.winner, self.acting = "over", winner, 0
        if winner:
            side = self.side(winner)
            table.announce("battle.won", side.warband, warband=side.name, why=why)
        else:
            table.tell("battle.drawn", why=why)


def other(side: int) -> int:
    return 3 - side


def _twin(original: T) -> T:
    # `copy.copy` goes through `__reduce_ex__`, which is several times slower.
    twin = object.__new__(type(original))
    twin.__dict__.update(original.__dict__)
    return twin
