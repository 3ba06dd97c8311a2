import random
from dataclasses import replace
from itertools import combinations

import pytest

from data.packs.stock import stock_pack
from domain.core.say import BadInput, Refusal
from domain.core.table import quiet_table
from domain.ruleset.protocol import settled_options
from domain.state.battle import Deed
from domain.state.fighter import Fighter
from domain.town.ruleset import make_rules
from domain.town.sheet import ATTRIBUTES, Sheet

PACK = stock_pack("town")
RULES = make_rules(PACK, settled_options(PACK, {}))


def fighter(xp=0, spent=0, edges=(), taken=(), **dice):
    attributes = {name: dice.pop(name, 6) for name in ATTRIBUTES}
    sheet = Sheet(
        attributes=attributes, skills=dice, spent=spent, edges=edges, taken_this_rank=taken
    )
    return Fighter(name="Anna", sheet=sheet, xp=xp)


def way_of(him, goal):
    way = RULES.counsel.plan(him, goal)
    return [(step.deed.what or step.deed.verb, *step.deed.mods, step.xp) for step in way.steps]


def test_an_edge_waits_for_its_die_its_rank_and_the_edge_before_it():
    assert way_of(fighter(fighting=6), "improved_block") == [
        ("fighting", 5),
        ("block", 10),
        ("improved_block", 20),
    ]


def test_two_skills_share_a_point_and_a_promotion_costs_three():
    him = fighter(intimidation=4, taunt=4)
    assert way_of(him, "strong_willed") == [("intimidation", "taunt", 5), ("strong_willed", 10)]
    assert way_of(him, "wild") == [("promote", 15), ("promote", 30)]


def test_an_attribute_rises_once_a_rank_and_the_ranks_run_out():
    assert way_of(fighter(xp=5), "vigor:d12") == [("vigor", 5), ("vigor", 10), ("vigor", 20)]
    with pytest.raises(Refusal) as refused:
        RULES.counsel.plan(fighter(xp=35), "vigor:d12")
    assert refused.value.why.args["why"].id == "advances.too_few_ranks"


def test_what_he_has_takes_no_step_but_a_repeatable_edge_means_one_more():
    him = fighter(xp=7, edges=("mage", "power_points"), taken=("novice/power_points",))
    assert RULES.counsel.plan(him, "mage") == (7, ())
    assert way_of(him, "power_points") == [("power_points", 10)]


@pytest.mark.parametrize("goal", ["", "flying", "fighting", "fighting:d7", "level:2"])
def test_a_word_that_is_no_goal_is_bad_input(goal):
    with pytest.raises(BadInput):
        RULES.counsel.plan(fighter(), goal)


def by_brute_force(him, goal, deeds, most_xp):
    """Every order of those deeds, a point of XP at a time. The least XP, then the fewest points."""
    known = {repr(him.sheet): him.sheet}
    for xp in (him.xp, *range(him.xp // 5 * 5 + 5, most_xp + 1, 5)):
        sheets = list(known.values())
        for sheet in sheets:
            for deed in deeds if sheet.spent < xp // 5 else ():
                try:
                    one = replace(him, xp=xp, sheet=sheet)
                    new = RULES.careers.advance(one, deed, quiet_table()).sheet
                except Refusal:
                    continue
                new = replace(new, edges=tuple(sorted(new.edges)))
                if known.setdefault(repr(new), new) is new:
                    sheets.append(new)
        reached = [
            s.spent for s in sheets if RULES.counsel.has_reached(replace(him, sheet=s), goal)
        ]
        if reached:
            return xp, min(reached)
    return None


SKILLS = ("fighting", "shooting", "taunt", "intimidation")
EDGES = ("block", "improved_block", "sweep", "strong_willed", "trademark_weapon", "acrobat")
DEEDS = [
    Deed("promote"),
    *(Deed("improve_attribute", name) for name in ATTRIBUTES[:4]),
    *(Deed(verb, name) for verb in ("learn_skill", "improve_skill") for name in SKILLS),
    *(Deed("improve_skill", one, mods=(other,)) for one, other in combinations(SKILLS, 2)),
    *(Deed("learn_edge", edge) for edge in EDGES),
]


@pytest.mark.parametrize("seed", range(24))
def test_no_search_finds_a_shorter_way(seed):
    dice = random.Random(seed)
    traits = {name: dice.choice((4, 6, 8)) for name in (*ATTRIBUTES, *dice.sample(SKILLS, 3))}
    spent = dice.randrange(5)
    him = fighter(xp=5 * spent + dice.randrange(8), spent=spent, **traits)
    goal = [*EDGES, "semi_wild", "agility:d10", "taunt:d10", "shooting:d8"][seed % 10]
    way, most_xp = RULES.counsel.plan(him, goal), 5 * (spent + 4)
    best = by_brute_force(him, goal, DEEDS, most_xp)
    for step in way.steps:
        him = RULES.careers.advance(replace(him, xp=step.xp), step.deed, quiet_table())
    assert RULES.counsel.has_reached(him, goal)
    assert best == ((way.xp, him.sheet.spent) if way.xp <= most_xp else None)
