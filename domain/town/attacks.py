"""T4, T10: what counts in a melee attack or a shot, and how one is resolved."""

from typing import NamedTuple

from domain.core.dice import Dice, Mod, Mods, aside, mod, total
from domain.core.say import Say, say, term
from domain.core.table import Odds
from domain.ruleset.views import Preview
from domain.town import harm
from domain.town.armoury import weapon_term
from domain.town.die import plus_of, sides_of
from domain.town.fight import Fight
from domain.town.ground import Shot, upright_size
from domain.town.harm import Blow, harm_odds, harm_worth, is_reeling, toughness_against
from domain.town.odds import AttackOdds, blow_odds, damage_odds, with_raise
from domain.town.pack import TownGear
from domain.town.rolls import Roll, Test, action_mods, roll_all, trait_test, use_upper_hand
from domain.town.terrain import HIGH
from domain.town.unit import Condition, TownUnit

FUMBLED_PARRY = -2


class Attack(NamedTuple):
    test: Test
    blow: Blow
    toughness: int

    def chances(self, test: Test) -> AttackOdds:
        reeling = is_reeling(self.blow.target)
        hit, raised = test.chance_of(1), test.chance_of(2)
        return blow_odds(hit, raised, self.blow.damage, self.toughness, reeling)

    def promise(self) -> float:
        return self.test.expected() * self.test.dice


def _attack(fight: Fight, test: Test, blow: Blow) -> Attack:
    """Ties the roll to its damage, so that its odds and stakes are those of the whole attack."""
    target, toughness = blow.target, toughness_against(fight, blow)
    hit, raised = (
        harm_worth(fight, target, damage_odds(dice, toughness, is_reeling(target)))
        for dice in (blow.damage, with_raise(blow.damage))
    )

    def chart(rolled: Test) -> Odds:
        return harm_odds(fight, target, Attack(rolled, blow, toughness).chances(rolled))

    test = test._replace(stakes=(0.0, hit, raised), chart=chart, is_attack=True)
    return Attack(test, blow, toughness)


def weapon_name(fight: Fight, unit: TownUnit, weapon: str) -> Say:
    if weapon:
        return weapon_term(weapon)
    return say("town.natural_weapon" if fight.amount(unit, "natural_weapon") else "town.bare_hands")


def weapon_dice(fight: Fight, unit: TownUnit, gear: TownGear | None) -> Dice:
    """The Strength die and the weapon's, which is capped at it; or the weapon's own damage."""
    if gear and gear.damage:
        return fight.book.damage(unit.fighter, gear.damage)
    strength = unit.sheet.attributes["strength"]
    die = min(gear.die, sides_of(strength)) if gear else fight.amount(unit, "natural_weapon")
    return Dice((sides_of(strength), die) if die else (sides_of(strength),), plus_of(strength))


def melee_weapon(fight: Fight, unit: TownUnit) -> tuple[str, bool]:
    """What he strikes with when he has not chosen, and whether that is in his off hand."""
    fight.ground.size_up(unit, "melee")
    held = fight.in_hand(unit)
    if held and held.kind == "melee":
        return unit.weapon, False
    second = fight.off_hand(unit)
    return second, bool(second)


def wielding_mods(fight: Fight, unit: TownUnit, weapon: str, off_hand: bool = False) -> Mods:
    """What counts in any attack with that weapon, whoever the target."""
    mods: Mods = ()
    if off_hand:
        mods += (mod(fight.figures.off_hand, "town.mod.off_hand"), *fight.effects(unit, "off_hand"))
    if weapon == (unit.sheet.trademark or fight.book.first_weapon(unit.fighter)):
        mods += fight.effects(unit, "trademark")
    return mods + darkness_mods(fight)


def darkness_mods(fight: Fight) -> Mods:
    return (mod(fight.mission.darkness, "town.mod.darkness"),) if fight.mission.darkness else ()


def stance_mods(fight: Fight, unit: TownUnit, style: tuple[str, ...]) -> Mods:
    mods: Mods = ()
    if unit.posture == "prone":
        mods += (mod(fight.figures.prone, "town.posture.prone"),)
    if "wild" in style:
        mods += (mod(fight.figures.wild_attack, "town.style.wild"),)
    for trick in ("frenzy", "sweep", "counterattack"):
        if trick in style:
            penalty = mod(getattr(fight.figures, trick), f"town.style.{trick}")
            mods += (penalty, *fight.effects(unit, f"{trick}_roll"))
    return mods


