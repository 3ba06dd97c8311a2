import re
import tomllib
from pathlib import Path

import pytest

from data.scenes.play import play_scene
from data.words.voice import Voice
from domain.core.say import BadInput
from tests.support.scenes import anna, boris, fighter, play, reserves

ATTACK = "Anna: attack Boris"


def test_the_manual_s_scene_plays():
    manual = (Path(__file__).parents[2] / "docs/scenes.md").read_text(encoding="utf-8")
    result = play_scene(tomllib.loads(re.search(r"```toml\n(.*?)```", manual, re.S)[1])).summary()
    assert (result["fighters"]["Boris"]["status"], result["winner"]) == ("dying", 1)


def test_a_fighter_has_a_dagger_unless_his_gear_is_given():
    played = play([fighter("Ivo"), anna()], stage="camp")
    assert (played["Ivo"]["gear"], played["Anna"]["gear"]) == (["dagger"], ["short_sword"])


def test_a_listed_offer_is_accepted_once():
    fighters = [anna(), *reserves(), boris()]
    played = play(fighters, ATTACK, "end", "end", ATTACK, dice=None, answers=["anna переброс"])
    assert played.asked.count("Anna reroll") == 2
    assert played.summary["bennies"] == [2, 0]


def test_a_refused_line_changes_nothing_even_if_its_first_deed_was_legal():
    line = "Ivo: learn skill healing; learn skill notice"
    played = play([fighter("Ivo", xp=5)], line, stage="camp", refused=1)
    assert (played["Ivo"]["skills"], played["Ivo"]["points"], played.events) == ({}, 1, [])


def test_play_stops_before_a_refused_order_and_keeps_its_dice():
    orders = ["Anna: move B3", "Anna: attack Boris; move Z20", "end"]
    played = play([anna(), boris("C3")], *orders, dice=[4, 3], refused=2, dice_left=2)
    assert (played["Anna"]["at"], played.battle.turn) == ("B3", 1)


def test_options_are_set():
    played = play([anna()], stage="camp", options={"soak": False, "distance": "literal"})
    assert (played.rules.options["soak"], played.rules.options["distance"]) == ("off", "literal")


def test_the_seed_decides_random_dice():
    scene = {"fighters": [anna(), boris()], "orders": [ATTACK]}
    logs = [play_scene(scene, seed=seed).logs for seed in (1, 1, 2)]
    assert logs[0] == logs[1] != logs[2]


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({"order": []}, 'There is no key "order". Did you mean "orders"?'),
        ({"rules": "chess"}, 'rules: "chess" is unknown'),
        ({"options": {"sok": True}}, 'options: "sok" is unknown. Did you mean "soak"?'),
        ({"options": {"soak": 3}}, 'options: soak: "3" is unknown'),
        ({"winner": 1}, "winner: Only a scene with"),
        ({"bennies": [1]}, "bennies: This needs at least 2 items"),
        ({"bennies": [1, -1]}, "bennies #2: This must be at least 0"),
        ({"map": ["...", ".."]}, "map #2: This row has 2 cells, but the first has 3"),
        ({"map": ["..?"]}, 'map #1: The legend has no "?"'),
        ({"map": ["..", ".."]}, "fighters #2 (Boris): at: C2 is off the map"),
        ({"map": ["...", "..#"]}, "fighters #2 (Boris): at: Nobody can stand"),
        ({"fighters": [anna()]}, "fighters: A battle needs a fighter with side = 2"),
        ({"fighters": [anna(), boris("B2")]}, "(Boris): at: Anna already stands at B2"),
        ({"fighters": [anna(), boris("22")]}, '(Boris): at: "22" is not a cell'),
        ({"fighters": [anna(), boris(None)]}, '(Boris): The key "at" is missing'),
        ({"fighters": [anna(), anna("C2")]}, "#2 (Anna): An earlier fighter has this name"),
        ({"fighters": [anna(teir="wild")]}, '(Anna): There is no key "teir". Did you mean "tier"'),
        ({"fighters": [anna(tier="wilde")]}, 'tier: "wilde" is unknown. Did you mean "wild"'),
        ({"fighters": [anna(gear=["dager"])]}, 'gear: "dager" is unknown. Did you mean "dagger"'),
        ({"fighters": [anna(skills={"fighting": "d7"})]}, "(Anna): skills: "),
        ({"answers": ["Ana reroll"]}, 'answers #1 (Ana reroll): "ana" is unknown'),
        ({"answers": ["Anna rerol"]}, 'Did you mean "reroll"?'),
        ({"orders": ["Anna: dance"]}, 'orders #1 (Anna: dance): "dance" is not'),
        ({"dice": [4, 7]}, "dice #2: A d6 (Anna"),
        ({"dice": [0]}, "cannot show 0"),
        ({"dice": [4]}, "dice: There are too few faces"),
        ({"dice": [True]}, "dice #1: This must be a whole number"),
    ],
)
def test_a_broken_scene_is_explained(keys, told):
    with pytest.raises(BadInput) as raised:
        play_scene({"fighters": [anna(), boris()], "orders": [ATTACK], "dice": [4, 3]} | keys)
    assert told in Voice("en")(raised.value.why)
    assert Voice("ru")(raised.value.why) != Voice("en")(raised.value.why)
