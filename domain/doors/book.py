"""D1: one campaign's pack and options, and the figures that follow from a sheet."""

from collections.abc import Mapping, Sequence
from functools import cache

from domain.core.dice import Dice, Mod, Mods, mod
from domain.core.say import Say, Words, say, term
from domain.doors.hit_dice import HitDice
from domain.doors.layout import Layout
from domain.doors.pack import Bands, DoorsGear, DoorsPack, Level
from domain.doors.sheet import CREATURES, Delver, Sheet
from domain.state.pack import Board

THIRDS = 3  # Frontages are kept in thirds of a foot, so that they add up exactly.
USUAL_FRONTAGE = 10
OWN_MISSILE = ""  # In place of a kind of gear: the missile that is on his sheet.


class Book:
    def __init__(self, pack: DoorsPack, options: Mapping[str, str]) -> None:
        self.pack = pack
        self.figures = pack.figures
        self.options = options
        self.dice = cache(Dice.parse)
        self.written = cache(HitDice.parse)
        self.layout = cache(self._layout)

    def _layout(self, chart: str) -> Layout:
        found = self.pack.maps[chart]
        board, door = Board(found, self.pack.legend), self.figures.door
        door = "" if door in found.legend else door  # The map has its own use for the symbol.
        return Layout(board, found.dungeon, self.figures.widest_passage, door)

    def is_on(self, option: str) -> bool:
        return self.options[option] == "on"

    def level(self, sheet: Sheet) -> Level:
        """A creature saves as a fighter whose level is its hit dice."""
        calling = self.figures.monsters_save_as if sheet.is_creature else sheet.calling
        level = self.hit_dice(sheet).dice if sheet.is_creature else sheet.level
        levels = self.pack.classes[calling].levels
        return levels[max(1, min(level, len(levels))) - 1]

    def hit_dice(self, sheet: Sheet) -> HitDice:
        if sheet.is_creature:
            return self.written(sheet.hit_dice or str(sheet.level))
        return self.written(self.level(sheet).hit_dice)

    def attack_bonus(self, sheet: Sheet) -> int:
        if not sheet.is_creature:
            return self.level(sheet).attack
        rank, rows = self.hit_dice(sheet).rank, self.figures.monster_attacks
        return next((row for row in rows if rank <= self.written(row.up_to).rank), rows[-1]).attack

    def damage(self, sheet: Sheet) -> Dice:
        return self.dice(sheet.damage or self.figures.damage)

    def missile(self, sheet: Sheet, weapon: str) -> DoorsGear:
        return _own_missile(sheet.ranges) if weapon == OWN_MISSILE else self.pack.gear[weapon]

    def has_reached(self, sheet: Sheet, title: str) -> bool:
        """D8: whether he is a `hero`, `fearless`, a `terror` or `keen`."""
        if sheet.is_creature:
            return False
        return bool(0 < getattr(self.pack.classes[sheet.calling], title) <= sheet.level)

    def gear(self, kinds: Sequence[str]) -> list[DoorsGear]:
        return [self.pack.gear[kind] for kind in kinds]

    def armor_class(self, sheet: Sheet, kinds: Sequence[str]) -> Mods:
        own = sheet.armor_class
        base = mod(self.figures.unarmored if own is None else own, "doors.base")
        worn = (
            Mod(-gear.armor, term("gear", kind))
            for kind, gear in zip(kinds, self.gear(kinds), strict=True)
            if gear.armor
        )
        return (base, *worn)

    def load(self, kinds: Sequence[str]) -> int:
        return sum([gear.weight for gear in self.gear(kinds)])

    def move(self, sheet: Sheet, kinds: Sequence[str]) -> Mods:
        if sheet.move is not None:
            return (mod(sheet.move, "doors.base"),)
        load = self.load(kinds)
        move = next((move for most, move in self.figures.loads if load <= most), 0)
        return (mod(move, "doors.load", pounds=load),)

    def first_weapon(self, fighter: Delver) -> str:
        return next((kind for kind in fighter.kinds if self.pack.gear[kind].kind == "weapon"), "")


@cache
def _own_missile(ranges: Bands | None) -> DoorsGear:
    return DoorsGear(name=Words(), origin="ours", kind="weapon", price=0, weight=0, ranges=ranges)


def missile_name(weapon: str) -> Say:
    return say("doors.own_missile") if weapon == OWN_MISSILE else term("gear", weapon)


def calling_name(calling: str) -> Say:
    return say(f"doors.calling.{calling}") if calling in CREATURES else term("classes", calling)


def written_bands(bands: Bands | None) -> str:
    return "/".join(f"{inches:g}" if inches else "-" for inches in bands or ())


def strength_bonus(sheet: Sheet) -> int:
    return int(sheet.abilities["strength"] >= 15)


def missile_bonus(sheet: Sheet) -> int:
    dexterity = sheet.abilities["dexterity"]
    return (dexterity >= 13) - (dexterity <= 8)


def bonus_per_hit_die(sheet: Sheet) -> int:
    constitution = sheet.abilities["constitution"]
    return (constitution >= 15) - (constitution <= 6)
