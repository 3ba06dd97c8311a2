"""T8: rout, all alone, casualties and panic."""

import pytest

from tests.support.rolls import rollers, totals
from tests.support.scenes import anna, boris, fighter, play, reserves

KILL = [5, 2, 5, 4]
ROUND = ("end", "end")


def foe(name, at, **keys):
    return fighter(name, at, 2, **keys)


def after_a_kill(dice, *others, leader=None):
    side = [leader or foe("Gleb", "M2"), foe("Dana", "M3"), foe("Egor", "M4"), boris(), *others]
    return play([anna(), *side], "Anna: attack Boris", "end", dice=[*KILL, 3, *dice])


@pytest.mark.parametrize("status", ["stabilized", "out", "fled"])
def test_half_lost_tests_every_turn_and_less_does_not(status):
    lost = boris(status=status)
    assert rollers(play([anna(), *reserves(), lost], "end")) == []
    fighters = [anna(), fighter("Vera", "A5"), *reserves(), lost, foe("Egor", "J9", status="out")]
    played = play(fighters, *ROUND, "end", dice=[4, 3])
    assert (rollers(played), played.battle.winner) == (["Gleb", "Gleb"], 1)


def test_the_last_man_is_alone_beside_his_downed_allies():
    fighters = [anna(), foe("Gleb", "M9"), foe("Dana", "M8", status="stabilized")]
    assert rollers(play(fighters, "end", dice=[4, 4])) == ["Gleb", "Gleb"]


@pytest.mark.parametrize(("at", "tests"), [("F2", True), ("E4", True), ("F3", False)])
def test_a_casualty_counts_within_three_steps(at, tests):
    played = after_a_kill([4] * tests, foe("Ivan", at))
    assert ("Ivan" in rollers(played)) == tests


def test_one_already_shaken_recovers_at_minus_two():
    played = after_a_kill([3, 5], foe("Ivan", "F2", shaken=True))
    assert (totals(played)[-1], played["Ivan"]["shaken"], played["Ivan"]["wounds"]) == (3, True, 0)


def test_a_critical_casualty_test_is_panic():
    assert after_a_kill([1, 1], foe("Ivan", "F2"))["Ivan"]["status"] == "fled"


@pytest.mark.parametrize(
    ("leader", "dice", "total"),
    [
        ({"at": "L2"}, [6], 6),
        ({"at": "M2"}, [6, 1], 7),
        ({"at": "M2", "edges": ["command", "command_presence"]}, [6], 6),
        ({"at": "L2", "status": "stabilized"}, [6, 1], 7),
        ({"at": "L2", "attributes": {"spirit": "d4"}}, [5], 5),
    ],
)
def test_the_leader_lends_a_larger_die_within_his_radius(leader, dice, total):
    gleb = foe("Gleb", **{"attributes": {"spirit": "d10"}} | leader)
    assert totals(after_a_kill(dice, foe("Ivan", "F2"), leader=gleb))[-1] == total


def test_two_falls_are_one_test_and_are_then_forgotten():
    ours = [anna(), anna("B4") | {"name": "Vera"}]
    theirs = [foe(f"Far{n}", f"M{n}") for n in (1, 2, 3)]
    near = [boris(), boris("C4") | {"name": "Egor"}, foe("Ivan", "E3")]
    orders = "Anna: attack Boris", "Vera: attack Egor", *ROUND, "end"
    played = play([*ours, *theirs, *near], *orders, dice=[*KILL, *KILL, 5, 5, 4])
    assert rollers(played).count("Ivan") == 1


def lone():
    return [anna(), fighter("Vera", "A5"), foe("Gleb", "Z1"), foe("Dana", "Z2"), foe("Ivan", "K11")]


def test_the_panicking_run_for_the_nearest_edge_and_take_no_orders():
    played = play(lone(), "end", "Ivan: move K12", dice=[3, 1], refused=2)
    assert played.refusal.id == "town.no.panicking"
    assert (played["Ivan"]["panicked"], played["Ivan"]["at"]) == (True, "K18")


def test_one_who_rallies_is_shaken_and_may_recover_at_once():
    played = play(lone(), *ROUND, "end", dice=[3, 1, 4, 4, 4])
    assert played.told.count("town.shaken") == 1
    assert (played["Ivan"]["panicked"], played["Ivan"]["shaken"]) == (False, False)


def test_one_who_fails_to_rally_skips_other_tests_and_flees():
    assert play(lone(), *ROUND, "end", dice=[3, 1, 3, 1])["Ivan"]["status"] == "fled"


def test_panic_draws_free_attacks_and_the_last_to_flee_loses():
    played = play([anna("C5"), boris("B5")], "end", dice=[3, 1, 2, 2])
    assert (rollers(played), played.battle.winner) == (["Boris", "Anna"], 1)
