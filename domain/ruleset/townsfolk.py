"""What the town between battles needs of a rule set that has one."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from domain.core.dice import Mods
from domain.core.generics import TypeVar
from domain.core.say import Say
from domain.core.table import Odds, Table
from domain.state.battle import Deed
from domain.state.fighter import Fighter

S = TypeVar("S", default=object)
Level = Literal[-1, 0, 1, 2]
BOTCHED, FAILED, SUCCEEDED, RAISED = -1, 0, 1, 2


class Trial(NamedTuple):
    """A trait roll out of battle, before it is made."""

    trait: str
    mods: Mods
    explained: Say  # The trait, its die and its modifiers.
    odds: Odds
    success: float  # Raises included.
    raised: float
    botched: float


class Harm(NamedTuple):
    """A lasting injury that a surgeon could try."""

    id: str
    name: Say


class Townsfolk(Protocol[S]):
    @property
    def left_behind(self) -> Collection[str]:
        """The endings of one whom his beaten comrades cannot carry home."""

    def trial(self, fighter: Fighter[S], traits: Sequence[str], mods: Mods = ()) -> Trial:
        """With whichever of the traits gives him the best chance."""

    def roll(self, fighter: Fighter[S], trial: Trial, about: Say, table: Table) -> Level: ...

    def is_hero(self, fighter: Fighter[S]) -> bool: ...

    def can_run_errands(self, fighter: Fighter[S]) -> bool: ...

    def ambitions(self, fighter: Fighter[S], *, leads: bool) -> Iterable[Deed]:
        """The advances that suit him, whether or not he may take them."""

    def suits(self, before: Fighter[S], after: Fighter[S], *, leads: bool) -> float:
        """What an advance is worth to one of his calling, beyond the figures on his card."""

    def wage(self, fighter: Fighter[S]) -> int: ...

    def sore(self, fighter: Fighter[S]) -> Fighter[S]: ...

    def is_maiming(self, scars: Sequence[str]) -> bool: ...

    def harms(self, fighter: Fighter[S]) -> list[Harm]: ...

    def cured(self, fighter: Fighter[S], harm: str) -> Fighter[S]: ...
