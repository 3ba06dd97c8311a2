"""Hit dice, as they are written: `2`, `1+1`, `1-1`, `1/2`."""

import re
from typing import NamedTuple

from domain.core.say import BadInput

MOST_HIT_DICE = 30
_WRITTEN = re.compile(r"(\d{1,2})([+-]\d{1,2})?")


class HitDice(NamedTuple):
    dice: int  # 0 is half a die.
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> "HitDice":
        compact = text.replace(" ", "")
        if compact in ("1/2", "½"):
            return cls(0)
        found = _WRITTEN.fullmatch(compact)
        if not found or not 1 <= int(found[1]) <= MOST_HIT_DICE:
            raise BadInput("doors.bad_hit_dice", text=text)
        return cls(int(found[1]), int(found[2] or 0))

    def __str__(self) -> str:
        return f"{self.dice}{self.plus:+}" if self.plus else str(self.dice or "1/2")

    @property
    def sides(self) -> tuple[int, ...]:
        return (6,) * self.dice or (3,)

    @property
    def average(self) -> int:
        return max(1, round(sum(sides + 1 for sides in self.sides) / 2) + self.plus)

    @property
    def rank(self) -> float:
        """For comparing: a plus falls between one count and the next."""
        return (self.dice or 0.5) + 0.5 * (self.plus > 0)
