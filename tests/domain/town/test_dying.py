"""T5: the downed."""

import pytest

from tests.support.rolls import damage
from tests.support.scenes import anna, boris, play, reserves


def downed(status="dying", at="C2", **keys):
    return [anna(), *reserves(), boris(at, status=status, **{"wounds": 1} | keys)]


@pytest.mark.parametrize(("penalty", "status"), [(True, "out"), (False, "stabilized")])
def test_the_wound_penalty_option(penalty, status):
    options = {"dying_wound_penalty": penalty}
    played = play(downed(tier="wild", wounds=3), "end", dice=[4, 2], options=options)
    assert played["Boris"]["status"] == status


@pytest.mark.parametrize("status", ["dying", "stabilized"])
def test_the_downed_count_as_shaken_and_leave_the_map_at_a_wound(status):
    assert play(downed(status))["Boris"]["parry"] == 1
    played = play(downed(status), "Anna: attack Boris", dice=[2, 2, 2, 3])
    assert (played["Boris"]["status"], played["Boris"]["at"]) == ("out", None)
    assert played.unit("Anna").kills == 0


def test_a_blow_at_the_downed_cannot_fail_even_critically():
    played = play(downed(), "Anna: attack Boris", dice=[1, 1, 2, 2])
    assert (damage(played), played["Anna"]["parry"]) == ([(4, 5)], 6)


def test_a_blow_at_the_downed_may_be_a_raise():
    assert damage(play(downed(), "Anna: attack Boris", dice=[5, 2, 1, 1, 1])) == [(3, 5)]


def test_the_downed_may_soak():
    keys = {"bennies": [0, 1], "answers": ["Boris soak"]}
    played = play(downed(), "Anna: attack Boris", dice=[2, 2, 2, 3, 5], **keys)
    assert (played["Boris"]["status"], played.battle.bennies) == ("dying", (0, 0))


def test_a_revived_extra_is_prone_keeps_his_wound_and_falls_at_the_next():
    revived = play(downed(), "end", dice=[6, 3, 2])["Boris"]
    assert (revived["status"], revived["wounds"], revived["posture"]) == ("active", 1, "prone")
    orders = "end", "end", "Anna: attack Boris"
    him = play(downed(), *orders, dice=[6, 3, 2, 4, 2, 3, 2, 2, 3])["Boris"]
    assert (him["status"], him["wounds"]) == ("dying", 1)


def test_the_last_to_fall_loses_at_once_and_statuses_freeze():
    played = play([anna(), boris()], "Anna: attack Boris", "end", dice=[5, 2, 5, 4], refused=2)
    assert played.refusal.id == "battle.is_over"
    assert (played.battle.winner, played["Boris"]["status"]) == (1, "dying")
    assert played.unit("Anna").kills == 1
