"""L2 reaches the town."""

from dataclasses import replace

import pytest

from domain.core.say import Refusal
from domain.orders.market import HandOver, Sell
from domain.orders.records import ConfirmBattle, VoidBattle
from domain.orders.reports import Report
from domain.orders.rounds import Retire
from domain.orders.streets.captives import PayRansom
from domain.orders.streets.surgeon import Operate
from domain.orders.streets.switching import SetTown
from domain.streets.districts import holders
from domain.streets.errands import runners
from tests.support.league import essence
from tests.support.town import Town, without

WE_LOST, WE_WON, DRAWN = ("lost", "won"), ("won", "lost"), ("drawn", "drawn")
# Marta is unskilled at these: a d4 and her wild die, less 2, and 2 less again for a rescue.
RESCUES_BARE, BOTCHES, TENDS = (1, 6, 2), (1, 1), (1, 6, 1)


@pytest.fixture
def town():
    return Town(3, without("events", "upkeep"))


def purses(town):
    return [band.treasury for band in town.campaign.warbands]


@pytest.mark.parametrize("closed", [True, False], ids=["by hand", "by the next battle"])
def test_every_yield_since_follows_the_district(town, closed):
    at_once = town.twin()
    for one, first in ((town, "won"), (at_once, "lost")):
        for outcome, district in ((first, "mint"), ("won", "mill"), ("drawn", "")):
            one.fight(outcome, district)
            if closed:
                one.close()
    town.amend(1, WE_LOST)
    assert holders(town.campaign) == {"mint": town.theirs, "mill": town.ours}
    assert purses(town) == purses(at_once)


def test_a_void_battles_district_has_yielded_nothing(town):
    never = town.twin()
    town.fight("won", "mint")
    for one in (town, never):
        one.fight("drawn")
        one.close()
    town.give(VoidBattle(0, 1))
    assert (holders(town.campaign), purses(town)) == ({}, purses(never))


@pytest.mark.parametrize("change", [{"Marta": "fled"}, {"outcomes": DRAWN}])
def test_a_lean_that_could_not_have_been_is_paid_back(town, change):
    at_once = town.twin()
    town.fight("won", "mint")
    town.errand("Marta", "lean", "mint", 6, 3, 1)
    town.close()
    town.amend(1, **change)
    assert "streets.amended.errand" in town.told
    outcome = change.get("outcomes", WE_WON)[0]
    at_once.fight(outcome, "mint")
    at_once.close()
    assert (town.band.favours, purses(town)) == ((), purses(at_once))


def test_an_amendment_cannot_put_a_third_warbands_district_at_stake(town):
    town.fight("lost", "mint", town.bands[2])
    town.fight()
    with pytest.raises(Refusal, match=r"streets\.no\.anothers"):
        town.amend(2, district="mint")
    town.amend(2, district="mill")
    assert holders(town.campaign) == {"mint": town.bands[2], "mill": town.ours}


@pytest.mark.parametrize("since", ["won", "lost"])
def test_a_report_confirmed_late_is_not_for_a_district_fought_over_since(town, since):
    town.give(Report(town.ours, town.sides(town.ours, town.theirs, "lost"), district="mint"))
    town.fight(since, "mint", town.bands[2])
    town.give(ConfirmBattle(town.theirs, 1))
    assert town.campaign.records[0].district == ""


def test_a_ransom_is_given_back_only_if_he_was_never_taken(town):
    town.lose("Yefim")
    before = purses(town)
    town.give(PayRansom(town.ours, town["Yefim"].id))
    paid = purses(town)
    town.amend(1, Yefim="dying")
    assert (purses(town), town["Yefim"].held_by) == (paid, 0)
    town.amend(1, Yefim="stabilized")
    assert purses(town) == before != paid


def test_a_rescue_of_one_who_was_never_taken_is_taken_back(town):
    town.lose("Yefim")
    gear = town["Yefim"].gear
    town.errand("Marta", "rescue", town["Yefim"].id, *RESCUES_BARE)
    for change in ({}, {"Marta": "fled"}):
        other = town.twin()
        other.amend(1, DRAWN, **change)
        assert (other["Yefim"].held_by, other["Yefim"].gear) == (0, gear)
        assert (other["Marta"] in runners(*other.view)) == (not change)
    town.amend(1, Marta="fled")
    assert (town["Yefim"].held_by, town["Yefim"].gear) == (town.theirs, gear)


