"""What reading a file has found."""

from dataclasses import dataclass
from typing import Any

from domain.fighter import Fighter
from domain.say import Say


@dataclass(frozen=True)
class Found:
    """Fighters who have no ids yet. What could not be used is in their notes, with a warning."""

    fighters: tuple[Fighter[Any], ...]
    warnings: tuple[Say, ...] = ()
