"""T2, T3, T8, T10: where a fighter can go, and what the way costs him."""

from dataclasses import replace

import pytest

from domain.core.grid import cell_named
from domain.state.battle import Prize
from tests.support.rolls import rollers
from tests.support.scenes import fighter
from tests.support.skirmish import Skirmish, chances
from tests.support.trials import PACK, ally, caster, foe, man, refusal, trial

LANE = ["." * 20]


def cells(text):
    return set(text.split())


def lane(*fighters, row=LANE[0], **keys):
    return Skirmish(*fighters, foe("T1"), map=[row.ljust(20, ".")], **keys)


def test_a_move_reaches_the_free_cells_within_pace():
    others = man("Olga", "B1"), man("Vera", "C1", status="stabilized")
    assert lane(ally("A1"), *others).reach("Anna: move D1") == cells("C1 D1 E1 F1 G1")


def test_a_run_may_reach_six_further():
    assert lane(ally("A1")).reach("Anna: run D1") == cells("B1 C1 D1 E1 F1 G1 H1 I1 J1 K1 L1 M1")


def test_only_adjacent_obstacles_of_his_size_are_climbed():
    fight = Skirmish(ally("B2"), foe("E1"), map=["%=#..", "..%%.", "....."])
    assert fight.reach("Anna: climb A1") == cells("A1 C2")
    assert [fight.refuses(f"Anna: climb {cell}") for cell in ("B1", "D2")] == ["cannot_climb"] * 2


def test_on_top_of_a_hedge_he_walks_along_it_with_nothing_to_climb():
    fight = lane(ally("A1"), row="%%%")
    assert fight.refuses("Anna: climb B1") == "nothing_to_climb"
    assert fight.reach("Anna: move B1") == cells("B1 C1 D1 E1 F1 G1")


def test_flight_passes_over_buildings_and_enemies_but_ends_in_a_free_cell():
    fight = lane(caster("A1"), foe("D1", "Gleb"), row=".#..,")
    assert fight.reach("Mira: cast flight at C1") == cells("C1 E1 F1 G1")


def test_teleport_reaches_free_cells_within_twelve_of_whoever_is_sent():
    fight = lane(caster("A1"), man("Olga", "C1"), row="...########")
    assert fight.reach("Mira: cast teleport at B1") - {"A1"} == cells("B1 L1 M1")
    assert fight.reach("Mira: cast teleport +range at Olga, B1") - {"C1"} == cells("B1 L1 M1 N1 O1")


@pytest.mark.parametrize("deed", ["cast blast at C1", "cast teleport at Boris, B1", "attack Boris"])
def test_a_deed_that_moves_nobody_has_no_cells_to_go_to(deed):
    assert lane(caster("A1")).reach(f"Mira: {deed}") == set()


def test_a_run_uses_up_the_steps_that_it_covers():
    fight = lane(ally("A1")).do("Anna: move C1", "Anna: run H1", dice=[3])
    assert "falls_short" not in fight.told
    assert fight.reach("Anna: move I1") == cells("F1 G1 I1 J1")


def test_a_run_that_falls_short_stops_in_the_last_free_cell():
    fight = lane(ally("A1"), man("Olga", "H1")).do("Anna: run K1", dice=[1])
    assert (fight["Anna"]["at"], "falls_short" in fight.told) == ("G1", True)


def test_a_run_that_cannot_leave_his_cell_costs_no_steps():
    fight = lane(ally("A1"), man("Olga", "H1")).do("Anna: move G1", "Anna: run I1", dice=[1])
    assert fight.do("Anna: move F1")["Anna"]["at"] == "F1"


@pytest.mark.parametrize(
    ("posture", "deeds", "last"),
    [
        ("standing", ["sit", "stand"], "F1"),
        ("standing", ["drop", "stand"], "E1"),
        ("prone", ["sit", "stand"], "D1"),
        ("sitting", ["drop"], "D1"),
    ],
)
def test_getting_lower_is_free_and_each_rise_is_paid_for(posture, deeds, last):
    fight = lane(ally("A1", posture=posture)).do(*[f"Anna: {deed}" for deed in deeds])
    assert max(fight.reach("Anna: move B1")) == last


@pytest.mark.parametrize(("to", "why"), [("E1", None), ("F1", "steps_left")])
def test_rising_needs_two_steps_left(to, why):
    orders = f"Anna: move {to}", "Anna: drop", "Anna: stand"
    assert refusal([ally("A1"), foe("T1")], *orders, map=LANE) == why


def test_pace_is_never_below_one():
    anna = ally("A1", tier="wild", wounds=2, hindrances=["lame", "obese", "elderly"])
    fight = lane(anna)
    assert (fight["Anna"]["pace"], fight.do("Anna: move B1")["Anna"]["at"]) == (1, "B1")


def test_reach_does_not_strike_through_a_building():
    fighters = [ally("A1", gear=["spear"]), foe("C1")]
    whys = [refusal(fighters, "Anna: attack Boris", map=[row]) for row in (".#.", ".=.")]
    assert whys == ["out_of_reach", None]


def test_one_obstacle_at_a_corner_does_not_bar_a_diagonal_step():
    fight = Skirmish(ally("A1"), foe("E2"), map=[".#...", "....."])
    assert [str(cell) for cell in fight.preview("Anna: move B2").path] == ["B2"]


