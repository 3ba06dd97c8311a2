"""What every shipped faction, map and mission must satisfy, however it is tuned."""

from dataclasses import replace
from itertools import product
from string import punctuation

import pytest

from data.packs.stock import make_rules, stock_pack
from data.words.voice import LANGUAGES, Voice
from domain.combat import deployment
from domain.core.grid import area, steps_apart
from domain.core.table import quiet_table
from domain.orders.engine import play
from domain.orders.fighting import StartBattle
from domain.orders.warbands import FoundWarband
from domain.state.campaign import Campaign
from domain.town.terrain import MEDIUM, Body, Landscape
from tests.support.random_play import RandomPlayer

PACK = stock_pack("town")
RULES = make_rules(PACK)
FACTIONS, MISSIONS = list(PACK.factions), list(PACK.missions)
DRAWN_OVER_THE_MAP = set(":*~<>+$&!?_")
MOST_ORDERS = 3000


def zones(mission):
    return [deployment.zone(RULES, mission, side) for side in (1, 2)]


def fight(mission, factions, seed):
    """The steps of one battle of random orders between ready warbands."""
    campaign = Campaign(name="Test", rules="town", seed=seed)
    for faction in factions:
        campaign = play(FoundWarband(0, faction, faction, "en"), campaign, RULES).campaign
    first, second = campaign.warbands
    campaign = play(StartBattle(first.id, second.id, mission), campaign, RULES).campaign
    player = RandomPlayer(RULES, seed)
    for _ in range(MOST_ORDERS):
        step = player.give(player.battle_order(campaign.live_battle), campaign)
        yield step
        campaign = step.played.campaign
        if not campaign.live_battle:
            return


def test_there_is_enough_for_a_season():
    assert len(FACTIONS) >= 6
    assert len(MISSIONS) >= 8
    assert len({mission.map for mission in PACK.missions.values()}) >= 6
    kinds = {goal.kind for mission in PACK.missions.values() for goal in mission.objectives}
    assert kinds == {"hold", "carry", "break_through", "slay"}


def test_the_sample_and_the_default_mission_come_first():
    assert (FACTIONS[:2], MISSIONS[0]) == (["watch", "rats"], "street_fight")


@pytest.mark.parametrize("kind", ["spells", "prayers"])
def test_every_power_can_be_hired(kind):
    known = {key for profile in PACK.profiles.values() for key in getattr(profile, kind)}
    assert known == set(getattr(PACK, kind))


def test_everything_is_worded_in_both_languages():
    described = [*PACK.factions.values(), *PACK.profiles.values(), *PACK.missions.values()]
    terrain = [one for chart in PACK.maps.values() for one in chart.legend.values()]
    members = [one for faction in PACK.factions.values() for one in faction.warband]
    names = [one.name for one in (*described, *PACK.maps.values(), *terrain, *members)]
    for words in names + [one.text for one in described]:
        english, russian = words.in_language("en"), words.in_language("ru")
        assert english and english.isascii(), words
        assert not russian.isascii(), words


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_faction_has_five_profiles_across_the_tiers(faction):
    tiers = [one.tier for one in PACK.profiles.values() if one.faction == faction]
    assert len(tiers) >= 5
    assert set(tiers) == set(PACK.tiers)


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_ready_warband_spends_most_of_the_budget(faction):
    profiles = [PACK.profiles[one.profile] for one in PACK.factions[faction].warband]
    cost = sum(one.price + sum(PACK.gear[kind].price for kind in one.gear) for one in profiles)
    assert 0.9 * PACK.economy.treasury <= cost <= PACK.economy.treasury
    assert 6 <= len(profiles) <= 9
    assert profiles[0].tier == "wild"
    assert {one.faction for one in profiles} <= {faction, ""}


@pytest.mark.parametrize(("faction", "language"), list(product(FACTIONS, LANGUAGES)))
def test_a_ready_warband_has_a_letter_for_each_fighter(faction, language):
    initials = [one.name.in_language(language)[0] for one in PACK.factions[faction].warband]
    assert len(set(initials)) == len(initials)


