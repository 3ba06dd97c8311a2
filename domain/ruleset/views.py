"""What a rule set hands to the screens, so that no screen needs to know which rule set is on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, get_args

from domain.core.dice import Mods, total
from domain.core.grid import Cell
from domain.core.say import Arg, Say
from domain.core.table import Odds
from domain.state.battle import Deed, When

Slot = Literal["unit", "cell"]


class Figure(NamedTuple):
    """A derived figure: its base, then named modifiers."""

    label: Say
    parts: Mods
    is_better_low: bool = False

    @property
    def value(self) -> int:
        return total(self.parts)


class Progress(NamedTuple):
    done: int
    needed: int
    text: Say


class Score(NamedTuple):
    """A fighter's cell in the roster's grid. Every fighter of a rule set has the same ones."""

    heading: Say
    name: Say
    shown: Arg
    value: float | None  # What it sorts by, the best highest. None if he has no such figure.
    group: str  # Neighbours of one group stand closer together. `kind` is words, not figures.
    spare: int = 0  # Where the grid is too narrow, the highest are left out first.


@dataclass(frozen=True)
class Glance:
    """A fighter in one row of the roster."""

    scores: tuple[Score, ...]
    arms: tuple[Say, ...]  # The one in hand first. Empty if he is unarmed.
    harms: tuple[Say, ...] = ()  # The injuries that he carries.
    needs_arms: bool = True  # A beast has its teeth.
    can_have_goal: bool = False


@dataclass(frozen=True)
class Card:
    """A fighter, described. `lines` and `warnings` are whole sentences to be wrapped."""

    headline: tuple[Say, ...]
    stats: tuple[tuple[Say, Arg], ...]
    figures: tuple[Figure, ...]
    lines: tuple[Say, ...]
    progress: Progress | None = None
    warnings: tuple[Say, ...] = ()
    tracks: tuple[tuple[Say, int], ...] = ()  # Rows of boxes to tick on paper, such as wounds.
    state: tuple[Say, ...] | None = None  # For a list in battle, if the headline says more.
    glance: Glance = Glance((), ())  # Only a card of the camp has one.


class Field(NamedTuple):
    """A line of a form. Its value is a `str`, an `int` (number) or a tuple of keys (many)."""

    id: str
    label: Say
    kind: Literal["heading", "text", "number", "choice", "many"]
    value: Any = ""
    choices: tuple[tuple[str, Say], ...] = ()
    low: int = 0
    high: int = 0  # For `many`: how often one choice may be taken.
    is_bookkeeping: bool = False  # It counts what was spent, and is no news in a preview.


class Chart(NamedTuple):
    """A table roll before it is made."""

    roll: str
    mods: Mods
    odds: Odds

    @property
    def formula(self) -> str:
        """The dice with the sum of their modifiers, such as `2d6-5`."""
        return f"{self.roll}{total(self.mods):+}" if total(self.mods) else self.roll


class Advance(NamedTuple):
    """A way to spend points. With `partners`, one of those may be added to the deed's mods."""

    deed: Deed
    group: Say
    label: Say
    refusal: Say | None = None
    note: Arg = ""
    partners: tuple[tuple[str, Say], ...] = ()
    outlook: tuple[Say, ...] = ()  # What it changes, if it rolls dice and so cannot be tried out.


class StandingOffer(NamedTuple):
    """What an instruction about one yes-or-no question may say."""

    can_be_dire: bool = False
    has_pool: bool = False  # A yes spends from a pool, of which some may be kept back.

    @property
    def whens(self) -> tuple[When, ...]:
        return tuple(when for when in get_args(When) if self.can_be_dire or when != "dire")


class Boost(NamedTuple):
    """Something that may be added to a deed's mods, `most` times."""

    id: str
    label: Say
    most: int = 1
    widens: bool = False  # It may make a target legal that otherwise is not.


class Offer(NamedTuple):
    """A deed that a fighter has, before its targets are chosen; `refusal` is why not now."""

    deed: Deed
    label: Say
    refusal: Say | None = None
    boosts: tuple[Boost, ...] = ()


class Aim(NamedTuple):
    """The targets that a deed takes, in order. The first `needed` cannot be left out."""

    slots: tuple[Slot, ...] = ()
    needed: int = 0


@dataclass(frozen=True)
class Preview:
    """What a deed would do. The target with the most `promise` is the likeliest."""

    refusal: Say | None = None
    lines: tuple[Say, ...] = ()
    odds: Odds = ()
    path: tuple[Cell, ...] = ()
    area: tuple[Cell, ...] = ()
    promise: float = 0.0


class Mark(NamedTuple):
    """Something drawn on a cell over its terrain."""

    symbol: str
    label: Say
    solid: bool = False


@dataclass(frozen=True)
class Syntax:
    """What may follow a verb in a typed order. Each id is also known by its name."""

    what: Mapping[str, Say] = field(default_factory=dict)
    mods: Mapping[str, Say] = field(default_factory=dict)
    slots: tuple[Slot, ...] = ()  # The kinds of target that it can take.
