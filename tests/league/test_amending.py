from dataclasses import replace
from random import Random

import pytest

from domain.core.say import Refusal
from domain.core.table import Answer
from domain.league.records import as_reported, record_of
from domain.league.season import standings
from domain.orders.aftermath import RollInjury
from domain.orders.engine import play
from domain.orders.market import Sell
from domain.orders.records import AmendBattle, ConfirmBattle, DisputeBattle, VoidBattle
from domain.orders.reports import Report
from domain.orders.roster import Edit, Spend
from domain.orders.season import EndSeason
from domain.orders.warbands import AdjustTreasury
from domain.state.battle import Deed
from tests.support.league import Club, essence, random_sides

seeded = pytest.mark.parametrize(
    ("rule_set", "seed"), [(one, seed) for one in ("town", "doors") for seed in range(25)]
)


def veterans(rule_set, seed):
    """Two warbands with a battle behind them, so that some are absent, sore or dead already."""
    club, random = Club(2, rule_set, seed), Random(seed)
    club.give(Report(0, random_sides(club.campaign, club.rules, club.bands, random)))
    club.settle()
    return club, random


@seeded
@pytest.mark.parametrize("steps", [0, 1000], ids=["open", "done"])
def test_amending_equals_having_reported_so_at_once(rule_set, seed, steps):
    club, random = veterans(rule_set, seed)
    first, second, last = (
        random_sides(club.campaign, club.rules, club.bands, random) for _ in range(3)
    )
    at_once = club.twin()
    at_once.give(Report(0, last))
    at_once.settle(steps)
    club.give(Report(0, first))
    club.settle(steps)
    for sides in (second, last):
        club.give(AmendBattle(0, 2, sides))
    assert essence(club.campaign) == essence(at_once.campaign)
    assert standings(club.campaign, club.rules) == standings(at_once.campaign, club.rules)


@seeded
def test_amending_in_mid_aftermath_ends_the_same(rule_set, seed):
    club, random = veterans(rule_set, seed)
    first, last = (random_sides(club.campaign, club.rules, club.bands, random) for _ in range(2))
    at_once = club.twin()
    at_once.give(Report(0, last))
    club.give(Report(0, first))
    if rule_set == "town" and all(
        any(fate.ended in club.rules.careers.downed for fate in side.fates) for side in first
    ):
        club.settle(1)
    club.give(AmendBattle(0, 2, last))
    for one in (club, at_once):
        one.settle()
    assert essence(club.campaign) == essence(at_once.campaign)


@seeded
@pytest.mark.parametrize("steps", [0, 2, 1000])
def test_voiding_equals_never_having_fought(rule_set, seed, steps):
    club, random = veterans(rule_set, seed)
    before = club.campaign
    club.give(Report(0, random_sides(club.campaign, club.rules, club.bands, random)))
    club.settle(steps)
    club.give(VoidBattle(0, 2))
    assert essence(club.campaign) == essence(before)
    assert standings(club.campaign, club.rules) == standings(before, club.rules)
    assert record_of(club.campaign, 2).stage == "void"


@pytest.fixture
def club():
    return Club(2)


def roll(club, fighter, *faces):
    order, answers = RollInjury(fighter.warband, fighter.id), []
    for face in faces:
        asked = play(order, club.campaign, club.rules, answers, typed=True).question
        answers.append(Answer(asked.key, str(face)))
    club.campaign = play(order, club.campaign, club.rules, answers, typed=True).campaign


def an_extra(club):
    return club.campaign.roster(club.bands[0])[-1]


def test_typed_dice_are_read_again_with_the_new_modifiers_and_his_old_tier(club):
    one = an_extra(club)
    club.give(Report(0, club.sides(*club.bands, **{one.name: "stabilized"})))
    roll(club, one, 2, 2)
    club.settle()
    club.give(Edit(one.warband, one.id, {"tier": "wild"}))
    sides = as_reported(club.campaign, record_of(club.campaign, 1))
    fates = tuple(replace(f, ended="out") if f.fighter == one.id else f for f in sides[0].fates)
    club.give(AmendBattle(0, 1, (replace(sides[0], fates=fates), sides[1])))
    assert club.campaign.fighter(one.id).dead


