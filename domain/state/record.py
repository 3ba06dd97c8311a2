"""A battle as the league knows it, and the rounds that battles are fought in."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from domain.state.aftermath import Fate
from domain.state.pack import Outcome

STRANGER = 0  # The warband of a side that is not of the campaign.
Stage = Literal["proposed", "disputed", "live", "decided", "void"]
Kind = Literal["map", "table", "report", "forfeit"]
Method = Literal["round_robin", "swiss", "by_hand", "finale"]


@dataclass(frozen=True)
class Party:
    """One side of a battle, in a report and on record.

    Once the battle is decided, its fates and loot are those of the side's aftermath instead.
    """

    warband: int
    outcome: Outcome | None = None
    fates: tuple[Fate, ...] = ()
    loot: int = 0
    name: str = ""  # A stranger's, or the warband's at the time.
    rating: int = 0  # A stranger's, if it is known.
    confirmed: bool = True


@dataclass(frozen=True)
class Terms:
    """Of a challenge to a real table."""

    first: Literal[1, 2] = 1
    rounds: int = 12
    darkness: int = 0
    tracked: bool = False  # The players roll their own dice, and the app only keeps count.


@dataclass(frozen=True, kw_only=True)
class Motion:
    """A player's amendment, which waits for the others. With no sides, it voids the battle."""

    sides: tuple[Party, ...] = ()
    mission: str = ""
    allies: bool = False
    reason: str = ""
    district: str = ""
    agreed: tuple[int, ...]  # Its author first.


@dataclass(frozen=True, kw_only=True)
class BattleRecord:
    id: int  # For life: it is never given to another battle, not even after an undo.
    stage: Stage
    kind: Kind
    sides: tuple[Party, ...]
    mission: str = ""
    season: int = 1
    round: int = 0  # That of the pairing which it settles.
    allies: bool = False  # Sides with the same outcome fought together.
    author: int = 0  # The warband that proposed it; 0 for the referee.
    reason: str = ""  # Why it was last disputed, amended or voided.
    district: str = ""  # At stake, in a campaign that has the town.
    terms: Terms | None = None
    motion: Motion | None = None

    @property
    def warbands(self) -> list[int]:
        return [side.warband for side in self.sides if side.warband != STRANGER]

    @property
    def is_open(self) -> bool:
        """It has no effect yet, and holds nobody."""
        return self.stage in ("proposed", "disputed")

    def side_of(self, warband: int) -> Party | None:
        return next((side for side in self.sides if warband and side.warband == warband), None)

    def with_side(self, changed: Party) -> Self:
        sides = tuple(changed if one.warband == changed.warband else one for one in self.sides)
        return replace(self, sides=sides)


@dataclass(frozen=True)
class Pairing:
    warbands: tuple[int, int]
    mission: str = ""
    postponed: bool = False  # By agreement. Any that its round leaves unplayed is postponed too.
    district: str = ""
    is_chosen: bool = False  # C2: the one who stands lower has said what it is for.


@dataclass(frozen=True, kw_only=True)
class Round:
    id: int
    season: int
    number: int  # Within its season.
    method: Method
    pairings: tuple[Pairing, ...]
    bye: int = 0
    absent: tuple[int, ...] = ()
