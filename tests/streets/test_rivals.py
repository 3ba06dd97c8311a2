from dataclasses import replace

import pytest

from domain.league.rounds import games, rounds_of
from domain.opponent.appraisal import Appraiser
from domain.opponent.chores import next_chore
from domain.opponent.rival_orders import RivalCamp, UnseenBattle
from domain.opponent.seasons import Seasons
from domain.opponent.training import is_saver, next_advance
from domain.orders.reports import Report
from domain.orders.streets.captives import NameRansom
from domain.orders.streets.errands import RunErrand
from domain.streets.stakes import offers
from domain.warband.economy import fighter_rating
from tests.support.town import Town


def with_rivals(count=2, **temper):
    town = Town(count)
    for band in town.bands[1:]:
        town.set_band(band, computer="simple")
    town.set_pack(tempers={"one": replace(town.rules.pack.tempers["martinet"], **temper)})
    return town


def chores(town):
    """Does all of them short of a battle."""
    told = []
    while order := next_chore(town.campaign, town.rules, "en"):
        if isinstance(order, UnseenBattle):
            break
        town.give(order)
        told += town.told
    return told


def test_a_lone_player_gets_his_round_and_fights_before_the_rivals_do():
    town = with_rivals(4)
    assert chores(town).count("streets.challenges") == 1
    assert next_chore(town.campaign, town.rules, "en") is None
    own, theirs = sorted(games(town.campaign), key=lambda g: town.ours not in g.pairing.warbands)
    assert (own.pairing.is_chosen, theirs.pairing.is_chosen) == (False, True)
    enemy = sum(own.pairing.warbands) - town.ours
    town.fight(enemy=enemy)
    chores(town)
    battle = next_chore(town.campaign, town.rules, "en")
    assert (battle.warband, battle.enemy) == theirs.pairing.warbands
    assert len(rounds_of(town.campaign)) == 1


def test_two_players_draw_their_own_rounds():
    town = with_rivals(3)
    town.set_band(town.theirs, computer="")
    assert chores(town) == []


def test_a_beaten_rival_challenges_for_the_district_that_it_covets():
    town = with_rivals(covets=True)
    chores(town)
    stake = offers(*town.view, town.theirs)[-1]
    town.fight(district=stake.district, mission=stake.mission)
    assert "streets.challenges" in chores(town)
    assert rounds_of(town.campaign)[1].pairings[0].district == stake.district


def test_a_rival_runs_the_errands_that_it_likes_and_builds():
    town = with_rivals(rooms=("yard",), reserve=0)
    town.set_pack(
        tempers={
            "one": replace(
                town.rules.pack.tempers["one"],
                errands=dict.fromkeys(town.rules.pack.errands, 0) | {"scout": 500},
            )
        }
    )
    town.give(Report(0, town.sides(town.ours, town.theirs)))
    town.set_band(town.theirs, treasury=900)
    town.give(RivalCamp(town.theirs, "ru"))
    gains = town.campaign.accounts[town.campaign.results_of(town.theirs)[0].id].gains
    assert "scout" in {one.source for one in gains if one.kind == "done"}
    band = town.campaign.warband(town.theirs)
    assert (band.rooms, band.abroad) == (("yard",), 0)
    assert town.refuses(RunErrand(town.theirs, band.leader)) == "streets.no.round_over"


@pytest.mark.parametrize("share", [0, 90])
def test_a_captor_asks_by_its_temper(share):
    town = with_rivals(ransom=share)
    town.lose("Osip")
    worth = fighter_rating(town.rules, town["Osip"])
    chores(town)
    assert (town["Osip"].ransom, bool(town["Osip"].held_by)) == (worth * share // 100, share > 0)


@pytest.mark.parametrize(("asked", "is_paid"), [(10, True), (60, False)])
def test_a_rival_waits_for_the_price_and_pays_only_a_fair_one(asked, is_paid):
    town = with_rivals(pays=50)
    captive = town.campaign.roster(town.theirs)[1]
    town.set(captive.name, held_by=town.ours, ransom=fighter_rating(town.rules, captive) // 2)
    assert "streets.ransom_paid" not in chores(town)
    coins = fighter_rating(town.rules, captive) * asked // 100
    town.give(NameRansom(town.ours, captive.id, coins))
    chores(town)
    assert town.band.treasury == 100 + coins * is_paid
    assert bool(town[captive.name].held_by) != is_paid


def test_edges_go_to_those_whom_they_suit():
    town, folk = with_rivals(), Town().rules.townsfolk
    marta = town["Marta"]
    sheet = replace(marta.sheet, edges=(), skills={"fighting": 10})
    brawler = replace(marta, sheet=sheet)
    shooter = replace(marta, sheet=replace(sheet, skills={"shooting": 10}))

    def suits(fighter, edge, leads=False):
        after = replace(fighter, sheet=replace(fighter.sheet, edges=(edge,)))
        return folk.suits(fighter, after, leads=leads) > 0

    assert (suits(brawler, "frenzy"), suits(shooter, "frenzy")) == (True, False)
    assert (suits(brawler, "marksman"), suits(shooter, "marksman")) == (False, True)
    assert (suits(brawler, "command"), suits(brawler, "command", leads=True)) == (False, True)
    veteran = replace(brawler, xp=20, sheet=replace(sheet, spent=3))
    assert not is_saver(town.campaign, veteran)
    order = next_advance(town.campaign.with_fighter(veteran), Appraiser(town.rules), veteran)
    assert "frenzy" in vars(order.deed).values()


def test_a_simulated_season_has_its_rounds_a_finale_and_one_champion():
    town = Town()
    town.set_pack(economy=replace(town.rules.pack.economy, season_battles=2))
    tally = Seasons(town.rules.pack, 2, "simple", 3).fight(town.rules, 1)
    assert (tally.titles.total(), len(tally.died)) == (1, 2)
    assert set(tally.titles) < set(list(town.rules.pack.factions)[2:4])
    assert len(tally.treasuries) == 4
    assert 0 < tally.errands_run.total() <= tally.open_errands["search"]
