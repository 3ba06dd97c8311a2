"""What gear does for a fighter, in figures that can be set side by side."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from domain.core.say import Arg, Say
from domain.ruleset.protocol import Rules
from domain.state.fighter import Fighter


class Measure(NamedTuple):
    label: Say
    shown: Arg  # Empty if he has nothing of the kind, such as a range with no bow.
    worth: float | None = None  # More is better. None if it is neither good nor bad in itself.
    is_minor: bool = False  # Worth a line only when it changes.


class Kit(NamedTuple):
    measures: tuple[Measure, ...]  # The same ones, in the same order, for every fighter.
    drawbacks: tuple[Say, ...] = ()  # What he carries and cannot use in full.


def kit_of(rules: Rules, fighter: Fighter) -> Kit:
    """Each rule set has a module `kit`, which only the shop needs."""
    kit: Callable[[Rules, Fighter], Kit] = import_module(f"domain.{rules.pack.rules}.kit").kit
    return kit(rules, fighter)
