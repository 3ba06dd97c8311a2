"""A line of deeds is refused whole only if no dice and no answers could make it legal."""

from random import Random

import pytest

from data.words.vocabulary import vocabulary
from domain.core import rehearsal
from domain.core.dice import Generator
from domain.core.say import Refusal
from domain.core.table import Table
from domain.typed_orders import parse_line
from domain.typed_orders.turn import read_turn
from tests.support.random_play import RandomPlayer
from tests.support.scenes import anna, boris, fighter, play, reserves

CELLS = ("A2", "B3", "C2", "D2", "E2", "G2", "J2", "Z20")
MOVES = [f"move {cell}" for cell in CELLS]
DEEDS = {
    "town": [
        *("attack Boris", "attack Boris wild", "attack Gleb", "shoot Gleb", "heal Ivo"),
        *("pray healing_miracle at Ivo", "cast bolt at Boris", "run J2", "run E2", "drop"),
    ],
    "doors": ["attack Boris", "attack Gleb", "charge Gleb", "punch Boris", "grapple Boris", "drop"],
}


def position(rules, random):
    pick = random.choice
    if rules == "town":
        tiers = ("extra", "wild")
        ours = anna(
            tier=pick(tiers),
            skills=dict.fromkeys(("fighting", "shooting", "healing", "prayer", "magic"), "d8"),
            edges=["priest", "mage"],
            prayers=["healing_miracle"],
            spells=["bolt"],
        )
        others = [
            fighter("Ivo", "B1", tier="wild", wounds=pick((1, 2))),
            boris(tier=pick(tiers), shaken=pick((True, False))),
            fighter("Gleb", pick(("C3", "F3")), 2, status=pick(("active", "dying"))),
        ]
    else:
        ours = fighter("Anna", "B2", hit_points=pick((1, 6)), level=pick((1, 4)))
        others = [
            fighter("Ivo", "B19"),
            fighter("Boris", pick(("C2", "H2")), 2, gear=pick((["long_bow"], ["sword", "shield"]))),
            fighter("Gleb", pick(("C3", "H3")), 2, hit_points=pick((1, 6))),
        ]
    return play([ours, *others], rules=rules)


def order_of(line, start):
    (order,) = parse_line(line, start.campaign, start.rules, vocabulary(start.rules.pack))
    return order


def is_legal_on(seed, order, start):
    """Whether every deed is done, on real dice with random answers and no search before them."""
    table = Table(Generator(seed), policy=RandomPlayer(start.rules, seed).answer)
    table.rehearsing = True
    try:
        order.resolve(start.campaign, start.rules, table)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("rules", DEEDS)
def test_a_refused_line_is_illegal_on_any_real_dice_and_has_rolled_none(rules):
    random, refused, lines = Random(1), 0, 80
    for number in range(lines):
        start = position(rules, random)
        deeds = random.choices(DEEDS[rules] * 2 + MOVES, k=random.choice((2, 2, 3)))
        order = order_of(line := "Anna: " + "; ".join(deeds), start)
        table = Table(Generator(number), policy=RandomPlayer(start.rules, number).answer)
        try:
            order.resolve(start.campaign, start.rules, table)
        except Refusal:
            refused += 1
            assert table.dice.counter == 0, line
            assert not any(is_legal_on(seed, order, start) for seed in range(60)), line
    assert lines / 5 < refused < lines


@pytest.fixture
def rehearsals(monkeypatch):
    made, run = [], rehearsal.run
    monkeypatch.setattr(rehearsal, "run", lambda *given: made.append(given) or run(*given))
    return made


def test_the_usual_line_costs_one_rehearsal(rehearsals):
    play([anna("A2"), boris(), *reserves()], "Anna: move B2; attack Boris", dice=None)
    assert len(rehearsals) == 1


def test_a_refusal_before_any_roll_is_final(rehearsals):
    play([anna("A9"), boris()], "Anna: move A8; attack Boris", refused=1)
    assert len(rehearsals) == 1


def test_no_blow_between_wild_cards_excuses_a_move_that_is_too_long():
    fighters = [anna(), *reserves(), boris(tier="wild")]
    played = play(fighters, "Anna: attack Boris; move Z20", refused=1)
    assert played.refusal == play(fighters, "Anna: move Z20", refused=1).refusal


def test_a_line_that_outlasts_the_search_is_played_as_far_as_it_goes(monkeypatch):
    monkeypatch.setattr(rehearsal, "MOST_REHEARSALS", 3)
    played = play([anna(), boris()], "Anna: attack Boris; move Z20", dice=[2, 2])
    assert played.told[-1] == "battle.skipped"


def test_a_turn_may_count_on_an_earlier_line_failing():
    healer = {"skills": {"healing": "d8"}}
    ivo = fighter("Ivo", "B3", tier="wild", wounds=1)
    start = play([anna(**healer), fighter("Olga", "B4", **healer), ivo, boris("T15")])
    turn = "Anna: heal Ivo\nOlga: heal Ivo"
    assert len(read_turn(turn, start.campaign, start.rules, vocabulary(start.rules.pack))) == 2


def test_hit_points_gained_in_camp_show_at_once():
    ivo = fighter("Ivo", xp=2000, level=1, hit_points=3)
    played = play([ivo], "Ivo: level up", dice=[6, 6], rules="doors", stage="camp")
    assert played["Ivo"]["hit_points"] == played.campaign.fighters[0].sheet.hit_points > 3
