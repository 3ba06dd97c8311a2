"""T10: the figures that a fighter's gear bears on, with his first weapon of each kind."""

from collections.abc import Iterator
from typing import cast

from domain.core.dice import Dice, total
from domain.core.say import Say, Words, say, term
from domain.ruleset.kit import Kit, Measure
from domain.ruleset.protocol import Rules
from domain.town import figures
from domain.town.book import Book, trait_name
from domain.town.die import die_name, plus_of, sides_of
from domain.town.pack import TownGear
from domain.town.sheet import Townsman
from domain.town.sheets import TownSheets

_NO_WEAPON = TownGear(name=Words(), price=0, kind="ranged")


def kit(rules: Rules, fighter: Townsman) -> Kit:
    book, sheet = cast(TownSheets, rules.sheets).book, fighter.sheet
    effects = figures.at_rest(book, fighter)
    parry, pace = total(figures.parry(sheet, effects)), total(figures.pace(book, effects))
    toughness = total(figures.toughness(sheet, effects))
    measures = (
        Measure(say("town.figure.parry"), parry, parry),
        Measure(say("town.figure.toughness"), toughness, toughness),
        Measure(say("town.figure.pace"), pace, pace),
        *_melee(book, fighter),
        *_missile(book, fighter),
        _count("life.measure.missile_armor", total(effects("missile_armor"))),
        _count("life.measure.spell_armor", total(effects("spell_armor"))),
    )
    return Kit(measures, tuple(_drawbacks(book, fighter)))


def _count(label: str, value: int) -> Measure:
    return Measure(say(label), value, value, is_minor=True)


def _first(book: Book, fighter: Townsman, kind: str) -> str:
    return next((one for one in book.weapons(fighter) if book.gear(fighter)[one].kind == kind), "")


def _damage(book: Book, fighter: Townsman, label: str, weapon: str, plus: int = 0) -> Measure:
    gear, strength = book.gear(fighter).get(weapon), fighter.sheet.attributes["strength"]
    if gear and gear.damage:
        dice = book.damage(fighter, gear.damage)
    else:
        die = min(gear.die, sides_of(strength)) if gear else book.amount(fighter, "natural_weapon")
        dice = Dice((sides_of(strength), die) if die else (sides_of(strength),), plus_of(strength))
    dice = Dice(dice.sides, dice.plus + plus)
    return Measure(say(label), str(dice), sum(sides + 1 for sides in dice.sides) / 2 + dice.plus)


def _skill(book: Book, fighter: Townsman, label: Say, skill: str, weapon: str) -> Measure:
    """What the weapon itself adds to his roll."""
    bonus = book.gear(fighter)[weapon].effects.get(skill, 0) if weapon else 0
    return Measure(label, f"{bonus:+}", bonus, is_minor=True)


def _melee(book: Book, fighter: Townsman) -> Iterator[Measure]:
    weapon = _first(book, fighter, "melee")
    gear = book.gear(fighter).get(weapon, _NO_WEAPON)
    plus = total(book.traits(fighter, weapon).get("melee_damage", ()))
    yield _damage(book, fighter, "life.measure.damage", weapon, plus)
    yield _count("life.measure.ap", gear.ap)
    yield _count("life.measure.reach", gear.reach)
    yield _skill(book, fighter, trait_name("fighting"), "fighting", weapon)


def _missile(book: Book, fighter: Townsman) -> Iterator[Measure]:
    weapon = _first(book, fighter, "ranged")
    gear = book.gear(fighter).get(weapon, _NO_WEAPON)
    shot = "life.measure.shot"
    yield _damage(book, fighter, shot, weapon) if weapon else Measure(say(shot), "", 0)
    bands = gear.range or ()
    yield Measure(say("life.measure.range"), "/".join(map(str, bands)), max(bands, default=0))
    yield _count("life.measure.shot_ap", gear.ap)
    yield Measure(say("life.measure.reload"), gear.reload, -gear.reload, is_minor=True)
    yield _skill(book, fighter, say("life.measure.aim"), gear.skill, weapon)


def _drawbacks(book: Book, fighter: Townsman) -> Iterator[Say]:
    sheet, held = fighter.sheet, book.gear(fighter).get(book.first_weapon(fighter), _NO_WEAPON)
    strength = sheet.attributes["strength"]
    for kind in dict.fromkeys(fighter.kinds):
        gear, item = book.gear(fighter)[kind], term("gear", kind)
        if gear.die > sides_of(strength):
            yield say("life.drawback.capped", item=item, die=die_name(strength), full=gear.die)
        if (lacking := (gear.strength - strength) // 2) > 0:
            yield say("life.drawback.too_weak", item=item, die=gear.strength, n=-lacking)
        skill = gear.skill if gear.kind == "ranged" else "fighting"
        if gear.is_weapon and not sheet.die(skill):
            yield say("life.drawback.untrained", item=item, skill=trait_name(skill))
        if gear.kind == "shield" and held.two_hands:
            yield say("life.drawback.no_hand", item=item)
