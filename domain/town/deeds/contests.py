"""T10: tricks, tests of will and grappling, which are all opposed rolls."""

from collections.abc import Callable

from domain.combat.verbs import AT_UNIT, Plan, Verb
from domain.core.dice import Mods
from domain.core.say import Refusal, say
from domain.ruleset.views import Offer, Preview
from domain.state.battle import Deed
from domain.town import attacks, harm
from domain.town.book import trait_name
from domain.town.die import die_name
from domain.town.fight import Fight
from domain.town.plans import enemy_of
from domain.town.rolls import (
    Test,
    action_mods,
    opposed,
    opposed_chances,
    outcome_odds,
    trait_test,
    use_upper_hand,
)
from domain.town.unit import UNTIL_USED, Condition, TownUnit

TRICKS = ("agility", "smarts")
_WILL = {"intimidate": ("intimidation", "spirit"), "taunt": ("taunt", "smarts")}


def _contest(fight: Fight, actor: Test, other: Test, win: Callable[[], None], shakes: bool) -> Plan:
    """With `shakes`, a raise also leaves the loser Shaken, never wounded."""

    def carry_out() -> None:
        use_upper_hand(actor.unit, other.unit)
        if actor.trait == "fighting":
            actor.unit.lose("hidden")
        rolled = opposed(fight, actor, other)
        if rolled.is_critical and actor.trait == "fighting":
            attacks.fumble(fight, actor.unit)
        if rolled.succeeded:
            win()
        if rolled.raised and shakes:
            harm.shake(fight, other.unit)

    def preview() -> Preview:
        chances = opposed_chances(actor, other)
        against = say("town.note.opposed", trait=trait_name(other.trait), die=die_name(other.die))
        promise = 0.08 * chances.success + harm.SHAKEN_WORTH * chances.raised * shakes
        return Preview(
            lines=(actor.explained(), against), odds=outcome_odds(chances), promise=promise
        )

    return Plan(carry_out, preview)


def _pair(
    fight: Fight,
    verb: str,
    unit: TownUnit,
    target: TownUnit,
    traits: tuple[str, str],
    mods: tuple[Mods, Mods] = ((), ()),
) -> tuple[Test, Test]:
    about = say(f"town.why.{verb}", target=target.name)
    return (
        trait_test(fight, unit, traits[0], about, action_mods(fight, unit, target) + mods[0]),
        trait_test(fight, target, traits[1], say("town.why.resist"), mods[1]),
    )


def trick(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    trait = deed.what or max(TRICKS, key=unit.sheet.die)
    if trait not in TRICKS:
        raise Refusal("town.no.such_boost", boost=trait)
    target = enemy_of(fight, unit, deed, standing=True)
    fight.ground.require_reach(unit, target, 0)
    knack = fight.effects(unit, "agility_trick") if trait == "agility" else ()

    def win() -> None:
        target.gain(Condition("tricked", {"parry": fight.figures.trick}))
        fight.table.tell("town.tricked", target, penalty=fight.figures.trick)

    tests = _pair(fight, "trick", unit, target, (trait, trait), (knack, ()))
    return _contest(fight, *tests, win, shakes=True)


def test_of_will(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    target = enemy_of(fight, unit, deed, standing=True)
    if deed.verb == "intimidate" and fight.amount(target, "fearless"):
        raise Refusal("town.no.fearless", target=target.name)
    fight.ground.require_sight(unit, target, fight.figures.test_of_will_range)

    def win() -> None:
        unit.gain(Condition("upper_hand", {}, UNTIL_USED, against=target.id))
        fight.table.tell("town.upper_hand", unit, target, bonus=fight.figures.test_of_will)

    wills = (fight.effects(unit, "will"), fight.effects(target, "will"))
    tests = _pair(fight, deed.verb, unit, target, _WILL[deed.verb], wills)
    return _contest(fight, *tests, win, shakes=True)


def _held_by(fight: Fight, unit: TownUnit) -> list[TownUnit]:
    return [one for one in fight.battle.units if one.held_by == unit.id]


def grapple(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    if unit.held_by or _held_by(fight, unit):
        raise Refusal("town.no.in_a_hold", name=unit.name)
    target = enemy_of(fight, unit, deed, standing=True)
    if target.held_by:
        raise Refusal("town.no.in_a_hold", name=target.name)
    fight.ground.require_reach(unit, target, 0)

    def win() -> None:
        harm.break_holds(fight, target)
        target.held_by = unit.id
        fight.table.tell("town.holds", unit, target)

    mods = (
        attacks.stance_mods(fight, unit, ())
        + attacks.darkness_mods(fight)
        + fight.effects(target, "attacked"),
        attacks.stance_mods(fight, target, ()),
    )
    tests = _pair(fight, "grapple", unit, target, ("fighting", "fighting"), mods)
    return _contest(fight, *tests, win, shakes=True)


def escape(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    """Each uses the better of his Strength and Agility, and being held is no penalty to this."""
    if not unit.held_by:
        raise Refusal("town.no.not_held", name=unit.name)
    holder = fight.battle.unit(unit.held_by)
    his, theirs = (max(("strength", "agility"), key=one.sheet.die) for one in (unit, holder))
    actor, other = _pair(fight, "escape", unit, holder, (his, theirs))
    actor = actor._replace(mods=tuple(one for one in actor.mods if one.why.id != "town.mod.held"))
    return _contest(fight, actor, other, lambda: harm.break_holds(fight, unit), shakes=False)


def let_go(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    if not _held_by(fight, unit):
        raise Refusal("town.no.not_holding", name=unit.name)
    return Plan(lambda: harm.break_holds(fight, unit))


def _trick_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    return [Offer(Deed("trick", t), say("deeds.trick_what", what=trait_name(t))) for t in TRICKS]


def _escape_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    return [Offer(Deed("escape"), say("deeds.escape"))] if unit.held_by else []


def _let_go_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    return [Offer(Deed("let_go"), say("deeds.let_go"))] if _held_by(fight, unit) else []


VERBS = {
    "trick": Verb(trick, aim=AT_UNIT, forms=_trick_forms),
    "intimidate": Verb(test_of_will, aim=AT_UNIT),
    "taunt": Verb(test_of_will, aim=AT_UNIT),
    "grapple": Verb(grapple, aim=AT_UNIT),
    "escape": Verb(escape, forms=_escape_forms),
    "let_go": Verb(let_go, "free", forms=_let_go_forms),
}
