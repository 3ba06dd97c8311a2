"""One campaign's pack and options, with what is worked out from them and worth keeping."""

from collections.abc import Mapping
from functools import cache

from domain.core.dice import Dice, total
from domain.core.say import Say, say, term
from domain.state.pack import Board
from domain.town.armoury import own_gear
from domain.town.die import plus_of, sides_of
from domain.town.effects import Traits, gather
from domain.town.own_weapons import STRENGTH, OwnWeapon, split_damage
from domain.town.pack import TownGear, TownPack
from domain.town.sheet import ATTRIBUTES, Townsman
from domain.town.terrain import Landscape

_MOST_REMEMBERED = 2048


class Book:
    def __init__(self, pack: TownPack, options: Mapping[str, str]) -> None:
        self.pack = pack
        self.figures = pack.figures
        self.options = options
        self.dice = cache(Dice.parse)
        self._gear: dict[tuple[OwnWeapon, ...], Mapping[str, TownGear]] = {}
        self._landscapes: dict[str, Landscape] = {}
        # A sheet holds dicts and cannot be hashed. Keeping the fighter keeps his `id()` unique.
        self._traits: dict[tuple[int, str | None, tuple[str, ...]], tuple[Townsman, Traits]] = {}

    def is_on(self, option: str) -> bool:
        return self.options[option] == "on"

    def landscape(self, chart: str) -> Landscape:
        if chart not in self._landscapes:
            board = Board(self.pack.maps[chart], self.pack.legend)
            self._landscapes[chart] = Landscape(board, self.options["distance"] == "literal")
        return self._landscapes[chart]

    def traits(
        self, fighter: Townsman, weapon: str | None = None, gifts: tuple[str, ...] = ()
    ) -> Traits:
        """His effects, with that weapon in hand or else with his first."""
        key = (id(fighter), weapon, gifts)
        known = self._traits.get(key)
        if known is None:
            if len(self._traits) > _MOST_REMEMBERED:
                self._traits.clear()
            held = self.first_weapon(fighter) if weapon is None else weapon
            known = self._traits[key] = fighter, gather(self.pack, fighter, held, gifts)
        return known[1]

    def amount(self, fighter: Townsman, effect: str) -> int:
        return total(self.traits(fighter).get(effect, ()))

    def gear(self, fighter: Townsman) -> Mapping[str, TownGear]:
        """The pack's gear, and his own weapons."""
        if not (arms := fighter.sheet.arms):
            return self.pack.gear
        if arms not in self._gear:
            self._gear[arms] = self.pack.gear | own_gear(self.pack, fighter)
        return self._gear[arms]

    def carried(self, fighter: Townsman) -> tuple[str, ...]:
        if not fighter.sheet.arms:
            return fighter.kinds
        return (*list(self.gear(fighter))[len(self.pack.gear) :], *fighter.kinds)

    def damage(self, fighter: Townsman, printed: str) -> Dice:
        """A printed die is not capped by Strength."""
        if not printed.startswith(STRENGTH):
            return self.dice(printed)
        dice, strength = split_damage(printed)[1], fighter.sheet.die("strength")
        return Dice((sides_of(strength), *dice.sides), plus_of(strength) + dice.plus)

    def weapons(self, fighter: Townsman) -> list[str]:
        """T10: besides what he carries he has a free dagger, unless he has natural weapons."""
        carried = [kind for kind in self.carried(fighter) if self.gear(fighter)[kind].is_weapon]
        has_teeth = any(one.is_natural for one in fighter.sheet.arms)
        if not has_teeth and "natural_weapon" not in self.traits(fighter, ""):
            carried.append(self.figures.free_weapon)
        return list(dict.fromkeys(carried))

    def first_weapon(self, fighter: Townsman) -> str:
        return next(iter(self.weapons(fighter)), "")

    def ready_weapon(self, fighter: Townsman) -> str:
        """His first, unless that is a plain blade and a heavier one would be in his off hand."""
        gear, first = self.gear(fighter), self.first_weapon(fighter)
        blades = [k for k in fighter.kinds if gear[k].kind == "melee" and not gear[k].two_hands]
        is_favoured = fighter.sheet.trademark == first or self.amount(fighter, "trademark")
        if first not in blades or gear[first].effects or gear[first].reach or is_favoured:
            return first
        return max(blades, key=lambda k: min(gear[k].die, fighter.sheet.die("strength")))


def trait_name(trait: str) -> Say:
    return say(f"town.attribute.{trait}") if trait in ATTRIBUTES else term("skills", trait)
