"""T4, T5, T7: Healing."""

import pytest

from tests.support.rolls import totals
from tests.support.scenes import anna, fighter, play, reserves

HEAL = "Anna: heal Vera"


def ward(at="B3", **patient):
    vera = fighter("Vera", at, **{"tier": "wild"} | patient)
    return [anna(skills={"healing": "d12"}), fighter("Oleg", "A1"), vera, *reserves()]


@pytest.mark.parametrize(("face", "left"), [(5, 2), (6, 1), (9, 1), (10, 0)])
def test_the_patients_wounds_are_a_penalty(face, left):
    assert play(ward(wounds=2), HEAL, dice=[face, 2])["Vera"]["wounds"] == left


def test_healing_oneself_takes_the_wounds_twice():
    healer = anna(skills={"healing": "d12"}, wounds=1)
    assert totals(play([healer, *reserves()], "Anna: heal Anna", dice=[5, 2])) == [3]


def test_the_patient_is_adjacent():
    stopped = play(ward("B4", wounds=1), HEAL, refused=1)
    assert stopped.refusal.id == "town.no.out_of_reach"


def test_one_try_for_each_healer_and_patient():
    orders = HEAL, "end", "end", "Oleg: move A2; heal Vera", HEAL
    stopped = play(ward(wounds=1), *orders, dice=[2, 2, 2], refused=5)
    assert stopped.refusal.id == "town.no.treated"


def test_stabilizing_may_be_tried_every_turn():
    orders = HEAL, "end", "end", HEAL
    played = play(ward(wounds=3, status="dying"), *orders, dice=[2, 2, 5, 2, 4, 2])
    assert played["Vera"]["status"] == "stabilized"


def test_healing_does_not_raise_the_stabilized():
    vera = play(ward(wounds=3, status="stabilized"), HEAL, dice=[11, 2])["Vera"]
    assert (vera["status"], vera["wounds"]) == ("stabilized", 1)


def test_a_critical_failure_wounds():
    assert play(ward(wounds=1), HEAL, dice=[1, 1])["Vera"]["wounds"] == 2


def test_a_botched_stabilization_spoils_one_vigor_roll_only():
    patient = ward(wounds=1, status="dying", tier="extra")
    played = play(patient, HEAL, *["end"] * 4, dice=[1, 1, 5, 5])
    assert totals(played) == [1, 2, 4]