@pytest.mark.parametrize(
    ("rows", "wall", "passes"),
    [
        (["....", "...."], "B1, A2", False),
        (["....", "%..."], "B1", False),
        ([".%..", "...."], "A2", False),
        (["....", "=..."], "B1", True),
        (["....", "...."], "B1", True),
    ],
)
def test_no_diagonal_step_passes_between_a_wall_and_an_obstacle(rows, wall, passes):
    rows = [*rows, "....", "...."]
    fight = Skirmish(ally("A1"), caster("C2"), foe("D4"), map=rows)
    path = fight.do(f"Mira: cast wall at {wall}", dice=[7]).preview("Anna: move B2").path
    assert [str(cell) for cell in path] == ["B2"] * passes


def test_of_equal_paths_he_takes_one_that_draws_no_free_attack():
    for enemy in ("F3", "F6"):
        played = trial([ally("C4"), foe(enemy)], "Anna: move H5")
        assert (rollers(played), played["Anna"]["at"]) == ([], "H5")


@pytest.mark.parametrize(("to", "warned"), [("A2", ["Boris"]), ("C1", []), ("F2", ["Boris"])])
def test_a_move_warns_of_just_the_free_attacks_that_it_draws(to, warned):
    fight = Skirmish(ally(), foe(), foe("B3", "Gleb", shaken=True), foe("M2", "Dana"))
    lines = fight.preview(f"Anna: move {to}").lines
    assert [name for line in lines for name in line.args.get("names", ())] == warned
    assert rollers(fight.do(f"Anna: move {to}")) == warned


def test_an_enemy_who_cannot_strike_does_not_spare_him_the_next():
    played = trial([ally(), foe(shaken=True), foe("C3", "Gleb")], "Anna: move A2")
    assert rollers(played) == ["Gleb"]


def test_extraction_is_an_agility_roll_and_an_enemy_strikes_once_a_turn():
    orders = "Anna: move A2", "Anna: move B2", "Anna: move A2"
    played = trial([ally(edges=["extraction"]), foe()], *orders, dice=[4])
    rolls = [event.say.args["trait"].id for event in played.events if event.say.id == "town.roll"]
    assert rolls == ["town.attribute.agility"]


def test_first_strike_needs_a_step_into_contact():
    assert rollers(trial([ally(), foe(edges=["first_strike"])], "Anna: move C1")) == []


def panic(at, run, *others, **keys):
    """Boris, all alone, fails his test and rolls that for running."""
    fight = Skirmish(ally("A1"), *others, fighter("Boris", at, 2, **keys))
    return fight.do("end", dice=[2, run])


@pytest.mark.parametrize(
    ("at", "run", "ends"),
    [("S10", 1, "Z10"), ("S10", 2, None), ("M13", 1, "M20"), ("H10", 1, "A10"), ("M8", 1, "M1")],
)
def test_leaving_the_map_takes_one_step_beyond_the_nearest_edge(at, run, ends):
    assert panic(at, run)["Boris"]["at"] == ends


@pytest.mark.parametrize(("posture", "ends"), [("prone", "X10"), ("sitting", "Y10")])
def test_the_panicking_pay_to_get_up(posture, ends):
    fight = panic("S10", 1, posture=posture)
    assert (fight["Boris"]["at"], fight["Boris"]["posture"]) == (ends, "standing")
    assert fight.unit("Boris").done


@pytest.mark.parametrize(("at", "enemy"), [("Z10", "Y10"), ("X10", "W10")])
def test_fleeing_the_map_draws_a_free_attack(at, enemy):
    fight = panic(at, 1, man("Olga", enemy))
    assert (rollers(fight), "flees" in fight.told) == (["Boris", "Olga"], True)


def test_one_who_revives_under_another_gets_the_nearest_free_cell():
    fight = lane(ally("E1"), foe("S1", "Gleb"), foe("E1", "Dana", status="dying"), row="...#")
    assert fight.do("end", dice=[6, 3])["Dana"]["at"] == "F1"


def test_a_prize_is_taken_from_beside_it_and_dropped_where_its_carrier_falls():
    fight = Skirmish(ally("F2"), man("Olga", "M9"), foe("G2", gear=["axe"]))
    relics = PACK.missions["relics"].objectives[:1]
    fight.house_rules(
        missions={"scene": replace(fight.rules.pack.missions["scene"], objectives=relics)}
    )
    fight.battle.prizes = (Prize(objective=0, at=cell_named("E2")),)
    assert fight.refuses("Olga: take") == "no_prize_here"
    assert fight.do("Anna: take", "end").battle.prizes[0].carrier == fight.unit("Anna").id
    (prize,) = fight.do("Boris: attack Anna", dice=[5, 5, 5]).battle.prizes
    assert (str(prize.at), prize.carrier) == ("F2", 0)


def test_from_a_hedge_a_short_fighter_steps_down_to_a_fence_and_climbs_back():
    fight = lane(ally("A1", abilities=["short"]), row="%=").do("Anna: move B1")
    assert fight.reach("Anna: climb A1") == cells("A1")


def test_a_run_shows_the_chance_of_arriving():
    odds = lane(ally("A1")).preview("Anna: run K1").odds
    assert chances(odds) == {"short": 3 / 6, "arrives": 3 / 6}


def test_the_way_to_the_edge_may_pass_an_enemy_who_strikes():
    assert rollers(panic("U10", 6, man("Olga", "T10"))) == ["Boris", "Olga"]
