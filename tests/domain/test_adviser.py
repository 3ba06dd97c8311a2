from dataclasses import replace

import pytest

from data.packs.stock import stock_pack
from domain.core.dice import Dice, Generator
from domain.core.table import Table, quiet_table
from domain.doors import ruleset as doors
from domain.ruleset.protocol import settled_options
from domain.state.battle import Deed
from domain.state.fighter import Fighter, Item
from domain.town import attacks, odds, ruleset
from domain.town.duel import Duel
from domain.town.sheet import Sheet
from domain.warband.adviser import advise, exchange, exchange_after, shifts

PACK = stock_pack("town")
RULES = ruleset.make_rules(PACK, settled_options(PACK, {}))


def swordsman(xp=15, fighting=6, **sheet):
    sheet = Sheet(skills={"fighting": fighting, "notice": 4, "stealth": 4}, **sheet)
    return Fighter(name="Anna", sheet=sheet, xp=xp, gear=(Item(1, "short_sword"),))


def test_the_chance_is_that_of_the_attack_itself():
    chances = odds.attack_odds(8, False, 0, 5, Dice((6, 6), 0), 5)
    assert RULES.counsel.fells(swordsman(fighting=8), swordsman()) == pytest.approx(
        sum(chances[3:])
    )


def test_advice_is_legal_best_first_and_names_each_pair_once():
    him = swordsman()
    advice, now = advise(RULES, him, him), exchange(RULES, him, him)
    leads = [round(one.after.lead, 9) for one in advice]
    assert leads == sorted(leads, reverse=True)
    best = advice[0]
    assert best.advance.deed == Deed("promote")
    assert best.after.fells > now.fells
    assert best.after.falls < now.falls
    deeds = [one.advance.deed for one in advice]
    assert [deed for deed in deeds if {deed.what, *deed.mods} & {"notice", "stealth"}] == [
        Deed("improve_skill", "notice", mods=("stealth",))
    ]
    assert Deed("learn_edge", "block") not in deeds
    assert advise(RULES, swordsman(xp=4), him) == []


@pytest.mark.parametrize(
    ("edge", "gauge"),
    [
        ("dodge", "shot"),
        ("arcane_resistance", "spell"),
        ("combat_reflexes", "recover"),
        ("brave", "morale"),
        ("command", "follower_recovers"),
        ("hold_the_line", "follower_falls"),
        ("fervor", "follower_fells"),
        ("counterattack", "counterattack"),
        ("first_strike", "first_strike"),
        ("hard_to_kill", "dying"),
        ("nerves_of_steel", "wounded"),
        ("alertness", "trait"),
    ],
)
def test_an_edge_that_changes_no_blow_still_gets_a_figure(edge, gauge):
    moved = shifts(RULES, swordsman(tier="wild"), Deed("learn_edge", edge), swordsman())
    assert any(one.label.id == f"advances.gauge.{gauge}" and one.is_better for one in moved)


class Unspending(Table):
    def offer(self, *args, **kwargs):
        return False


@pytest.mark.parametrize("tier", ["extra", "wild"])
def test_a_frenzy_fells_as_often_as_is_said(tier):
    him, foe = swordsman(fighting=10, tier=tier, edges=("frenzy",)), swordsman(tier="semi_wild")
    book, dice, falls, runs = RULES.counsel.book, Generator(7), 0, 2000
    duel = Duel(book, him, foe)
    said = duel.attacks(duel.unit, duel.foe)[1][1]
    for _ in range(runs):
        duel = Duel(book, him, foe)
        duel.fight.table = Unspending(dice)
        attack = attacks.melee(duel.fight, duel.unit, duel.foe, "short_sword", ("frenzy",))
        attacks.resolve_melee(duel.fight, attack)
        falls += not duel.foe.is_standing
    assert abs(falls / runs - said) < 4 * (said * (1 - said) / runs) ** 0.5


def test_in_doors_the_next_level_is_averaged_over_its_hit_points():
    pack = stock_pack("doors")
    rules = doors.make_rules(pack, settled_options(pack, {}))
    recruits = (rules.sheets.recruit(key, "Ann", quiet_table()) for key in pack.profiles)
    him = next(one for one in recruits if not one.sheet.is_creature)
    him = replace(him, sheet=replace(him.sheet, hit_points=2))
    outcomes = rules.counsel.outcomes(him, Deed("level_up"))
    assert sum(chance for chance, _ in outcomes) == pytest.approx(1)
    assert min(one.sheet.hit_points for _, one in outcomes) == 2
    after = exchange_after(rules, him, Deed("level_up"), him)
    assert after.falls < exchange(rules, him, him).falls
    way = rules.counsel.plan(him, "level:3")
    assert [step.xp for step in way.steps] == [
        level.xp for level in pack.classes[him.sheet.calling].levels[1:3]
    ]