def opening_mods(fight: Fight, unit: TownUnit, target: TownUnit, weapon: str) -> Mods:
    """What counts in melee against this target in particular."""
    mods = fight.effects(target, "attacked")
    if target.side != unit.side and (helpers := fight.ground.helpers(unit, target)):
        mods += (mod(min(helpers, fight.figures.ganging_up_most), "town.mod.ganging_up"),)
    is_armed = bool(weapon) or not unit.weapon
    if is_armed and target.is_standing and not fight.is_armed(target):
        mods += (mod(fight.figures.unarmed_defender, "town.mod.unarmed_defender"),)
    return mods


def parry_against(fight: Fight, target: TownUnit, weapon: str, by: TownUnit | None = None) -> int:
    fight.ground.size_up(target, "parry")
    parts = fight.parry(target)
    if weapon and (fight.book.gear(by.fighter) if by else fight.pack.gear)[weapon].ignores_shields:
        shields = [term("gear", k) for k, gear in fight.pack.gear.items() if gear.kind == "shield"]
        return total(part for part in parts if part.why not in shields)
    return total(parts)


def with_giant_dice(fight: Fight, unit: TownUnit, target: TownUnit, dice: Dice) -> Dice:
    if (giant := fight.amount(unit, "giant_damage")) and upright_size(fight.book, target) == HIGH:
        return Dice(dice.sides + (6,) * giant, dice.plus)
    return dice


def _blow(
    fight: Fight, unit: TownUnit, target: TownUnit, weapon: str, style: tuple[str, ...], mods: Mods
) -> Blow:
    gear = fight.book.gear(unit.fighter)[weapon] if weapon else None
    dice = with_giant_dice(fight, unit, target, weapon_dice(fight, unit, gear))
    if "head" in style and not fight.amount(target, "no_vitals"):
        mods += (mod(fight.figures.called_shot, "town.style.head"),)
    stopped_by = "missile_armor" if gear and gear.kind == "ranged" else ""
    about = weapon_name(fight, unit, weapon)
    return Blow(unit, target, about, dice, mods, gear.ap if gear else 0, stopped_by)


def _called_shot(fight: Fight, style: tuple[str, ...]) -> Mods:
    return (mod(-fight.figures.called_shot, "town.style.head"),) if "head" in style else ()


def melee(
    fight: Fight,
    unit: TownUnit,
    target: TownUnit,
    weapon: str,
    style: tuple[str, ...] = (),
    *,
    is_free: bool = False,
) -> Attack:
    """`style` holds any of wild, head, off_hand, frenzy, sweep and counterattack."""
    mods = (
        *(() if is_free else action_mods(fight, unit, target)),
        *wielding_mods(fight, unit, weapon, "off_hand" in style),
        *stance_mods(fight, unit, style),
        *_called_shot(fight, style),
        *opening_mods(fight, unit, target, weapon),
    )
    about = say("town.why.free_attack" if is_free else "town.why.attack", target=target.name)
    test = trait_test(fight, unit, "fighting", about, mods)._replace(
        target=parry_against(fight, target, weapon, unit),
        meets_parry=True,
        cannot_fail=target.is_downed,
        dice=2 if "frenzy" in style else 1,
    )
    bonus = fight.effects(unit, "melee_damage")
    if "wild" in style:
        bonus += (mod(fight.figures.wild_attack, "town.style.wild"),)
    return _attack(fight, test, _blow(fight, unit, target, weapon, style, bonus))


