"""The `Sheets` protocol for `doors`."""

from collections.abc import Mapping
from dataclasses import fields, replace
from math import sqrt

from domain.core.dice import total
from domain.core.say import Arg, Say, say
from domain.core.table import Table, quiet_table
from domain.doors import describe, form, odds
from domain.doors.book import Book, calling_name, written_bands
from domain.doors.careers import roll_hit_points
from domain.doors.pack import Calling, DoorsGear, DoorsProfile
from domain.doors.sheet import ABILITIES, HORSE, Delver, Sheet
from domain.ruleset.views import Card, Field
from domain.state.fighter import Fighter, Item

_MISSILE_WORTH = 1.25
_FLAGS = (
    *("thrown", "stops_charges", "second_shot", "point_blank", "heavy", "off_hand", "unhorses"),
    *("outdoors_only", "riders_only", "magic_arrows"),
)


def _rolled_abilities(entry: DoorsProfile, sheet: Sheet) -> list[str]:
    is_character = not (sheet.is_creature or sheet.tests_morale)
    return [ability for ability in ABILITIES if is_character and ability not in entry.abilities]


def _career(calling: Calling) -> tuple[Say, ...]:
    levels = (
        say(
            "doors.class.level",
            level=n,
            xp=row.xp,
            dice=row.hit_dice,
            attack=row.attack,
            save=row.save,
        )
        for n, row in enumerate(calling.levels, 1)
    )
    titles = (
        say("doors.class.title", level=level, title=say(f"doors.title.{title}"))
        for title in ("hero", "fearless", "terror", "keen")
        if (level := getattr(calling, title))
    )
    return (*levels, *titles)


class DoorsSheets:
    columns = tuple(say(f"doors.column.{name}") for name in ("class", "level", "life", "armor"))

    def __init__(self, book: Book) -> None:
        self.book = book

    def row(self, fighter: Delver) -> tuple[Arg, ...]:
        book, sheet = self.book, fighter.sheet
        may_rise = "+" * (describe.earned_level(book, fighter) > sheet.level)
        level = str(book.hit_dice(sheet)) if sheet.is_creature else f"{sheet.level}{may_rise}"
        armor = total(book.armor_class(sheet, fighter.kinds))
        return calling_name(sheet.calling), level, sheet.hit_points, armor

    def card(self, fighter: Delver) -> Card:
        return describe.card(self.book, fighter)

    def summary(self, fighter: Delver) -> dict[str, object]:
        return describe.summary(self.book, fighter)

    def recruit(self, profile: str, name: str, table: Table) -> Delver:
        """A character rolls 3d6 for each ability; everyone rolls his hit points."""
        entry = self.book.pack.profiles[profile]
        shared = {one.name for one in fields(Sheet) if hasattr(entry, one.name)} - {"abilities"}
        sheet = Sheet(**{key: getattr(entry, key) for key in shared})
        xp = 0 if sheet.is_creature else self.book.level(sheet).xp
        gear = tuple(Item(0, kind) for kind in entry.gear)
        fighter = Fighter(name=name, sheet=sheet, gear=gear, profile=profile, xp=xp)
        scores = sheet.abilities | entry.abilities
        for ability in _rolled_abilities(entry, sheet):
            scores[ability] = table.roll(fighter, say(f"doors.ability.{ability}"), 6, 6, 6)
        fighter = replace(fighter, sheet=replace(sheet, abilities=scores))
        hit_points = roll_hit_points(self.book, fighter, table)
        return replace(fighter, sheet=replace(fighter.sheet, hit_points=hit_points))

    def prospect(self, profile: str) -> Card:
        fighter = self.recruit(profile, "", quiet_table())
        card, sheet = self.card(fighter), fighter.sheet
        rolled = _rolled_abilities(self.book.pack.profiles[profile], sheet)
        stats = tuple(
            (label, "3d6" if ability in rolled else score)
            for ability, (label, score) in zip(ABILITIES, card.stats, strict=False)
        )
        life = say("doors_camp.hit_points_to_roll", dice=str(self.book.hit_dice(sheet)))
        _hit_points, *figures = card.figures
        return Card(card.headline, stats, tuple(figures), (life, *card.lines))

    def form(self, fighter: Delver | None) -> tuple[Field, ...]:
        return form.fields(self.book, fighter or form.blank())

    def from_form(self, values: Mapping[str, object], fighter: Delver | None = None) -> Delver:
        return form.from_fields(self.book, values, fighter or form.blank())

    def gear_refusal(self, fighter: Delver, kind: str) -> Say | None:
        book = self.book
        gear, most = book.pack.gear[kind], book.figures.loads[-1][0]
        is_second = gear.armor and any(one.kind == gear.kind for one in book.gear(fighter.kinds))
        faults = (
            (fighter.sheet.calling == HORSE, "horse_gear"),
            (is_second, "has_one"),
            (book.load((*fighter.kinds, kind)) > most, "overloaded"),
        )
        fault = next((name for holds, name in faults if holds), None)
        return say(f"doors.no.{fault}", name=fighter.name, most=most) if fault else None

    def explain(self, kind: str, entry: str) -> tuple[Say, ...]:
        if kind == "classes" and entry in self.book.pack.classes:
            return _career(self.book.pack.classes[entry])
        gear = self.book.pack.entry(kind, entry)
        if not isinstance(gear, DoorsGear):
            return ()
        facts = (
            (True, say("doors.gear.weight", n=gear.weight)),
            (gear.armor, say("doors.gear.armor", n=-gear.armor)),
            (gear.length, say("doors.gear.length", n=gear.length)),
            (gear.frontage, say("doors.gear.frontage", n=gear.frontage)),
            (gear.ranges, say("doors.gear.ranges", bands=written_bands(gear.ranges))),
            (gear.arcing, say("doors.gear.arcing", bands=written_bands(gear.arcing))),
            *((getattr(gear, flag), say(f"doors.gear.{flag}")) for flag in _FLAGS),
        )
        return tuple(fact for holds, fact in facts if holds)

    def entries(self, fighter: Delver) -> list[tuple[str, str]]:
        sheet = fighter.sheet
        calling = [] if sheet.is_creature else [("classes", sheet.calling)]
        return [*calling, *([("gear", sheet.off_hand)] if sheet.off_hand else [])]

    def own_arms(self, fighter: Delver) -> Mapping[str, Say]:
        return {}

    def worth(self, fighter: Delver) -> int:
        """His price and the hit dice that he has gained since; or, with no profile, all of them.
        An attack of his own, or one changed from his profile's, raises or lowers that."""
        book, sheet = self.book, fighter.sheet
        each, might = book.figures.hit_die_worth, self._might(sheet)
        if profile := book.pack.profiles.get(fighter.profile):
            hired = replace(sheet, damage=profile.damage, attacks=profile.attacks, ranges=None)
            price = profile.price + each * max(0, sheet.level - profile.level)
            return round(price * might / self._might(hired))
        return round(each * book.hit_dice(sheet).rank * might)

    def _might(self, sheet: Sheet) -> float:
        """1 for the usual attack. Four times the damage in a round makes a fighter worth two."""
        usual = odds.mean(self.book.dice(self.book.figures.damage))
        dealt = sheet.attacks * odds.mean(self.book.damage(sheet))
        return sqrt(dealt / usual) * (_MISSILE_WORTH if sheet.ranges else 1)
