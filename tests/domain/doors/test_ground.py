"""D2, D4, D5: steps, drops, obstacles, passages and lines of sight."""

import pytest

from tests.support.doors_scenes import (
    Game,
    anna,
    boris,
    fighter,
    ground,
    modifier,
    on_mission,
    play,
    refusal,
    reserve,
    topic,
)

SHOOT, BOW = "Anna: shoot Boris", ["short_bow"]
NORTH_SOUTH = ["#...#"] * 20


@pytest.mark.parametrize(
    ("row", "reach"),
    [
        ("....", "B1 C1 D1"),
        (".=..", "B1 C1"),
        (".,..", "B1 C1"),
        ("./^.", "B1 C1"),
        (".^..", ""),
        (".%..", ""),
    ],
)
def test_low_obstacles_cost_double_and_a_step_is_five_feet_at_most(row, reach):
    game = Game([anna("A1", move=3), boris("H1")], map=[row + "...."])
    assert game.reach("Anna") == set(reach.split())


@pytest.mark.parametrize(
    ("cells", "reached"),
    [({"B1": "#"}, True), ({"A2": "#"}, True), ({"B1": "#", "A2": "#"}, False)],
)
def test_nobody_squeezes_between_two_corners(cells, reached):
    assert (
        "B2" in Game([anna("A1", move=2), boris("T9")], map=ground(**cells)).reach("Anna")
    ) == reached


@pytest.mark.parametrize(
    ("cell", "reason"), [("B2", "already_there"), ("C2", "cell_taken"), ("B3", "cell_taken")]
)
def test_where_a_move_cannot_end(cell, reason):
    assert refusal([anna(), boris()], f"Anna: move {cell}", map=ground(B3="#")) == reason


def test_he_may_stand_where_the_dead_lie():
    assert play([anna(), boris(status="dead"), reserve()], "Anna: move C2")["Anna"]["at"] == "C2"


def test_the_last_cell_of_his_move_can_be_used_but_not_half_of_one():
    fighters = [anna(), boris("Z20")]
    assert play(fighters, "Anna: move M2; move N2")["Anna"]["at"] == "N2"
    assert refusal(fighters, "Anna: move M3; move N3") == "move_left"


def test_of_equal_routes_he_takes_one_that_keeps_away_from_the_enemy():
    for side, far in (("C2", "C4"), ("C4", "C2")):
        game = Game(
            [anna("B3"), boris(side.replace("2", "1").replace("4", "5"))], map=ground(C3="#")
        )
        assert [str(cell) for cell in game.preview("Anna", "move", "D3").path] == [far, "D3"]


@pytest.mark.parametrize(
    ("cell", "facing"),
    [("F5", "east"), ("E9", "south"), ("A1", "northwest"), ("H2", "northeast"), ("A6", "west")],
)
def test_he_faces_a_cell(cell, facing):
    assert (
        play([anna("E5", facing="north"), boris("T9")], f"Anna: face {cell}")["Anna"]["facing"]
        == facing
    )


def test_he_cannot_face_his_own_cell():
    assert refusal([anna(), boris()], "Anna: face B2") == "own_cell"


def test_a_move_leaves_him_facing_the_way_he_went_or_the_nearest_enemy_reached():
    assert play([anna(), boris("T9")], "Anna: move B5")["Anna"]["facing"] == "south"
    fighters = [anna(), fighter("Gleb", "C6", 2), boris("A4")]
    assert play(fighters, "Anna: move B5")["Anna"]["facing"] == "northwest"


def test_a_jump_down_ten_feet_costs_d6_and_a_cell_of_his_move():
    game = Game([anna(), boris("Z20")], map=ground(B2="^", A1="/", A2="^", A3="#"))
    assert game.reach("Anna", "jump") == {"B1", "C1", "C2", "B3", "C3"}
    assert game.refusal("Anna: jump A1") == "drop"
    game.do("Anna: move A2; move B2; jump C2", dice=[4])
    assert (game["Anna"]["at"], game["Anna"]["hit_points"]) == ("C2", 2)
    assert game.refusal("Anna: move M2") == "too_far"
    assert game.do("Anna: move L2").refusal("Anna: move M2") == "move_left"


def test_a_fatal_fall_is_nobodys_kill():
    game = Game([anna(), reserve(1), boris("Z20")], map=ground(B2="^")).do(
        "Anna: jump C2", dice=[6]
    )
    assert (game["Anna"]["status"], game.unit("Anna").kills) == ("dead", 0)


def test_a_foe_a_storey_below_or_two_cells_off_is_out_of_reach():
    for deed in ("attack", "punch", "grapple"):
        order = f"Anna: {deed} Boris"
        hers = anna(gear=[]) if deed == "grapple" else anna()
        assert refusal([hers, boris()], order, map=ground(B2="^")) == "out_of_reach"
        assert refusal([hers, boris("D2")], order) == "out_of_reach"


