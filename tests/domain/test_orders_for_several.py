"""Ordering the roster, and hiring, equipping, selling and benching for several at once."""

from dataclasses import replace

import pytest

from domain.orders.market import Buy, HandOver
from domain.orders.roster import Bench, Edit, Hire, NameLeader, hire_price
from domain.orders.roster_order import MoveInRoster
from domain.orders.several import (
    BenchSeveral,
    EquipSeveral,
    HireAlike,
    HireSeveral,
    SellSeveral,
    StashSeveral,
)
from domain.orders.warbands import AdjustTreasury
from tests.support.orders import Game


@pytest.fixture
def game():
    return Game()


def listed(game):
    return " ".join(one.name for one in game.campaign.listed(game.ours))


def ids(game, *names):
    return tuple(game[name].id for name in names)


def leave(game, coins):
    game.give(AdjustTreasury(game.ours, coins - game.band.treasury, "Tax"))


def test_the_leader_heads_the_list_and_newcomers_end_it(game):
    game.give(MoveInRoster(game.ours, game["Denis"].id, -2))
    game.give(Hire(game.ours, "drifter", "Egor"))
    assert listed(game) == "Anna Denis Boris Clara Egor"
    game.give(NameLeader(game.ours, game["Clara"].id))
    assert listed(game) == "Clara Anna Denis Boris Egor"


def test_the_rules_do_not_see_the_players_order(game):
    before = [one.id for one in game.campaign.fielded(game.ours)]
    game.give(MoveInRoster(game.ours, game["Boris"].id, 1))
    assert [one.id for one in game.campaign.fielded(game.ours)] == before


@pytest.mark.parametrize(
    ("name", "steps", "why"),
    [
        ("Anna", 1, "roster.no.leader_first"),
        ("Boris", -1, "roster.no.leader_first"),
        ("Denis", 1, "roster.no.further"),
        ("Yuri", 1, "camp.no_such_fighter"),
    ],
)
def test_a_move_is_refused(game, name, steps, why):
    assert game.refuses(MoveInRoster(game.ours, game[name].id, steps)) == why


def test_several_are_refused_for_the_whole_bill_and_hired_for_exactly_it(game):
    price, order = (
        hire_price(game.rules.pack, "drifter"),
        HireSeveral(game.ours, "drifter", ("E",) * 3),
    )
    leave(game, 3 * price - 1)
    assert game.refuses(order) == "camp.too_poor"
    leave(game, 3 * price)
    played = game.give(order)
    assert (listed(game), game.band.treasury) == ("Anna Boris Clara Denis E E 2 E 3", 0)
    assert sum(event.coins for event in played.events) == -3 * price


def test_another_alike_has_his_gear_in_his_order_and_none_of_his_experience(game):
    gear = game.rules.pack.gear
    game.give(Hire(game.ours, "drifter", "Egor"))
    egor = game["Egor"]
    game.give(SellSeveral(game.ours, (egor.gear[0].id,)))
    for kind in ("buckler", "axe"):
        game.give(Buy(game.ours, kind, egor.id))
    game.give(HandOver(game.ours, game["Egor"].gear[1].id, egor.id, in_hand=True))
    game.give(Buy(game.ours, "buckler"))
    game.campaign = game.campaign.with_fighter(replace(game["Egor"], xp=7))
    treasury = game.band.treasury
    game.give(HireAlike(game.ours, egor.id, ("Fedor",)))
    assert (game["Fedor"].kinds, game["Fedor"].xp) == (("axe", "buckler"), 0)
    assert [item.kind for item in game.band.stash] == ["club"]
    assert (
        treasury - game.band.treasury == hire_price(game.rules.pack, "drifter") + gear["axe"].price
    )


def test_a_rare_good_is_left_out_of_a_likeness(game):
    rare = next(kind for kind, one in game.rules.pack.gear.items() if one.rarity)
    game.give(Hire(game.ours, "drifter", "Egor"))
    club = game["Egor"].gear[0]
    rich = replace(game["Egor"], gear=(replace(club, id=999, kind=rare), club))
    game.campaign = game.campaign.with_fighter(rich)
    game.give(HireAlike(game.ours, rich.id, ("Fedor",)))
    assert game["Fedor"].kinds == ("club",)


def test_gear_for_several_comes_from_the_stash_first_and_goes_back_or_is_sold(game):
    game.give(Buy(game.ours, "buckler"))
    treasury, price = game.band.treasury, game.rules.pack.gear["buckler"].price
    game.give(EquipSeveral(game.ours, ids(game, "Anna", "Boris", "Clara"), "buckler"))
    assert (game.band.treasury, game.band.stash) == (treasury - 2 * price, ())
    first, *rest = (game[name].gear[1].id for name in ("Anna", "Boris", "Clara"))
    game.give(StashSeveral(game.ours, (first,)))
    game.give(SellSeveral(game.ours, tuple(rest)))
    assert game.band.treasury == treasury - 2 * price + 2 * (price // 2)
    assert [item.id for item in game.band.stash] == [first]


def test_each_takes_a_better_weapon_in_hand_and_new_armour_in_place_of_the_old(game):
    leave(game, 1000)
    both = ids(game, "Anna", "Boris")
    game.give(Edit(game.ours, both[0], {"strength": "d8"}))
    for kind in ("leather", "long_sword", "plate"):
        game.give(EquipSeveral(game.ours, both, kind))
    assert game["Anna"].kinds == ("long_sword", "axe", "plate")
    assert [item.kind for item in game.band.stash] == ["leather", "leather"]


def test_benching_passes_over_those_who_are_there_already(game):
    game.give(Bench(game.ours, game["Boris"].id, True))
    order = BenchSeveral(game.ours, ids(game, "Boris", "Clara", "Denis"), True)
    game.give(order)
    assert game.log[-1] == "Clara, Denis go on the bench."
    assert game.refuses(order) == "camp.no_change"


def test_bad_input_is_refused(game):
    ours, stranger = game.ours, game["Yuri"]
    assert game.refuses(HireSeveral(ours, "drifter", ())) == "roster.no.nothing_chosen"
    assert game.refuses(HireAlike(ours, game["Anna"].id, ("E",))) == "roster.no.profile"
    assert game.refuses(EquipSeveral(ours, ids(game, "Anna"), "wand")) == "camp.unknown"
    assert game.refuses(EquipSeveral(ours, (stranger.id,), "club")) == "camp.no_such_fighter"
    assert game.refuses(SellSeveral(ours, (stranger.gear[0].id,))) == "camp.no_such_item"
