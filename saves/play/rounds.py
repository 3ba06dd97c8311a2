"""The order that begins the next round. Its pairs take a library that the domain lacks."""

from collections.abc import Collection, Iterable, Mapping

import networkx

from domain.league.pairing import Pair, draw, finale
from domain.orders.rounds import NewRound
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.record import Method


def next_round(
    campaign: Campaign, rules: Rules, method: Method = "round_robin", absent: Collection[int] = ()
) -> NewRound:
    if last := finale(campaign, rules):
        return NewRound(0, (last,), 0, "finale")
    return NewRound(0, *draw(campaign, rules, method, absent, cheapest_pairs), method)


def cheapest_pairs(costs: Mapping[Pair, int]) -> Iterable[Pair]:
    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, cost) for (a, b), cost in costs.items())
    return sorted(networkx.min_weight_matching(graph))
