"""What every shipped `doors` faction, map and mission must satisfy, however it is tuned."""

from dataclasses import replace
from itertools import islice, product
from string import punctuation

import pytest

from data.packs.stock import make_rules, stock_pack
from data.words.voice import LANGUAGES, Voice, catalogue
from domain.combat import deployment
from domain.core.dice import total
from domain.core.grid import area, explore, steps_apart
from domain.core.say import Say
from domain.core.table import quiet_table
from domain.doors.book import Book
from domain.doors.ground import ARCING_CLEARANCE
from domain.doors.layout import LARGEST_STEP
from domain.doors.sheet import HORSE
from domain.orders.engine import play
from domain.orders.fighting import StartBattle
from domain.orders.tabletop import StartAtTable
from domain.orders.warbands import FoundWarband
from domain.state.battle import ACTIVE
from domain.state.campaign import Aftermath, Campaign, Fate
from tests.support.random_play import RandomPlayer, one_question_at_a_time

PACK = stock_pack("doors")
RULES, BOOK = make_rules(PACK), Book(PACK, {})
FACTIONS, MISSIONS = list(PACK.factions), list(PACK.missions)
OPTIONS = [{key: value} for key, one in PACK.options.items() for value in one.values[1:]]
DRAWN_OVER_THE_MAP = set(":*~<>+$&!?_")
MOST_ORDERS = 3000


class StrictVoice(Voice):
    """Does not let English stand in for missing words."""

    def value(self, arg, spec=""):
        if isinstance(arg, Say) and ":" not in arg.id:
            part, _, key = arg.id.partition(".")
            assert key in catalogue(self.language, part), (self.language, arg.id)
        return super().value(arg, spec)


def zones(mission):
    return [deployment.zone(RULES, mission, side) for side in (1, 2)]


def layout_of(mission):
    return BOOK.layout(PACK.missions[mission].map)


def ready(faction):
    return [PACK.profiles[one.profile] for one in PACK.factions[faction].warband]


def founded(factions, rules=RULES, seed=0):
    campaign = Campaign(name="Test", rules="doors", seed=seed)
    for number, faction in enumerate(factions):
        found = FoundWarband(0, f"{faction} {number}", faction, "en")
        campaign = play(found, campaign, rules).campaign
    return campaign


def fight(start, factions, options, seed):
    """One battle of random orders and its aftermath: the steps, and all that the player saw."""
    rules = make_rules(PACK, options)
    campaign, player = founded(factions, rules, seed), RandomPlayer(rules, seed)
    first = player.give(start(*(band.id for band in campaign.warbands)), campaign)
    steps = [first, *islice(player.steps(first.played.campaign, battles=0), MOST_ORDERS)]
    for step in steps:
        player.seen += [event.say for event in step.played.events]
        for question, _ in step.asked:
            player.seen += [question.text, *(label for _, label in question.choices)]
    return steps, player.seen


def assert_ends_in_camp_with_words(steps, seen):
    after = steps[-1].played.campaign
    assert after.results and after.battle is None
    for language in LANGUAGES:
        assert StrictVoice(language, PACK.name_of).value(tuple(seen))


def test_the_sample_and_the_default_mission_come_first():
    assert (FACTIONS[:2], MISSIONS[0]) == (["delvers", "warren"], "corridor")
    assert min(len(FACTIONS), len(MISSIONS)) >= 4


def test_everything_is_worded_in_both_languages():
    described = [*PACK.factions.values(), *PACK.profiles.values(), *PACK.missions.values()]
    terrain = [one for chart in PACK.maps.values() for one in chart.legend.values()]
    members = [one for faction in PACK.factions.values() for one in faction.warband]
    names = [one.name for one in (*described, *PACK.maps.values(), *terrain, *members)]
    for words in names + [one.text for one in described]:
        english, russian = words.in_language("en"), words.in_language("ru")
        assert english and english.isascii(), words
        assert not russian.isascii(), words


