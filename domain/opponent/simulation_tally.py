"""What a run of simulated battles adds up to, and how far its figures can be trusted."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import sqrt
from typing import Literal, NamedTuple

Z_95 = 1.959964
FAIR_SHARE = 0.6  # The most of the decided battles that either party wins in a fair fight.


class Rate(NamedTuple):
    """A share with its 95% interval."""

    share: float
    low: float
    high: float


def rate(count: int, total: int) -> Rate:
    """Wilson's interval, which stays honest for few battles and for shares near 0 or 1."""
    if not total:
        return Rate(0.0, 0.0, 1.0)
    middle = count + Z_95**2 / 2
    spread = Z_95 * sqrt(count * (total - count) / total + Z_95**2 / 4)
    low, high = ((middle + sign * spread) / (total + Z_95**2) for sign in (-1, 1))
    return Rate(count / total, low if count else 0.0, high if count < total else 1.0)


class Verdict(NamedTuple):
    kind: Literal["fair", "edge", "unfair", "open"]
    favoured: int = 0  # 1 or 2, with an edge or an unfair fight.


def verdict(wins: tuple[int, int]) -> Verdict:
    """Claims only what the whole interval of the leader's share of decided battles bears out."""
    leader = 1 if wins[0] >= wins[1] else 2
    _, low, high = rate(max(wins), sum(wins))
    if high <= FAIR_SHARE:
        return Verdict("fair")
    if low > 0.5:
        return Verdict("unfair" if low > FAIR_SHARE else "edge", leader)
    return Verdict("open")


@dataclass(frozen=True, kw_only=True)
class Tally:
    """Floats depend on the order of addition, so add tallies in the order of their battles."""

    battles: int = 0
    wins: tuple[int, int] = (0, 0)  # Of the first warband and the second.
    side_wins: tuple[int, int] = (0, 0)  # Of the map's sides, whoever took them.
    lengths: Mapping[int, int] = field(default_factory=dict)  # Battles, by their last round.
    deaths: Mapping[int, float] = field(default_factory=dict)  # Summed chances, by fighter.

    def __add__(self, more: "Tally") -> "Tally":
        lengths, deaths = dict(self.lengths), dict(self.deaths)
        for rounds, count in more.lengths.items():
            lengths[rounds] = lengths.get(rounds, 0) + count
        for fighter, chance in more.deaths.items():
            deaths[fighter] = deaths.get(fighter, 0.0) + chance
        return Tally(
            battles=self.battles + more.battles,
            wins=_added(self.wins, more.wins),
            side_wins=_added(self.side_wins, more.side_wins),
            lengths=lengths,
            deaths=deaths,
        )

    @property
    def draws(self) -> int:
        return self.battles - sum(self.wins)

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.lengths.items()) / self.battles

    def risk(self, fighter: int) -> float:
        """His chance of dying of one battle."""
        return self.deaths.get(fighter, 0.0) / self.battles


def _added(a: tuple[int, int], b: tuple[int, int]) -> tuple[int, int]:
    return a[0] + b[0], a[1] + b[1]
