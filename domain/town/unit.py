"""The state of a `town` battle."""

from dataclasses import dataclass
from typing import Literal

from domain.core.grid import Cell
from domain.state.battle import Battle, Unit
from domain.town.sheet import Sheet, Townsman

DYING, STABILIZED, OUT, FLED = "dying", "stabilized", "out", "fled"
UNTIL_USED = 999
Posture = Literal["standing", "sitting", "prone"]


@dataclass(frozen=True)
class Condition:
    """A passing effect. It ends when his side has started `turns` more turns."""

    id: str
    effects: dict[str, int]
    turns: int = 1
    against: int = 0  # If it counts against one fighter only.


@dataclass(frozen=True, kw_only=True)
class Kept:
    """A spell or prayer in force."""

    caster: int
    kind: Literal["spells", "prayers"]
    power: str
    targets: tuple[int, ...] = ()
    aura: int = 0  # Its radius around the caster, in place of targets.
    allies_only: bool = False
    effects: dict[str, int]
    edges: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()
    botched: bool = False

    @property
    def strength(self) -> int:
        return len(self.edges) + sum(map(abs, self.effects.values()))


@dataclass(kw_only=True)
class TownUnit(Unit):
    fighter: Townsman
    wounds: int = 0
    shaken: bool = False
    panicked: bool = False
    posture: Posture = "standing"
    power_points: int = 0
    weapon: str = ""  # In his hand.
    unready: tuple[str, ...] = ()  # A weapon stands here once for each action that it needs.
    conditions: tuple[Condition, ...] = ()
    guard: int | None = None  # His roll for full defence.
    held_by: int = 0
    saw_a_fall: bool = False
    treated: tuple[int, ...] = ()
    brought_down: tuple[int, ...] = ()
    # The rest starts afresh with each turn of his side.
    dazed: bool = False  # He recovered without a raise, and has free actions only.
    declared: int = 1
    both_weapons: bool = False  # His two actions are a blow with each.
    actions: int = 0
    spent: int = 0  # Half steps.
    ran: int = 0
    moved: bool = False
    still: bool = False  # He has had the good of not moving.
    used: tuple[str, ...] = ()  # What he may do once a turn, and has.

    @property
    def sheet(self) -> Sheet:
        return self.fighter.sheet

    @property
    def is_downed(self) -> bool:
        return self.status in (DYING, STABILIZED)

    @property
    def is_present(self) -> bool:
        return self.status not in (OUT, FLED)

    @property
    def is_alert(self) -> bool:
        """Able to make a free attack."""
        return self.is_standing and not self.shaken and not self.panicked and not self.held_by

    def has(self, condition: str) -> bool:
        return any(one.id == condition for one in self.conditions)

    def gain(self, condition: Condition) -> None:
        same = (condition.id, condition.against)
        others = tuple(one for one in self.conditions if (one.id, one.against) != same)
        self.conditions = (*others, condition)

    def lose(self, condition: str) -> None:
        if self.conditions:
            self.conditions = tuple(one for one in self.conditions if one.id != condition)

    def start_afresh(self) -> None:
        self.done = self.dazed = self.both_weapons = self.moved = self.still = False
        self.actions = self.spent = self.ran = 0
        self.declared, self.used, self.guard = 1, (), None


@dataclass(kw_only=True)
class TownBattle(Battle[TownUnit]):
    units: list[TownUnit]  # Said again, or a save would read them back as plain units.
    bennies: tuple[int, int] = (0, 0)
    kept: tuple[Kept, ...] = ()

    def pool(self, side: int) -> int:
        return self.bennies[side - 1]

    def spend_benny(self, side: int) -> None:
        first, second = self.bennies
        self.bennies = (first - 1, second) if side == 1 else (first, second - 1)

    def kept_by(self, unit: TownUnit) -> list[Kept]:
        return [one for one in self.kept if one.caster == unit.id and not one.botched]

    @property
    def walls(self) -> frozenset[Cell]:
        return frozenset([cell for one in self.kept for cell in one.cells])
