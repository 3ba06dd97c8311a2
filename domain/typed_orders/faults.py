"""What is wrong with a turn: every faulty line, each with something to try instead."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.core.grid import steps_apart
from domain.core.say import BadInput, Problem, Refusal, Say, say
from domain.orders.engine import Order
from domain.orders.fighting import Go
from domain.orders.open_go import OpenGo, legal_targets
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Deed, Unit
from domain.state.campaign import Campaign
from domain.typed_orders.words import quoted

_MOST_LISTED = 6
_OF_NAMES = ("orders.not_a_unit", "orders.nobody_there", "orders.unknown_fighter")
_SAY_WHAT_TO_DO = (
    "orders.no_colon",
    "orders.no_deed",
    "orders.end_alone",
    "orders.needs_what",
    "orders.not_a_cell",
    "orders.which_unit",
    "post.bad_battle",
    "reading.which_target",
    "reading.not_in_hand",
    "reading.not_for_melee",
    "reading.name_the_cell",
    "reading.name_him",
    "reading.negated",
    "reading.name_the_target",
    "reading.no_fallback",
    "reading.plain_intent",
)


class Fault(NamedTuple):
    line: int
    text: str
    why: Say
    advice: Say | None  # None where `why` has its own.
    is_unreadable: bool

    @property
    def said(self) -> Say:
        return say("post.at_line", line=self.line, text=quoted(self.text), why=self.why)

    @property
    def suggestion(self) -> Say:
        hint = self.why.args.get("hint")
        return self.advice or (hint if isinstance(hint, Say) else self.why)

    def advised(self, why: Say) -> Say:
        return say("reading.advised", why=why, advice=self.advice) if self.advice else why


class FaultyTurn(Problem):
    """`why` tells of the first unreadable line, or else of the first illegal one."""

    faults: tuple[Fault, ...] = ()


class UnreadableTurn(FaultyTurn, BadInput):
    pass


class IllegalTurn(FaultyTurn, Refusal):
    pass


def faulty(faults: Sequence[Fault]) -> FaultyTurn:
    first = next((one for one in faults if one.is_unreadable), faults[0])
    kind = UnreadableTurn if first.is_unreadable else IllegalTurn
    problem = kind(first.said.id, **first.said.args)
    problem.faults = tuple(faults)
    return problem


def advice(why: Say, order: Order | None, campaign: Campaign, rules: Rules) -> Say | None:
    """`order` is the one refused, or None for a line that could not be read."""
    if why.args.get("hint") or why.id in _SAY_WHAT_TO_DO:
        return None
    battle = campaign.live_battle
    if why.id in ("orders.which", "reading.other_weapons"):
        return say("reading.try.one_of_them")
    if order is None:
        if battle and why.id in _OF_NAMES:
            here = tuple(_placed(one) for one in battle.units if one.is_standing)
            return say("reading.try.names", known=here)
        return say("reading.try.plainly" if battle else "reading.try.plainly_in_camp")
    if battle and why.id == "battle.not_your_turn":
        return say("reading.try.end_first")
    if battle and battle.phase == "fight" and isinstance(order, Go):
        return _for_a_go(order, battle, rules)
    return say("reading.try.leave_out")


def _placed(unit: Unit) -> str:
    return f"{unit.name} ({unit.at})" if unit.at else unit.name


def _for_a_go(go: Go, battle: Battle, rules: Rules) -> Say:
    unit = battle.unit(go.fighter)
    if unit.done:
        return say("reading.try.one_line", name=unit.name)
    first = go.declared[0] if isinstance(go, OpenGo) else go.deeds[0]
    if not rules.combat.preview(battle, unit, first).refusal:
        return say("reading.try.fewer_deeds")
    if found := _other_aim(first, battle, rules, unit):
        return found
    legal = tuple(one.label for one in rules.combat.offers(battle, unit) if not one.refusal)
    if not legal:
        return say("reading.try.leave_out")
    return say("reading.try.deeds", name=unit.name, known=legal[:_MOST_LISTED])


def _other_aim(deed: Deed, battle: Battle, rules: Rules, unit: Unit) -> Say | None:
    combat = rules.combat
    if deed.cells and combat.grammar[deed.verb].slots == ("cell",):
        goal, run = deed.cells[0], Deed("run", cells=deed.cells)
        if "run" in combat.grammar and not combat.preview(battle, unit, run).refusal:
            return say("reading.try.run", cell=str(goal))
        cells = sorted(combat.reach(battle, unit, Deed(deed.verb)))
        near = min(cells, key=lambda cell: steps_apart(cell, goal), default=None)
        if near and not combat.preview(battle, unit, Deed(deed.verb, cells=(near,))).refusal:
            return say("reading.try.cell", cell=str(near))
    elif deed.units and (targets := legal_targets(deed, battle, rules, unit)):
        return say("reading.try.targets", known=tuple(map(_placed, targets[:_MOST_LISTED])))
    elif deed.verb == "attack" and unit.is_standing and unit.at:
        return say("reading.try.approach", name=unit.name)
    return None