def ranged(
    fight: Fight, unit: TownUnit, target: TownUnit, shot: Shot | None, style: tuple[str, ...] = ()
) -> Attack:
    """With the weapon in his hand. Without a `shot` it is point-blank, against Parry."""
    gear = fight.book.gear(unit.fighter)[unit.weapon]
    mods = (
        *action_mods(fight, unit, target),
        *wielding_mods(fight, unit, unit.weapon),
        *_called_shot(fight, style),
        *(_distance_mods(fight, unit, target, shot) if shot else ()),
        *fight.effects(target, "shot_at"),
        *fight.effects(target, "attacked"),
    )
    if not unit.moved and "moving" not in style:
        mods += fight.effects(unit, "still_shot")
    if (lacking := (gear.strength - unit.sheet.attributes["strength"]) // 2) > 0:
        mods += (mod(-lacking, "town.mod.too_weak"),)
    test = trait_test(fight, unit, gear.skill, say("town.why.shoot", target=target.name), mods)
    if shot is None:
        test = test._replace(target=parry_against(fight, target, ""), meets_parry=True)
    return _attack(fight, test, stray_blow(fight, unit, target, style))


def stray_blow(fight: Fight, unit: TownUnit, target: TownUnit, style: tuple[str, ...] = ()) -> Blow:
    return _blow(fight, unit, target, unit.weapon, style, ())


def _distance_mods(fight: Fight, unit: TownUnit, target: TownUnit, shot: Shot) -> Mods:
    mods: Mods = ()
    if shot.band:
        band = ("medium_range", "long_range")[shot.band - 1]
        mods += (mod(getattr(fight.figures, band), f"town.mod.{band}"),)
        mods += fight.effects(unit, "far_shot")
    covers: list[Mod] = [mod(shot.cover, "town.mod.cover")]
    if target.posture == "prone" and shot.is_far:
        covers.append(mod(fight.figures.prone, "town.mod.target_prone"))
    worst = min(covers, key=lambda cover: cover.value)
    return (*mods, worst) if worst.value else mods


def preview(attack: Attack) -> Preview:
    test, blow = attack.test, attack.blow
    damage = say(
        "town.damage_line",
        weapon=blow.about,
        dice=str(blow.dice),
        mods=aside(blow.mods),
        toughness=attack.toughness,
    )
    lines = (test.explained(), damage)
    notes = [say("town.note.sure_hit")] * test.cannot_fail + (
        [say("town.note.frenzy")] if test.dice > 1 else []
    )
    return Preview(lines=(*lines, *notes), odds=test.odds(), promise=attack.promise())


def land(fight: Fight, blow: Blow, roll: Roll) -> None:
    """A raise adds one d6 to the damage, however many raises."""
    if roll.succeeded and blow.target.is_present:
        harm.strike(fight, blow._replace(dice=with_raise(blow.dice)) if roll.raised else blow)


def fumble(fight: Fight, unit: TownUnit) -> None:
    """T7: -2 Parry until his side's next turn; on the enemy's turn, until the one after."""
    turns = 1 if fight.battle.turn == unit.side else 2
    unit.gain(Condition("fumbled", {"parry": FUMBLED_PARRY}, turns))
    fight.table.tell("town.fumbles", unit)


def resolve_melee(fight: Fight, attack: Attack) -> None:
    unit, target = attack.blow.by, attack.blow.target
    unit.lose("hidden")
    rolls = roll_all(fight, attack.test)
    if any(one.is_critical for one in rolls):
        fumble(fight, unit)
    for one in rolls:
        land(fight, attack.blow, one)
    if not all(one.succeeded for one in rolls):
        counterattack(fight, target, unit)


def resolve_action(fight: Fight, attack: Attack) -> None:
    use_upper_hand(attack.blow.by, attack.blow.target)
    resolve_melee(fight, attack)


def free_attack(fight: Fight, unit: TownUnit, target: TownUnit, *style: str) -> None:
    weapon, off_hand = melee_weapon(fight, unit)
    style += ("off_hand",) * off_hand
    resolve_melee(fight, melee(fight, unit, target, weapon, style, is_free=True))


def counterattack(fight: Fight, unit: TownUnit, foe: TownUnit) -> None:
    is_ready = unit.is_alert and "counterattack" not in unit.used and foe.side != unit.side
    if (
        is_ready
        and foe.is_standing
        and fight.amount(unit, "counterattack")
        and fight.ground.is_within(foe, unit, 1, "counterattack")
    ):
        unit.used += ("counterattack",)
        fight.table.tell("town.counterattacks", unit, foe)
        free_attack(fight, unit, foe, "counterattack")
