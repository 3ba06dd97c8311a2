"""What a rule set knows for the question "what should I take?"."""

from typing import NamedTuple, Protocol

from domain.core.generics import TypeVar
from domain.core.say import Say
from domain.state.battle import Deed
from domain.state.fighter import Fighter

S = TypeVar("S", default=object)


class Goal(NamedTuple):
    """Something that advances can lead to. `Fighter.goal` keeps its id."""

    id: str
    group: Say
    label: Say
    entry: tuple[str, ...] = ()  # Its table and id, if it is an entry of the pack.


class Step(NamedTuple):
    deed: Deed
    xp: int  # The total at which he takes it.
    label: Say


class Way(NamedTuple):
    """The steps to a goal, and the XP that he has at the last."""

    xp: int
    steps: tuple[Step, ...]


class Gauge(NamedTuple):
    """The exact chance of something that advances can change."""

    label: Say
    chance: float
    is_better_low: bool = False


class Counsel(Protocol[S]):
    def goals(self, fighter: Fighter[S]) -> list[Goal]:
        """All that he has not reached. Some may have no way to them."""

    def goal_name(self, goal: str) -> Say: ...

    def goal_of(self, fighter: Fighter[S], deed: Deed) -> str:
        """The goal that this advance would reach, or nothing."""

    def has_reached(self, fighter: Fighter[S], goal: str) -> bool: ...

    def plan(self, fighter: Fighter[S], goal: str) -> Way:
        """The way of least XP, and then of fewest points. Raises `Refusal` if there is none."""

    def lacks(self, fighter: Fighter[S], deed: Deed) -> Say | None:
        """What bars that advance, apart from the points that it costs."""

    def leads_to(self, deed: Deed) -> tuple[Say, ...]:
        """What needs this advance first."""

    def outcomes(self, fighter: Fighter[S], deed: Deed) -> list[tuple[float, Fighter[S]]]:
        """How the advance may leave him, each with its chance, whether he can pay for it or not."""

    def fells(self, fighter: Fighter[S], target: Fighter[S]) -> float:
        """The chance that his best attack brings down a fresh target, with no reroll or soak."""

    def gauges(self, fighter: Fighter[S], foe: Fighter[S]) -> list[Gauge]:
        """His other chances, for advances that do not show in `fells`."""
