"""C1 and C2, and the boons of districts and rooms."""

import pytest

from domain.core.dice import total
from domain.orders.challenges import Challenge
from domain.orders.fighting import EndTurn, Retreat, StartBattle
from domain.orders.records import ConfirmBattle
from domain.orders.reports import Report
from domain.orders.rounds import NewRound, Retire
from domain.orders.season import EndSeason
from domain.orders.streets.errands import RunErrand
from domain.orders.streets.round_in_town import Build, CloseBooks
from domain.orders.streets.setting_out import ChooseStake
from domain.orders.tabletop import StartAtTable
from domain.state.aftermath import Favour
from domain.state.record import Pairing
from domain.streets import surgeon
from domain.streets.districts import holders, perk_lines, yields
from domain.streets.errands import options, runners
from domain.streets.perks import ERRANDS
from domain.streets.stakes import chooser, offers
from domain.streets.trade import for_hire
from tests.support.league import rules_of
from tests.support.town import Town, without

PACK = rules_of("town").pack


@pytest.fixture
def town():
    return Town(4, without("events"))


def pair(town):
    pairs = (tuple(town.bands[:2]), tuple(town.bands[2:]))
    town.give(NewRound(0, tuple(Pairing(one, "street_fight") for one in pairs)))


def test_the_winner_takes_it_and_a_draw_changes_nothing(town):
    for outcome, holder in (
        ("drawn", None),
        ("won", town.ours),
        ("drawn", town.ours),
        ("lost", town.theirs),
    ):
        town.fight(outcome, "mint")
        assert holders(town.campaign).get("mint") == holder
    others = town.sides(town.ours, town.bands[2])
    assert town.refuses(Report(0, others, district="mint")) == "streets.no.anothers"
    assert town.refuses(Report(0, others, district="moon")) == "camp.unknown"


@pytest.mark.parametrize("how", ["retires", "new season"])
def test_it_is_unheld_again(town, how):
    town.fight("won", "mint")
    town.give(Retire(town.ours) if how == "retires" else EndSeason(0))
    assert holders(town.campaign) == {}


@pytest.mark.parametrize(
    ("own", "chain"),
    [
        ("mill market", ""),
        ("mill market chapel", ""),
        ("mill market well_square", "mill market well_square"),
        ("mill market barracks chapel graveyard", "mill market barracks"),
    ],
)
def test_three_adjoining_districts_yield_half_as_much_again(own, chain):
    plain, chained = (sum(PACK.districts[k].coins for k in keys.split()) for keys in (own, chain))
    assert total(yields(PACK, own.split())) == plain + chained // 2


def test_the_one_who_stands_lower_chooses_among_three(town):
    town.fight("won", "mint")
    town.fight("lost", "mill", town.bands[2])
    town.fight("lost", "canal")
    town.fight("won", "market")
    pair(town)
    assert chooser(town.campaign, town.rules, (town.ours, town.theirs)) == town.theirs
    offered = offers(town.campaign, town.rules, town.theirs, town.ours)
    keys = {one.district for one in offered}
    assert len(keys) == 3
    assert keys >= {"mint", "tanneries"}  # Those next to its own.
    assert keys.isdisjoint({"mill", "canal"})
    assert all(one.mission in PACK.districts[one.district].missions for one in offered)
    assert town.refuses(ChooseStake(town.ours, town.theirs, "tanneries")) == "streets.no.chooser"
    assert town.refuses(ChooseStake(town.theirs, town.ours, "mill")) == "streets.no.not_offered"
    assert town.refuses(ChooseStake(town.theirs, town.bands[2], "mill")) == "league.no.game"
    town.give(ChooseStake(town.theirs, town.ours, "tanneries"))
    assert town.refuses(ChooseStake(town.theirs, town.ours, "mint")) == "streets.no.chosen"
    assert all(
        o.district != "tanneries" for o in offers(town.campaign, town.rules, *town.bands[2:])
    )
    town.fight("lost")
    assert holders(town.campaign)["tanneries"] == town.theirs


@pytest.mark.parametrize("where", ["map", "table"])
def test_a_battle_fought_here_is_for_the_chosen_district(town, where):
    pair(town)
    sides = (town.ours, town.theirs)
    own = chooser(town.campaign, town.rules, sides)
    enemy = sum(sides) - own
    stake = offers(town.campaign, town.rules, own, enemy)[0]
    town.give(ChooseStake(own, enemy, stake.district))
    town.give(StartBattle(*sides, stake.mission) if where == "map" else StartAtTable(*sides))
    others = Report(0, town.sides(*town.bands[2:]), district=stake.district)
    assert town.refuses(others) == "streets.no.contested"
    while (battle := town.campaign.battle).phase != "fight":
        town.give(EndTurn(battle.side(battle.turn).warband))
    town.give(Retreat(battle.side(battle.turn).warband))
    assert holders(town.campaign) == {stake.district: battle.side(3 - battle.turn).warband}


