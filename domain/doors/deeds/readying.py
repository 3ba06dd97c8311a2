"""D2, D9: holding a go, posture, weapons in hand, the pack, and getting off a horse."""

from domain.combat.verbs import Plan, Verb
from domain.core.say import Refusal, say, term
from domain.doors.deeds.moving import offered_if
from domain.doors.fight import Fight
from domain.doors.unit import DoorsUnit
from domain.ruleset.views import Offer
from domain.state.battle import Deed


def hold(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    """What he has not used of his go waits until the enemy has moved."""
    if fight.battle.stage != "first":
        raise Refusal("doors.no.hold")

    def carry_out() -> None:
        unit.waiting = unit.done = True
        fight.table.tell("doors.holds_go", unit)

    return Plan(carry_out)


def change_posture(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    prone = deed.verb == "drop"
    if unit.prone == prone:
        raise Refusal("doors.no.same_posture", name=unit.name)
    if unit.mount:
        raise Refusal("doors.no.mounted", name=unit.name)

    def carry_out() -> None:
        unit.prone = prone
        fight.table.tell("doors.drops" if prone else "doors.stands", unit)

    return Plan(carry_out)


def _spare_weapons(fight: Fight, unit: DoorsUnit) -> list[str]:
    kinds = dict.fromkeys(filter(None, (unit.dropped, *unit.kinds)))
    return [
        kind for kind in kinds if fight.pack.gear[kind].kind == "weapon" and kind != unit.weapon
    ]


def draw(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    """Also picks up the weapon that was struck from his hand."""
    spare = _spare_weapons(fight, unit)
    weapon = deed.what or next(iter(spare), "")
    if weapon not in spare:
        raise Refusal("doors.no.such_weapon", name=unit.name)

    def carry_out() -> None:
        unit.weapon = weapon
        if weapon == unit.dropped:
            unit.dropped = ""
        fight.table.tell("doors.draws", unit, weapon=term("gear", weapon))

    return Plan(carry_out)


def sheathe(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    if not unit.weapon:
        raise Refusal("doors.no.empty_handed", name=unit.name)

    def carry_out() -> None:
        unit.weapon = ""
        fight.table.tell("doors.sheathes", unit)

    return Plan(carry_out)


def use(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    """A readied item is used at once. What it does is the referee's to apply."""
    return Plan(lambda: fight.table.tell("doors.uses_item", unit))


def rummage(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    """Taking a thing from the pack takes the round."""
    if unit.spent or unit.deeds:
        raise Refusal("doors.no.whole_round")

    def carry_out() -> None:
        unit.limit, unit.done = 0, True
        fight.table.tell("doors.rummages", unit)

    return Plan(carry_out)


def dismount(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    if not unit.mount:
        raise Refusal("doors.no.not_mounted", name=unit.name)
    share = unit.spent / max(2 * fight.move(unit), 1)
    if share > 0.5:
        raise Refusal("doors.no.half_move", name=unit.name)

    def carry_out() -> None:
        unit.mount = 0
        unit.spent = round((share + 0.5) * 2 * fight.move(unit))
        fight.table.tell("doors.dismounts", unit)

    return Plan(carry_out)


def _draw_forms(fight: Fight, unit: DoorsUnit) -> list[Offer]:
    return [
        Offer(Deed("draw", kind), say("deeds.draw_what", what=term("gear", kind)))
        for kind in _spare_weapons(fight, unit)
    ]


VERBS = {
    "hold": Verb(hold, "free"),
    "stand": Verb(change_posture, "deed", forms=offered_if("stand", lambda f, u: u.prone)),
    "drop": Verb(change_posture, "free", forms=offered_if("drop", lambda f, u: not u.prone)),
    "draw": Verb(draw, "deed", forms=_draw_forms),
    "sheathe": Verb(sheathe, "deed", forms=offered_if("sheathe", lambda f, u: u.weapon)),
    "dismount": Verb(dismount, "move", forms=offered_if("dismount", lambda f, u: u.mount)),
    "use": Verb(use, "deed"),
    "rummage": Verb(rummage, "action"),
}
