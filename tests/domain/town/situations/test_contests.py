"""T10: tricks, tests of will and grappling."""

import pytest

from tests.support.probes import BLOW
from tests.support.rolls import totals
from tests.support.trials import ally, foe, modifier, refusal, trial

HOLD = "Anna: grapple Boris", "end"


@pytest.mark.parametrize("trait", ["agility", "smarts"])
@pytest.mark.parametrize(
    ("dice", "parry", "shaken"),
    [([3], 5, False), ([4, 4], 5, False), ([5, 2], 3, False), ([6, 1, 3], 3, True)],
)
def test_a_trick(trait, dice, parry, shaken):
    boris = trial([ally(), foe()], f"Anna: trick {trait} Boris", dice=dice)["Boris"]
    assert (boris["parry"], boris["shaken"]) == (parry, shaken)


def test_a_trick_is_adjacent_and_ends_with_the_victims_turn():
    trick = "Anna: trick smarts Boris"
    assert refusal([ally(), foe("D2")], trick) == "out_of_reach"
    assert trial([ally(), foe()], trick, "end", dice=[5])["Boris"]["parry"] == 5


@pytest.mark.parametrize("deed", ["trick agility", "taunt", "grapple"])
@pytest.mark.parametrize("shaken", [False, True])
def test_a_raise_shakes_and_never_wounds(deed, shaken):
    boris = trial([ally(), foe(shaken=shaken)], f"Anna: {deed} Boris", dice=[6, 5])["Boris"]
    assert (boris["shaken"], boris["wounds"]) == (True, 0)


@pytest.mark.parametrize(("deed", "attribute"), [("intimidate", "spirit"), ("taunt", "smarts")])
def test_a_test_of_will_helps_one_action(deed, attribute):
    boris = foe(attributes={attribute: "d8"}) | {"abilities": []}
    fighters = [ally(), boris, foe("H2", "Gleb")]
    blows = ["end", "end", BLOW] * 2
    played = trial(fighters, f"Anna: {deed} Boris", *blows, dice=[6, 2, 7])
    assert totals(played) == [8, 7, 4, 2]


def test_the_held_cannot_move_and_act_at_minus_four():
    assert refusal([ally(), foe()], *HOLD, "Boris: move D2", dice=[5]) == "held"
    assert refusal([ally(), foe()], *HOLD, "Boris: move D2", dice=[3]) is None
    assert modifier(trial([ally(), foe()], *HOLD, "Boris: attack Anna", dice=[5])) == -4


@pytest.mark.parametrize("attribute", ["strength", "agility"])
@pytest.mark.parametrize(("face", "held"), [(7, False), (3, True)])
def test_escaping(attribute, face, held):
    fighters = [ally(), foe(attributes={attribute: "d8"})]
    played = trial(fighters, *HOLD, "Boris: escape", dice=[5, 2, face])
    assert (totals(played)[2], bool(played.unit("Boris").held_by)) == (face, held)


@pytest.mark.parametrize("deed", ["let go", "move B3"])
def test_the_holder_may_let_go(deed):
    assert not trial([ally(), foe()], HOLD[0], f"Anna: {deed}", dice=[5]).unit("Boris").held_by