@pytest.mark.parametrize("key", PACK.profiles)
def test_a_profile_can_use_what_it_has(key):
    profile, recruit = PACK.profiles[key], RULES.sheets.recruit(key, "Anna", quiet_table())
    for count, item in enumerate(recruit.gear):
        so_far = replace(recruit, gear=recruit.gear[:count])
        assert RULES.sheets.gear_refusal(so_far, item.kind) is None
        gear = PACK.gear[item.kind]
        assert gear.strength <= recruit.sheet.die("strength")
        assert gear.kind != "ranged" or gear.skill in profile.skills
    for kind in ("skills", "edges", "hindrances", "abilities"):
        assert set(getattr(profile, kind)) <= set(getattr(PACK, kind))
    assert bool(profile.spells) == ("mage" in profile.edges) == ("magic" in profile.skills)
    assert bool(profile.prayers) == ("priest" in profile.edges) == ("prayer" in profile.skills)


@pytest.mark.parametrize("key", PACK.maps)
def test_a_map_uses_its_legend_and_no_symbol_of_the_screen(key):
    chart = PACK.maps[key]
    assert len({len(row) for row in chart.rows}) == 1
    assert set(chart.legend) <= set("".join(chart.rows)) <= set(PACK.legend | chart.legend)
    assert set(chart.legend) - set(PACK.legend) <= set(punctuation) - DRAWN_OVER_THE_MAP


@pytest.mark.parametrize("mission", MISSIONS)
def test_zones_are_roomy_far_apart_and_mostly_hidden_from_each_other(mission):
    ours, theirs = zones(mission)
    pairs, land = list(product(ours, theirs)), Landscape(RULES.board(mission), False)
    assert min(len(ours), len(theirs)) >= 24
    assert min(steps_apart(a, b) for a, b in pairs) >= 14
    clear = sum(land.cover(Body(a, MEDIUM), Body(b, MEDIUM)) == 0 for a, b in pairs)
    assert clear < len(pairs) / 4


@pytest.mark.parametrize("mission", MISSIONS)
def test_all_open_ground_and_every_objective_can_be_walked_to(mission):
    board = RULES.board(mission)
    land, frontier = Landscape(board, False), zones(mission)[0][:1]
    reached = set(frontier)
    while frontier:
        new = {cell for cell, _ in land.exits(frontier.pop(), MEDIUM)} - reached
        reached |= new
        frontier += new
    goals = {cell for goal in PACK.missions[mission].objectives for cell in area(goal.at)}
    assert goals | set(filter(board.is_open, board.terrain)) <= reached


@pytest.mark.parametrize("key", MISSIONS)
def test_a_mission_can_be_won_in_its_time(key):
    mission = PACK.missions[key]
    assert 6 <= mission.rounds <= 12
    assert mission.loot["won"] > mission.loot.get("lost", 0)
    assert set(mission.awards) <= set(PACK.awards)
    assert bool(mission.to_win) == bool(mission.objectives)
    for goal in mission.objectives:
        assert bool(goal.at) == (goal.kind != "slay")
        assert goal.kind != "carry" or len(area(goal.at)) % 2 == 1


@pytest.mark.parametrize("number", range(len(MISSIONS) + len(PACK.usual_missions)))
def test_random_orders_fight_every_mission_and_faction_to_an_end(number):
    mission, gap = MISSIONS[number % len(MISSIONS)], 1 + number // len(FACTIONS) % 5
    factions = [FACTIONS[(number + shift) % len(FACTIONS)] for shift in (0, gap)]
    steps = list(fight(mission, factions, seed=number))
    battle = steps[-1].played.campaign.battle
    assert battle.is_over
    assert battle.round <= PACK.missions[mission].rounds
    for language in LANGUAGES:
        voice = Voice(language, PACK.name_of)
        assert all(voice(event.say) for step in steps for event in step.played.events)
