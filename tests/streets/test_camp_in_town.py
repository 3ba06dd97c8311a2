"""C6 and C7."""

from dataclasses import replace
from itertools import product

import pytest

from domain.core.dice import total
from domain.orders.fighting import StartBattle
from domain.orders.rounds import NewRound
from domain.orders.streets.round_in_town import Build, CloseBooks
from domain.orders.streets.surgeon import Operate
from domain.state.record import Pairing
from domain.streets import surgeon
from domain.streets.errands import outing
from domain.streets.upkeep import income, upkeep
from domain.town.sheet import rank_of
from tests.support.town import Town, without

LAMED = (2, 3, 5)  # The dice of an Extra who ended Out in a battle that was won.


@pytest.fixture
def town():
    town = Town(3, without("events"))
    town.fight(Yefim=LAMED)
    return town


def wages(town):
    return total(upkeep(*town.view))


@pytest.mark.parametrize("has_healer", [False, True])
def test_the_surgeons_table_and_its_odds(town, has_healer):
    town.set("Proshka", sheet=replace(town["Proshka"].sheet, edges=("healer",) * has_healer))
    rows = {2: "dies", 3: (True, 2), 4: (True, 2), 5: (True, 0), 6: (True, 0)}
    rows |= dict.fromkeys((7, 8, 9), (False, 1)) | dict.fromkeys(range(10, 14), (False, 0))
    seen = []
    for faces in product(range(1, 7), repeat=2):
        own = town.twin()
        own.give(Operate(own.ours, own["Yefim"].id), *faces)
        yefim = own["Yefim"]
        seen.append("dies" if yefim.dead else ("lame" in yefim.sheet.hindrances, yefim.absent))
        assert seen[-1] == rows[sum(faces) + has_healer]
        assert town.band.treasury - own.band.treasury == town.rules.pack.town.surgeon_fee
        assert surgeon.patients(*own.view) == []
    shown = [one.chance for one in surgeon.chart(*town.view).odds]
    assert shown == pytest.approx([seen.count(row) / 36 for row in dict.fromkeys(rows.values())])


def test_the_surgeon_tries_each_injury_once_and_for_cash(town):
    order = Operate(town.ours, town["Yefim"].id)
    assert town.refuses(Operate(town.ours, town["Marta"].id)) == "streets.no.nothing_to_cure"
    poor, failed = town.twin(), town.twin()
    poor.set_band(town.ours, treasury=0)
    assert poor.refuses(order) == "camp.too_poor"
    failed.give(order, 2, 3)
    assert failed.refuses(order) == "streets.no.nothing_to_cure"
    town.give(order, 6, 6)
    town.fight(Yefim=LAMED)
    town.give(order, 6, 6)
    assert (town["Yefim"].sheet.hindrances, town["Yefim"].sheet.injuries) == ((), ())


def test_a_leader_who_dies_under_the_knife_leaves_his_gear_and_his_place(town):
    town.set_band(town.ours, leader=town["Yefim"].id)
    town.give(Operate(town.ours, town["Yefim"].id), 1, 1)
    assert "Died under the surgeon's knife." in town.log[-1]
    assert [item.kind for item in town.band.stash] == ["halberd", "leather"]
    town.give(StartBattle(town.ours, town.theirs, "street_fight"))
    assert town.band.leader == town["Marta"].id


def test_each_costs_by_tier_and_rank_and_a_captive_nothing(town):
    figures, plain = town.rules.pack.town, wages(town)
    assert plain == figures.wages["wild"] + figures.wages["semi_wild"] + 7 * figures.wages["extra"]
    town.set("Marta", xp=next(xp for xp in range(99) if rank_of(xp) != rank_of(0)))
    town.set("Ilya", held_by=town.theirs)
    before = town.band.treasury
    town.give(CloseBooks(town.ours))
    assert before - town.band.treasury == plain + figures.rank_wage - figures.wages["extra"]
    assert town.refuses(CloseBooks(town.ours)) == "streets.no.round_over"


def short_by_one_man(town):
    town.set_band(town.ours, treasury=wages(town) - 1)
    town.give(CloseBooks(town.ours))


def test_whoever_is_owed_is_paid_first(town):
    short_by_one_man(town)
    assert "There is no money left to pay Fyodor." in town.log
    town.fight()
    short_by_one_man(town)
    assert (town["Fyodor"].unpaid, town["Zakhar"].unpaid) == (0, 1)


@pytest.mark.parametrize("treasury", [0, -20])
def test_all_but_the_leader_leave_when_unpaid_twice_running_and_their_gear_stays(town, treasury):
    items = sum(len(one.gear) for one in town.campaign.roster(town.ours))
    for left in (9, 1):
        town.fight()
        town.set_band(town.ours, treasury=treasury)
        town.give(CloseBooks(town.ours))
        assert (len(town.campaign.roster(town.ours)), town.band.treasury) == (left, treasury)
    assert len(town.band.stash) + len(town["Marta"].gear) == items


def test_books_closed_by_the_next_battle_keep_nobody_out_of_it(town):
    town.set("Fyodor", unpaid=1)
    town.set_band(town.ours, treasury=0)
    fyodor = town["Fyodor"].id
    town.fight()
    assert town.campaign.accounts[town.campaign.results[2].id].fate_of(fyodor)
    assert town.campaign.owners(fyodor) == []


def test_a_bye_is_a_round_in_the_town(town):
    town.fight("won", "mint")
    town.close()
    town.set("Ilya", held_by=town.theirs)
    before, pack = town.band.treasury, town.rules.pack
    town.give(NewRound(0, (Pairing(tuple(town.bands[1:]), "street_fight"),), town.ours))
    income = pack.economy.income["drawn"] + pack.districts["mint"].coins
    assert (town.band.treasury - before, town["Ilya"].held_for) == (income - wages(town), 1)


def test_one_who_goes_unpaid_again_in_a_bye_leaves(town):
    town.close()
    town.set("Fyodor", unpaid=1)
    town.set_band(town.ours, treasury=-500)
    town.give(NewRound(0, (Pairing(tuple(town.bands[1:]), "street_fight"),), town.ours))
    assert "Fyodor has gone unpaid too long, and walks out." in town.log


def test_a_room_must_exist_and_be_paid_for(town):
    town.set_band(town.ours, treasury=1)
    assert town.refuses(Build(town.ours, "cellar")) == "camp.too_poor"
    assert town.refuses(Build(town.ours, "moat")) == "camp.unknown"


def test_the_undead_cost_more_and_an_underdog_gets_the_towns_sympathy():
    town = Town(on=("upkeep",))
    marta = town["Marta"]
    risen = replace(marta, sheet=replace(marta.sheet, abilities=("undead",)))
    assert [town.rules.townsfolk.wage(one) for one in (marta, risen)] == [6, 11]
    for one in town.campaign.roster(town.ours)[3:]:
        town.set(one.name, benched=True)
    town.fight("lost")
    steps = outing(town.campaign, town.ours).underdog
    assert [part.value for part in income(*town.view)] == [15 * steps]
    assert income(town.campaign, town.rules, town.theirs) == ()
