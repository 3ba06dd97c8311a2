"""T1: Parry, Toughness and Pace, each a base and named modifiers, in camp and in battle alike."""

from collections.abc import Callable

from domain.core.dice import Mod, Mods, mod, total
from domain.town.book import Book, trait_name
from domain.town.die import die_name
from domain.town.sheet import Sheet, Townsman

EffectsOf = Callable[[str], Mods]


def at_rest(book: Book, fighter: Townsman) -> EffectsOf:
    traits = book.traits(fighter)
    return lambda effect: traits.get(effect, ())


def parry(sheet: Sheet, effects: EffectsOf) -> Mods:
    return (*_two_and_half(sheet, "fighting"), *effects("parry"))


def toughness(sheet: Sheet, effects: EffectsOf) -> Mods:
    return (*_two_and_half(sheet, "vigor"), *effects("toughness"), *effects("armor"))


def pace(book: Book, effects: EffectsOf, wounds: int = 0) -> Mods:
    """T9: `speed` multiplies it after edges and hindrances, before wounds. It is at least 1."""
    parts = (mod(book.figures.pace, "town.base"), *effects("pace"))
    for times, why in sorted(effects("pace_times"), key=lambda part: part.value)[-1:]:
        parts += (Mod(total(parts) * (times - 1), why),)
    parts += wound_penalty(wounds, effects)
    return parts if total(parts) >= 1 else (*parts, mod(1 - total(parts), "town.least_pace"))


def wound_penalty(wounds: int, effects: EffectsOf) -> Mods:
    if not wounds:
        return ()
    parts = [mod(-wounds, "town.mod.wounds")]
    for relief, why in effects("wound_relief"):
        if total(parts):
            parts.append(Mod(min(relief, -total(parts)), why))
    return tuple(parts)


def run_die(effects: EffectsOf) -> int:
    return max(4, min(12, 6 + 2 * total(effects("run_die"))))


def bennies(book: Book, fighter: Townsman) -> int:
    """T6: what he brings to his side's pool."""
    return max(0, book.pack.tiers[fighter.sheet.tier].bennies + book.amount(fighter, "bennies"))


def power_points(book: Book, fighter: Townsman) -> int:
    if not fighter.sheet.spells and not book.amount(fighter, "mage"):
        return 0
    return book.figures.power_points + book.amount(fighter, "power_points")


def _two_and_half(sheet: Sheet, trait: str) -> Mods:
    base, die = mod(2, "town.base"), sheet.die(trait)
    if not die:
        return (base,)
    return base, mod(die // 2, "town.trait_die", trait=trait_name(trait), die=die_name(die))
