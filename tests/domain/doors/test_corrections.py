"""The referee applies damage, healing and conditions by hand."""

import pytest

from domain.orders.corrections import CorrectFighter
from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    Game,
    anna,
    at_table,
    boris,
    fighter,
    horse,
    reserve,
    rolls,
)

ATTACK = "Anna: attack Boris"


def duel(*others, **his):
    return Game([anna(), boris(**his), reserve(), *others])


def life(game, name="Boris"):
    unit = game.unit(name)
    return unit.status, unit.hit_points, unit.bruises


def form(game, name):
    return {field.id: field for field in game.combat.unit_form(game.battle, game.unit(name))}


def choices(game, name, key):
    names = {str(unit.id): unit.name for unit in game.battle.units}
    return [names.get(choice, choice) for choice, _ in form(game, name)[key].choices]


@pytest.mark.parametrize(
    ("was", "values", "now"),
    [
        ("active", {"hit_points": 1}, ("active", 1, 0)),
        ("active", {"hit_points": 0}, ("dead", 0, 0)),
        ("active", {"hit_points": 0, "bruises": 2}, ("unconscious", 0, 2)),
        ("active", {"hit_points": 4, "bruises": 5}, ("active", 4, 2)),
        ("active", {"status": "dead", "bruises": 2}, ("dead", 0, 0)),
        ("active", {"status": "unconscious", "bruises": 2}, ("unconscious", 0, 2)),
        ("active", {"status": "fled", "hit_points": 3}, ("fled", 3, 0)),
        ("dead", {"hit_points": 3}, ("active", 3, 0)),
        ("dead", {"status": "active"}, ("active", 1, 0)),
        ("unconscious", {"fatigued": "yes"}, ("unconscious", 0, 0)),
        ("fled", {"hit_points": 3}, ("fled", 3, 0)),
    ],
)
def test_status_follows_hit_points_unless_it_is_the_status_that_is_set(was, values, now):
    assert life(duel(status=was).correct("Boris", **values)) == now


@pytest.mark.parametrize(
    ("status", "at", "prone"),
    [("dead", "C2", True), ("unconscious", "C2", True), ("fled", None, False)],
)
def test_the_fallen_lie_where_they_stood_and_the_fled_are_gone(status, at, prone):
    game = duel().correct("Boris", status=status)
    assert (game["Boris"]["at"], game.unit("Boris").prone) == (at, prone)


def test_one_who_comes_back_needs_a_free_cell():
    game = duel(status="fled")
    assert game.refusal(game.correction("Boris", status="active")) == "cell"
    assert game.refusal(game.correction("Boris", status="active", at="B2")) == "room"
    assert game.correct("Boris", status="active", at="F5")["Boris"]["at"] == "F5"


def test_one_who_is_dead_on_the_roster_cannot_be_raised_in_the_battle():
    game = duel()
    game.do(CorrectFighter(2, {"dead": "yes"}, "A spell", game.unit("Boris").id))
    assert life(game) == ("dead", 0, 0)
    for values in ({"status": "active"}, {"status": "fled"}, {"hit_points": 1}):
        assert game.refusal(game.correction("Boris", **values)) == "dead"
    assert life(game.correct("Boris", fatigued="yes")) == ("dead", 0, 0)


@pytest.mark.parametrize(
    ("values", "total"),
    [
        ({"invisible": "yes"}, 7),
        ({"fatigued": "yes"}, 13),
        ({"prone": "yes"}, 13),
        ({"facing": "east"}, 15),
    ],
)
def test_a_condition_counts_in_the_next_attack(values, total):
    assert rolls(duel().correct("Boris", **values).do(ATTACK, dice=[1])) == [("Anna", total)]


def test_a_condition_can_be_lifted():
    game = duel(conditions=["fatigued", "parrying"]).correct("Boris", fatigued="no")
    assert game["Boris"]["conditions"] == ["parrying"]


def test_a_stun_takes_his_go_and_lifting_it_gives_the_go_back():
    game = duel().correct("Anna", stunned=2)
    assert (game.refusal(ATTACK), game.unit("Anna").done) == ("stunned", True)
    assert rolls(game.correct("Anna", stunned=0).do(ATTACK, dice=[1])) == [("Anna", 11)]
    assert not game.correct("Boris", stunned=1).unit("Boris").done


