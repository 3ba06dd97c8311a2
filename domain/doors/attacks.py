"""D1, D3: what counts in an attack, and the roll to hit."""

from typing import NamedTuple

from domain.core.dice import Dice, Mods, aside, mod, total
from domain.core.say import Say, say, term
from domain.core.table import Chance, Gain, Odds, Table, shown
from domain.doors import harm, odds
from domain.doors.book import missile_bonus, missile_name, strength_bonus
from domain.doors.fight import Fight
from domain.doors.ground import Shot
from domain.doors.odds import TO_HIT
from domain.doors.unit import DoorsUnit
from domain.ruleset.views import Preview

MODIFIERS = {
    "flank": 2,
    "rear": 4,
    "heavy_charge": 2,
    "target_lower": 2,
    "target_holding": 2,
    "target_held": 4,
    "target_prone": 2,
    "off_hand": 1,
    "heavy_crossbow": 2,
    "unseen": 4,
    "too_much": -2,
    "target_higher": -2,
    "target_invisible": -4,
    "far_target_prone": -2,
    "cover": -4,
    "prone": -4,
    "target_fatigued": 2,
    "target_fleeing": 2,
    "against_grapple": 4,
}
ARCING_BONUS = (0, -1, -2)
TOO_MANY_DEEDS = 2
_ARMOR_CLASS = "doors.mod.armor_class"
_SHIELD_WORTH = 0.25  # In fighters.


def _worth_of_a_hit(damage: Dice | None, hit_points: int) -> float:
    return sum(odds.against(damage, hit_points)) / 2 if damage else 0.4


class Attack(NamedTuple):
    """An attack before it is rolled. The roll, its odds and its explanation all come from this."""

    by: DoorsUnit
    target: DoorsUnit
    about: Say
    mods: Mods  # His attack bonus and the target's armour class among them.
    damage: Dice | None  # None if a hit does something else.
    blows: int = 1  # How many such rolls the odds are for.
    shield: int = 0  # How much easier it is once the target's shield is gone.
    is_blow: bool = False  # Hand to hand, so that a parry can turn it.

    @property
    def chance(self) -> float:
        return odds.hit_chance(total(self.mods))

    @property
    def worth(self) -> float:
        """In fighters: 1 would be to bring the target down for certain."""
        return self.chance * _worth_of_a_hit(self.damage, self.target.hit_points)

    def unshielded(self) -> "Attack":
        mods = tuple(
            one._replace(value=one.value + self.shield) if one.why.id == _ARMOR_CLASS else one
            for one in self.mods
        )
        return self._replace(mods=mods, shield=0)

    def odds(self) -> Odds:
        left, misses = self.target.hit_points, (1 - self.chance) ** self.blows
        falls = odds.fells(self.damage, left, self.chance, self.blows) if self.damage else 0.0
        found = (
            Chance(say("doors.result.miss"), misses),
            Chance(say("doors.result.hit"), 1 - misses - falls),
            Chance(say("doors.result.falls"), falls),
        )
        return tuple(one for one in found if one.chance > 1e-12)

    def preview(self) -> Preview:
        lines = [say("doors.note.to_hit", mods=aside(self.mods), needs=TO_HIT - total(self.mods))]
        if self.damage:
            left = self.target.hit_points
            lines.append(say("doors.note.damage", why=self.about, dice=str(self.damage), left=left))
        return Preview(lines=tuple(lines), odds=self.odds(), promise=self.worth)


class DryRun(Table):
    """A table at which an attack is only noted, and misses."""

    def note(self, attack: Attack) -> None:
        raise NotImplementedError


def situations(**holding: object) -> Mods:
    return tuple(
        [mod(MODIFIERS[name], f"doors.mod.{name}") for name, holds in holding.items() if holds]
    )


