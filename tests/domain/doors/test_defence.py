"""D7: fatigue, parrying, giving up a shield, and stepping into a dead man's place."""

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
    monster,
    play,
    refusal,
    reserve,
    rolls,
)

ATTACK = "Anna: attack Boris"


def parrier(weapon, **keys):
    return boris(**{"gear": [weapon], "strength": 15, "conditions": ["parrying"]} | keys)


def test_fatigue():
    assert modifier([anna(conditions=["fatigued"]), boris()], ATTACK) == -2
    assert modifier([anna(), boris(conditions=["fatigued"])], ATTACK) == 2


def test_a_parry_replaces_his_attack_and_lasts_until_his_next_action():
    fighters, blow = [anna(strength=15), boris()], "Boris: attack Anna"
    assert refusal(fighters, "Anna: parry; attack Boris") == "acted"
    assert modifier(fighters, "Anna: parry", *NEXT_ROUND, blow, before=[1, 6]) == -1
    assert (
        modifier(
            fighters, "Anna: parry", *NEXT_ROUND, ATTACK, "end", blow, before=[*SIDE_1_FIRST, 1]
        )
        == 0
    )


@pytest.mark.parametrize(
    ("weapon", "face", "conditions", "asked"),
    [
        ("flail", 10, ["disarmed"], []),
        ("flail", 9, [], []),
        ("mace", 10, [], []),
        ("dagger", 10, [], ["Boris counter"]),
        ("dagger", 9, [], []),
    ],
)
def test_a_miss_that_is_due_to_the_parry(weapon, face, conditions, asked):
    played = play([anna(), parrier(weapon)], ATTACK, dice=[face])
    assert (played["Anna"]["conditions"], played.asked) == (conditions, asked)


def test_a_counterattack():
    played = play([anna(), parrier("dagger")], ATTACK, answers=["Boris counter"], dice=[10, 10, 2])
    assert played["Anna"]["hit_points"] == 4


@pytest.mark.parametrize(("drawn", "gear"), [("mace", ["mace"]), ("sword", ["sword", "mace"])])
def test_a_lost_weapon_comes_back_only_if_he_picks_it_up(drawn, gear):
    armed = play(
        [anna(gear=["sword", "mace"], conditions=["disarmed"]), boris()], f"Anna: draw {drawn}"
    )["Anna"]
    assert (armed["gear"], armed["conditions"]) == (gear, [])


@pytest.mark.parametrize(
    ("hers", "deed", "his"),
    [
        ("sword", "attack", {}),
        ("sword", "punch", {}),
        ("sling", "shoot", {"at": "H2"}),
        ("sword", "attack", {"facing": "east"}),
        ("sword", "attack", {"conditions": ["stunned"]}),
    ],
)
def test_a_shield_cancels_any_hit_before_damage_is_rolled(hers, deed, his):
    fighters = [anna(gear=[hers]), boris(gear=["shield"], **his)]
    saved = play(fighters, f"Anna: {deed} Boris", answers=["Boris shield"], dice=[20])["Boris"]
    assert (saved["hit_points"], saved["gear"]) == (6, [])


@pytest.mark.parametrize(
    ("answers", "damage", "at"), [(["Anna step"], 6, "C2"), ([], 6, "B2"), (["Anna step"], 5, "B2")]
)
def test_whoever_kills_may_step_in(answers, damage, at):
    assert (
        play([anna(), boris(), reserve()], ATTACK, answers=answers, dice=[10, damage])["Anna"]["at"]
        == at
    )


def test_so_may_one_who_kills_out_of_turn():
    fighters = [anna(), reserve(1), boris("H2", gear=["flail"])]
    assert (
        play(fighters, "Anna: charge Boris", answers=["Boris step"], dice=[10, 6])["Boris"]["at"]
        == "G2"
    )


def test_a_monsters_claws_are_not_struck_from_its_hand():
    played = play([anna(**monster("1", gear=[])), parrier("flail")], ATTACK, dice=[10])
    assert (played["Anna"]["conditions"], played.asked) == ([], [])


