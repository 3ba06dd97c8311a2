"""What the computer player needs of a rule set, beyond its legal orders.

Worth is counted in ordinary fighters brought down: a sure blow that fells one is worth 1.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from typing import Literal, NamedTuple, Protocol

from domain.core.generics import TypeVar
from domain.core.grid import Cell
from domain.state.battle import Battle, Deed, Unit

B = TypeVar("B", bound=Battle, contravariant=True, default=Battle)
U = TypeVar("U", bound=Unit, contravariant=True, default=Unit)

Stake = Callable[[Unit], float]
"""How much it matters to bring this fighter down, or to keep him up."""


class Choice(NamedTuple):
    """A legal deed, fully aimed. One that is `free` uses up nothing else that he could do."""

    deed: Deed
    worth: float
    kind: Literal["attack", "aid", "ready", "objective", "guard"]
    is_free: bool = False
    is_rash: bool = False  # It stakes a benny or his own skin, which a player decides himself.


class Way(NamedTuple):
    """How he can get to a cell."""

    verb: str
    cost: int  # In half steps.
    may_act: bool = True
    risk: float = 0.0  # Of the blows that going there draws.


class Threat(NamedTuple):
    """What he can do to an ordinary fighter in one turn, and how far away."""

    melee: float
    pace: int
    ranged: float = 0.0
    range: int = 0


class Tactics(Protocol[B, U]):
    """No method changes the battle, or knows anything of the dice to come."""

    def threat(self, battle: B, unit: U) -> Threat: ...

    def harm(self, unit: U) -> tuple[int, ...]:
        """Figures that change whenever he is hurt."""

    def exits(self, battle: B) -> Callable[[Cell], Iterable[tuple[Cell, int]]]:
        """The steps of an ordinary fighter on the bare map. The same object for the same map."""

    def exposure(self, battle: B, shooter: Cell, cell: Cell) -> float:
        """How open the cell is to a shot: 1 with no cover, 0 out of sight."""

    def ways(self, battle: B, unit: U) -> Mapping[Cell, Way]:
        """Empty once he has moved in this turn."""

    def supposing(self, unit: U, cell: Cell, way: Way) -> AbstractContextManager[None]:
        """For a moment, he has gone there."""

    def choices(self, battle: B, unit: U, stake: Stake) -> list[Choice]:
        """The deeds worth thinking of from where he stands, moves apart."""
