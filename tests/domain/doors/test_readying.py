"""D2: posture, the weapon in hand, and who can be ordered at all."""

import pytest

from tests.support.doors_scenes import (
    NEXT_ROUND,
    SIDE_1_FIRST,
    Game,
    anna,
    boris,
    fighter,
    horse,
    modifier,
    monster,
    refusal,
    reserve,
)

ATTACK = "Anna: attack Boris"


def test_he_drops_prone_and_must_stand_to_move():
    game = Game([anna(), boris("H2")])
    assert game.refusal("Anna: stand") == "same_posture"
    assert game.do("Anna: drop")["Anna"]["conditions"] == ["prone"]
    assert game.refusal("Anna: drop") == "same_posture"
    assert [
        game.refusal(f"Anna: {deed}")
        for deed in ("move B3", "charge Boris", "jump B3", "leap Boris")
    ] == ["prone"] * 4
    assert game.do("Anna: stand; move B3")["Anna"]["conditions"] == []


def test_a_rider_does_not_drop_prone_and_a_walker_does_not_dismount():
    assert refusal([anna(rides=True), horse(), boris()], "Anna: drop") == "mounted"
    assert refusal([anna(), boris()], "Anna: dismount") == "not_mounted"


def test_he_draws_only_a_spare_weapon():
    game = Game([anna(gear=["sword", "mail", "mace", "flail"]), boris()])
    assert [game.refusal(f"Anna: draw {kind}") for kind in ("sword", "pike")] == ["such_weapon"] * 2
    assert game.do("Anna: draw").unit("Anna").weapon == "mace"
    assert game.do("Anna: draw flail").unit("Anna").weapon == "flail"
    assert refusal([anna(), boris()], "Anna: draw") == "such_weapon"


def test_with_his_weapon_sheathed_he_can_only_grapple_or_use_his_fists():
    game = Game([anna(), boris(gear=[])]).do("Anna: sheathe")
    assert game.refusal("Anna: sheathe") == "empty_handed"
    assert [game.refusal(order) for order in (ATTACK, "Anna: parry")] == ["melee_weapon"] * 2
    assert game.do("Anna: grapple Boris", dice=[6, 1])["Boris"]["conditions"] == ["held"]


def test_a_bow_is_no_melee_weapon_but_a_monster_needs_none():
    assert refusal([anna(gear=["short_bow"]), boris()], ATTACK) == "melee_weapon"
    assert modifier([anna(**monster("1", gear=[])), boris()], ATTACK) == 0


def test_only_a_standing_enemy_is_a_target():
    assert refusal([anna(), fighter("Ivo", "B3"), boris()], "Anna: attack Ivo") == "ally"
    assert refusal([anna(), boris(status="dead"), reserve()], ATTACK) == "gone"


def test_only_a_standing_fighter_acts_and_in_his_sides_turn():
    assert refusal([anna(status="unconscious"), reserve(1), boris()], ATTACK) == "cannot_act"
    assert refusal([anna(), boris(gear=["light_crossbow"])], "Boris: shoot Anna") == "not_your_turn"


def test_ordering_the_next_fighter_ends_the_last_ones_go():
    assert refusal([anna(), reserve(1), boris()], "Anna: use", "Yuri: use", ATTACK) == "go_over"


def test_what_he_did_last_round_is_not_too_much():
    orders = ("Anna: use; use", *NEXT_ROUND, "Anna: use; attack Boris")
    assert modifier([anna(), boris()], *orders, before=SIDE_1_FIRST) == 0


def test_it_is_not_too_much_for_a_blow_out_of_turn():
    orders = ("Anna: use; use", "end", "Boris: move C9")
    assert modifier([anna(), boris()], *orders) == 2
    orders = ("Anna: use; use", "end", "Boris: move H2")
    assert modifier([anna(gear=["sling"]), boris("P2")], *orders, answers=["Anna reaction"]) == 2


@pytest.mark.parametrize(
    ("deed", "at", "bonus"),
    [("punch", "C2", -2), ("kick", "C2", -2), ("shoot", "H2", -1), ("charge", "H2", 0)],
)
def test_the_player_may_call_any_attack_too_much(deed, at, bonus):
    assert modifier([anna(gear=["spear"]), boris(at)], f"Anna: {deed} Boris too_much") == bonus
