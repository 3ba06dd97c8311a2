"""The values of a stat line's fields, as the various editions print them."""

import re
from typing import NamedTuple

from domain.core.dice import MOST_DICE, Dice
from domain.doors.hit_dice import HitDice
from saves.importers.doors.names import any_of, label

DAMAGE = r"(?:\d{0,2}[dkкд]\d{1,3}(?: ?[+-] ?\d{1,2}(?![\ddkкд]))?|\d{1,2}-\d{1,3})"
ASCENDING_SUM = 19  # A descending armour class and its ascending twin add up to this.
WORST_DESCENDING = 10
_SIDES = (6, 4, 8, 10, 12, 3, 2, 20)  # Where several dice give one range, the likeliest first.

_NUMBER = re.compile(r"([+-]?\d{1,3}(?:,\d{3}){1,2}(?!\d)|[+-]?\d{1,9})")
_ARMOR = re.compile(r"([+-]?\d{1,9})(?: ?[\[(/] ?([+-]?\d{1,2}) ?(?:[\])]|(?![\w ])|$))?")
_HALF = re.compile(
    rf"(?:1 ?[/⁄] ?[248]|0[.,]5|< ?1|[½¼]|0|1-[2-7] ?{label('hit_points')}(?! ?\d))(?!\d)", re.I
)
_HIT_DICE = re.compile(r"(\d{1,9})(?:[dkкд](\d{1,2}))?(?: ?([+-]) ?(\d{1,2})(?!\d))?", re.I)
_MOVE = re.compile(
    rf"(\d{{1,9}}) ?(?:(?P<inches>[\"″”“]|['’′]{{2}})|(?P<feet>['’′‘]|{any_of('feet')}\b)"
    rf"|(?P<metres>{any_of('metres')}\b))?(?P<round> ?\((\d{{1,3}})[^\d()]{{0,6}}\))?",
    re.I,
)
_DAMAGE = re.compile(rf"(?<![\w+-]){DAMAGE}", re.I)
_DICE = re.compile(r"(\d*)[dkкд](\d+)([+-]\d+)?", re.I)
_HIT_POINTS = re.compile(
    rf"(?<![\w/-])(\d{{1,9}}) ?{label('hit_points')}(?!\w)"
    rf"|(?<!\w){label('hit_points')}:? ?(\d{{1,9}})",
    re.I,
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_ALTERNATIVE = re.compile(rf"\b{any_of('alternatives')}\b|;|\. ", re.I)
_AND = re.compile(rf"[,/&]| \+ |\b{any_of('conjunctions')}\b", re.I)
_COUNT = re.compile(r"\s*(\d{1,2})(?![\d-]|[dkкд]\d)\s?(?:[x×х](?![^\W\d_]))?", re.I)
_RATE = re.compile(r"(\d)/([1-9])\b")


class Read(NamedTuple):
    value: int
    rest: str  # What the value leaves unsaid.


def number(text: str) -> Read | None:
    found = _NUMBER.match(text)
    return Read(int(found[1].replace(",", "")), text[found.end() :]) if found else None


def armor_class(text: str) -> Read | None:
    """Of a pair such as `8 [11]`, the descending one, whichever comes first."""
    if not (found := _ARMOR.match(text)):
        return None
    first = int(found[1])
    if found[2] and first + int(found[2]) in (ASCENDING_SUM, ASCENDING_SUM + 1):
        return Read(min(first, int(found[2])), text[found.end() :])
    return Read(first, text[found.end(1) :])


def move(text: str) -> Read | None:
    """In inches, each of which is ten feet a turn. A bare number is feet if it looks like them."""
    if not (found := _MOVE.match(text)):
        return None
    pace = int(found[1])
    has_third = bool(found["round"]) and pace == 3 * int(found[6])
    looks_like_feet = pace % 10 == 0 and (pace >= 40 or has_third) and not found["inches"]
    per_inch = 3 if found["metres"] else 10 if found["feet"] or looks_like_feet else 1
    end = found.start("round") if found["round"] and not has_third else found.end()
    return Read(-(-pace // per_inch), text[end:])


def hit_dice(text: str) -> tuple[HitDice, str] | None:
    """Less than one die is half a die, and a range such as `3-7` gives its lower end."""
    if found := _HALF.match(text):
        return HitDice(0), text[found.end() :]
    if _HIT_POINTS.match(text):
        return HitDice(0), text
    if not (found := _HIT_DICE.match(text)):
        return None
    count, plus = int(found[1]), int(found[3] + found[4]) if found[3] else 0
    if count == 1 and found[2] and int(found[2]) <= 4:
        return HitDice(0), text[found.end() :]
    if -plus > count and not found[2]:
        return HitDice(count), text[found.end(1) :]
    return HitDice(count, plus), text[found.end() :]


def hit_points_in(text: str) -> Read | None:
    """Those that have no field of their own, as in `HD 1 (4hp)`."""
    if not (found := _HIT_POINTS.search(text)):
        return None
    return Read(int(found[1] or found[2]), text[: found.start()] + text[found.end() :])


def damage(text: str) -> tuple[Dice, str] | None:
    """The first damage in the text, as dice or as a range: `2-7` is d6+1."""
    if not (found := _DAMAGE.search(text)):
        return None
    written, rest = found[0].replace(" ", ""), text[: found.start()] + text[found.end() :]
    if dice := _DICE.fullmatch(written):
        count, sides = int(dice[1] or 1), int(dice[2])
        is_sound = 1 <= count <= MOST_DICE and sides in _SIDES
        return (Dice((sides,) * count, int(dice[3] or 0)), rest) if is_sound else None
    low, high = map(int, written.split("-"))
    fitting = [
        Dice((sides,) * count, low - count)
        for count in range(1, MOST_DICE + 1)
        for sides in _SIDES
        if count * (sides - 1) == high - low
    ]
    return (min(fitting, key=lambda one: abs(one.plus)), rest) if fitting else None


def attacks(text: str) -> tuple[int, list[str]]:
    """How many blows the first routine has, and what they are struck with."""
    if rate := _RATE.match(text):
        return max(1, int(rate[1]) // int(rate[2])), []
    masked = _BRACKETS.sub(lambda aside: " \0" if _DAMAGE.search(aside[0]) else "", text)
    blows, weapons = 0, []
    for place, part in enumerate(_AND.split(_ALTERNATIVE.split(masked)[0])):
        count = _COUNT.match(part)
        weapon = _DAMAGE.sub("", part[count.end() if count else 0 :]).strip(" \0")
        if not place or (weapon and (count or "\0" in part or _DAMAGE.search(part))):
            blows += int(count[1]) if count else 1
            weapons.append(weapon)
    return blows, weapons
