"""The deeds that take another form at a real table, where there are no cells to name."""

from collections.abc import Callable
from dataclasses import replace

from domain.combat.verbs import AT_UNIT, Plan, Verb
from domain.core.dice import total
from domain.core.say import Refusal, say
from domain.ruleset.views import Offer, Preview
from domain.state.battle import Deed
from domain.town import harm, movement
from domain.town.deeds import moving
from domain.town.fight import Fight
from domain.town.plans import enemy_of, preview_of
from domain.town.rolls import roll
from domain.town.unit import TownUnit

MOST_DAMAGE = 99


def hedged(fight: Fight, make: Callable[[], Plan]) -> Plan:
    """A plan to look at, whose preview passes off no likely answer as a fact."""
    known = [unit.known for unit in fight.battle.units]
    planned = make()

    def preview() -> Preview:
        seen = planned.preview()
        if known != [unit.known for unit in fight.battle.units]:
            return Preview(lines=(say("town.table.odds_unknown"),), promise=seen.promise)
        if fight.table.heard and seen.odds:
            return replace(seen, lines=(say("town.table.odds_likely"), *seen.lines))
        return seen

    return planned._replace(preview=preview)


def move(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    moving.require_mobile(unit)
    return Plan(lambda: movement.walk_at_table(fight, unit))


def run(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    moving.require_mobile(unit)
    if "run" in unit.used:
        raise Refusal("town.no.once_a_turn", name=unit.name)

    def carry_out() -> None:
        movement.roll_to_run(fight, unit)
        movement.walk_at_table(fight, unit)

    return Plan(carry_out)


def climb(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    moving.require_mobile(unit)
    test = moving.climbing_test(fight, unit)

    def carry_out() -> None:
        rolled = roll(fight, test)
        if rolled.succeeded:
            movement.set_off(fight, unit)
        elif rolled.is_critical:
            moving.fall(fight, unit)

    return Plan(carry_out, lambda: preview_of(test))


def hit(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    """The other player has made his own rolls, and names the damage."""
    if not fight.battle.side(unit.side).is_bare:
        raise Refusal("town.no.such_deed", verb=deed.verb)
    target = enemy_of(fight, unit, deed)

    def carry_out() -> None:
        toughness = total(fight.toughness(target))
        text = say("town.table.damage", name=unit.name, target=target.name, toughness=toughness)
        damage = fight.umpire.number("damage", unit, text, toughness, 0, MOST_DAMAGE)
        fight.table.tell("town.table.hits", unit, target, total=damage, toughness=toughness)
        harm.suffer(fight, target, damage - toughness, unit)

    return Plan(carry_out)


def _hit_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    return [Offer(Deed("hit"), say("deeds.hit"))] if fight.battle.side(unit.side).is_bare else []


VERBS = {
    "hit": Verb(hit, "free", AT_UNIT, _hit_forms),
    "move": Verb(move, "free"),
    "run": Verb(run),
    "climb": Verb(climb),
}
