"""T10, T7: hiding behind a cart, whose own cover is -2, and being spotted."""

import pytest

from tests.support.trials import ally, foe, modifier, refusal, trial

STREET = {"map": [".%...", ".%...", "....."]}
PAIR = [ally("A1", gear=["bow"]), foe("E1", gear=["bow"])]
SHOT = "Boris: shoot Anna"


@pytest.mark.parametrize(
    ("face", "then", "penalty"),
    [
        (3, [], -2),
        (4, [], -4),
        (4, ["end", "end"], -4),
        (4, ["Anna: move A2"], -2),
        (4, ["end", "end", "Anna: shoot Boris"], -2),
        (1, [], 0),
        (1, ["end", "end"], -2),
    ],
)
def test_shooting_at_one_who_hid(face, then, penalty):
    assert modifier(trial(PAIR, "Anna: hide", *then, "end", SHOT, dice=[face], **STREET)) == penalty


def test_he_needs_cover_from_every_enemy():
    assert refusal([*PAIR, foe("A3", "Gleb")], "Anna: hide", **STREET) == "cover"


def test_grappling_gives_him_away():
    orders = "Anna: hide", "end", "Boris: move B2", "end", "Anna: grapple Boris"
    assert not trial(PAIR, *orders, dice=[4], map=["..%..", "....."]).unit("Anna").has("hidden")


@pytest.mark.parametrize(("face", "penalty"), [(3, -4), (4, -2)])
def test_spotting_is_free(face, penalty):
    orders = "Anna: hide", "end", "Boris: spot Anna; shoot Anna"
    assert modifier(trial(PAIR, *orders, dice=[4, face], **STREET)) == penalty


def test_spotting_is_tried_once_a_turn_on_the_hidden():
    spot = "Boris: spot Anna"
    assert refusal(PAIR, "Anna: hide", "end", spot, spot, dice=[4], **STREET) == "once_a_turn"
    assert refusal(PAIR, "end", spot, **STREET) == "not_hidden"
