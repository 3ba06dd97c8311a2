"""T4, T10: attacking, shooting, and seeing to weapons."""

from dataclasses import replace

from domain.combat.verbs import AT_UNIT, Plan, Verb
from domain.core.dice import total
from domain.core.grid import line
from domain.core.say import Refusal, say
from domain.ruleset.views import Boost, Offer, Preview
from domain.state.battle import Deed
from domain.town import attacks, harm
from domain.town.armoury import weapon_term
from domain.town.fight import Fight
from domain.town.ground import Shot
from domain.town.pack import TownGear
from domain.town.plans import enemy_of
from domain.town.rolls import action_mods, level_of, roll, trait_test, use_upper_hand
from domain.town.unit import Condition, TownUnit

STYLES = {
    "attack": ("wild", "head", "frenzy", "off_hand"),
    "sweep": ("wild",),
    "shoot": ("head", "moving"),
}


def _style(deed: Deed) -> tuple[str, ...]:
    for word in deed.mods:
        if word not in STYLES[deed.verb]:
            raise Refusal("town.no.such_boost", boost=word)
    return deed.mods


def _ready_hand(fight: Fight, unit: TownUnit, deed: Deed) -> tuple[str, tuple[str, ...]]:
    """T2: the same weapon does not strike twice, so a second blow comes from the off hand."""
    style = _style(deed)
    weapon, off_hand = attacks.melee_weapon(fight, unit)
    if deed.what and deed.what == fight.off_hand(unit) != weapon and "off_hand" not in style:
        style += ("off_hand",)
    if not off_hand and ("off_hand" in style or "main_hand" in unit.used):
        weapon, off_hand = fight.off_hand(unit), True
        if not weapon:
            why = "town.no.second_weapon" if "off_hand" in style else "town.no.weapon_used"
            raise Refusal(why, name=unit.name)
    if off_hand and "off_hand" in unit.used:
        raise Refusal("town.no.weapon_used", name=unit.name)
    if deed.what not in ("", weapon):
        _refuse_weapon(fight, unit, deed.what)
    return weapon, style + (("off_hand",) if off_hand and "off_hand" not in style else ())


def _refuse_weapon(fight: Fight, unit: TownUnit, named: str) -> None:
    if named != unit.weapon:
        raise Refusal("reading.not_in_hand", name=unit.name, weapon=weapon_term(named))
    if fight.book.gear(unit.fighter)[named].kind == "melee":
        raise Refusal("town.no.weapon_used", name=unit.name)
    raise Refusal("reading.not_for_melee", weapon=weapon_term(named))


def _swing(fight: Fight, unit: TownUnit, style: tuple[str, ...]) -> None:
    unit.used += ("off_hand" if "off_hand" in style else "main_hand",)
    unit.used += tuple(trick for trick in ("frenzy", "sweep") if trick in style)
    if "wild" in style:
        unit.gain(Condition("wild", {"parry": -fight.figures.wild_attack}))


def _require_edge(fight: Fight, unit: TownUnit, trick: str) -> None:
    if not fight.amount(unit, trick):
        raise Refusal("town.no.edge", name=unit.name, edge=say(f"town.style.{trick}"))
    if trick in unit.used:
        raise Refusal("town.no.once_a_turn", name=unit.name)


