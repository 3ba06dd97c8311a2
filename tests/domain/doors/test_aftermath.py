"""D10: the dead, experience and levels."""

from dataclasses import replace

import pytest

from data.packs.stock import make_rules
from domain.core.dice import total
from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    Game,
    anna,
    boris,
    fighter,
    horse,
    monster,
    play,
    refusal,
    reserve,
    topic,
)


def earned(played, name, **changes):
    unit = played.unit(name)
    after = replace(played.campaign.warband(unit.warband).aftermath, **changes)
    return total(played.rules.careers.awards(unit.fighter, after.fate_of(unit.id), after))


def victory(hit_dice, *others, **hers):
    return play(
        [anna(**hers), *others, boris(**monster(hit_dice))], "Anna: attack Boris", dice=[20, 6]
    )


@pytest.mark.parametrize(
    ("hit_dice", "xp"), [("1/2", 50), ("1-1", 100), ("1", 100), ("1+1", 200), ("4+1", 500)]
)
def test_100_xp_per_hit_die_and_a_plus_is_one_more(hit_dice, xp):
    assert earned(victory(hit_dice), "Anna") == xp


def test_survivors_share_it_with_1_xp_per_gold_piece():
    played = victory("4", reserve(1), horse(), fighter("Ivo", "A9", status="dead"))
    assert [earned(played, name, loot=60) for name in ("Anna", "Yuri", "Ash", "Ivo")] == [
        230,
        230,
        0,
        0,
    ]


def test_nobody_gains_more_than_one_level_per_battle():
    assert 2000 <= earned(victory("1"), "Anna", loot=50_000) < 4000


@pytest.mark.parametrize(
    ("status", "winner", "is_lost"),
    [
        ("dead", 1, True),
        ("unconscious", 1, False),
        ("unconscious", 0, False),
        ("unconscious", 2, True),
        ("fled", 2, False),
    ],
)
def test_who_is_lost(status, winner, is_lost):
    played = play([anna(status=status), reserve(1), boris()], stage="aftermath", winner=winner)
    assert played.campaign.fighter(played.unit("Anna").id).dead == is_lost


def test_survivors_regain_all_hit_points():
    orders = ("end", "Boris: attack Anna", "end", "Anna: attack Boris")
    played = play([anna(), boris()], *orders, dice=[20, 5, *SIDE_1_FIRST, 20, 6])
    assert played.campaign.fighter(played.unit("Anna").id).sheet.hit_points == 6


@pytest.mark.parametrize(
    ("hers", "dice", "hit_points"),
    [
        ({}, [4, 5], 9),
        ({}, [1, 2], 6),
        ({"constitution": 15}, [4, 5], 11),
        ({"constitution": 14}, [4, 5], 9),
        ({"constitution": 6}, [4, 5], 7),
        ({"constitution": 7}, [4, 5], 9),
        ({"level": 4, "xp": 16000}, [2] * 5, 11),
    ],
)
def test_hit_points_are_rolled_anew_and_never_go_down(hers, dice, hit_points):
    played = play([anna(**{"xp": 2000} | hers)], "Anna: level_up", stage="camp", dice=dice)
    assert played.campaign.fighters[0].sheet.hit_points == hit_points


def test_no_level_without_the_experience():
    assert refusal([anna(xp=1999)], "Anna: level_up", stage="camp") == "experience"


@pytest.mark.parametrize(
    ("hers", "xp"),
    [
        ({}, 3999),
        ({"xp": 500}, 3499),
        ({"xp": 2000}, 5999),
        ({"level": 11}, 50_100),
        ({"class": "monster"}, 50_100),
    ],
)
def test_he_stops_one_point_short_of_a_second_level(hers, xp):
    assert earned(victory("1", **hers), "Anna", loot=50_000) == xp


