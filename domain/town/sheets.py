"""The `Sheets` protocol for `town`."""

from collections.abc import Mapping

from domain.core.say import Arg, Say, say
from domain.core.table import Table, quiet_table
from domain.ruleset.views import Card, Field
from domain.state.fighter import Fighter, Item
from domain.town import build, describe, form
from domain.town.armoury import OWN, own_gear, own_worth, weapon_term
from domain.town.book import Book
from domain.town.die import parse_die
from domain.town.explain import explain
from domain.town.pack import TownProfile
from domain.town.sheet import ATTRIBUTES, XP_PER_POINT, Sheet, Townsman, unspent_points

MOST_WEAPONS = 4


def sheet_of(profile: TownProfile) -> Sheet:
    given: dict[str, str] = {str(name): die for name, die in profile.attributes.items()}
    return Sheet(
        tier=profile.tier,
        attributes={name: parse_die(given.get(name, "d6")) for name in ATTRIBUTES},
        skills={name: parse_die(die) for name, die in profile.skills.items()},
        **{kind: getattr(profile, kind) for kind in form.LISTS},
    )


class TownSheets:
    columns = tuple(say(f"town.column.{name}") for name in ("tier", "rank", "xp", "points"))

    def __init__(self, book: Book) -> None:
        self.book = book

    def row(self, fighter: Townsman) -> tuple[Arg, ...]:
        tier = say(f"town.short.{fighter.sheet.tier}")
        return tier, describe.rank_name(fighter.xp), fighter.xp, unspent_points(fighter) or ""

    def card(self, fighter: Townsman) -> Card:
        return describe.card(self.book, fighter)

    def summary(self, fighter: Townsman) -> dict[str, object]:
        return describe.summary(self.book, fighter)

    def recruit(self, profile: str, name: str, table: Table) -> Townsman:
        entry = self.book.pack.profiles[profile]
        gear = tuple(Item(0, kind) for kind in entry.gear)
        return Fighter(name=name, sheet=sheet_of(entry), gear=gear, profile=profile)

    def prospect(self, profile: str) -> Card:
        return self.card(self.recruit(profile, "", quiet_table()))

    def form(self, fighter: Townsman | None) -> tuple[Field, ...]:
        return form.fields(self.book, fighter or form.blank())

    def from_form(self, values: Mapping[str, object], fighter: Townsman | None = None) -> Townsman:
        return form.from_fields(self.book, values, fighter or form.blank())

    def entries(self, fighter: Townsman) -> list[tuple[str, str]]:
        sheet = fighter.sheet
        adjusted = [one.effect for one in sheet.adjustments if one.effect in self.book.pack.skills]
        named = {kind: getattr(sheet, kind) for kind in form.LISTS} | {
            "skills": (*sheet.skills, *adjusted),
            "injuries": (*sheet.injuries, sheet.sore),
            "gear": () if sheet.trademark.startswith(OWN) else (sheet.trademark,),
        }
        return [(kind, entry) for kind, ids in named.items() for entry in ids if entry]

    def gear_refusal(self, fighter: Townsman, kind: str) -> Say | None:
        book = self.book
        gear, has = book.pack.gear[kind], [book.pack.gear[one] for one in fighter.kinds]
        weapons = sum(one.is_weapon for one in has)
        needs_two_arms = gear.two_hands or gear.kind == "shield" or (gear.is_weapon and weapons)
        is_second = any(one is gear or one.kind == gear.kind != "trinket" for one in has)
        faults = (
            (book.amount(fighter, "natural_weapon"), "beast"),
            (needs_two_arms and book.amount(fighter, "one_handed"), "one_arm"),
            (not gear.is_weapon and is_second, "has_one"),
            (gear.is_weapon and weapons >= MOST_WEAPONS, "overloaded"),
        )
        fault = next((name for holds, name in faults if holds), None)
        return say(f"town.no.{fault}", name=fighter.name, most=MOST_WEAPONS) if fault else None

    def explain(self, kind: str, entry: str) -> tuple[Say, ...]:
        return explain(self.book, kind, entry)

    def own_arms(self, fighter: Townsman) -> Mapping[str, Say]:
        return {key: weapon_term(key) for key in own_gear(self.book.pack, fighter)}

    def worth(self, fighter: Townsman) -> int:
        """His price and his experience. One who has no profile is priced by his sheet."""
        book, sheet = self.book, fighter.sheet
        figures = book.figures
        if profile := book.pack.profiles.get(fighter.profile):
            return (
                own_worth(book.pack, fighter)
                + profile.price
                + fighter.xp * figures.edge_worth // XP_PER_POINT
            )
        steps = 2 * build.attribute_steps(sheet) + build.skill_points(book, sheet)
        qualities = len(sheet.edges) + len(sheet.abilities) + unspent_points(fighter)
        tier = book.pack.tiers[sheet.tier].worth + own_worth(book.pack, fighter)
        return tier + steps * figures.step_worth + qualities * figures.edge_worth
