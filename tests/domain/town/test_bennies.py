"""T6, T7: the pool, rerolls and critical failures."""

import pytest

from tests.support.rolls import damage, goals, totals
from tests.support.scenes import anna, boris, fighter, play, reserves

ATTACK = "Anna: attack Boris"


def test_a_critical_failure_may_be_rerolled_with_both_dice():
    played = play([anna(), boris()], ATTACK, dice=[1, 1, 2, 4], answers=["Anna reroll"])
    assert (totals(played), played["Anna"]["parry"], played.battle.bennies) == ([1, 4], 6, (2, 0))


def test_neither_damage_nor_running_is_rerolled():
    assert play([anna(), boris()], ATTACK, dice=[8, 2, 2, 1, 1, 1]).asked == []
    assert play([anna(), boris("Z9")], "Anna: run N2", dice=[1]).asked == []


def test_a_soak_may_be_rerolled_for_a_second_benny():
    answers = ["Boris soak", "Boris reroll"]
    played = play(
        [anna(), boris()], ATTACK, dice=[5, 2, 5, 4, 2, 4], bennies=[0, 2], answers=answers
    )
    assert (played["Boris"]["status"], played.battle.bennies) == ("active", (0, 0))


def test_a_benny_ends_shaken_and_he_may_act():
    played = play([anna(shaken=True), boris()], "Anna: rally", ATTACK, dice=[2, 2])
    assert (played["Anna"]["shaken"], played.battle.bennies) == (False, (2, 0))
    stopped = play([anna(shaken=True), boris()], "Anna: rally", bennies=[0, 0], refused=1)
    assert stopped.refusal.id == "town.no.bennies"


def test_what_the_fallen_gave_stays_in_the_pool():
    fighters = [anna(), *reserves(), boris(tier="semi_wild", wounds=1)]
    played = play(fighters, ATTACK, dice=[5, 2, 5, 4])
    assert (played["Boris"]["status"], played.battle.bennies) == ("dying", (3, 1))


def test_bennies_do_not_apply_after_the_battle():
    played = play([anna(status="out"), boris()], "Anna: injury", dice=[1, 1], stage="aftermath")
    assert (played["Anna"]["injury"], played.asked) == ("dead", [])


def test_a_natural_one_fails_whatever_the_modifiers():
    giant = anna(tier="extra", skills={"fighting": "d12+4"})
    played = play([giant, boris()], ATTACK, dice=[1])
    assert (totals(played), goals(played), damage(played)) == ([5], [5], [])


@pytest.mark.parametrize(("ends", "parry"), [(1, 4), (2, 6)])
def test_a_fumble_lasts_until_his_sides_next_turn(ends, parry):
    fighters = [anna(), fighter("Vera", "A5"), *reserves(), boris()]
    assert play(fighters, ATTACK, *["end"] * ends, dice=[1, 1])["Anna"]["parry"] == parry


@pytest.mark.parametrize(("ends", "parry"), [(1, 3), (2, 3), (3, 5)])
def test_a_fumbled_free_attack_lasts_a_turn_longer(ends, parry):
    fighters = [anna(), fighter("Vera", "A5"), *reserves(), boris()]
    assert play(fighters, "Anna: move A2", *["end"] * ends, dice=[1])["Boris"]["parry"] == parry
