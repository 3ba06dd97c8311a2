"""D1, D7, D9: blows with weapons, fists and feet; parrying and grappling."""

from collections.abc import Callable

from domain.combat.verbs import AT_UNIT, Plan, Verb
from domain.core.say import Refusal, say, term
from domain.doors import attacks, grapples, harm, melee
from domain.doors.book import strength_bonus
from domain.doors.deeds.moving import offered_if
from domain.doors.fight import Fight
from domain.doors.forecast import foreseen
from domain.doors.unit import DoorsUnit
from domain.ruleset.views import Boost, Offer, Preview
from domain.state.battle import Deed

STYLES = ("unhorse", "horse", "too_much")


def require_weapon(fight: Fight, unit: DoorsUnit) -> None:
    if fault := melee.weapon_fault(fight, unit):
        raise Refusal(f"doors.no.{fault}", name=unit.name, weapon=term("gear", unit.weapon))


def style_of(fight: Fight, unit: DoorsUnit, target: DoorsUnit, deed: Deed) -> tuple[str, ...]:
    """D9: unhorsing is declared before the roll, with a fit weapon and half of his move."""
    style = tuple(word for word in deed.mods if word in STYLES)
    if ("unhorse" in style or "horse" in style) and not target.mount:
        raise Refusal("doors.no.not_mounted", name=target.name)
    if "unhorse" in style:
        held = fight.in_hand(unit)
        if "horse" in style or not (held and held.unhorses):
            raise Refusal("doors.no.unhorsing_weapon")
        if unit.spent > fight.move(unit):
            raise Refusal("doors.no.half_move", name=unit.name)
    return style


def attack(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    require_weapon(fight, unit)
    target = fight.enemy_of(unit, deed)
    fight.ground.require_reach(unit, target)
    style = style_of(fight, unit, target, deed) + (
        ("charge",) if unit.charging == target.id else ()
    )
    planned = attacks.melee(fight, unit, target, *style)

    def carry_out() -> None:
        melee.strike(fight, planned, target)
        melee.step_in(fight, unit, target)

    return Plan(carry_out, planned.preview)


def unarmed(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    target = fight.enemy_of(unit, deed)
    fight.ground.require_reach(unit, target)
    planned = attacks.melee(
        fight, unit, target, "unarmed", *[m for m in deed.mods if m == "too_much"]
    )

    def carry_out() -> None:
        melee.spend_attack(unit)
        melee.exchange(fight, planned, target, unarmed=deed.verb)
        melee.step_in(fight, unit, target)

    return Plan(carry_out, planned.preview)


def parry(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    require_weapon(fight, unit)

    def carry_out() -> None:
        unit.parrying = True
        fight.table.tell("doors.parries", unit, penalty=-strength_bonus(unit.sheet))

    return Plan(carry_out)


def grapple(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    if not grapples.has_free_hands(fight, unit):
        raise Refusal("doors.no.free_hands", name=unit.name)
    target = fight.enemy_of(unit, deed)
    fight.ground.require_reach(unit, target)
    if target.mount:
        raise Refusal("doors.no.target_mounted", target=target.name)
    if grapples.places_left(fight, target) < 1:
        raise Refusal("doors.no.too_many_grapplers", most=fight.book.options["grapplers"])
    holders = fight.battle.holders_of(target)

    def carry_out() -> None:
        grapplers = [unit, *_volunteers(fight, unit, target)]
        for one in grapplers:
            melee.spend_attack(one)
            melee.turn_to(one, target)
        melee.interrupt(fight, "first_strike", target, unit, "against_grapple", uses_attack=False)
        if standing := [one for one in (*holders, *grapplers) if one.is_standing]:
            grapples.contest(fight, standing, target)

    def preview() -> Preview:
        odds = grapples.chances(fight, [*holders, unit], target)
        is_risky = melee.can_strike(fight, target)
        promise = 0.2 * odds[1].chance - 0.2 * is_risky
        return Preview(lines=(say("doors.note.grapple"),), odds=odds, promise=promise)

    return Plan(carry_out, preview)


def _volunteers(fight: Fight, unit: DoorsUnit, target: DoorsUnit) -> list[DoorsUnit]:
    """Others who may seize him in the same moment, as their attack for the round."""
    free = [
        one
        for one in fight.ground.beside(target, fight.battle.standing(unit.side))
        if one is not unit and not one.acted and fight.is_able(one)
        if grapples.has_free_hands(fight, one)
    ]
    text, most = (
        say("doors.ask.join_grapple", target=target.name),
        grapples.places_left(fight, target) - 1,
    )
    return fight.umpire.several("grapplers", unit, text, free if most else [], most=most)


def let_go(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    if not unit.holding:
        raise Refusal("doors.no.not_holding", name=unit.name)
    return Plan(lambda: harm.let_go(fight, unit))


def melee_forms(verb: str) -> Callable[[Fight, DoorsUnit], list[Offer]]:
    def forms(fight: Fight, unit: DoorsUnit) -> list[Offer]:
        has_riders = any(enemy.mount for enemy in fight.enemies(unit))
        styles = [style for style in STYLES if has_riders or style == "too_much"]
        boosts = tuple(Boost(style, say(f"doors.style.{style}")) for style in styles)
        return [Offer(Deed(verb), say(f"deeds.{verb}"), boosts=boosts)]

    return forms


VERBS = {
    "attack": Verb(foreseen(attack), "attack", AT_UNIT, melee_forms("attack")),
    "parry": Verb(parry, "action"),
    "punch": Verb(foreseen(unarmed), "attack", AT_UNIT),
    "kick": Verb(foreseen(unarmed), "attack", AT_UNIT),
    "grapple": Verb(foreseen(grapple), "attack", AT_UNIT),
    "let_go": Verb(let_go, "free", forms=offered_if("let_go", lambda fight, unit: unit.holding)),
}
