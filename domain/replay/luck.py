"""How the dice fell against the odds, read from the chance that each roll's line carries."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from math import sqrt
from typing import NamedTuple

from domain.core.say import Say
from domain.core.table import Event

_SUCCESSES = ("success", "raise", "hit", "raised_hit", "saves")
_MORALE, _NERVE = "doors.morale", "doors.nerve."
_HELD, _FREE = "doors.held", "doors.breaks_free"


class Roll(NamedTuple):
    place: int  # Of its event, among those that it was read from.
    warband: int
    chance: float  # Of success.
    succeeded: bool


class Luck(NamedTuple):
    rolls: int
    successes: int
    expected: float
    spread: float  # The standard deviation of the successes.

    @property
    def margin(self) -> float:
        return self.successes - self.expected

    @property
    def verdict(self) -> str:
        """Within one deviation, where two battles in three fall, the dice were fair."""
        if abs(self.margin) <= self.spread + 1e-9:
            return "fair"
        if abs(self.margin) <= 2 * self.spread:
            return "kind" if self.margin > 0 else "unkind"
        return "blessed" if self.margin > 0 else "cursed"


def luck_of(rolls: Iterable[Roll]) -> Luck:
    made = list(rolls)
    spread = sqrt(sum(one.chance * (1 - one.chance) for one in made))
    successes = sum(one.succeeded for one in made)
    return Luck(len(made), successes, sum(one.chance for one in made), spread)


def rolls_in(events: Sequence[Event]) -> Iterator[Roll]:
    for place, event in enumerate(events):
        message, chance = event.say.id, event.say.args.get("chance")
        if not isinstance(chance, int | float) or not 0 < chance < 1:
            continue
        if message == _MORALE:  # Its chance is that of flight, and its outcome is told next.
            nerves = takewhile(lambda one: one.say.id.startswith(_NERVE), events[place + 1 :])
            holds = any(one.say.id != f"{_NERVE}flees" for one in nerves)
            yield Roll(place, event.warband, 1 - chance, holds)
        elif message in (_HELD, _FREE):  # Told of the one who is seized.
            yield Roll(place, event.warband, 1 - chance, message == _FREE)
        else:
            for result in results_of(event.say):
                yield Roll(place, event.warband, chance, is_success(result))


def is_success(result: str) -> bool:
    return result in _SUCCESSES


def results_of(roll: Say) -> list[str]:
    """Such as `hit` or `critical`: one for each die that counts by itself."""
    result = roll.args.get("result", ())
    results = [result] if isinstance(result, Say) else result
    return [one.id.rpartition(".")[2] for one in results if isinstance(one, Say)]