def test_every_piece_of_gear_and_both_ranks_of_hero_can_be_hired():
    profiles, fighter = PACK.profiles.values(), PACK.classes["fighter"]
    assert {kind for one in profiles for kind in one.gear} == set(PACK.gear)
    assert {fighter.hero, fighter.terror} <= {one.level for one in profiles if not one.faction}


@pytest.mark.parametrize("key", PACK.profiles)
def test_a_profile_can_carry_its_gear_and_fight_anywhere(key):
    profile, recruit = PACK.profiles[key], RULES.sheets.recruit(key, "Anna", quiet_table())
    for count, item in enumerate(recruit.gear):
        so_far = replace(recruit, gear=recruit.gear[:count])
        assert RULES.sheets.gear_refusal(so_far, item.kind) is None
    weapons = [one for one in BOOK.gear(profile.gear) if one.kind == "weapon"]
    sidearms = [one for one in weapons if one.length and not (one.outdoors_only or one.riders_only)]
    assert sidearms or not weapons or (recruit.sheet.is_creature and not weapons[0].length)
    assert profile.rides or not any(one.riders_only for one in weapons)
    assert profile.off_hand in ("", *profile.gear)


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_ready_warband_spends_most_of_the_budget(faction):
    profiles = ready(faction)
    cost = sum(one.price + sum(PACK.gear[kind].price for kind in one.gear) for one in profiles)
    assert 0.9 * PACK.economy.treasury <= cost <= PACK.economy.treasury
    assert 7 <= len(profiles) <= 10
    assert {one.faction for one in profiles} <= {faction, ""}
    assert sum(one.rides for one in profiles) == sum(one.calling == HORSE for one in profiles)


@pytest.mark.parametrize(("faction", "language"), list(product(FACTIONS, LANGUAGES)))
def test_a_ready_warband_has_a_letter_for_each_fighter(faction, language):
    initials = [one.name.in_language(language)[0] for one in PACK.factions[faction].warband]
    assert len(set(initials)) == len(initials)


@pytest.mark.parametrize("key", PACK.maps)
def test_a_map_uses_its_legend_and_no_symbol_of_the_screen(key):
    chart = PACK.maps[key]
    assert len({len(row) for row in chart.rows}) == 1
    assert set(chart.legend) <= set("".join(chart.rows)) <= set(PACK.legend | chart.legend)
    assert set(chart.legend) - set(PACK.legend) <= set(punctuation) - DRAWN_OVER_THE_MAP


@pytest.mark.parametrize("mission", MISSIONS)
def test_zones_are_roomy_far_apart_and_out_of_passages(mission):
    ours, theirs = zones(mission)
    assert min(len(ours), len(theirs)) >= 24
    assert min(steps_apart(a, b) for a, b in product(ours, theirs)) >= 14  # Past a man's move.
    # Deploying takes no account of frontage.
    assert not any(layout_of(mission).rank(cell) for cell in ours + theirs)


@pytest.mark.parametrize("mission", MISSIONS)
def test_all_floor_and_every_objective_can_be_walked_to(mission):
    layout = layout_of(mission)
    reached = set(explore(zones(mission)[0][:1], 999, layout.exits).cost)
    goals = {cell for goal in PACK.missions[mission].objectives for cell in area(goal.at)}
    assert goals <= reached == set(layout.floor)


def test_the_corridor_has_ten_foot_passages():
    layout = layout_of("corridor")
    assert layout.is_dungeon
    assert {len(rank.cells) for rank in map(layout.rank, layout.floor) if rank} == {3}


@pytest.mark.parametrize("mission", ["cellars", "guardroom", "cistern", "crypts"])
def test_a_dungeon_has_doors_and_passages_that_one_shield_stops_up(mission):
    layout = layout_of(mission)
    assert layout.is_dungeon and len(layout.doors) >= 4
    assert 2 in {len(rank.cells) for rank in map(layout.rank, layout.floor) if rank}


@pytest.mark.parametrize("mission", ["gallery", "cistern"])
def test_each_chest_under_a_ledge_can_be_leapt_on(mission):
    layout, goals = layout_of(mission), PACK.missions[mission].objectives
    chests = [cell for goal in goals if goal.kind == "carry" for cell in area(goal.at)]
    assert chests
    for chest in chests:
        assert max(map(layout.height, chest.around())) - layout.height(chest) > LARGEST_STEP


