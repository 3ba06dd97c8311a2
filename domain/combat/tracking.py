"""A tracked battle: the players roll their own dice at a table, and the app only keeps count."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any, NamedTuple, Protocol, cast

from domain.core.say import Arg, Say
from domain.core.table import Odds, Table
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Unit

_TRACKED = "tracked"


class Due(NamedTuple):
    """A roll that the rules call for. `results` are what it can come to, by their ids."""

    kind: str
    fighter: int
    who: Arg  # The fighter, or all for whom he rolls.
    roll: Say  # Its dice, modifiers and target.
    brief: Say  # The same in a few characters.
    results: Mapping[str, Say]
    odds: Odds = ()
    only_if: Say | None = None  # What the app cannot see, for a roll that may not be due at all.


class Tally(NamedTuple):
    """A fighter's row: how much he can still take, of how much, and what ails him."""

    left: int
    of: int  # 0 while it is not known.
    states: tuple[Say, ...]


class Tracker(Protocol):
    """What `domain/<id>/tracker.py` makes from its rule set's `Combat`."""

    @property
    def marks(self) -> Mapping[str, Say]:
        """What can be marked on a fighter, besides a kill and an objective, with its name."""

    def tally(self, battle: Any, unit: Any) -> Tally: ...

    def reserve(self, battle: Any, side: int) -> Say | None:
        """What a side has to spend."""

    def mark(self, battle: Any, unit: Any, mark: str, table: Table) -> None: ...

    def credit(self, battle: Any, unit: Any, fallen: Any, table: Table) -> None:
        """Count `fallen` among his kills."""

    def has_fallen(self, unit: Any) -> bool: ...

    def due(self, battle: Any) -> list[Due]:
        """In the order of the rules."""

    def roll(self, battle: Any, due: Due, table: Table) -> None:
        """Make the roll with the app's dice, and apply it."""

    def settle(self, battle: Any, due: Due, result: str, table: Table) -> None:
        """Apply the result of a roll made at the table."""


def tracker_of(rules: Rules) -> Tracker:
    module = import_module(f"domain.{rules.pack.rules}.tracker")
    return cast(Tracker, module.make_tracker(rules.combat))


def is_tracked(battle: Battle) -> bool:
    return _TRACKED in battle.heard


def track(battle: Battle) -> None:
    battle.heard = battle.heard | {_TRACKED: ""}


def noted(battle: Battle, what: str) -> list[Unit]:
    """Those on a list that the tracker keeps, such as who owes a roll; the earliest first."""
    units = {str(unit.id): unit for unit in battle.units}
    listed = battle.heard.get(f"{_TRACKED}/{what}", "").split(",")
    return [units[one] for one in listed if one in units]


def note(battle: Battle, what: str, units: Iterable[Unit]) -> None:
    listed = ",".join(str(unit.id) for unit in units)
    battle.heard = battle.heard | {f"{_TRACKED}/{what}": listed}


def put_on(battle: Battle, what: str, unit: Unit) -> None:
    note(battle, what, [*(one for one in noted(battle, what) if one is not unit), unit])


def take_off(battle: Battle, what: str, unit: Unit) -> None:
    note(battle, what, [one for one in noted(battle, what) if one is not unit])
