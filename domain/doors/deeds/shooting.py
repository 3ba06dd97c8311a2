"""D5, D9: shooting in his own go, and loading a heavy crossbow."""

from dataclasses import replace

from domain.combat.verbs import AT_UNIT, Plan, Verb
from domain.core.grid import line, whole_steps
from domain.core.say import Refusal, say
from domain.doors import melee, shooting
from domain.doors.book import missile_name
from domain.doors.deeds.moving import offered_if
from domain.doors.fight import Fight
from domain.doors.forecast import foreseen
from domain.doors.odds import WINS_THE_RACE
from domain.doors.unit import DoorsUnit
from domain.ruleset.views import Boost, Offer, Preview
from domain.state.battle import Deed

STYLES = ("arcing", "too_much")


def _is_hurried(fight: Fight, unit: DoorsUnit, weapon: str) -> bool:
    """He shoots freely after less than half his move; a rider after half of it."""
    moved, move = 2 * whole_steps(unit.spent), fight.move(unit)
    if not moved or moved < move or (unit.mount and moved == move):
        return False
    is_crossbow = fight.book.missile(unit.sheet, weapon).heavy and moved > move
    if fight.book.is_on("hurried_shot") or (is_crossbow and fight.book.is_on("hurried_crossbow")):
        return True
    raise Refusal("doors.no.moved_too_far", name=unit.name)


def shoot(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    weapon = deed.what or next(iter(shooting.missiles(fight, unit)), "")
    shooting.require_ready(fight, unit, weapon)
    is_hurried = _is_hurried(fight, unit, weapon)
    target = fight.enemy_of(unit, deed)
    planned = shooting.aimed(fight, unit, target, weapon, *[m for m in deed.mods if m in STYLES])

    def carry_out() -> None:
        melee.spend_attack(unit)
        if unit.mount and not is_hurried:
            unit.attacked, unit.limit = False, unit.spent + fight.move(unit)
        if is_hurried and not _wins_the_race(fight, unit, target):
            return
        unit.shots += 1
        shooting.volley(fight, planned, weapon)

    def preview() -> Preview:
        plain = replace(
            planned.preview(), path=line(unit.at, target.at) if unit.at and target.at else ()
        )
        if not is_hurried:
            return plain
        lines = (say("doors.note.hurried"), *plain.lines)
        return replace(plain, lines=lines, promise=plain.promise * WINS_THE_RACE)

    return Plan(carry_out, preview)


def _wins_the_race(fight: Fight, unit: DoorsUnit, target: DoorsUnit) -> bool:
    his, theirs = (fight.table.roll(one, say("doors.why.hurried"), 6) for one in (unit, target))
    if his <= theirs:
        fight.table.tell("doors.too_late", unit)
    return his > theirs


def reload(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
    held = fight.in_hand(unit)
    if not (held and held.heavy) or unit.loaded:
        raise Refusal("doors.no.nothing_to_load", name=unit.name)
    is_limited = fight.book.is_on("hurried_crossbow")
    if is_limited and 2 * whole_steps(unit.spent) > fight.move(unit):
        raise Refusal("doors.no.too_late_to_load", name=unit.name)

    def carry_out() -> None:
        unit.loaded = True
        if is_limited:
            unit.limit = min(fight.move(unit), unit.spent + fight.half_cells_left(unit))
        fight.table.tell("doors.loads", unit)

    return Plan(carry_out)


def _shoot_forms(fight: Fight, unit: DoorsUnit) -> list[Offer]:
    def offer(weapon: str) -> Offer:
        arcs = fight.book.missile(unit.sheet, weapon).arcing
        styles = [style for style in STYLES if style != "arcing" or arcs]
        boosts = tuple(Boost(s, say(f"doors.style.{s}"), widens=s == "arcing") for s in styles)
        return Offer(
            Deed("shoot", weapon), say("deeds.shoot_what", what=missile_name(weapon)), None, boosts
        )

    ready = [offer(weapon) for weapon in shooting.missiles(fight, unit)]
    is_slung = any(gear.ranges for gear in fight.book.gear(unit.kinds))
    return ready or ([Offer(Deed("shoot"), say("deeds.shoot"))] if is_slung else [])


VERBS = {
    "shoot": Verb(foreseen(shoot), "attack", AT_UNIT, _shoot_forms),
    "reload": Verb(
        reload, "action", forms=offered_if("reload", lambda fight, unit: not unit.loaded)
    ),
}