def _always(
    fight: Fight, unit: DoorsUnit, target: DoorsUnit, style: tuple[str, ...], *, shield: bool
) -> Mods:
    book = fight.book
    fight.ground.size_up(unit, "hit_dice")
    fight.ground.size_up(target, "armor_class")
    fight.ground.size_up(target, "hit_points")
    worn = [kind for kind in target.kinds if shield or fight.pack.gear[kind].kind != "shield"]
    is_in_turn = "out_of_turn" not in style
    return (
        mod(book.attack_bonus(unit.sheet), "doors.mod.attack_bonus"),
        mod(total(book.armor_class(target.sheet, worn)), _ARMOR_CLASS),
        *harm.fatigue_mods(unit),
        *situations(
            target_holding=target.holding,
            target_held=fight.battle.holders_of(target),
            target_fatigued=target.fatigued,
            unseen=not fight.sees(target, unit),
            too_much="too_much" in style or (is_in_turn and unit.deeds >= TOO_MANY_DEEDS),
        ),
        mod(-parry_penalty(target), "doors.mod.parried"),
        mod(fight.mission.darkness, "doors.mod.darkness"),
    )


def _shield_armor(fight: Fight, unit: DoorsUnit) -> int:
    return fight.pack.gear[shield].armor if (shield := fight.shield(unit)) else 0


def parry_penalty(unit: DoorsUnit) -> int:
    return strength_bonus(unit.sheet) if unit.parrying else 0


def has_off_hand(fight: Fight, unit: DoorsUnit) -> bool:
    second = unit.sheet.off_hand
    is_spare = unit.kinds.count(second) > (unit.weapon == second)
    return is_spare and bool(unit.weapon) and not fight.shield(unit)


def melee(fight: Fight, unit: DoorsUnit, target: DoorsUnit, *style: str) -> Attack:
    """`style` holds any of charge, unhorse, horse, unarmed, too_much, out_of_turn, and the names
    of further `MODIFIERS`."""
    arc, rise = fight.ground.arc(unit, target), fight.ground.rise(unit, target)
    struck = fight.battle.unit(target.mount) if "horse" in style else target
    if "leap" in style:
        rise = 1
    elif not rise and struck is target:
        rise = bool(unit.mount) - bool(target.mount)  # A rider is higher than a man on foot.
    is_armed = "unarmed" not in style
    is_heavy = is_armed and fight.weight(unit) >= int(fight.book.options["heavy_weapon_lb"])
    is_shielded = arc == "front" and "target_fleeing" not in style
    mods = _always(fight, unit, struck, style, shield=is_shielded)
    mods += situations(
        flank=arc == "flank",
        rear=arc == "rear",
        heavy_charge="charge" in style and is_heavy,
        target_lower=rise > 0,
        target_higher=rise < 0 and "unhorse" not in style,
        target_prone=target.prone,
        target_invisible=not fight.sees(unit, target),
        off_hand=is_armed and has_off_hand(fight, unit),
        prone=unit.prone,
        target_fleeing="target_fleeing" in style,
        against_grapple="against_grapple" in style,
    )
    about = term("gear", unit.weapon) if fight.length(unit) else say("doors.natural_weapon")
    damage = None if "unhorse" in style else damage_of(fight, unit)
    if not is_armed:
        about, damage = say("doors.unarmed"), Dice((2,), strength_bonus(unit.sheet))
    shield = _shield_armor(fight, struck) * is_shielded
    return Attack(unit, struck, about, mods, damage, shield=shield, is_blow=True)


def hooves(fight: Fight, rider: DoorsUnit, target: DoorsUnit) -> Attack:
    horse = fight.battle.unit(rider.mount)
    arc = fight.ground.arc(rider, target)
    mods = _always(fight, horse, target, ("out_of_turn",), shield=arc == "front")
    mods += situations(
        flank=arc == "flank",
        rear=arc == "rear",
        target_prone=target.prone,
        target_invisible=target.invisible,
    )
    shield = _shield_armor(fight, target) * (arc == "front")
    return Attack(horse, target, say("doors.hooves"), mods, damage_of(fight, horse), shield=shield)