def test_a_dagger_can_be_struck_away_and_a_second_loss_leaves_the_first_behind():
    game = Game([anna(gear=["sword", "dagger"], conditions=["disarmed"]), parrier("flail")])
    game.do("Anna: draw dagger; attack Boris", *NEXT_ROUND, dice=[10, *SIDE_1_FIRST])
    assert game.refusal("Anna: draw sword") == "such_weapon"
    assert game.do("Anna: draw dagger")["Anna"]["gear"] == ["dagger"]


def test_a_counterattack_costs_neither_his_parry_nor_his_attack():
    game = Game([anna(), parrier("dagger")]).do(ATTACK, dice=[10, 1])
    assert game["Boris"]["conditions"] == ["parrying"]
    assert rolls(game.do("end", "Boris: attack Anna", dice=[2])) == [("Boris", 12)]


def test_a_blow_out_of_turn_ends_his_parry():
    assert play([anna(), parrier("dagger")], "Anna: move B9", dice=[1])["Boris"]["conditions"] == []


def test_moving_keeps_a_parry_and_the_pack_or_a_stun_ends_it():
    fighters = [anna(), parrier("sword")]
    assert play(fighters, "end", "Boris: move C3")["Boris"]["conditions"] == ["parrying"]
    assert play(fighters, "end", "Boris: rummage")["Boris"]["conditions"] == []
    assert play(fighters, "Anna: punch Boris", dice=[20, 1, 1])["Boris"]["conditions"] == [
        "stunned"
    ]


def test_a_shield_takes_one_hit_and_his_other_gear_stays():
    game = Game([anna(**monster("1", attacks=2)), boris(gear=["sword", "shield"])])
    game.do(ATTACK, dice=[20, 20, 2], shield="yes")
    assert (game["Boris"]["hit_points"], game["Boris"]["gear"]) == (4, ["sword"])


def test_a_leaper_whose_hit_is_taken_on_a_shield_falls_as_on_a_miss():
    game = Game([anna(), boris(gear=["shield"])], map=ground(B2="^"))
    assert game.do("Anna: leap Boris", dice=[20, 2], shield="yes")["Anna"]["hit_points"] == 4


def test_a_hit_does_at_least_one_point():
    fighters = [anna(**monster("1", damage="d6-2")), boris()]
    assert play(fighters, ATTACK, dice=[20, 1])["Boris"]["hit_points"] == 5


def test_a_creature_stops_striking_when_its_foe_falls():
    played = play([anna(**monster("1", attacks=3)), boris(), reserve()], ATTACK, dice=[1, 20, 6])
    assert len(rolls(played)) == 2


def test_nobody_steps_in_from_prone_onto_the_living_or_into_a_full_rank():
    assert not play([anna(conditions=["prone"]), boris(), reserve()], ATTACK, dice=[20, 6]).asked
    assert not play(
        [anna(), boris(hit_points=2), reserve()], "Anna: punch Boris", dice=[10, 2]
    ).asked
    rank = [fighter("Gleb", "C2", 2), fighter("Dana", "C4", 2)]
    fighters = [anna("B3", gear=["flail"]), boris("C3"), *rank]
    assert not play(fighters, ATTACK, dice=[20, 6], map=CORRIDOR).asked


@pytest.mark.parametrize(
    ("gear", "deed", "bonus"),
    [
        (["dagger"], "attack", 0),
        (["dagger", "dagger"], "attack", 1),
        (["sword", "dagger", "shield"], "attack", 0),
        (["sword", "dagger"], "punch", 0),
    ],
)
def test_the_off_hand_needs_a_second_weapon_and_no_shield(gear, deed, bonus):
    assert modifier([anna(gear=gear, off_hand="dagger"), boris()], f"Anna: {deed} Boris") == bonus


def test_strength_is_no_defence_without_a_parry():
    assert modifier([anna(), boris(strength=15)], ATTACK) == 0


def test_each_shield_that_he_carries_takes_one_hit():
    game = Game([anna(**monster("1", attacks=3)), boris(gear=["shield", "shield"])])
    game.do(ATTACK, dice=[20, 20, 20, 2], shield="yes")
    assert (game["Boris"]["hit_points"], game["Boris"]["gear"]) == (4, [])


def test_a_parry_is_still_his_action_after_he_moves():
    assert refusal([anna(), boris()], "Anna: parry; move B3; attack Boris") == "acted"
