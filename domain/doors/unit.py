"""The state of a `doors` battle."""

from dataclasses import dataclass
from typing import Literal

from domain.core.grid import Cell
from domain.doors.layout import Facing
from domain.doors.sheet import Delver, Sheet
from domain.state.battle import Battle, Unit

DEAD, UNCONSCIOUS, FLED = "dead", "unconscious", "fled"
RIDDEN = "ridden"  # A horse has no cell of its own: it is wherever its rider is.

Stage = Literal["first", "second", "enemy_moves", "held", "enemy_acts"]
"""D2: the winner of the initiative goes `first`. If any of his fighters hold their go, the other
side's turn is split in two around theirs."""


@dataclass(kw_only=True)
class DoorsUnit(Unit):
    fighter: Delver
    hit_points: int = 1
    bruises: int = 0  # Hit points lost to fists and feet, which come back.
    facing: Facing = "east"
    weapon: str = ""
    thrown: tuple[str, ...] = ()
    dropped: str = ""  # The weapon that was struck from his hand.
    loaded: bool = True
    mount: int = 0
    holding: int = 0
    slippery: int = 0  # His bonus on the next grappling roll.
    stunned: int = 0  # Goes that he will miss.
    prone: bool = False
    invisible: bool = False
    fatigued: bool = False
    parrying: bool = False
    wavering: bool = False
    charged_in: int = -1  # The round.
    # The rest starts afresh with each round.
    spent: int = 0  # Half cells.
    limit: int | None = None  # On `spent`, where a rule has cut his move short.
    deeds: int = 0  # Those that count towards doing too much before an attack.
    acted: bool = False
    attacked: bool = False
    shots: int = 0
    waiting: bool = False  # He holds his go.
    charging: int = 0  # His target, while the blow waits for those who held their go.
    in_melee: bool = False
    began_in_melee: bool = False
    retreating_from: tuple[int, ...] = ()
    paused_at: int = 0  # What he had `spent` when he opened a door.
    braces: Cell | None = None  # The door that he holds shut. This lasts from round to round.

    @property
    def sheet(self) -> Sheet:
        return self.fighter.sheet

    @property
    def kinds(self) -> list[str]:
        """The gear that he still has on him."""
        kinds = [item.kind for item in self.fighter.gear if item.id not in self.lost]
        for gone in (*self.thrown, self.dropped):
            if gone in kinds:
                kinds.remove(gone)
        return kinds

    def start_afresh(self) -> None:
        self.done = self.acted = self.attacked = self.waiting = False
        self.spent = self.deeds = self.shots = self.charging = self.paused_at = 0
        self.limit = None


@dataclass(kw_only=True)
class DoorsBattle(Battle[DoorsUnit]):
    units: list[DoorsUnit]  # Said again, because the save's codec does not follow `Battle[...]`.
    stage: Stage = "first"
    tested: tuple[str, ...] = ()  # "1/first", "2/half": the morale tests that are behind a side.
    opened: tuple[Cell, ...] = ()  # Doors start shut.
    spikes: tuple[tuple[Cell, int], ...] = ()  # A door, and the side that spiked it.

    def holders_of(self, unit: DoorsUnit) -> list[DoorsUnit]:
        return [one for one in self.units if one.holding == unit.id]
