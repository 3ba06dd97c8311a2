"""Each kind of objective, and each way in which a battle ends."""

import pytest

from domain.combat import objectives
from domain.core.grid import cell_named
from domain.core.say import Refusal, Words
from domain.core.table import quiet_table
from domain.state.battle import Battle, Side, Unit
from domain.state.fighter import Fighter
from domain.state.pack import Mission, Objective

HOLD = Objective(kind="hold", at=("E1:E3",), points=2)
CARRY = Objective(kind="carry", at=("E1", "E2"), points=3, xp=2)
SLAY = Objective(kind="slay", points=4)
BREAK_THROUGH = Objective(kind="break_through", at=("J1:J3",), side=1)


class Field:
    """Anna leads Vera on side 1, from column A. Boris leads Gleb on side 2, from column J."""

    def __init__(self, *goals, **keys):
        zones = (("A1:A3",), ("J1:J3",))
        self.mission = Mission(name=Words(), map="", zones=zones, objectives=goals, **keys)
        cast = [("Anna", 1, "A1"), ("Vera", 1, "A2"), ("Boris", 2, "J1"), ("Gleb", 2, "J2")]
        units = [
            Unit(fighter=Fighter(id=number, name=name, sheet=None), side=side, at=cell_named(at))
            for number, (name, side, at) in enumerate(cast, 1)
        ]
        self.anna, self.vera, self.boris, self.gleb = units
        sides = (Side(warband=1, name="Us", leader=1), Side(warband=2, name="Them", leader=3))
        self.battle = Battle(number=1, mission="", sides=sides, units=units, phase="fight")
        self.table = quiet_table()
        objectives.set_out(self.battle, self.mission)

    @property
    def score(self):
        return tuple(side.score for side in self.battle.sides)

    @property
    def result(self):
        """The winner, 0 for a draw, or None while the battle goes on."""
        return self.battle.winner if self.battle.is_over else None

    def move(self, unit, cell):
        unit.at = cell_named(cell)
        objectives.review(self.battle, self.mission, self.table)

    def fell(self, *units, by=None):
        for unit in units:
            objectives.drop(self.battle, unit, self.table)
            unit.status, unit.felled_by = "dying", by.id if by else 0
        objectives.review(self.battle, self.mission, self.table)

    def take(self, unit):
        objectives.take(self.battle, self.mission, unit, self.table)

    def end_turn(self, side):
        self.battle.turn = side
        objectives.end_of_turn(self.battle, self.mission, self.table)

    def end_round(self):
        objectives.end_of_round(self.battle, self.mission, self.table)


def test_held_ground_scores_every_round_but_gives_xp_once():
    field = Field(HOLD)
    field.move(field.vera, "E2")
    assert field.score == (0, 0)
    field.end_round()
    field.end_round()
    assert (field.score, field.vera.objective_xp, field.anna.objective_xp) == ((4, 0), 1, 0)


def test_ground_goes_to_the_side_with_more_standing_on_it():
    field = Field(HOLD)
    field.move(field.vera, "E1")
    field.move(field.gleb, "E2")
    field.end_round()
    assert field.score == (0, 0)
    field.fell(field.vera)
    field.end_round()
    assert field.score == (0, 2)


def test_an_attacker_cannot_score_the_defenders_ground():
    field = Field(Objective(kind="hold", at=("E1",), side=2))
    field.move(field.anna, "E1")
    field.end_round()
    assert field.score == (0, 0)


def test_a_prize_scores_in_the_carriers_own_zone():
    field = Field(CARRY)
    field.move(field.vera, "D1")
    field.take(field.vera)
    field.move(field.vera, "J3")
    assert field.score == (0, 0)
    field.move(field.vera, "A3")
    assert (field.score, field.vera.objective_xp, len(field.battle.prizes)) == ((3, 0), 2, 1)
    assert not objectives.is_carrying(field.battle, field.vera)


def test_a_prize_is_taken_from_beside_it_and_one_at_a_time():
    field = Field(CARRY)
    field.move(field.vera, "C1")
    with pytest.raises(Refusal) as too_far:
        field.take(field.vera)
    field.move(field.vera, "D1")
    field.take(field.vera)
    with pytest.raises(Refusal) as laden:
        field.take(field.vera)
    assert too_far.value.why.id == "battle.no_prize_here"
    assert laden.value.why.id == "battle.hands_full"


def test_a_defender_cannot_take_the_attackers_prize():
    field = Field(Objective(kind="carry", at=("I1",), side=1))
    with pytest.raises(Refusal) as refused:
        field.take(field.boris)
    assert refused.value.why.id == "battle.no_prize_here"


def test_a_fallen_carrier_leaves_the_prize_for_the_enemy():
    field = Field(CARRY)
    field.move(field.vera, "D1")
    field.take(field.vera)
    field.move(field.vera, "B3")
    field.fell(field.vera)
    assert objectives.marks(field.battle, field.mission).keys() == set(
        map(cell_named, ["B3", "E2"])
    )
    field.move(field.gleb, "C3")
    field.take(field.gleb)
    field.move(field.gleb, "J2")
    assert field.score == (0, 3)


def test_a_fighter_breaks_through_once_and_at_the_end_of_his_own_turn():
    field = Field(BREAK_THROUGH)
    field.move(field.vera, "J3")
    field.end_turn(2)
    assert field.score == (0, 0)
    field.end_turn(1)
    field.end_turn(1)
    assert (field.score, field.vera.objective_xp) == ((1, 0), 1)


def test_only_the_leader_is_worth_slaying_and_only_once():
    field = Field(SLAY)
    field.fell(field.vera, by=field.gleb)
    field.fell(field.boris, by=field.anna)
    field.boris.status = "active"
    field.fell(field.boris, by=field.anna)
    assert (field.score, field.anna.objective_xp, field.gleb.objective_xp) == ((4, 0), 1, 0)


@pytest.mark.parametrize(("to_win", "result"), [(4, 1), (5, None), (0, None)])
def test_enough_points_win_at_once(to_win, result):
    field = Field(SLAY, to_win=to_win)
    field.fell(field.boris)
    assert field.result == result


def test_sides_that_reach_the_mark_together_fight_on():
    field = Field(SLAY, to_win=4)
    field.fell(field.anna, field.boris)
    assert (field.score, field.result) == ((4, 4), None)


def test_the_last_side_standing_wins_whatever_the_score():
    field = Field(SLAY)
    field.fell(field.boris)
    field.battle.side(1).score += 10
    field.fell(field.anna, field.vera)
    assert field.result == 2


def test_sides_that_fall_together_draw():
    field = Field(tie=2)
    field.fell(*field.battle.units)
    assert field.result == 0


@pytest.mark.parametrize("tie", [0, 1, 2])
def test_equal_points_at_the_round_limit_go_as_the_mission_says(tie):
    field = Field(rounds=2, tie=tie)
    field.end_round()
    assert (field.battle.round, field.result) == (2, None)
    field.end_round()
    assert (field.battle.round, field.result) == (2, tie)


def test_the_last_round_is_scored_before_the_leader_on_points_wins():
    field = Field(HOLD, rounds=1, tie=2)
    field.move(field.vera, "E1")
    field.end_round()
    assert field.result == 1
