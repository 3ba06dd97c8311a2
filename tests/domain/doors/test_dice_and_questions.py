"""Which dice each rule calls for, and which questions a standing instruction can answer."""

import pytest

from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    Game,
    anna,
    boris,
    chances,
    ground,
    horse,
    topic,
)

GALLERY, BOW = {"map": ground(B2="^")}, ["short_bow"]


@pytest.mark.parametrize(
    ("hers", "his", "orders", "scene", "faces", "sides"),
    [
        ({}, {}, NEXT_ROUND, {}, [2, 1], [6, 6]),
        ({}, {}, ["Anna: attack Boris"], {}, [20, 1], [20, 6]),
        ({}, {}, ["Anna: punch Boris"], {}, [20, 1, 1], [20, 2, 20]),
        ({}, {}, ["Anna: leap Boris"], GALLERY, [20, 1, 1], [20, 6, 6]),
        ({}, {}, ["Anna: leap Boris"], GALLERY, [1, 1], [20, 6]),
        (
            {"gear": ["spear"]},
            {"rides": True},
            ["Anna: attack Boris unhorse"],
            {},
            [20, 1],
            [20, 6],
        ),
        ({"gear": BOW}, {"at": "T2"}, ["Anna: move H2; shoot Boris"], {}, [1, 1], [6, 6]),
    ],
)
def test_the_dice_that_a_rule_rolls(hers, his, orders, scene, faces, sides):
    game = Game([anna(**hers), boris(**his), horse(2)], **scene)
    assert game.do(*orders, dice=faces).sides == sides


def test_each_side_rolls_its_own_initiative():
    game = Game([anna(), boris()]).do(*NEXT_ROUND, dice=SIDE_1_FIRST)
    assert [one.say.args["name"] for one in game.events if topic(one.say) == "plain_roll"] == [
        "Anna",
        "Boris",
    ]


@pytest.mark.parametrize(
    ("hers", "his", "orders", "scene", "faces", "offer", "odds"),
    [
        (
            [],
            [],
            ["Anna: grapple Boris", *NEXT_ROUND],
            {},
            [6, 1] * 3,
            "keep_hold",
            {"free": 21 / 36, "held": 15 / 36},
        ),
        (
            ["sword"],
            ["flail"],
            ["Anna: leap Boris"],
            GALLERY,
            [1] * 3,
            "first_strike",
            {"miss": 0.55, "hit": 0.375, "falls": 0.075},
        ),
        (
            ["sword"],
            BOW,
            ["Anna: move B9", "end", "end", "Anna: move B6"],
            {},
            [6, 1, 1],
            "reaction",
            {"miss": 0.35, "hit": 0.65 * 5 / 6, "falls": 0.65 / 6},
        ),
    ],
)
def test_an_offer_comes_with_its_odds_and_can_have_a_standing_answer(
    hers, his, orders, scene, faces, offer, odds
):
    game = Game([anna(gear=hers), boris(gear=his)], **scene).do(*orders, dice=faces)
    asked = game.question(offer)
    assert (asked.id, chances(asked.odds)) == (offer, odds)
    assert offer in game.combat.standing_offers


def test_the_archers_own_player_chooses_the_second_shot():
    game = Game([anna(gear=BOW), boris("H2")]).do(
        "Anna: shoot Boris", *NEXT_ROUND, dice=[1, 1, *SIDE_1_FIRST]
    )
    asked = game.question("second_shot")
    assert (asked.id, asked.kind, asked.warband) == ("second_shot", "choice", 1)
