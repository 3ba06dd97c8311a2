"""L3: who meets whom in the next round, and on which mission."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from domain.core.dice import Generator
from domain.core.say import Refusal
from domain.league.rounds import games, in_the_league, rounds_of
from domain.league.season import finalists, standings
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.record import Method, Pairing

Pair = tuple[int, int]
Matcher = Callable[[Mapping[Pair, int]], Iterable[Pair]]
"""Pairs everyone off by the pairs that are given, at the least total cost."""

BYE = 0  # Stands in as the opponent of the one left over.
_TIER = 10**12  # Each kind of cost outweighs any sum of the kinds below it.


class Draw(NamedTuple):
    pairings: tuple[Pairing, ...]
    bye: int


def meetings(campaign: Campaign) -> Counter[Pair]:
    """How often each pair has met, or is due to, this season. A bye is a meeting with `BYE`."""
    met = Counter(_pair(*game.pairing.warbands) for game in games(campaign))
    met.update(_pair(BYE, one.bye) for one in rounds_of(campaign) if one.bye)
    for record in campaign.records:
        if record.season == campaign.season and not record.round and record.stage == "decided":
            met.update(combinations(sorted(record.warbands), 2))
    return met


def draw(
    campaign: Campaign, rules: Rules, method: Method, absent: Collection[int], match: Matcher
) -> Draw:
    present = [band.id for band in in_the_league(campaign) if band.id not in absent]
    if len(present) < 2:
        raise Refusal("league.no.too_few")
    met = meetings(campaign)
    points = {row.warband: row.points for row in standings(campaign, rules)}
    costs = {}
    for a, b in combinations(sorted(present), 2):
        apart = abs(points[a] - points[b]) if method == "swiss" else 0
        # Squared, so that a third meeting is worse than two second ones.
        costs[a, b] = met[a, b] ** 2 * _TIER**3 + apart * _TIER + apart**2
    if len(present) % 2:
        fewest = min(met[BYE, band] for band in present)
        for band in present:
            if met[BYE, band] == fewest:
                costs[BYE, band] = (points[band] if method == "swiss" else 0) * _TIER**2
    pairs = [_pair(*one) for one in match(costs)]
    if method == "round_robin":
        # The cheapest round can leave none for later, which a round of the circle never does.
        fair = [one for one in _circle(present) if all(pair in costs for pair in one)]
        pairs = min([*fair, pairs], key=lambda one: sum(costs[pair] for pair in one))
    bye = next((b for a, b in pairs if a == BYE), 0)
    return Draw(with_missions(campaign, rules, sorted(one for one in pairs if one[0] != BYE)), bye)


def with_missions(campaign: Campaign, rules: Rules, pairs: Iterable[Pair]) -> tuple[Pairing, ...]:
    """Each gets one that its warbands have played least. The dice say who takes side 1."""
    dice = Generator(campaign.seed, 0, f"round/{campaign.season}/{len(rounds_of(campaign))}")
    played = Counter((one.warband, one.mission) for one in campaign.results)

    def pairing(a: int, b: int) -> Pairing:
        mission = min(
            rules.pack.usual_missions,
            key=lambda key: (played[a, key] + played[b, key], dice.roll(1000)),
        )
        return Pairing((a, b) if dice.roll(2) == 1 else (b, a), mission)

    return tuple(pairing(*one) for one in pairs)


def finale(campaign: Campaign, rules: Rules) -> Pairing | None:
    pair = finalists(campaign, rules)
    missions = (key for key, one in rules.pack.missions.items() if one.local == "finale")
    return pair and Pairing(pair, next(missions), is_chosen=True)


def by_the_circle(costs: Mapping[Pair, int]) -> Iterable[Pair]:
    """A `Matcher` that needs no library, and is as good as any for a plain round robin."""
    rounds = _circle(sorted({band for pair in costs for band in pair} - {BYE}))
    return min(rounds, key=lambda pairs: sum(costs.get(pair, _TIER**4) for pair in pairs))


def _pair(a: int, b: int) -> Pair:
    return min(a, b), max(a, b)


def _circle(present: list[int]) -> Iterator[list[Pair]]:
    """One stays in his chair and the rest move round: every pair meets in just one of these."""
    first, *ring = [BYE, *present] if len(present) % 2 else present
    for turn in range(len(ring)):
        chairs = [first, *ring[turn:], *ring[:turn]]
        yield [_pair(chairs[n], chairs[-1 - n]) for n in range(len(chairs) // 2)]
