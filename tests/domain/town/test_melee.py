"""T10: ganging up, lying prone and leaving melee."""

import pytest

from tests.support.rolls import damage, goals, rollers, totals
from tests.support.scenes import anna, boris, fighter, play, reserves

ATTACK = "Anna: attack Boris"
AROUND = ("B1", "C1", "D1", "D2", "D3")


@pytest.mark.parametrize(("allies", "bonus"), [(1, 1), (4, 4), (5, 4)])
def test_ganging_up(allies, bonus):
    gang = [fighter(f"Ally{cell}", cell) for cell in AROUND[:allies]]
    played = play([anna(), *gang, boris(skills={"fighting": "d12"})], ATTACK, dice=[2, 2])
    assert totals(played) == [2 + bonus]


def test_the_downed_and_the_distant_do_not_gang_up():
    gang = [fighter("Vera", "C1", status="dying", wounds=1), fighter("Oleg", "A2")]
    assert totals(play([anna(), *gang, boris()], ATTACK, dice=[2, 2])) == [2]


def test_the_prone_fight_and_parry_at_minus_two():
    played = play([anna(posture="prone"), boris(posture="prone")], ATTACK, dice=[4, 2])
    assert (totals(played), goals(played)) == ([2], [3])


def test_each_enemy_left_behind_strikes_once():
    played = play([anna(), boris(), fighter("Gleb", "C3", 2)], "Anna: move A2", dice=[2, 2])
    assert (rollers(played), played["Anna"]["at"]) == (["Boris", "Gleb"], "A2")


@pytest.mark.parametrize("keys", [{"shaken": True}, {"status": "stabilized", "wounds": 1}])
def test_the_shaken_and_the_downed_have_no_free_attack(keys):
    assert rollers(play([anna(), *reserves(), boris(**keys)], "Anna: move A2")) == []


def test_circling_an_enemy_is_not_leaving_him():
    assert rollers(play([anna(), boris()], "Anna: move C1")) == []


def test_a_free_attack_can_end_the_move_and_the_battle():
    played = play([anna(tier="extra"), boris()], "Anna: move A2", dice=[6, 1, 5, 4, 1])
    assert (played["Anna"]["at"], played["Anna"]["status"]) == ("B2", "dying")
    assert played.battle.winner == 2


def test_reach_strikes_one_cell_further():
    stopped = play([anna(), boris("D2")], ATTACK, refused=1)
    assert stopped.refusal.id == "town.no.out_of_reach"
    assert goals(play([anna(gear=["spear"]), boris("D2")], ATTACK, dice=[2, 2])) == [5]
    stopped = play([anna(gear=["spear"]), boris("E2")], ATTACK, refused=1)
    assert stopped.refusal.id == "town.no.out_of_reach"


@pytest.mark.parametrize(("weapon", "parry"), [("axe", 6), ("flail", 5)])
def test_a_flail_ignores_shields(weapon, parry):
    played = play([anna(gear=[weapon]), boris(gear=["club", "shield"])], ATTACK, dice=[2, 2])
    assert goals(played) == [parry]


@pytest.mark.parametrize(
    ("weapon", "armour", "toughness"),
    [("warhammer", "chain", 6), ("warhammer", "club", 5), ("axe", "shield", 5)],
)
def test_armour_in_melee(weapon, armour, toughness):
    played = play([anna(gear=[weapon]), boris(gear=[armour])], ATTACK, dice=[7, 2, 1, 1])
    assert damage(played) == [(2, toughness)]