def holding():
    fighters = [anna(gear=[]), reserve(1), boris(gear=[]), reserve()]
    return Game(fighters).do("Anna: grapple Boris", dice=[6, 1])


def test_a_stun_ends_a_parry():
    assert duel(conditions=["parrying"]).correct("Boris", stunned=1)["Boris"]["conditions"] == [
        "stunned"
    ]


@pytest.mark.parametrize(
    ("name", "values", "holds"),
    [
        ("Anna", {"stunned": 1}, False),
        ("Anna", {"holding": ""}, False),
        ("Anna", {"status": "dead"}, False),
        ("Boris", {"status": "dead"}, False),
        ("Boris", {"at": "D2"}, False),
        ("Boris", {"at": "C3"}, True),
        ("Anna", {"hit_points": 1}, True),
    ],
)
def test_what_breaks_a_hold(name, values, holds):
    game = holding().correct(name, **values)
    assert game.unit("Anna").holding == (game.unit("Boris").id if holds else 0)


def test_he_can_be_made_to_hold_only_a_foe_beside_him():
    game = duel(fighter("Dana", "D2", 2))
    assert choices(game, "Anna", "holding") == ["", "Boris"]
    game.correct("Anna", holding=str(game.unit("Boris").id))
    assert game["Boris"]["conditions"] == ["held"]
    assert choices(at_table([anna(), boris()]), "Anna", "holding") == ["", "Boris"]


def test_he_can_be_put_only_on_a_free_horse_of_his_side():
    game = Game([anna(rides=True), reserve(1), horse(), boris("T9"), horse(2)])
    assert (choices(game, "Anna", "mount"), choices(game, "Yuri", "mount")) == (["", "Ash"], [""])
    game.correct("Anna", mount="").correct("Yuri", mount=str(game.unit("Ash").id))
    assert (game["Anna"]["move"], game["Yuri"]["move"]) == (12, 24)


def test_a_horse_has_only_its_life_and_throws_its_rider_when_it_dies():
    game = Game([anna(rides=True), horse(), boris()])
    assert list(form(game, "Ash")) == ["hit_points", "status"]
    assert choices(game, "Ash", "status") == ["ridden", "unconscious", "dead", "fled"]
    game.correct("Ash", hit_points=2)
    assert (life(game, "Ash"), game["Anna"]["move"]) == (("ridden", 2, 0), 24)
    game.correct("Ash", hit_points=0)
    assert (game["Anna"]["move"], game["Anna"]["conditions"]) == (12, ["prone"])
    assert life(game.correct("Ash", hit_points=1), "Ash") == ("ridden", 1, 0)


def test_a_thrown_or_dropped_weapon_can_be_given_back():
    game = Game([anna(gear=["spear", "mail", "dagger"]), boris("H2", conditions=["disarmed"])])
    game.do("Anna: shoot Boris", dice=[1])
    assert choices(game, "Anna", "weapon") == ["", "spear", "dagger"]
    assert game.correct("Anna", weapon="spear")["Anna"]["gear"] == ["spear", "mail", "dagger"]
    assert game.correct("Boris", weapon="sword")["Boris"]["gear"] == ["sword"]
    assert (game.unit("Anna").weapon, game.unit("Boris").weapon) == ("spear", "sword")


def test_the_steps_that_he_has_used_can_be_set():
    game = duel().do("Anna: move B5").correct("Anna", steps=1)
    assert game.refusal("Anna: move B17") == "too_far"
    assert game.do("Anna: move B16")["Anna"]["at"] == "B16"


def test_a_retreat_stays_at_half_speed_through_other_corrections():
    game = duel().do("Anna: move B8").correct("Anna", hit_points=3, steps=6)
    assert game.refusal("Anna: move B9") == "move_left"


def test_an_attack_can_be_given_back():
    game = duel().do(ATTACK, dice=[1]).correct("Anna", hit_points=3)
    assert game.refusal(ATTACK) == "after_attack"
    assert rolls(game.correct("Anna", acted="no").do(ATTACK, dice=[2])) == [("Anna", 12)]