@pytest.mark.parametrize("since", ["nothing", "void", "retired"])
def test_a_void_rescue_sends_him_back_only_to_a_captor_who_could_have_him(town, since):
    town.lose("Yefim")
    town.fight(enemy=town.bands[2])
    town.errand("Marta", "rescue", town["Yefim"].id, *RESCUES_BARE)
    if since != "nothing":
        town.give(VoidBattle(0, 1) if since == "void" else Retire(town.theirs))
    town.give(VoidBattle(0, 2))
    assert town["Yefim"].held_by == (town.theirs if since == "nothing" else 0)
    assert town["Yefim"].kinds == ("halberd", "leather")


@pytest.mark.parametrize("since", ["ransomed", "fought"])
def test_a_captured_rescuer_was_never_captured(town, since):
    never = town.twin()
    town.lose("Yefim")
    town.errand("Marta", "rescue", town["Yefim"].id, *BOTCHES)
    if since == "ransomed":
        town.give(PayRansom(town.ours, town["Marta"].id))
    else:
        town.fight()
    town.give(VoidBattle(0, 1))
    if since == "fought":
        town.give(VoidBattle(0, 2))
    assert (town["Marta"].held_by, town["Yefim"].held_by, purses(town)) == (0, 0, purses(never))


def test_care_for_an_injury_that_never_was_leaves_no_absence(town):
    before = town.campaign
    town.fight(Yefim=(4, 3))
    town.errand("Marta", "tend", town["Yefim"].id, *TENDS)
    assert town["Yefim"].absent == 1
    town.amend(1, Yefim="active", Marta="fled")
    assert town["Yefim"].absent == 0
    town.give(VoidBattle(0, 1))
    assert essence(town.campaign) == essence(before)


def test_care_counts_for_the_injury_that_he_has_instead(town):
    town.fight("lost", Yefim=(4, 4, 6))
    town.errand("Marta", "tend", town["Yefim"].id, *TENDS)
    assert town["Yefim"].absent == 1
    town.amend(1, DRAWN)
    assert town["Yefim"].absent == 0


@pytest.mark.parametrize("is_sold", [False, True])
def test_a_find_is_given_back_from_whoever_has_it_or_else_listed(town, is_sold):
    town.set_pack(finds={"pot_lid": town.rules.pack.finds["pot_lid"]})
    town.fight()
    town.errand("Marta", "search", "", 4, 1, 1)
    (item,) = town.band.stash
    town.give(
        Sell(town.ours, item.id) if is_sold else HandOver(town.ours, item.id, town["Marta"].id)
    )
    town.give(VoidBattle(0, 1))
    assert ("streets.amended.item_gone" if is_sold else "streets.amended.item") in town.told
    assert "buckler" not in town["Marta"].kinds


def test_a_later_battles_grudge_stands():
    town = Town(3)
    town.fight("won", Yefim=(2, 3, 5))
    town.fight("won", enemy=town.bands[2], Yefim=(2, 3, 3))
    later, xp = town["Yefim"].grudge, town["Yefim"].xp
    assert later == town["Radomir"].id
    town.amend(1, Gavril="fled")
    assert (town["Yefim"].grudge, town["Yefim"].xp) == (later, xp)
    town.give(VoidBattle(0, 1))
    assert town["Yefim"].grudge == later


def test_a_battle_from_before_the_town_makes_no_captives_when_it_is_amended():
    town = Town(on=())
    town.fight("lost", Yefim=(6, 6))
    town.give(SetTown(0))
    town.amend(1, Gavril="fled")
    assert town.campaign.accounts[town.campaign.results[0].id].captor == 0


@pytest.mark.parametrize("since", ["nothing", "cured", "saved by an older release"])
def test_a_weakness_is_undone_once(town, since):
    vigor = town["Yefim"].sheet.attributes["vigor"]
    town.fight(Yefim=(3, 3, 6))
    if since == "cured":
        town.give(Operate(town.ours, town["Yefim"].id), 6, 6)
    elif since != "nothing":
        town.set("Yefim", sheet=replace(town["Yefim"].sheet, weakened=()))
    town.give(VoidBattle(0, 1))
    assert town["Yefim"].sheet.attributes["vigor"] == vigor
