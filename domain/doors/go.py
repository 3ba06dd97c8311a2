"""D2: who may act, and what each deed uses up of his go."""

from collections.abc import Mapping

from domain.combat.verbs import Plan, Verb
from domain.core.say import Refusal, say
from domain.doors import rounds, shooting
from domain.doors.deeds import TABLE_VERBS, VERBS
from domain.doors.fight import Fight
from domain.doors.unit import DoorsBattle, DoorsUnit
from domain.state.battle import Deed

_TAKES_THE_ACTION = ("attack", "charge", "action")
_KEEPS_THE_DOOR = ("face", "hold", "spike")


def verbs_in(battle: DoorsBattle) -> Mapping[str, Verb[Fight, DoorsUnit]]:
    return TABLE_VERBS if battle.is_at_table else VERBS


def _is_reaction(fight: Fight, unit: DoorsUnit, deed: Deed) -> bool:
    """At a table nobody's path is known, so the player calls a reaction shot himself."""
    is_out_of_turn = fight.battle.is_at_table and unit.side != fight.battle.turn
    return is_out_of_turn and deed.verb == "shoot" and shooting.can_react(fight, unit)


def _require_go(fight: Fight, unit: DoorsUnit) -> None:
    battle = fight.battle
    if not unit.is_standing:
        raise Refusal(
            "doors.no.cannot_act", name=unit.name, status=say(f"doors.status.{unit.status}")
        )
    if unit.side != battle.turn:
        raise Refusal("battle.not_your_turn", warband=battle.side(battle.turn).name)
    faults = (
        (unit.stunned, "doors.no.stunned"),
        (battle.holders_of(unit), "doors.no.held"),
        (unit.done, "battle.go_over"),
    )
    for holds, fault in faults:
        if holds:
            raise Refusal(fault, name=unit.name)


def plan(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    verb = verbs_in(fight.battle).get(deed.verb)
    if verb is None:
        raise Refusal("doors.no.such_deed", verb=deed.verb)
    if not _is_reaction(fight, unit, deed):
        _require_go(fight, unit)
    if unit.attacked and deed.verb != "let_go":
        raise Refusal("doors.no.after_attack", name=unit.name)
    if verb.cost in _TAKES_THE_ACTION and (unit.acted or unit.holding):
        raise Refusal("doors.no.acted", name=unit.name)
    if verb.cost in ("attack", "action") and fight.battle.stage == "enemy_moves":
        raise Refusal("doors.no.moves_only")
    return verb.plan(fight, unit, deed)


def perform(fight: Fight, unit: DoorsUnit, deed: Deed) -> None:
    planned, cost = plan(fight, unit, deed), verbs_in(fight.battle)[deed.verb].cost
    if fight.table.heard:
        fight.umpire.confirm(unit, planned.preview())
    if unit.side == fight.battle.turn:
        fight.battle.begin_go(unit)
    if cost in _TAKES_THE_ACTION:
        unit.parrying = False
    if deed.verb not in _KEEPS_THE_DOOR:
        unit.braces = None
    unit.acted |= cost == "action"
    unit.deeds += cost == "deed"
    planned.carry_out()
    rounds.review(fight)
