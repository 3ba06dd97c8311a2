"""D5: who may shoot in his own go, and at whom."""

import pytest

from tests.support.doors_scenes import (
    CORRIDOR,
    NEXT_ROUND,
    SIDE_1_FIRST,
    Game,
    anna,
    boris,
    fighter,
    ground,
    modifier,
    play,
    refusal,
    rolls,
    why,
)

BOW, HEAVY, SHOOT = ["short_bow"], ["heavy_crossbow"], "Anna: shoot Boris"


def ranked(*cells):
    allies = [fighter(f"Ally{n}", cell) for n, cell in enumerate(cells)]
    return [anna("C3", gear=BOW), *allies, boris("P3")]


@pytest.mark.parametrize("cells", ["C2 D2 D3 D4", "C2 C4 D2 D3"])
def test_a_staggered_second_rank_shoots(cells):
    assert modifier(ranked(*cells.split()), SHOOT, map=CORRIDOR) == 2


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        ("C2 C4 D2 D3 D4", "not_staggered"),
        ("C2 D2 D4", "not_staggered"),
        ("C2 C4 D2 D4 E2 E3 E4", "rear_rank"),
        ("H3", "behind_ally"),
    ],
)
def test_other_ranks_do_not(cells, why):
    assert refusal(ranked(*cells.split()), SHOOT, map=CORRIDOR) == why


def test_a_later_rank_shoots_from_higher_ground():
    steps = [row.replace("...", "///", 1) for row in CORRIDOR]
    assert modifier(ranked("D2", "D3", "E2", "E3"), SHOOT, map=steps) == 2


def test_no_shot_into_melee_or_through_a_wall():
    fighters = [anna(gear=BOW), boris("H2")]
    assert refusal([*fighters, fighter("Ivo", "I3")], SHOOT) == "into_melee"
    assert refusal(fighters, SHOOT, map=ground(E2="#")) == "out_of_sight"


def test_only_crossbows_shoot_point_blank():
    assert modifier([anna(gear=["light_crossbow"]), boris()], SHOOT) == 2
    assert modifier([anna(gear=HEAVY), boris()], SHOOT) == 4
    assert refusal([anna(gear=["spear"]), boris()], SHOOT) == "point_blank"


@pytest.mark.parametrize("hurried_shot", [True, False])
def test_less_than_half_his_move_is_no_hurry(hurried_shot):
    fighters, options = [anna(gear=BOW), boris("T2")], {"hurried_shot": hurried_shot}
    assert modifier(fighters, "Anna: move G2; shoot Boris", options=options) == 2


@pytest.mark.parametrize(("dice", "shots"), [([4, 3, 1], 1), ([4, 4], 0), ([3, 4], 0)])
def test_a_hurried_shot_must_beat_the_target(dice, shots):
    played = play([anna(gear=BOW), boris("T2")], "Anna: move H2; shoot Boris", dice=dice)
    assert len(rolls(played)) == shots


def test_a_heavy_crossbow_does_not_shoot_prone():
    assert refusal([anna(gear=HEAVY, conditions=["prone"]), boris("H2")], SHOOT) == "crossbow_prone"
    assert modifier([anna(gear=["light_crossbow"], conditions=["prone"]), boris("H2")], SHOOT) == 2


def test_a_heavy_crossbow_takes_a_round_to_reload():
    fighters, shot, dice = [anna(gear=HEAVY), boris("T2")], (SHOOT, *NEXT_ROUND), [1, *SIDE_1_FIRST]
    assert refusal(fighters, *shot, SHOOT, dice=dice) == "unloaded"
    assert refusal(fighters, *shot, "Anna: reload; shoot Boris", dice=dice) == "acted"
    assert (
        modifier(fighters, *shot, "Anna: reload", *NEXT_ROUND, SHOOT, before=dice + SIDE_1_FIRST)
        == 4
    )


@pytest.mark.parametrize(
    ("option", "deeds", "reason"),
    [
        (True, "move H2; reload", None),
        (True, "move I2; reload", "too_late_to_load"),
        (True, "reload; move I2", "too_far"),
        (False, "move I2; reload", None),
    ],
)
def test_reloading_on_the_move(option, deeds, reason):
    orders, options = (SHOOT, *NEXT_ROUND, f"Anna: {deeds}"), {"hurried_crossbow": option}
    played = play(
        [anna(gear=HEAVY), boris("T2")],
        *orders,
        dice=[1, *SIDE_1_FIRST],
        options=options,
        refused=4 if reason else 0,
    )
    assert (played.unit("Anna").loaded, why(played)) == (not reason, reason)