def attack(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    weapon, style = _ready_hand(fight, unit, deed)
    if "frenzy" in style:
        _require_edge(fight, unit, "frenzy")
    target = enemy_of(fight, unit, deed)
    fight.ground.require_reach(
        unit, target, fight.book.gear(unit.fighter)[weapon].reach if weapon else 0
    )
    planned = attacks.melee(fight, unit, target, weapon, style)

    def carry_out() -> None:
        _swing(fight, unit, style)
        attacks.resolve_action(fight, planned)

    return Plan(carry_out, lambda: attacks.preview(planned), planned.promise)


def sweep(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    """One roll against everyone adjacent, friend or foe, each by his own Parry."""
    _require_edge(fight, unit, "sweep")
    weapon, style = _ready_hand(fight, unit, deed)
    style += ("sweep",)
    others = [one for one in fight.present() if one is not unit]
    targets = fight.ground.near(unit, 1, others, "sweep")
    if all(target.side == unit.side for target in targets):
        raise Refusal("town.no.enemy_adjacent", name=unit.name)
    each = [attacks.melee(fight, unit, target, weapon, style) for target in targets]
    mods = (
        *action_mods(fight, unit),
        *attacks.wielding_mods(fight, unit, weapon, "off_hand" in style),
        *attacks.stance_mods(fight, unit, style),
    )
    test = trait_test(fight, unit, "fighting", say("town.style.sweep"), mods)
    # What counts against one target alone moves the number that the shared roll must reach.
    goals = [one.test.target - total(one.test.mods) + total(test.mods) for one in each]
    gain = sum(one.test.stakes[1] for one in each if one.blow.target.side != unit.side)
    test = test._replace(target=max(goals), stakes=(0.0, gain, gain * 1.4))

    def carry_out() -> None:
        _swing(fight, unit, style)
        unit.lose("hidden")
        rolled = roll(fight, test)
        if rolled.is_critical:
            attacks.fumble(fight, unit)
        for one, goal in zip(each, goals, strict=True):
            use_upper_hand(unit, one.blow.target)
            level = 0 if rolled.is_critical else level_of(rolled.total, goal)
            level = max(level, int(one.test.cannot_fail))
            fight.table.tell(
                "town.swept" if level else "town.not_swept", one.blow.target, goal=goal
            )
            attacks.land(fight, one.blow, rolled._replace(level=level))
            if not level:
                attacks.counterattack(fight, one.blow.target, unit)

    def preview() -> Preview:
        hits = [
            say("town.note.hit", name=a.blow.target.name, chance=a.test.chance_of(1)) for a in each
        ]
        promise = sum(
            a.test.expected() * (-1 if a.blow.target.side == unit.side else 1) for a in each
        )
        area = tuple(target.at for target in targets if target.at)
        return Preview(
            lines=(test.explained(), *hits), odds=test.odds(), area=area, promise=promise
        )

    return Plan(carry_out, preview)


def _loaded(fight: Fight, unit: TownUnit) -> TownGear:
    fight.ground.size_up(unit, "ranged")
    gear = fight.in_hand(unit)
    if gear is None or gear.range is None:
        raise Refusal("town.no.ranged_weapon", name=unit.name)
    if "main_hand" in unit.used:
        raise Refusal("town.no.weapon_used", name=unit.name)
    if actions := unit.unready.count(unit.weapon):
        raise Refusal("town.no.unready", weapon=weapon_term(unit.weapon), actions=actions)
    return gear


def _line_of_fire(fight: Fight, unit: TownUnit, target: TownUnit, gear: TownGear) -> Shot | None:
    """Next to a standing enemy only a pistol may fire, at that enemy."""
    engaged = fight.ground.engaged_by(unit)
    if not engaged:
        return fight.ground.shot(unit, target, gear.range or ())
    if not gear.point_blank or all(enemy is not target for enemy in engaged):
        raise Refusal("town.no.engaged", name=unit.name)
    return None


def shoot(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    gear, style = _loaded(fight, unit), _style(deed)
    target = enemy_of(fight, unit, deed)
    planned = attacks.ranged(fight, unit, target, _line_of_fire(fight, unit, target, gear), style)

    def carry_out() -> None:
        unit.used += ("main_hand",)
        unit.still |= (
            not unit.moved and "moving" not in style and bool(fight.amount(unit, "still_shot"))
        )
        unit.lose("hidden")
        unit.lose("aiming")
        use_upper_hand(unit, target)
        rolled = roll(fight, planned.test)
        jams = rolled.is_critical and gear.skill == "shooting"
        unit.unready += (unit.weapon,) * (gear.reload + jams)
        if jams:
            fight.table.tell("town.jams", unit, weapon=weapon_term(unit.weapon))
        attacks.land(fight, planned.blow, rolled)
        if not rolled.succeeded and rolled.natural == 1:
            _go_astray(fight, unit, target)

    def preview() -> Preview:
        path = line(unit.at, target.at) if unit.at and target.at else ()
        return replace(attacks.preview(planned), path=path)

    return Plan(carry_out, preview, planned.promise)


def _go_astray(fight: Fight, unit: TownUnit, target: TownUnit) -> None:
    """T10: the shot hits someone beside the target; one die picks among several."""
    others = [u for u in fight.battle.units if u.is_standing and u is not unit and u is not target]
    beside = fight.ground.near(target, 1, others, "stray")
    if beside:
        pick = fight.table.roll(unit, say("town.why.stray"), len(beside)) if beside[1:] else 1
        fight.table.tell("town.strays", unit, beside[pick - 1])
        harm.strike(fight, attacks.stray_blow(fight, unit, beside[pick - 1]))


def draw(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    others = [kind for kind in fight.book.weapons(unit.fighter) if kind != unit.weapon]
    weapon = deed.what or next(iter(others), "")
    if weapon not in others:
        raise Refusal("town.no.such_weapon", name=unit.name)

    def carry_out() -> None:
        was_off_hand = weapon == fight.off_hand(unit) and "off_hand" in unit.used
        put_away = (f"struck/{unit.weapon}",) if "main_hand" in unit.used else ()
        has_struck = was_off_hand or f"struck/{weapon}" in unit.used
        rest = tuple(one for one in unit.used if one != "main_hand")
        unit.used = rest + put_away + (("main_hand",) if has_struck else ())
        unit.weapon = weapon
        fight.table.tell("town.draws", unit, weapon=weapon_term(weapon))

    return Plan(carry_out)


def reload(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    if unit.weapon not in unit.unready:
        raise Refusal("town.no.nothing_to_reload", name=unit.name)

    def carry_out() -> None:
        place = unit.unready.index(unit.weapon)
        unit.unready = unit.unready[:place] + unit.unready[place + 1 :]
        left = unit.unready.count(unit.weapon)
        message = "town.reloading" if left else "town.reloaded"
        fight.table.tell(message, unit, weapon=weapon_term(unit.weapon), actions=left)

    return Plan(carry_out)


def _offer(verb: str, *styles: str) -> Offer:
    boosts = tuple(Boost(style, say(f"town.style.{style}")) for style in styles if style)
    return Offer(Deed(verb), say(f"deeds.{verb}"), boosts=boosts)


def _attack_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    frenzy = "frenzy" if fight.amount(unit, "frenzy") else ""
    return [_offer("attack", "wild", "head", frenzy, "off_hand" if fight.off_hand(unit) else "")]


def _sweep_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    return [_offer("sweep", "wild")] if fight.amount(unit, "sweep") else []


def has_ranged_weapon(fight: Fight, unit: TownUnit) -> bool:
    may_have = fight.battle.side(unit.side).is_bare
    return may_have or any(
        fight.book.gear(unit.fighter)[kind].range for kind in fight.book.carried(unit.fighter)
    )


def _shoot_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    moving = "moving" if fight.amount(unit, "still_shot") and not unit.moved else ""
    return [_offer("shoot", "head", moving)] if has_ranged_weapon(fight, unit) else []


def _reload_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    return [_offer("reload")] if has_ranged_weapon(fight, unit) else []


def _draw_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    return [
        Offer(Deed("draw", kind), say("deeds.draw_what", what=weapon_term(kind)))
        for kind in fight.book.weapons(unit.fighter)
        if kind != unit.weapon
    ]


VERBS = {
    "attack": Verb(attack, aim=AT_UNIT, forms=_attack_forms),
    "sweep": Verb(sweep, forms=_sweep_forms),
    "shoot": Verb(shoot, aim=AT_UNIT, forms=_shoot_forms),
    "reload": Verb(reload, forms=_reload_forms),
    "draw": Verb(draw, forms=_draw_forms),
}