def damage_of(fight: Fight, unit: DoorsUnit) -> Dice:
    return fight.book.damage(unit.sheet)


def ranged(
    fight: Fight, unit: DoorsUnit, target: DoorsUnit, weapon: str, shot: Shot, *style: str
) -> Attack:
    book, gear = fight.book, fight.book.missile(unit.sheet, weapon)
    bonus = (ARCING_BONUS if "arcing" in style else book.figures.range_bonus)[shot.band]
    mods = (
        *_always(fight, unit, target, style, shield=True),
        mod(bonus, "doors.mod.range", band=say(f"doors.band.{shot.band}")),
        mod(missile_bonus(unit.sheet), "doors.ability.dexterity"),
        *situations(heavy_crossbow=gear.heavy, far_target_prone=target.prone, cover=shot.in_cover),
    )
    damage = damage_of(fight, unit)
    has_magic = gear.second_shot and any(one.magic_arrows for one in book.gear(unit.kinds))
    if has_magic:
        damage = Dice(damage.sides, damage.plus + 1 + book.has_reached(unit.sheet, "keen"))
    return Attack(
        unit, target, missile_name(weapon), mods, damage, shield=_shield_armor(fight, target)
    )


def roll_to_hit(fight: Fight, attack: Attack) -> int:
    """By how much it hits; below 0 is a miss."""
    table = fight.table
    if isinstance(table, DryRun):
        table.note(attack)
        return -TO_HIT
    about = say("doors.why.attack", target=attack.target.name)
    throw = table.throw(attack.by, about, attack.odds() if table.typed else ())
    face = throw.die(20)
    result = face + total(attack.mods)
    table.tell(
        "doors.attack",
        attack.by,
        attack.target,
        why=attack.about,
        die=shown(20, [face]),
        mods=aside(attack.mods),
        total=result,
        chance=attack.chance,
        result=say("doors.result.hit" if result >= TO_HIT else "doors.result.miss"),
        typed=throw.mark,
    )
    return result - TO_HIT


def shield_stakes(damage: Dice | None, hit_points: int) -> tuple[float, float]:
    """The chance that the hit fells him, and what it is worth to give up the shield instead."""
    falls = odds.against(damage, hit_points)[0] if damage else 0.0
    return falls, _worth_of_a_hit(damage, hit_points) - _SHIELD_WORTH


def gives_up_shield(fight: Fight, attack: Attack) -> bool:
    """D7: he may cancel any hit by letting his shield be destroyed, before damage is rolled."""
    target, shield = attack.target, fight.shield(attack.target)
    if not shield:
        return False
    certain = attack._replace(mods=(mod(TO_HIT, "doors.base"),))
    text = say("doors.ask.shield", name=target.name, left=target.hit_points)
    chances = certain.odds()
    falls, worth = shield_stakes(attack.damage, target.hit_points)
    gain = Gain(say("intents.gain.stands"), 1 - falls, 1.0) if falls else None
    if not fight.table.offer(
        "shield", target, text, chances, worth=worth, dire=falls > 0, gain=gain
    ):
        return False
    items = (item.id for item in target.fighter.gear if item.kind == shield)
    target.lost += (next(item for item in items if item not in target.lost),)
    fight.table.tell("doors.shield_breaks", target)
    return True


def land(
    fight: Fight, attack: Attack, *, unarmed: bool = False, credit: DoorsUnit | None = None
) -> bool:
    """Apply a hit. False if a shield took it."""
    if gives_up_shield(fight, attack):
        return False
    if attack.damage:
        damage = harm.roll_damage(fight, attack.by, attack.target, attack.about, attack.damage)
        harm.hurt(fight, attack.target, damage, credit or attack.by, unarmed=unarmed)
    return True