def test_raiders_have_room_to_arc_over_the_palisade_and_sleepers_have_roofs():
    layout, (raiders, sleepers) = layout_of("night_raid"), zones("night_raid")
    walls = [cell for cell, one in layout.board.terrain.items() if one.blocks_sight]
    far_back = [a for a in raiders if min(steps_apart(a, b) for b in walls) - 1 > ARCING_CLEARANCE]
    assert len(far_back) >= 24
    assert {layout.has_roof(cell) for cell in sleepers} == {True, False}


@pytest.mark.parametrize("mission", MISSIONS)
def test_riders_start_mounted_unless_underground(mission):
    campaign = founded(["riders", "warren"])
    start = StartBattle(*(band.id for band in campaign.warbands), mission)
    units = play(start, campaign, RULES).campaign.battle.standing(1)
    is_outdoors = not layout_of(mission).is_dungeon
    assert any(unit.sheet.rides for unit in units)
    assert all(bool(unit.mount) == (unit.sheet.rides and is_outdoors) for unit in units)


@pytest.mark.parametrize("key", MISSIONS)
def test_about_three_victories_bring_a_fighter_his_second_level(key):
    """Six of his warband live, having felled six hit dice between them."""
    mission, fighter = PACK.missions[key], RULES.sheets.recruit("fighter", "Anna", quiet_table())
    fates = tuple(Fate(number, ACTIVE, kills=1, objective_xp=1) for number in range(6))
    after = Aftermath(battle=1, outcome="won", fates=fates, loot=mission.loot["won"], mission=key)
    gained = total(RULES.careers.awards(fighter, fates[0], after))
    assert 2 * gained < PACK.classes["fighter"].levels[1].xp <= 4 * gained
    assert mission.loot["won"] > mission.loot.get("drawn", 0) and mission.loot["lost"] > 0


@pytest.mark.parametrize("number", range(len(MISSIONS)))
def test_random_orders_fight_every_mission_faction_and_option_to_an_end(number):
    mission, lap = MISSIONS[number], number // len(FACTIONS)
    factions = [FACTIONS[(number + 2 * lap + side) % len(FACTIONS)] for side in (0, 1)]
    options = OPTIONS[number % len(OPTIONS)]
    steps, seen = fight(lambda a, b: StartBattle(a, b, mission), factions, options, number)
    assert_ends_in_camp_with_words(steps, seen)


@pytest.mark.parametrize("number", range(len(FACTIONS) + 3))
def test_random_orders_fight_at_the_table_to_an_end(number):
    factions = [FACTIONS[(number + side) % len(FACTIONS)] for side in (0, 1)]
    count, options = 6 * (number >= len(FACTIONS)), OPTIONS[number % len(OPTIONS)]

    def start(own, enemy):
        return StartAtTable(own, 0 if count else enemy, count, "Orc", rounds=4)

    steps, seen = fight(start, factions, options, number)
    assert_ends_in_camp_with_words(steps, seen)
    rules = make_rules(PACK, options)
    for step in steps[::5]:
        assert one_question_at_a_time(step, step.before, rules) == step.played


@pytest.mark.parametrize("key", MISSIONS)
@pytest.mark.parametrize("level", [1, 5, 11])
def test_four_defeats_survived_bring_any_level_and_one_victory_does_not(key, level):
    recruit, levels = (
        RULES.sheets.recruit("fighter", "Anna", quiet_table()),
        PACK.classes["fighter"].levels,
    )
    fighter = replace(recruit, sheet=replace(recruit.sheet, level=level), xp=levels[level - 1].xp)
    fates = (Fate(fighter.id, ACTIVE),)
    lost, won = (
        total(
            RULES.careers.awards(
                fighter, fates[0], Aftermath(battle=1, outcome=outcome, fates=fates, mission=key)
            )
        )
        for outcome in ("lost", "won")
    )
    assert lost < won < levels[level].xp - fighter.xp == 4 * lost
