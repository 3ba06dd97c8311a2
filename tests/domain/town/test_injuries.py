"""T11: the injury table."""

import pytest

from tests.support.scenes import boris, fighter, play


def injured(dice, status="stabilized", **keys):
    fighters = [fighter("Vera", status=status, **keys), boris()]
    played = play(fighters, "Vera: injury", dice=dice, stage="aftermath")
    return played["Vera"], played.campaign.fighters[0], played.campaign.warbands[0]


@pytest.mark.parametrize(
    ("dice", "injury", "absent"),
    [
        ([1, 2], "long_recovery", 2),
        ([2, 2], "laid_up", 1),
        ([2, 3], "sore", 0),
        ([3, 3], "recovered", 0),
        ([6, 5], "recovered", 0),
        ([6, 6], "scarred", 0),
    ],
)
def test_the_table_in_a_draw(dice, injury, absent):
    shown, vera, _ = injured(dice)
    assert (shown["injury"], vera.absent) == (injury, absent)


def test_thirteen_hardens():
    shown, *_ = injured([6, 6], tier="semi_wild")
    assert (shown["injury"], shown["xp"]) == ("hardened", 1)


@pytest.mark.parametrize("face", range(1, 7))
def test_which_maiming(face):
    shown, *_ = injured([1, 1, face], "dying")
    assert shown["hindrances"] == [("one_arm", "one_eye", "lame")[(face - 1) // 2]]


@pytest.mark.parametrize(
    ("face", "name"),
    list(enumerate(["agility", "smarts", "spirit", "strength", "vigor", "vigor"], 1)),
)
def test_which_attribute_drops(face, name):
    shown, *_ = injured([1, 1, face])
    assert [key for key, die in shown["attributes"].items() if die == "d4"] == [name]


@pytest.mark.parametrize(
    ("status", "keys"),
    [("dying", {"hindrances": ["lame"]}), ("stabilized", {"attributes": {"vigor": "d4"}})],
)
def test_what_cannot_be_suffered_again_is_a_long_recovery(status, keys):
    shown, vera, _ = injured([1, 1, 6], status, **keys)
    assert (shown["injury"], vera.absent) == ("long_recovery", 2)


def test_an_injury_removes_no_edge():
    shown, *_ = injured([1, 1, 5], edges=["brawny"])
    assert shown["edges"] == ["brawny"]


@pytest.mark.parametrize(
    ("gear", "stashed"),
    [(["halberd"], ["halberd"]), (["axe", "shield"], ["shield"]), (["bow", "chain"], ["bow"])],
)
def test_what_one_arm_cannot_use_goes_to_the_stash(gear, stashed):
    _, vera, band = injured([1, 1, 1], "dying", gear=gear)
    assert [item.kind for item in band.stash] == stashed
    assert list(vera.kinds) == [kind for kind in gear if kind not in stashed]


def test_the_fled_do_not_roll():
    stopped = play(
        [fighter("Vera", status="fled"), boris()], "Vera: injury", stage="aftermath", refused=1
    )
    assert stopped.refusal.id == "camp.no_injury_roll"
