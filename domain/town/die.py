"""A trait's die as one number: 4 to 12 are d4 to d12, 13 is d12+1, and 0 is no skill at all."""

import re

from domain.core.say import BadInput

UNSKILLED = 0
DICE = (4, 6, 8, 10, 12)
LARGEST = 32
_DIE = re.compile(r"[dкд]?(\d{1,2})(?:\+(\d{1,2}))?")


def parse_die(text: str) -> int:
    found = _DIE.fullmatch(text.lower().replace(" ", ""))
    sides, plus = (int(found[1]), int(found[2] or 0)) if found else (0, 0)
    if sides not in DICE or (plus and sides != 12) or sides + plus > LARGEST:
        raise BadInput("town.bad_die", text=text)
    return sides + plus


def is_die(die: int) -> bool:
    return die in DICE or 12 < die <= LARGEST


def die_name(die: int) -> str:
    return f"d12+{die - 12}" if die > 12 else f"d{die}" if die else "d4-2"


def sides_of(die: int) -> int:
    return min(die, 12) or 4


def plus_of(die: int) -> int:
    """What the die itself adds to a total: N for d12+N, and -2 for an unskilled roll."""
    return max(die - 12, 0) if die else -2


def step_down(die: int) -> int:
    return die - 1 if die > 12 else die - 2