def test_a_hurried_crossbow_has_an_option_of_its_own():
    fighters, order = [anna(gear=HEAVY), boris("T2")], "Anna: move I2; shoot Boris"
    assert modifier(fighters, order, before=[2, 1], options={"hurried_shot": False}) == 4
    neither = {"hurried_shot": False, "hurried_crossbow": False}
    assert refusal(fighters, order, options=neither) == "moved_too_far"


def test_arcing_needs_more_than_three_inches_clear_and_no_roof():
    fighters, order = [anna(gear=BOW), boris("P2")], f"{SHOOT} arcing"
    assert modifier(fighters, order, map=ground(M2="#")) == -1
    assert refusal(fighters, order, map=ground(L2="#")) == "room_to_arc"
    assert refusal(fighters, order, map=ground(P2="-")) == "roof"
    assert refusal([anna(gear=HEAVY), boris("P2")], order) == "arcing"


def test_cover_counts_against_arcing_fire():
    assert modifier([anna(gear=BOW), boris("H2")], f"{SHOOT} arcing", map=ground(G2="=")) == -1 - 4


def test_a_thrown_weapon_is_gone():
    assert play([anna(gear=["spear", "mace"]), boris("H2")], SHOOT, dice=[1])["Anna"]["gear"] == [
        "mace"
    ]


def test_he_shoots_what_is_in_his_hand_or_can_be_thrown():
    assert refusal([anna(gear=["sword", "short_bow"]), boris("H2")], SHOOT) == "missile"
    game = Game([anna(gear=["sword", "dagger", "javelin"]), boris("H2")])
    game.do("Anna: shoot javelin Boris", dice=[1])
    assert (game["Anna"]["gear"], game.unit("Anna").weapon) == (["sword", "dagger"], "sword")


@pytest.mark.parametrize(
    ("gear", "weapon"),
    [
        (["spear", "mail", "mace"], "mace"),
        (["spear", "mail"], ""),
        (["spear", "mace", "spear"], "spear"),
    ],
)
def test_a_thrower_takes_up_his_next_weapon(gear, weapon):
    assert play([anna(gear=gear), boris("H2")], SHOOT, dice=[1]).unit("Anna").weapon == weapon


def test_a_shot_hits_on_20_and_turns_him_to_his_target():
    played = play([anna(gear=BOW), boris("B9")], SHOOT, dice=[8, 2])
    assert (played["Boris"]["hit_points"], played["Anna"]["facing"]) == (4, "south")


def test_a_shield_counts_against_missiles_from_any_side():
    assert modifier([anna(gear=BOW), boris("H2", gear=["shield"], facing="east")], SHOOT) == 2 - 1


@pytest.mark.parametrize(("weapon", "left"), [("short_bow", 4), ("sling", 5)])
def test_magic_arrows_do_one_more_and_only_from_a_bow(weapon, left):
    fighters = [anna(gear=[weapon, "magic_arrows"]), boris("H2")]
    assert play(fighters, SHOOT, dice=[20, 1])["Boris"]["hit_points"] == left


def test_only_a_heavy_crossbow_that_has_shot_is_reloaded():
    for gear in (HEAVY, BOW, []):
        assert refusal([anna(gear=gear), boris()], "Anna: reload") == "nothing_to_load"
    game = Game([anna(gear=[*HEAVY, "sling"]), boris("H2")])
    game.do(SHOOT, *NEXT_ROUND, "Anna: draw sling", dice=[1, *SIDE_1_FIRST])
    assert game.refusal("Anna: reload") == "nothing_to_load"
    assert not game.do(SHOOT, dice=[1]).unit("Anna").loaded


def test_he_who_reloads_may_finish_half_his_move():
    orders = (SHOOT, *NEXT_ROUND, "Anna: move F2; reload; move H2")
    assert (
        play([anna(gear=HEAVY), boris("T2")], *orders, dice=[1, *SIDE_1_FIRST])["Anna"]["at"]
        == "H2"
    )


@pytest.mark.parametrize(("gear", "cell"), [(BOW, "H2"), (BOW, "I2"), (HEAVY, "H2")])
def test_with_no_hurried_shots_half_his_move_is_too_far(gear, cell):
    order, options = f"Anna: move {cell}; shoot Boris", {"hurried_shot": False}
    assert refusal([anna(gear=gear), boris("T2")], order, options=options) == "moved_too_far"


def test_one_who_cannot_move_at_all_is_in_no_hurry():
    assert modifier([anna(gear=BOW, move=0), boris("H2")], SHOOT) == 2


def test_every_javelin_thrown_stays_gone():
    fighters, orders = [anna(gear=["javelin"] * 3), boris("H2")], (SHOOT, *NEXT_ROUND, SHOOT)
    assert play(fighters, *orders, dice=[1, *SIDE_1_FIRST, 1])["Anna"]["gear"] == ["javelin"]
