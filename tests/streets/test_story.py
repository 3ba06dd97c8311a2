"""C8."""

from dataclasses import replace

import pytest

from domain.league.season import is_played_out, standings
from domain.orders.records import VoidBattle
from domain.orders.reports import Report
from domain.orders.rounds import Postpone
from domain.orders.season import EndSeason
from domain.orders.streets.round_in_town import MeetEvent
from domain.streets.errands import best_at
from domain.streets.story import epitaph, event_of, known_as
from domain.streets.windfalls import effects
from saves.play.rounds import next_round
from tests.support.league import essence, rules_of
from tests.support.town import Town, without

PACK = rules_of("town").pack


@pytest.mark.parametrize("key", PACK.events)
def test_every_course_of_every_event_can_be_taken_told_and_taken_back(key):
    event, town = PACK.events[key], Town()
    town.set_pack(events={key: event})
    town.set("Yefim", absent=3)
    before = town.campaign
    town.fight("won", "mint")
    town.say(effects(event.gives))
    assert town.refuses(MeetEvent(town.ours, 3)) == "core.bad_number"
    for place, course in list(enumerate(event.courses)) or [(0, None)]:
        trait = course and course.trait
        for went_well in (True, False) if trait else (True,):
            own, faces = town.twin(), []
            gives = event.gives if course is None else course.gives if went_well else course.fails
            own.say(effects(gives))
            if trait:
                who, _ = best_at(*own.view, trait)
                sides, wild = who.sheet.die(trait) or 4, [1] * own.rules.townsfolk.is_hero(who)
                faces = [*([sides, 3] if went_well else [1]), *wild]
                faces += [""] * bool(gives.coins_dice or gives.hireling)
            own.give(MeetEvent(own.ours, place), *faces)
            if course:
                told = course.told if went_well else course.told_failing
                assert told.en and told.ru and any(told.en in line for line in own.log)
            coins = gives.coins + gives.per_district + 9 * gives.per_fighter
            if not gives.coins_dice:
                assert own.band.treasury - town.band.treasury == coins - (
                    course.cost if course else 0
                )
            assert own.refuses(MeetEvent(own.ours)) == "streets.no.event"
            own.give(VoidBattle(0, 1))
            assert essence(own.campaign) == essence(before)


def test_a_round_brings_all_the_same_event_and_a_season_repeats_none():
    town, seen = Town(), set()
    for _ in range(8):
        town.fight("drawn")
        (event,) = {event_of(town.campaign, PACK, band) for band in town.bands}
        seen.add(event)
    assert len(seen) == 8


def test_a_course_that_costs_needs_the_coins_and_the_default_never_does():
    town = Town()
    town.set_pack(events={"fire": PACK.events["fire"]})
    town.fight()
    town.set_band(town.ours, treasury=0)
    assert town.refuses(MeetEvent(town.ours, 2)) == "camp.too_poor"
    town.fight()
    assert all(not one.courses or not one.courses[0].cost for one in PACK.events.values())


@pytest.fixture
def town():
    town = Town(on=without("upkeep"))
    town.set_pack(events={})
    return town


def with_fates(town, **changes):
    sides = town.sides(*town.bands)
    names = {one.id: one.name for one in town.campaign.fighters}
    own = [[replace(f, **changes.get(names[f.fighter], {})) for f in s.fates] for s in sides]
    town.give(Report(0, tuple(replace(s, fates=tuple(f)) for s, f in zip(sides, own, strict=True))))
    town.settle()


@pytest.mark.parametrize(
    ("outcome", "fallen", "bearers"),
    [
        ("won", {"Yefim": (2, 3, 5)}, 1),
        ("lost", {"Yefim": (6, 6, 1)}, 1),
        ("won", {"Yefim": (6, 6)}, 0),
        ("won", {"Yefim": (1, 1)}, 0),
        ("lost", {"Marta": (1, 1)}, 8),
    ],
    ids=["maimed", "captured", "unhurt", "comrade killed", "leader killed"],
)
def test_who_bears_a_grudge(town, outcome, fallen, bearers):
    town.fight(outcome, **fallen)
    grudges = [one.grudge for one in town.campaign.roster(town.ours) if one.grudge]
    assert grudges == [town["Varvara"].id] * bearers