def test_every_kill_of_every_comrade_counts():
    game = Game([anna(), boris(**monster("2")), fighter("Gleb", "B3", 2, **monster("3"))])
    orders = ("Anna: attack Boris", *NEXT_ROUND, "Anna: attack Gleb")
    game.do(*orders, dice=[20, 6, *SIDE_1_FIRST, 20, 6])
    assert (earned(game, "Anna"), game.unit("Anna").kills) == (500, 2)


def test_a_foe_who_is_felled_twice_counts_once():
    orders = ("Anna: punch Boris", *NEXT_ROUND, "Anna: attack Boris")
    played = play(
        [anna(), boris(hit_points=2), reserve()], *orders, dice=[10, 2, *SIDE_1_FIRST, 20, 6]
    )
    assert (played["Boris"]["status"], played.unit("Anna").kills) == ("dead", 1)


def test_a_reported_battle_gives_100_xp_for_each_hit_die_and_objective():
    played = victory("1", reserve(1), fighter("Ivo", "A9"))
    hers, *others = played.campaign.warband(1).aftermath.fates
    fates = (replace(hers, kills=4, spoils=None, objective_xp=2), *others)
    assert [earned(played, name, fates=fates, loot=10) for name in ("Anna", "Yuri")] == [336, 136]


@pytest.mark.parametrize(("status", "chance"), [("dead", 1), ("active", 0)])
def test_there_is_no_injury_table(status, chance):
    played = play([anna(status=status), reserve(1), boris()], stage="aftermath", winner=1)
    her, after = played.unit("Anna").fighter, played.campaign.warband(1).aftermath
    careers, fate = played.rules.careers, after.fate_of(her.id)
    assert (careers.injury_chart(her, fate, after), careers.death_chance(her, fate, after)) == (
        None,
        chance,
    )


def test_only_a_horse_ends_a_battle_ridden():
    played = play([anna(), horse(), boris()])
    endings = [
        played.rules.careers.endings_of(played.unit(name).fighter) for name in ("Anna", "Ash")
    ]
    assert endings == [["active", "dead", "unconscious", "fled"], ["ridden", "dead"]]


def test_levels_are_gained_one_at_a_time():
    game = Game([anna(xp=4000)], stage="camp").do("Anna: level_up", dice=[1, 1])
    assert game.campaign.fighters[0].sheet.level == 2
    assert game.do("Anna: level_up", dice=[1, 1, 1]).refusal("Anna: level_up") == "experience"


def test_a_monster_has_no_levels():
    assert refusal([anna(**monster("2", xp=9000))], "Anna: level_up", stage="camp") == "levels"


def level_up(**hers):
    played = play([anna(**hers)], stage="camp")
    (offer,) = played.rules.careers.advances(played.campaign.fighters[0])
    return offer


def test_a_level_is_offered_with_what_it_changes():
    offer = level_up(level=3, xp=8000, hit_points=26, constitution=15)
    assert (offer.deed.verb, offer.refusal) == ("level_up", None)
    assert {topic(line): dict(line.args) for line in offer.outlook} == {
        "hit_dice": {"old": "3", "new": "4"},
        "attack": {"old": 1, "new": 3},
        "save": {"old": 13, "new": 11},
        "hit_points": {"old": 26, "low": 26, "high": 28, "chance": pytest.approx(5 / 6**4)},
    }
    assert topic(level_up(xp=1999).refusal) == "experience"


def test_the_unconscious_of_a_beaten_side_take_no_share():
    fighters = [anna(status="fled"), reserve(1, status="unconscious"), boris()]
    played = play(fighters, stage="aftermath", winner=2)
    assert [earned(played, name, loot=60) for name in ("Anna", "Yuri")] == [60, 0]
    him, after = played.unit("Yuri").fighter, played.campaign.warband(1).aftermath
    assert played.rules.careers.death_chance(him, after.fate_of(him.id), after) == 1


def test_a_mission_may_pay_at_its_own_rate():
    played = victory("2")
    pack = played.rules.pack
    missions = {"scene": replace(pack.missions["scene"], awards={"hit_die": 30})}
    played.rules = make_rules(replace(pack, missions=missions), {})
    assert earned(played, "Anna", loot=5) == 65
