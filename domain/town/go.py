"""T2: who may act, and what each deed uses up of his go."""

from collections.abc import Sequence

from domain.combat import objectives
from domain.combat.verbs import Plan
from domain.core.say import Refusal, say
from domain.state.battle import Deed
from domain.town.deeds import verbs_in
from domain.town.deeds.stances import require_able
from domain.town.fight import Fight
from domain.town.unit import TownUnit

MOST_ACTIONS = 2
_MOVES = ("move", "run", "climb")
_BLOWS = ("attack", "sweep", "shoot")
_ANY_TIME = ("rally",)
_FREED_BY = {"draw": "quick_draw", "run": "free_run"}


def cost_of(fight: Fight, unit: TownUnit, deed: Deed) -> str:
    if deed.verb not in verbs_in(fight.battle):
        raise Refusal("town.no.such_deed", verb=deed.verb)
    if deed.verb in _FREED_BY and fight.amount(unit, _FREED_BY[deed.verb]):
        return "free"
    return verbs_in(fight.battle)[deed.verb].cost


def require_go(fight: Fight, unit: TownUnit, deed: Deed) -> None:
    battle = fight.battle
    if not unit.is_standing:
        raise Refusal(
            "town.no.cannot_act", name=unit.name, status=say(f"town.status.{unit.status}")
        )
    if deed.verb in _ANY_TIME:
        return
    if unit.side != battle.turn:
        raise Refusal("battle.not_your_turn", warband=battle.side(battle.turn).name)
    if unit.panicked:
        raise Refusal("town.no.panicking", name=unit.name)
    if unit.done:
        raise Refusal("battle.go_over", name=unit.name)


def declare(fight: Fight, unit: TownUnit, deeds: Sequence[Deed]) -> None:
    """Two actions in one order are declared together, and so is moving after a shot."""
    if len(deeds) < 2:
        return
    actions = [deed for deed in deeds if cost_of(fight, unit, deed) != "free"]
    if len(actions) > MOST_ACTIONS:
        raise Refusal("town.no.third_action", name=unit.name)
    if len(actions) == MOST_ACTIONS and not unit.actions:
        unit.declared = MOST_ACTIONS
        unit.both_weapons = all(deed.verb in _BLOWS for deed in actions) and bool(
            fight.off_hand(unit)
        )
    if any(deed.verb in _MOVES for deed in deeds):
        unit.moved = True


def plan(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    cost = cost_of(fight, unit, deed)
    require_go(fight, unit, deed)
    if cost != "free":
        require_able(unit)
        if unit.actions >= unit.declared:
            spent = "town.no.third_action" if unit.actions > 1 else "town.no.undeclared"
            raise Refusal("town.no.whole_turn" if "turn" in unit.used else spent, name=unit.name)
        if cost == "turn" and (unit.actions or unit.declared > 1):
            raise Refusal("town.no.takes_whole_turn")
        if unit.both_weapons and deed.verb not in _BLOWS:
            raise Refusal("town.no.promised_blows", name=unit.name)
    return verbs_in(fight.battle)[deed.verb].plan(fight, unit, deed)


def perform(fight: Fight, unit: TownUnit, deed: Deed) -> None:
    planned, cost = plan(fight, unit, deed), cost_of(fight, unit, deed)
    if fight.table.heard:
        fight.umpire.confirm(unit, planned.preview())
    if deed.verb not in _ANY_TIME:
        fight.battle.begin_go(unit)
    unit.actions += cost != "free"
    if cost == "turn":
        unit.used += ("turn",)
    planned.carry_out()
    objectives.review(fight.battle, fight.mission, fight.table)