@pytest.mark.parametrize(
    ("rows", "is_passage"),
    [
        (["#" * 9, *["." * 9] * 6, "#" * 9], True),
        (["#" * 9, *["." * 9] * 7, "#" * 9], False),
        (["#" * 4, *["." * 4] * 4, "#" * 4], False),
        (["#" * 9, *["." * 9] * 3], False),
        ([*["." * 9] * 3, "#" * 9], False),
        (["%" * 9, *["." * 9] * 3, "#" * 9], False),
        (NORTH_SOUTH, True),
    ],
)
def test_a_passage_has_walls_on_both_sides_and_is_longer_than_wide(rows, is_passage):
    refused = Game([anna(gear=["pike"]), boris()], map=rows).offers("Anna")["attack"].refusal
    assert (refused and topic(refused)) == ("too_long" if is_passage else None)


def test_a_dungeon_has_a_roof_and_no_room_for_a_pike_anywhere():
    game = on_mission([anna(gear=["pike"]), reserve(1, gear=BOW), boris()], "gallery")
    game.correct("Anna", at="L8").correct("Boris", at="M8")
    assert game.refusal("Anna: attack Boris") == "too_long"
    assert game.correct("Anna", at="A2").refusal("Yuri: shoot Boris arcing") == "roof"


def column(*cells):
    allies = [fighter(f"Ally{n}", cell) for n, cell in enumerate(cells)]
    return [anna("C8", gear=BOW), *allies, boris("C1")]


@pytest.mark.parametrize(
    "cells", ["B8 B7 C7 D7", "B8 D8 B7 C7", "B7", "B6 D6", "B9 C9 D9", "B8 D8"]
)
def test_ranks_shoot_in_a_passage_that_runs_north(cells):
    assert modifier(column(*cells.split()), SHOOT, map=NORTH_SOUTH) == 2


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ("B7 C7", "not_staggered"),
        ("B7 D6", "rear_rank"),
        ("C7", "behind_ally"),
        ("B8 B6 C6 D6", "behind_ally"),
    ],
)
def test_ranks_that_do_not_shoot_in_a_passage_that_runs_north(cells, reason):
    assert refusal(column(*cells.split()), SHOOT, map=NORTH_SOUTH) == reason


def test_on_open_ground_he_shoots_over_an_ally_only_from_above_or_in_an_arc():
    fighters = [anna(gear=BOW), fighter("Ivo", "E2"), boris("P2")]
    assert refusal(fighters, SHOOT) == "behind_ally"
    assert modifier(fighters, SHOOT, map=ground(B2="/")) == 2
    assert refusal(fighters, f"{SHOOT} arcing") == "room_to_arc"
    assert modifier([anna(gear=BOW), fighter("Ivo", "M2"), boris("P2")], f"{SHOOT} arcing") == -1


def test_nobody_arcs_from_under_a_roof():
    assert refusal([anna(gear=BOW), boris("P2")], f"{SHOOT} arcing", map=ground(B2="-")) == "roof"


@pytest.mark.parametrize(
    ("row", "bonus"),
    [
        (".=......", 2),
        ("..=.....", -2),
        ("..%.....", -2),
        (".../....", 2),
        ("^..^....", 2),
        ("...^...^", 2),
        ("/..^..//", 2),
    ],
)
def test_what_lies_between_shooter_and_target(row, bonus):
    assert modifier([anna("A1", gear=BOW), boris("H1")], SHOOT, map=[row]) == bonus


@pytest.mark.parametrize("row", ["...^....", "/..^....", ".^...../", "^..#...^"])
def test_ground_above_the_line_of_his_eye_hides_the_target(row):
    assert refusal([anna("A1", gear=BOW), boris("H1")], SHOOT, map=[row]) == "out_of_sight"


def test_two_who_stand_on_the_same_gallery_fight_on_the_level():
    assert modifier([anna(), boris()], "Anna: attack Boris", map=ground(B2="^", C2="^")) == 0


@pytest.mark.parametrize(
    ("facing", "bonus"), [("north", 0), ("east", 2), ("south", 4), ("northwest", 0)]
)
def test_front_flank_and_rear_turn_with_him(facing, bonus):
    assert modifier([anna(), boris("B3", facing=facing)], "Anna: attack Boris") == bonus


def test_a_move_may_be_ordered_after_a_jump_that_could_kill_him():
    played = play([anna(), boris("Z20")], "Anna: jump C2; move E2", map=ground(B2="^"), dice=[1])
    assert (played["Anna"]["at"], played["Anna"]["hit_points"]) == ("E2", 5)