def test_one_who_has_fought_since_lives_unless_the_referee_says_otherwise(club):
    one = an_extra(club)
    fatal = club.sides(*club.bands, **{one.name: "out"})
    club.give(Report(0, club.sides(*club.bands, **{one.name: "stabilized"})))
    roll(club, one, 2, 2)
    club.settle()
    club.campaign = club.campaign.with_fighter(replace(club.campaign.fighter(one.id), absent=0))
    club.give(Report(0, club.sides(*club.bands)))
    club.settle()
    overruled = club.twin()
    club.give(AmendBattle(0, 1, fatal))
    assert "league.amended.spared" in club.told
    overruled.give(AmendBattle(0, 1, fatal, deadly=True))
    assert [c.campaign.fighter(one.id).dead for c in (club, overruled)] == [False, True]


def test_one_who_comes_back_gets_only_the_gear_that_is_still_in_the_stash(club):
    one = next(f for f in club.campaign.roster(club.bands[0])[1:] if len(f.gear) > 1)
    unhurt = club.sides(*club.bands)
    club.give(Report(0, club.sides(*club.bands, **{one.name: "out"})))
    roll(club, one, 1, 1)
    club.settle()
    club.give(Sell(one.warband, one.gear[0].id))
    club.give(AmendBattle(0, 1, unhurt))
    assert {"league.amended.lives", "league.amended.gear_gone"} <= set(club.told)
    assert club.campaign.fighter(one.id).gear == one.gear[1:]
    assert club.campaign.warband(one.warband).stash == ()


def test_spent_experience_stays_spent_and_spent_coins_leave_a_debt(club):
    one, (ours, theirs) = an_extra(club), club.sides(*club.bands)
    fates = tuple(replace(fate, kills=3) for fate in ours.fates)
    club.give(Report(0, (replace(ours, fates=fates), theirs)))
    club.settle()
    club.give(Spend(one.warband, one.id, Deed("improve_attribute", "smarts")))
    club.give(AdjustTreasury(one.warband, -club.campaign.warband(one.warband).treasury, "Feast"))
    club.give(VoidBattle(0, 1))
    now = club.campaign.fighter(one.id)
    assert (now.xp, now.sheet.spent, now.sheet.die("smarts")) == (0, 1, one.sheet.die("smarts") + 2)
    assert club.rules.careers.points(replace(now, xp=9)) == 0
    assert club.campaign.warband(one.warband).treasury == -60
    assert {"league.amended.overdrawn", "league.amended.debt"} <= set(club.told)


def test_an_ended_seasons_title_and_prize_follow(club):
    lost = club.sides(*club.bands, "lost")
    at_once = club.twin()
    for one, sides in ((club, club.sides(*club.bands)), (at_once, lost)):
        one.give(Report(0, sides))
        one.settle()
        one.give(EndSeason(0))
    club.give(AmendBattle(0, 1, lost))
    assert essence(club.campaign) == essence(at_once.campaign)
    assert [row.warband for row in club.campaign.seasons[0].champions] == club.bands[1:]


def test_players_amend_only_all_together(club):
    a, b = club.bands
    lost = club.sides(a, b, "lost")
    club.give(Report(a, club.sides(a, b)))
    assert (club.campaign.battles_played, club.campaign.warband(a).aftermath) == (0, None)
    with pytest.raises(Refusal, match=r"no\.confirmed"):
        club.give(ConfirmBattle(a, 1))
    club.give(ConfirmBattle(b, 1))
    club.settle()
    for word, outcome in ((DisputeBattle(a, 1, "No"), "won"), (ConfirmBattle(a, 1), "lost")):
        club.give(AmendBattle(b, 1, lost))
        assert club.campaign.results_of(a)[0].outcome == "won"
        club.give(word)
        assert club.campaign.results_of(a)[0].outcome == outcome