def test_a_shot_taken_back_earns_no_second_one():
    game = Game([anna(gear=["short_bow"]), boris("H2")]).do("Anna: shoot Boris", dice=[1])
    assert not game.correct("Anna", acted="no").do(*NEXT_ROUND, dice=SIDE_1_FIRST).asked


def test_the_form_shows_him_as_he_is():
    game = Game([anna(gear=["mace"], hit_points=120), boris()]).do("Anna: move B5; parry")
    fields = form(game, "Anna")
    assert {key: one.value for key, one in fields.items() if one.kind != "heading"} == {
        "hit_points": 120,
        "status": "active",
        "bruises": 0,
        "stunned": 0,
        "invisible": "no",
        "fatigued": "no",
        "prone": "no",
        "parrying": "yes",
        "wavering": "no",
        "facing": "south",
        "holding": "",
        "mount": "",
        "weapon": "mace",
        "loaded": "yes",
        "steps": 3,
        "acted": "yes",
    }
    assert (fields["hit_points"].high, fields["bruises"].high) == (120, 120)
    assert choices(game, "Anna", "status") == ["active", "unconscious", "dead", "fled"]


@pytest.mark.parametrize(
    "values",
    [{"stunned": -1}, {"facing": "up"}, {"weapon": "pike"}, {"prone": "x"}, {"status": "ridden"}],
)
def test_a_value_that_the_rules_do_not_know_is_refused(values):
    game = duel()
    assert game.refusal(game.correction("Anna", **values)) == "bad_field"


@pytest.mark.parametrize("deed", ["move B5", "parry", "hold"])
def test_the_battles_form_lists_those_who_have_acted(deed):
    game = duel(reserve(1)).do(f"Anna: {deed}")
    values = {field.id: field.value for field in game.combat.battle_form(game.battle)}
    assert values == {"stage": "first", "acted": (str(game.unit("Anna").id),)}


def test_a_go_can_be_given_back_or_marked_as_taken():
    game = duel(reserve(1)).do(ATTACK, dice=[1])
    game.correct_battle(acted=(str(game.unit("Yuri").id),))
    assert (game.battle.acting, game.refusal("Yuri: use")) == (0, "go_over")
    assert rolls(game.do(ATTACK, dice=[2])) == [("Anna", 12)]


def test_one_in_the_middle_of_his_go_keeps_it():
    game = duel(reserve(1)).do("Yuri: move A19", "Anna: move B3")
    anna_id = game.unit("Anna").id
    assert game.correct_battle(acted=(str(anna_id),)).battle.acting == anna_id
    assert rolls(game.do(ATTACK, dice=[1])) == [("Anna", 11)]


@pytest.mark.parametrize(
    ("stage", "deed", "reason"),
    [
        ("second", "hold", "hold"),
        ("held", "hold", "hold"),
        ("enemy_moves", "parry", "moves_only"),
        ("enemy_acts", "move B3", "moves_over"),
    ],
)
def test_the_stage_of_the_round_can_be_set(stage, deed, reason):
    assert duel().correct_battle(stage=stage).refusal(f"Anna: {deed}") == reason


def test_steps_that_are_set_count_as_whole_cells():
    game = duel(at="T9").correct("Anna", steps=10)
    assert (game.refusal("Anna: move B5"), game.do("Anna: move B4")["Anna"]["at"]) == (
        "too_far",
        "B4",
    )


def test_giving_back_a_thrown_weapon_leaves_a_dropped_one_on_the_floor():
    game = Game([anna(gear=["sword", "javelin"], conditions=["disarmed"]), boris("H2")])
    game.do("Anna: shoot Boris", dice=[1]).correct("Anna", weapon="javelin")
    assert (game["Anna"]["gear"], game.unit("Anna").dropped) == (["javelin"], "sword")


def test_correcting_a_thrower_does_not_give_back_what_he_threw():
    game = Game([anna(gear=["spear", "spear"]), boris("H2")]).do("Anna: shoot Boris", dice=[1])
    assert game.correct("Anna", hit_points=1)["Anna"]["gear"] == ["spear"]


def test_giving_back_a_go_leaves_the_stage_of_the_round():
    game = duel().do("Anna: use; parry").correct_battle(acted=())
    assert game.battle.stage == "first"
    assert game.correct_battle(stage="held").correct_battle(stage="first").battle.stage == "first"
