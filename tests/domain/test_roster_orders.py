"""Hiring, writing in, editing, benching and dismissing."""

import pytest

from domain.orders.aftermath import Forfeit
from domain.orders.market import Buy, Sell
from domain.orders.roster import Bench, Dismiss, Edit, Hire, Spend, TakeVolunteer, WriteIn
from domain.orders.warbands import AdjustTreasury
from domain.state.battle import Deed
from tests.support.orders import Game


@pytest.fixture
def game():
    return Game()


def test_a_recruit_has_no_xp_and_is_paid_for_with_his_gear(game):
    pack, treasury = game.rules.pack, game.band.treasury
    played = game.give(Hire(game.ours, "drifter", "Egor"))
    price = pack.profiles["drifter"].price + pack.gear["club"].price
    assert (game["Egor"].xp, game["Egor"].kinds) == (0, ("club",))
    assert game.band.treasury == treasury - price
    assert sum(event.coins for event in played.events) == -price


def test_hiring_needs_coins_a_profile_and_a_name(game):
    assert game.refuses(Hire(game.ours, "dragon", "Egor")) == "camp.unknown"
    assert game.refuses(Hire(game.ours, "drifter", " ")) == "camp.bad_name"
    game.give(AdjustTreasury(game.ours, -game.band.treasury, "Tax"))
    assert game.refuses(Hire(game.ours, "drifter", "Egor")) == "camp.too_poor"


def test_gear_sells_at_half(game):
    treasury, price = game.band.treasury, game.rules.pack.gear["plate"].price
    game.give(Buy(game.ours, "plate"))
    game.give(Sell(game.ours, game.band.stash[0].id))
    assert (game.band.treasury, game.band.stash) == (treasury - price + price // 2, ())


def test_a_veteran_is_written_in_with_his_points_spent(game):
    game.give(WriteIn(game.ours, "Egor", {"xp": 23, "spent": 3}))
    assert game.rules.careers.points(game["Egor"]) == 1
    assert game.refuses(WriteIn(game.ours, "Ivan", {"xp": 9, "spent": 2})) == "town.overspent"
    assert game.refuses(Edit(game.ours, game["Egor"].id, {"xp": 14})) == "town.overspent"


def test_one_beyond_the_limits_is_flagged_not_refused(game):
    game.give(WriteIn(game.ours, "Egor", {"vigor": "d8"}))
    assert game.rules.sheets.card(game["Egor"]).warnings
    assert not game.rules.sheets.card(game["Anna"]).warnings


def test_an_edit_changes_only_what_it_names(game):
    before = game["Anna"]
    game.give(Edit(game.ours, before.id, {"fighting": "d8"}))
    after = game["Anna"]
    assert after.sheet.skills == {"fighting": 8}
    assert (after.gear, after.sheet.attributes) == (before.gear, before.sheet.attributes)
    assert game.refuses(Edit(game.ours, before.id, {"fighting": "d7"})) == "core.bad_field"


def test_a_new_rank_brings_a_new_attribute_step(game):
    anna = game["Anna"].id
    step = Spend(game.ours, anna, Deed("improve_attribute", "vigor"))
    game.give(Edit(game.ours, anna, {"xp": 9}))
    game.give(step)
    game.suffer("Anna", "active")
    game.give(step)
    assert game["Anna"].sheet.attributes["vigor"] == 10


def test_the_benched_stay_home_and_give_no_bennies(game):
    game.give(Edit(game.ours, game["Boris"].id, {"tier": "wild"}))
    game.give(Bench(game.ours, game["Boris"].id, True))
    battle = game.start()
    assert [unit.name for unit in battle.of_side(1)] == ["Anna", "Clara", "Denis"]
    assert battle.bennies == (0, 0)


def test_the_dismissed_leave_their_gear(game):
    anna = game["Anna"]
    assert game.refuses(Dismiss(game.theirs, anna.id)) == "camp.no_such_fighter"
    game.give(Dismiss(game.ours, anna.id))
    assert (game.band.stash, game.band.leader) == (anna.gear, 0)
    assert anna not in game.campaign.fighters


def test_volunteers_are_free_extras_up_to_three(game):
    game.give(Dismiss(game.ours, game["Denis"].id))
    assert game.refuses(Forfeit(game.ours)) == "camp.enough_fit"
    game.suffer("Boris", "stabilized", 2, 2)
    treasury = game.band.treasury
    game.give(TakeVolunteer(game.ours, "Egor"))
    assert (game["Egor"].sheet.tier, game.band.treasury) == ("extra", treasury)
    assert game.refuses(TakeVolunteer(game.ours, "Ivan")) == "camp.enough_fit"


def test_a_forfeit_counts_as_a_lost_battle(game):
    game.give(Dismiss(game.ours, game["Denis"].id))
    game.suffer("Boris", "stabilized", 2, 2)
    treasury = game.band.treasury
    game.give(Forfeit(game.ours))
    assert [result.outcome for result in game.campaign.results] == ["drawn", "lost"]
    assert (game["Boris"].absent, game["Anna"].xp, game.band.treasury) == (0, 0, treasury)
