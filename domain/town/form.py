"""A sheet as the fields of a form, and back."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from domain.fighter import Fighter
from domain.forms import filled
from domain.say import BadInput, Say, say, term, verbatim
from domain.town.book import Book, trait_name
from domain.town.die import DICE, die_name, parse_die
from domain.town.sheet import ATTRIBUTES, TIERS, XP_PER_POINT, Sheet, Townsman, rank_of
from domain.views import Field

MOST_XP = 9999
LISTS = ("edges", "hindrances", "abilities", "spells", "prayers")
_MOST_REPEATS = 20
_DICE = (*DICE, 13, 14, 15, 16)


def blank() -> Townsman:
    return Fighter(name="", sheet=Sheet())


def _dice(die: int) -> tuple[tuple[str, Say], ...]:
    return tuple((die_name(one), verbatim(die_name(one))) for one in sorted({*_DICE, die} - {0}))


def _attribute_token(xp: int) -> str:
    return f"{rank_of(xp)}/attribute"


def fields(book: Book, fighter: Townsman) -> tuple[Field, ...]:
    sheet, pack = fighter.sheet, book.pack
    raised = "yes" if _attribute_token(fighter.xp) in sheet.taken_this_rank else "no"
    yes_no = (("no", say("core.no")), ("yes", say("core.yes")))
    none = (("", verbatim("-")),)
    weapons = tuple((key, term("gear", key)) for key, one in pack.gear.items() if one.is_weapon)
    tiers = tuple((tier, term("tiers", tier)) for tier in TIERS)
    found = [
        Field("tier", say("town.form.tier"), "choice", sheet.tier, tiers),
        Field("xp", say("town.form.xp"), "number", fighter.xp, high=MOST_XP),
        Field("spent", say("town.form.spent"), "number", sheet.spent, high=MOST_XP // XP_PER_POINT),
        Field("raised", say("town.form.raised"), "choice", raised, yes_no),
        Field("attributes", say("town.form.attributes"), "heading"),
    ]
    for name in ATTRIBUTES:
        die = sheet.attributes[name]
        found.append(Field(name, trait_name(name), "choice", die_name(die), _dice(die)))
    found.append(Field("skills", say("town.form.skills"), "heading"))
    for name in pack.skills:
        die = sheet.die(name)
        value = die_name(die) if die else ""
        found.append(Field(name, trait_name(name), "choice", value, none + _dice(die)))
    found.append(Field("qualities", say("town.form.qualities"), "heading"))
    for kind in LISTS:
        choices = tuple((key, term(kind, key)) for key in getattr(pack, kind))
        most = _MOST_REPEATS if kind == "edges" else 1
        found.append(
            Field(kind, say(f"town.form.{kind}"), "many", getattr(sheet, kind), choices, high=most)
        )
    found.append(
        Field("trademark", say("town.form.trademark"), "choice", sheet.trademark, none + weapons)
    )
    return tuple(found)


def from_fields(book: Book, values: Mapping[str, Any], fighter: Townsman) -> Townsman:
    given = filled(fields(book, fighter), values)
    xp, spent = given["xp"], given["spent"]
    if spent > xp // XP_PER_POINT:
        raise BadInput("town.overspent", spent=spent, xp=xp, earned=xp // XP_PER_POINT)
    for key in given["edges"]:
        if given["edges"].count(key) > 1 and book.pack.edges[key].taken == "once":
            raise BadInput("town.no.has_edge", edge=term("edges", key))
    token = _attribute_token(xp)
    taken = tuple(one for one in fighter.sheet.taken_this_rank if one != token)
    sheet = replace(
        fighter.sheet,
        tier=given["tier"],
        attributes={name: parse_die(given[name]) for name in ATTRIBUTES},
        skills={name: parse_die(given[name]) for name in book.pack.skills if given[name]},
        trademark=given["trademark"],
        spent=spent,
        taken_this_rank=taken + (token,) * (given["raised"] == "yes"),
        **{kind: given[kind] for kind in LISTS},
    )
    return replace(fighter, sheet=sheet, xp=xp)
