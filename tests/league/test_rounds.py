from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from domain.league.rounds import games
from domain.league.season import standings
from domain.orders.reports import Report
from domain.orders.rounds import Retire, SetLeague
from domain.orders.warbands import Disband
from saves.play.rounds import next_round
from tests.support.league import Club


def begin(club, method="round_robin", absent=()):
    club.give(next_round(club.campaign, club.rules, method, absent))
    return club.campaign.rounds[-1]


def fight(club, a, b, outcome="won", kills=0):
    ours, theirs = club.sides(a, b, outcome)
    fates = (replace(ours.fates[0], kills=kills), *ours.fates[1:])
    club.give(Report(0, (replace(ours, fates=fates), theirs)))
    club.settle()


def places(club):
    return [club.bands.index(row.warband) for row in standings(club.campaign, club.rules)]


@pytest.mark.parametrize("count", range(2, 11))
def test_each_meets_each_once_before_any_pair_meets_again(count):
    club = Club(count)
    for _ in range(2):
        rounds = [begin(club) for _ in range(count - 1 + count % 2)]
        met = sorted(tuple(sorted(pair.warbands)) for one in rounds for pair in one.pairings)
        assert met == list(combinations(club.bands, 2))
        assert sorted(one.bye for one in rounds if one.bye) == (club.bands if count % 2 else [])


def pairings_of(bands):
    if not bands:
        yield []
    for other in bands[1:]:
        for rest in pairings_of([one for one in bands[1:] if one != other]):
            yield [(bands[0], other), *rest]


@pytest.mark.parametrize("seed", range(4))
def test_swiss_avoids_rematches_and_then_has_the_least_difference_in_points(seed):
    club, random, met = Club(8), Random(seed), Counter()
    for _ in range(6):
        points = {row.warband: row.points for row in standings(club.campaign, club.rules)}

        def cost(pairs, points=points):
            return sum(met[one] for one in pairs), sum(abs(points[a] - points[b]) for a, b in pairs)

        pairs = [tuple(sorted(one.warbands)) for one in begin(club, "swiss").pairings]
        assert cost(pairs) == min(map(cost, pairings_of(club.bands)))
        met.update(pairs)
        for pair in pairs:
            fight(club, *pair, random.choice(["won", "drawn", "lost"]))


def test_a_bye_pays_a_draw_and_counts_absences_down():
    club = Club(4)
    for band in club.bands:
        club.campaign = club.campaign.with_fighter(replace(club.campaign.roster(band)[1], absent=2))
    before, bye = club.campaign, begin(club, absent=club.bands[:1]).bye
    assert club.campaign.warband(bye).treasury == before.warband(bye).treasury + 45
    assert club.campaign.roster(bye)[1].absent == 1
    top = standings(club.campaign, club.rules)[0]
    assert (top.warband, top.points, top.byes, top.played) == (bye, 1, 1, 0)


def test_an_unplayed_game_stays_open_and_is_filed_under_its_own_round():
    club = Club(4)
    late = begin(club).pairings[0]
    begin(club)
    assert [game.state for game in games(club.campaign)] == ["postponed"] * 2 + ["open"] * 2
    fight(club, *late.warbands)
    assert (club.campaign.records[0].round, club.campaign.records[0].mission) == (1, late.mission)


def test_ties_go_to_the_result_between_them_then_opponents_then_the_margin():
    club = Club(6)
    a, b, c, d, e, f = club.bands
    fight(club, b, a)
    fight(club, a, c, kills=9)
    fight(club, c, d, "lost")
    fight(club, e, f, kills=1)
    rows = {row.warband: row for row in standings(club.campaign, club.rules)}
    assert [rows[one].points for one in (a, b, d, e)] == [3] * 4
    assert places(club)[:4] == [1, 0, 4, 3]


def test_the_points_are_a_setting_and_results_outlast_their_warband():
    club = Club(3)
    a, b, c = club.bands
    fight(club, a, b)
    fight(club, c, a, "drawn")
    club.give(SetLeague(0, {"points.won": 2}))
    club.give(Retire(c))
    club.give(Disband(a))
    table = [(row.name, row.points) for row in standings(club.campaign, club.rules)]
    assert table == [("Club 0", 3), ("Club 2", 1), ("Club 1", 0)]
