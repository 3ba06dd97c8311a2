"""T3: sizes, cover, rough ground and climbing."""

import pytest

from tests.support.probes import SHOT
from tests.support.rolls import damage
from tests.support.trials import PACK, ally, foe, man, modifier, refusal, trial

SIZES = ({"posture": "prone"}, {"posture": "sitting"}, {}, {"abilities": ["monster"]})
# Cover for each of those sizes, and how far a Pace of 6 goes across the terrain.
LEGEND = {
    ".": ([0, 0, 0, 0], 6),
    ",": ([-2, -1, -1, -1], 5),
    "=": ([-2, -2, -1, -1], 5),
    "o": ([-4, -4, -2, -2], 5),
    "%": ([-2, -2, -2, -1], 0),
    "#": (["out_of_sight"] * 4, 0),
}


def cover(rows, at="D1", anna=(), others=(), **boris):
    fighters = [ally("A1", gear=["bow"], **dict(anna)), foe(at, **boris), *others]
    return refusal(fighters, SHOT, map=rows) or modifier(trial(fighters, SHOT, map=rows))


@pytest.mark.parametrize("symbol", LEGEND)
def test_terrain(symbol):
    covers = [cover([f"..{symbol}."], **size) for size in SIZES]
    lane, fighters = [f".{symbol}........"], [ally("A1"), foe("J1")]
    whys = {n: refusal(fighters, f"Anna: move {'ABCDEFGH'[n]}1", map=lane) for n in (5, 6, 7)}
    ends = [n for n, why in whys.items() if why != "too_far"]
    assert set(whys.values()) <= {None, "too_far"}
    assert (covers, max(ends, default=0)) == LEGEND[symbol]


def test_all_of_the_legend_has_a_case():
    assert set(PACK.legend) == set(LEGEND)


@pytest.mark.parametrize(
    ("row", "anna", "penalty"),
    [
        (".o..", {}, 0),
        (".o..", {"posture": "sitting"}, -2),
        (".o..", {"abilities": ["short"]}, -2),
        (".%..", {}, -2),
        (".%..", {"abilities": ["monster"]}, 0),
    ],
)
def test_a_shooter_ignores_a_smaller_obstacle_beside_him(row, anna, penalty):
    assert cover([row], anna=anna) == penalty


def test_only_the_worst_cover_counts():
    assert cover(["..=o=."], "F1") == -2


def test_fighters_and_the_end_cells_give_no_cover():
    assert cover(["o..o"], others=[man("Olga", "C1")]) == 0


@pytest.mark.parametrize(("last", "penalty"), [("...", 0), (".%.", -2)])
def test_a_corner_counts_with_obstacles_on_both_sides(last, penalty):
    assert cover(["...", "..%", last], "C3") == penalty


@pytest.mark.parametrize("row", ["%.%.", "..%%"])
def test_one_on_top_sees_and_is_seen_over_what_is_no_higher(row):
    assert cover([row]) == 0


@pytest.mark.parametrize(
    ("face", "at", "fall"), [(4, "B1", []), (3, "A1", []), (1, "A1", [(4, 5)])]
)
def test_climbing(face, at, fall):
    played = trial([ally("A1"), foe("E1")], "Anna: climb B1", dice=[face], map=[".%..."])
    assert (played["Anna"]["at"], damage(played)) == (at, fall)


def test_climbing_is_an_action_and_getting_down_is_free():
    fighters, lane = [ally("A1"), foe("E1")], [".%..."]
    assert modifier(trial(fighters, "Anna: taunt Boris; climb B1", map=lane)) == -2
    assert trial(fighters, "Anna: climb B1; move C1", dice=[4], map=lane)["Anna"]["at"] == "C1"


@pytest.mark.parametrize(
    ("keys", "why"), [({"abilities": ["short"]}, "too_far"), ({"posture": "prone"}, None)]
)
def test_upright_size_decides_what_is_walked_over(keys, why):
    assert refusal([ally("A1", **keys), foe("E1")], "Anna: move B1", map=[".=..."]) == why