@pytest.mark.parametrize(("felled_by", "xp"), [("Yefim", 1), ("Marta", 0), ("", 1)])
def test_bringing_the_foe_down_settles_a_grudge_for_one_xp(town, felled_by, xp):
    plain, by = town.twin(), town[felled_by].id if felled_by else 0
    town.set("Yefim", grudge=town["Kuzma"].id)
    for one in (town, plain):
        with_fates(one, Yefim={"kills": 1}, Kuzma={"ended": "stabilized", "felled_by": by})
    assert town["Yefim"].xp - plain["Yefim"].xp == xp
    assert (not town["Yefim"].grudge, town["Yefim"].nickname) == (xp, "long_memory" * xp)


def test_a_nickname_is_one_mans_and_gives_way_only_to_a_harder_one(town):
    town.set("Yefim", kills=2)
    town.set("Gavril", kills=2)
    with_fates(town, Yefim={"kills": 1}, Gavril={"kills": 1})
    assert (town["Yefim"].nickname, town["Gavril"].nickname) == ("nettle", "")
    with_fates(town, Yefim={"objective_xp": 3})
    assert town["Yefim"].nickname == "nettle"
    with_fates(town, Yefim={"kills": 3})
    assert town.say(known_as(town["Yefim"])) == f'Yefim "{PACK.nicknames["butcher"].name.en}"'


@pytest.mark.parametrize(
    ("name", "record", "fits"),
    [
        ("Yefim", {}, "green"),
        ("Yefim", {"battles": 2}, "anyone"),
        ("Yefim", {"battles": 7}, "veteran"),
        ("Yefim", {"kills": 5}, "slayer"),
        ("Marta", {}, "leader"),
    ],
)
def test_an_epitaph_is_made_from_his_record(town, name, record, fits):
    town.set(name, **record)
    town.fight("lost", "mint", **{name: (1, 1)})
    said = town.say(epitaph(town.campaign, PACK, town[name]))
    assert said.startswith(f"Here lies {name}: {town[name].battles} battle")
    assert f"Club 1: {PACK.districts['mint'].name.en}." in said
    assert [one.fits for one in PACK.epitaphs.values() if said.endswith(one.text.en)] == [fits]


def played_out(on):
    """Two rounds, in which the earlier founded always wins."""
    town = Town(4, on)
    town.set_pack(economy=replace(PACK.economy, season_battles=2))
    for _ in range(2):
        town.give(next_round(town.campaign, town.rules))
        for pairing in town.campaign.rounds[-1].pairings:
            town.give(Report(0, town.sides(*sorted(pairing.warbands))))
        town.settle()
    return town, standings(town.campaign, town.rules)


@pytest.mark.parametrize(("outcome", "champion"), [("won", 0), ("drawn", 0), ("lost", 1)])
def test_the_top_two_fight_for_the_town_hall(outcome, champion):
    town, table = played_out(without())
    top = (table[0].warband, table[1].warband)
    assert not is_played_out(town.campaign, town.rules)
    town.give(next_round(town.campaign, town.rules))
    (pairing,) = town.campaign.rounds[-1].pairings
    assert (pairing.warbands, pairing.mission) == (top, "town_hall")
    town.give(Report(0, town.sides(*top, outcome)))
    town.settle()
    assert is_played_out(town.campaign, town.rules)
    town.give(EndSeason(0))
    (season,) = town.campaign.seasons
    assert [row.warband for row in season.champions] == [top[champion]]
    assert {row.warband: row.points for row in season.standings} == {
        r.warband: r.points for r in table
    }
    town.give(VoidBattle(0, 5))
    assert [row.warband for row in town.campaign.seasons[0].champions] == [top[0]]


def test_without_the_finale_the_champion_is_named_by_points():
    town, table = played_out(without("finale"))
    assert is_played_out(town.campaign, town.rules)
    town.give(EndSeason(0))
    assert [row.warband for row in town.campaign.seasons[0].champions] == [table[0].warband]
    assert not any(band.abroad for band in town.campaign.warbands)


def test_a_game_that_the_finalists_put_off_is_not_taken_for_the_finale():
    town = Town()
    town.set_pack(economy=replace(PACK.economy, season_battles=1))
    town.give(next_round(town.campaign, town.rules))
    town.give(Postpone(*town.bands))
    town.give(next_round(town.campaign, town.rules))
    town.fight("lost")
    top = standings(town.campaign, town.rules)[0]
    assert (top.warband, top.has_the_hall) == (town.theirs, True)
