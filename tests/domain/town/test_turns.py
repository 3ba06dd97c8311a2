"""T2: goes, actions, and the order of the steps that start a turn."""

from tests.support.rolls import rollers, totals
from tests.support.scenes import anna, boris, fighter, play, reserves

ARCHER = {"skills": {"fighting": "d8", "shooting": "d8"}}


def vera(at="B4", **keys):
    return fighter("Vera", at, **keys)


def test_moving_may_be_split_around_an_action():
    line = "Anna: move D2; attack Boris; move F3"
    played = play([anna(), boris("E2")], line, dice=[2, 2])
    assert (played["Anna"]["at"], totals(played)) == ("F3", [2])


def test_a_split_move_shares_one_pace():
    stopped = play(
        [anna(), boris("Z2")], "Anna: move F2", "Anna: move H2", "Anna: move I2", refused=3
    )
    assert stopped.refusal.id == "town.no.steps_left"


def test_ordering_another_fighter_ends_the_go():
    orders = "Anna: move B1", "Vera: move B5", "Anna: move A1"
    stopped = play([anna(), vera(), boris("Z2")], *orders, refused=3)
    assert stopped.refusal.id == "battle.go_over"


def test_a_second_action_must_be_declared_before_the_first():
    stopped = play([anna(), boris()], "Anna: attack Boris", "Anna: run C1", dice=[2, 2], refused=2)
    assert stopped.refusal.id == "town.no.undeclared"


def test_running_is_one_of_two_actions():
    played = play([anna(), boris("K2")], "Anna: run J2; attack Boris", dice=[2, 5, 2])
    assert (played["Anna"]["at"], totals(played)) == ("J2", [3])


def test_a_run_that_falls_short_stops_on_its_path():
    assert play([anna(), boris("Z9")], "Anna: run N2", dice=[1])["Anna"]["at"] == "I2"


def test_one_weapon_does_not_strike_twice():
    stopped = play([anna(), boris()], "Anna: attack Boris; attack Boris", refused=1)
    assert stopped.refusal.id == "town.no.weapon_used"


def test_drawing_is_an_action():
    archer = anna(gear=["bow", "axe"], **ARCHER)
    assert totals(play([archer, boris()], "Anna: draw axe; attack Boris", dice=[5, 2])) == [3]


def test_a_side_waits_for_its_turn():
    stopped = play([anna(), boris()], "Boris: attack Anna", refused=1)
    assert stopped.refusal.id == "battle.not_your_turn"


def test_rout_then_dying_then_all_alone_then_recovery():
    side = [
        fighter("Lead", "H2", 2, shaken=True),
        fighter("Far", "Z20", 2),
        fighter("Near", "H3", 2, shaken=True),
        *(fighter(f"Down{n}", f"J{n}", 2, status="dying", wounds=1) for n in (1, 2, 3)),
    ]
    played = play([anna(), *side], "end", dice=[4, 3, 3, 3, 4, 2, 2])
    assert rollers(played) == ["Lead", "Down1", "Down2", "Down3", "Far", "Lead", "Near"]


def test_the_battle_is_drawn_after_round_twelve():
    fighters = [anna(), vera(), *reserves()]
    assert not play(fighters, *["end"] * 23).battle.is_over
    battle = play(fighters, *["end"] * 24).battle
    assert (battle.is_over, battle.winner) == (True, 0)
