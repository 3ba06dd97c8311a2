"""C4."""

import pytest

from domain.orders.aftermath import RollInjury
from domain.orders.fighting import StartBattle
from domain.orders.market import HandOver
from domain.orders.reports import Report
from domain.orders.roster import Dismiss
from domain.orders.rounds import NewRound, Retire
from domain.orders.streets.captives import Exchange, LetGo, NameRansom, PayRansom
from domain.orders.streets.setting_out import ChooseStake
from domain.orders.streets.surgeon import Operate
from domain.orders.streets.switching import SetTown
from domain.orders.warbands import Disband
from domain.state.record import STRANGER, Pairing, Party
from domain.warband.economy import fighter_rating
from tests.support.town import Town, without


@pytest.fixture
def town():
    town = Town(3, without("events", "upkeep"))
    town.lose("Yefim")
    return town


@pytest.mark.parametrize(
    ("outcome", "ended", "faces", "is_taken"),
    [
        ("lost", "out", (6, 6, 1), True),
        ("lost", "dying", (5, 5, 1), True),
        ("lost", "out", (6, 6, 2), False),
        ("lost", "out", (1, 1), False),
        ("lost", "stabilized", (5, 5), False),
        ("drawn", "out", (6, 6), False),
        ("won", "out", (6, 6), False),
    ],
)
def test_only_a_living_loser_who_was_left_behind_rolls_for_capture(outcome, ended, faces, is_taken):
    town = Town()
    town.give(Report(0, town.sides(*town.bands, outcome, Yefim=ended)))
    town.give(RollInjury(town.ours, town["Yefim"].id), *faces)
    assert town["Yefim"].held_by == (town.theirs if is_taken else 0)


def test_a_stranger_takes_no_captives():
    town = Town()
    ours, _ = town.sides(*town.bands, "lost", Yefim="out")
    town.give(Report(0, (ours, Party(STRANGER, "won", name="Reavers"))))
    town.give(RollInjury(town.ours, town["Yefim"].id), 6, 6)
    assert town["Yefim"].is_fit


def test_a_captive_is_out_of_reach_with_his_gear(town):
    yefim = town["Yefim"]
    assert yefim not in town.campaign.fielded(town.ours)
    assert town.refuses(HandOver(town.ours, yefim.gear[0].id, 0)) == "streets.no.captive"
    assert town.refuses(Operate(town.ours, yefim.id)) == "streets.no.captive"
    town.give(Dismiss(town.ours, yefim.id))
    assert town.band.stash == ()


def test_a_ransom_is_at_most_his_worth_and_goes_to_his_captor(town):
    yefim, worth = town["Yefim"], fighter_rating(town.rules, town["Yefim"])
    assert 0 < yefim.ransom <= worth * town.rules.pack.town.usual_ransom // 100
    for coins in (0, worth + 1):
        assert town.refuses(NameRansom(town.theirs, yefim.id, coins)) == "core.bad_number"
    assert town.refuses(NameRansom(town.bands[2], yefim.id, 5)) == "streets.no.not_held"
    town.give(NameRansom(town.theirs, yefim.id, worth))
    town.set_band(town.ours, treasury=worth - 1)
    assert town.refuses(PayRansom(town.ours, yefim.id)) == "camp.too_poor"
    town.set_band(town.ours, treasury=worth)
    theirs = town.campaign.warband(town.theirs).treasury
    town.give(PayRansom(town.ours, yefim.id))
    assert [band.treasury for band in town.campaign.warbands[:2]] == [0, theirs + worth]
    assert town["Yefim"] == yefim.freed()
    assert town.refuses(PayRansom(town.ours, yefim.id)) == "streets.no.not_held"


def test_he_is_let_go_with_his_gear(town):
    yefim = town["Yefim"]
    assert town.refuses(LetGo(town.ours, yefim.id)) == "streets.no.not_held"
    town.give(LetGo(town.theirs, yefim.id))
    assert town["Yefim"] == yefim.freed()


def test_an_exchange_must_be_no_worse_for_the_other_side(town):
    town.fight("won", Nazar=(6, 6, 1))
    yefim, nazar = town["Yefim"].id, town["Nazar"].id
    assert town.refuses(Exchange(town.ours, nazar, yefim)) == "streets.no.unequal"
    assert town.refuses(Exchange(town.theirs, yefim, town["Anka"].id)) == "streets.no.not_held"
    town.give(Exchange(town.theirs, yefim, nazar))
    assert not any(one.held_by for one in town.campaign.fighters)


def test_he_escapes_without_his_gear_after_missing_three_battles(town):
    for _ in range(3):
        town.close()
        assert town["Yefim"].held_by == town.theirs
        town.fight()
    town.close()
    assert (town["Yefim"].is_fit, town["Yefim"].gear, town["Yefim"].battles) == (True, (), 1)


@pytest.mark.parametrize(("outcome", "is_free"), [("won", True), ("drawn", False), ("lost", False)])
def test_the_next_battle_between_them_can_be_a_rescue(town, outcome, is_free):
    town.give(NewRound(0, (Pairing((town.theirs, town.ours), "street_fight"),)))
    assert town.refuses(ChooseStake(town.theirs, town.ours)) == "streets.no.captives"
    town.give(ChooseStake(town.ours, town.theirs))
    assert town.refuses(ChooseStake(town.ours, town.theirs)) == "streets.no.chosen"
    town.fight(outcome)
    assert town.campaign.records[-1].mission == "rescue"
    assert (town["Yefim"].is_fit, town["Yefim"].kinds) == (is_free, ("halberd", "leather"))


LEAVINGS = {
    "retires": lambda town: Retire(town.theirs),
    "disbands": lambda town: Disband(town.theirs),
    "switched off": lambda town: SetTown(0, without("captives")),
}


@pytest.mark.parametrize("leaving", LEAVINGS)
def test_a_captor_who_is_gone_keeps_nobody_and_takes_nobody(town, leaving):
    town.give(Report(0, town.sides(town.ours, town.theirs, "lost", Gavril="out")))
    town.bands = [town.theirs]
    town.settle()
    town.give(LEAVINGS[leaving](town))
    assert "Yefim comes home." in town.log
    town.give(RollInjury(town.ours, town["Gavril"].id), 6, 6)
    assert not any(one.held_by for one in town.campaign.fighters)


def test_a_captive_leader_stays_the_leader_and_a_deputy_takes_the_field():
    town = Town()
    town.fight("lost", Marta=(5, 5, 1))
    town.give(StartBattle(town.ours, town.theirs, "street_fight"))
    assert town.band.leader == town["Marta"].id
    assert town.campaign.battle.side(1).leader == town["Osip"].id


def test_of_several_enemies_the_winner_takes_him():
    town = Town(3)
    ours, winner = town.sides(town.ours, town.bands[2], "lost", Yefim="out")
    town.give(Report(0, (ours, town.sides(town.ours, town.theirs)[1], winner)))
    town.give(RollInjury(town.ours, town["Yefim"].id), 6, 6, 1)
    assert town["Yefim"].held_by == town.bands[2]
    assert "Yefim is taken captive by Club 2. " in town.log[-1]
