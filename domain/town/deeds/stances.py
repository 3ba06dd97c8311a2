"""T2, T10: declaring two actions, defending, aiming, hiding and spotting."""

from domain.combat.verbs import AT_UNIT, Plan, Verb
from domain.core.dice import mod, total
from domain.core.say import Refusal, say
from domain.ruleset.views import Offer
from domain.state.battle import Deed
from domain.town import attacks
from domain.town.deeds.striking import has_ranged_weapon
from domain.town.fight import Fight
from domain.town.plans import enemy_of, preview_of
from domain.town.rolls import action_mods, roll, trait_test
from domain.town.unit import UNTIL_USED, Condition, TownUnit

EXPOSED = 2
SPOTTING_RANGE = 24


def two(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    """`two weapons` promises that both will be blows, which is what `two_weapons` pays for."""
    require_able(unit)
    if unit.actions or unit.declared > 1:
        raise Refusal("town.no.too_late_to_declare", name=unit.name)

    def carry_out() -> None:
        unit.declared, unit.both_weapons = 2, deed.what == "weapons"
        fight.table.tell("town.declares_two", unit)

    return Plan(carry_out)


def require_able(unit: TownUnit) -> None:
    if unit.shaken:
        raise Refusal("town.no.shaken", name=unit.name)
    if unit.dazed:
        raise Refusal("town.no.dazed", name=unit.name)


def _require_unmoved(unit: TownUnit) -> None:
    if unit.moved:
        raise Refusal("town.no.has_moved", name=unit.name)


def defend(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    def carry_out() -> None:
        unit.gain(Condition("defending", {"parry": fight.figures.defend}))
        fight.table.tell("town.defends", unit, bonus=fight.figures.defend)

    return Plan(carry_out)


def full_defence(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    _require_unmoved(unit)
    mods = (
        mod(fight.figures.full_defence, "deeds.full_defence"),
        *action_mods(fight, unit),
        *attacks.stance_mods(fight, unit, ()),
    )
    test = trait_test(fight, unit, "fighting", say("deeds.full_defence"), mods)
    parry = total(fight.parry(unit))
    test = test._replace(target=parry + 1, stakes=(0.0, 0.05, 0.1, 0.12))

    def carry_out() -> None:
        unit.still = True
        rolled = roll(fight, test)
        if rolled.is_critical:
            attacks.fumble(fight, unit)
        elif rolled.succeeded:
            unit.guard = rolled.total
            fight.table.tell("town.guards", unit, parry=rolled.total)

    return Plan(carry_out, lambda: preview_of(test))


def aim(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    _require_unmoved(unit)
    gear = fight.in_hand(unit)
    if gear is None or gear.range is None:
        raise Refusal("town.no.ranged_weapon", name=unit.name)
    bonus = {gear.skill: fight.figures.aim}

    def carry_out() -> None:
        unit.still = True
        unit.gain(Condition("aiming", bonus, turns=2))
        fight.table.tell("town.aims", unit, bonus=fight.figures.aim)

    return Plan(carry_out)


def hide(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    if unit.has("hidden"):
        raise Refusal("town.no.already_hidden", name=unit.name)
    if not fight.ground.is_in_cover(unit):
        raise Refusal("town.no.cover", name=unit.name)
    test = trait_test(fight, unit, "stealth", say("deeds.hide"), action_mods(fight, unit))
    test = test._replace(stakes=(0.0, 0.05))

    def carry_out() -> None:
        rolled = roll(fight, test)
        if rolled.succeeded:
            unit.gain(Condition("hidden", {"shot_at": fight.figures.hide}, UNTIL_USED))
            fight.table.tell("town.hides", unit)
        elif rolled.is_critical:
            unit.gain(Condition("exposed", {"shot_at": EXPOSED}))
            fight.table.tell("town.exposed", unit)

    return Plan(carry_out, lambda: preview_of(test))


def spot(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    """A free Notice roll, once a turn, finds a hidden enemy for the whole side."""
    if "spot" in unit.used:
        raise Refusal("town.no.once_a_turn", name=unit.name)
    target = enemy_of(fight, unit, deed)
    if not target.has("hidden"):
        raise Refusal("town.no.not_hidden", target=target.name)
    fight.ground.require_sight(unit, target, SPOTTING_RANGE)
    test = trait_test(fight, unit, "notice", say("town.why.spot", target=target.name))
    test = test._replace(stakes=(0.0, 0.05))

    def carry_out() -> None:
        unit.used += ("spot",)
        if roll(fight, test).succeeded:
            target.lose("hidden")
            fight.table.tell("town.spots", unit, target)

    return Plan(carry_out, lambda: preview_of(test))


def _spot_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    is_needed = any(one.side != unit.side and one.has("hidden") for one in fight.battle.units)
    return [Offer(Deed("spot"), say("deeds.spot"))] if is_needed else []


def _two_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    both = Offer(Deed("two", "weapons"), say("deeds.two_weapons"))
    can_pair = bool(fight.amount(unit, "two_weapons") and fight.off_hand(unit))
    return [Offer(Deed("two"), say("deeds.two")), *[both] * can_pair]


def _aim_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    return [Offer(Deed("aim"), say("deeds.aim"))] * has_ranged_weapon(fight, unit)


VERBS = {
    "two": Verb(two, "free", forms=_two_forms),
    "defend": Verb(defend, "turn"),
    "full_defence": Verb(full_defence, "turn"),
    "aim": Verb(aim, "turn", forms=_aim_forms),
    "hide": Verb(hide),
    "spot": Verb(spot, "free", AT_UNIT, _spot_forms),
}