def test_a_challenge_for_a_district_that_has_changed_hands_is_still_fought(town):
    town.give(Challenge(town.ours, (town.ours, town.theirs), "street_fight", None, "mint"))
    town.fight("lost", "mint", town.bands[2])
    town.give(ConfirmBattle(town.theirs, 1))
    assert (town.campaign.records[0].stage, town.campaign.records[0].district) == ("live", "")


def measured(town, perk):
    """The figure that a perk adds to."""
    town = town.twin()
    if perk in (*ERRANDS, "guard"):
        who, errand = ("Varvara", "rescue") if perk == "guard" else ("Marta", perk)
        found = (o for o in options(town.campaign, town.rules, town[who]) if o.errand == errand)
        return total(next(found).trial.mods) * (-1 if perk == "guard" else 1)
    if perk == "searches":
        gone = 0
        while extras := [f for f in runners(*town.view) if f.sheet.tier == "extra"]:
            town.errand(extras[0].name, "search", "", 2)
            gone += 1
        return gone
    if perk == "surgeon":
        return total(surgeon.chart(*town.view).mods)
    if perk == "surgeon_fee":
        return -100 * surgeon.fee(*town.view) / PACK.town.surgeon_fee
    if perk == "bennies":
        town.give(StartBattle(town.ours, town.theirs, "street_fight"))
        return town.campaign.battle.bennies[0]
    town.give(CloseBooks(town.ours))
    roster = town.campaign.roster(town.ours)
    figures = {"heals": -town["Yefim"].absent, "xp": sum(one.xp for one in roster)}
    return figures.get(perk, town.band.treasury)


def after_a_battle(district=""):
    town = Town(on=without("events"))
    town.fight("won", district)
    town.set("Yefim", absent=3)
    town.set("Anka", held_by=town.ours)
    town.set_band(town.ours, treasury=500)
    return town


@pytest.mark.parametrize("key", PACK.districts)
def test_every_district_gives_its_holder_its_yield_and_its_boon(key):
    district, plain, town = PACK.districts[key], after_a_battle(), after_a_battle(key)
    town.say(perk_lines(district.perks))
    saved = district.perks.get("wages", 0) + district.perks.get("coins", 0)
    assert measured(town, "coins") - measured(plain, "coins") == district.coins + saved
    for perk in district.perks.keys() - {"wages", "coins"}:
        assert measured(town, perk) - measured(plain, perk) == pytest.approx(district.perks[perk])
    extra = for_hire(*town.view).keys() - for_hire(*plain.view).keys()
    assert extra == {district.recruit} - {""}
    assert district.perks or district.recruit


@pytest.mark.parametrize("key", PACK.rooms)
def test_every_room_is_built_once_and_has_its_effect(key):
    room, plain = PACK.rooms[key], after_a_battle()
    town = plain.twin()
    town.say(perk_lines(room.perks))
    town.give(Build(town.ours, key))
    assert town.band.treasury == 500 - room.price
    assert town.refuses(Build(town.ours, key)) == "streets.no.built"
    town.set_band(town.ours, treasury=500)
    for perk, figure in room.perks.items():
        assert measured(town, perk) - measured(plain, perk) == figure


def test_a_second_extra_may_only_search():
    town = after_a_battle("burnt_quarter")
    town.errand("Ilya", "scout", "", 2)
    assert town.refuses(RunErrand(town.ours, town["Lenka"].id, "seek")) == "streets.no.only_search"


@pytest.mark.parametrize("where", ["map", "table"])
def test_bennies_from_the_town_last_one_battle(town, where):
    sides, plain = (town.ours, town.theirs), town.twin()
    town.set_band(town.theirs, favours=(Favour("bennies", "", 2),))
    later = town.twin()
    later.give(Report(0, later.sides(*sides)))
    assert later.campaign.warband(town.theirs).favours == ()
    for one in (town, plain):
        one.give(StartBattle(*sides, "street_fight") if where == "map" else StartAtTable(*sides))
    ours, theirs = plain.campaign.battle.bennies
    assert town.campaign.battle.bennies == (ours, theirs + 2)
