"""A sheet as the fields of a form, and back."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from domain.core.say import BadInput, Say, printable, say, term, verbatim
from domain.ruleset.forms import NOTHING, YES_NO, filled, yes_no
from domain.ruleset.views import Field
from domain.state.fighter import Fighter
from domain.town import trappings
from domain.town.armoury import weapon_term
from domain.town.book import Book, trait_name
from domain.town.die import DICE, die_name, parse_die
from domain.town.own_weapons import MOST_ARMS, OwnWeapon, as_line, from_line
from domain.town.sheet import ATTRIBUTES, TIERS, XP_PER_POINT, Adjustment, Sheet, Townsman, rank_of

MOST_XP = 9999
LISTS = ("edges", "hindrances", "abilities", "spells", "prayers")
ADJUSTED = ("pace", "parry", "toughness", "armor")
MOST_ADJUSTMENT = 99
_MOST_REPEATS = 20
_ARM = "own_weapon."
_DICE = (*DICE, 13, 14, 15, 16)


def blank() -> Townsman:
    return Fighter(name="", sheet=Sheet())


def _dice(die: int) -> tuple[tuple[str, Say], ...]:
    return tuple((die_name(one), verbatim(die_name(one))) for one in sorted({*_DICE, die} - {0}))


def _attribute_token(xp: int) -> str:
    return f"{rank_of(xp)}/attribute"


def fields(book: Book, fighter: Townsman) -> tuple[Field, ...]:
    sheet, pack = fighter.sheet, book.pack
    raised = yes_no(_attribute_token(fighter.xp) in sheet.taken_this_rank)
    none = (NOTHING,)
    weapons = tuple(
        (key, weapon_term(key)) for key, one in book.gear(fighter).items() if one.is_weapon
    )
    tiers = tuple((tier, term("tiers", tier)) for tier in TIERS)
    spent = Field("spent", say("town.form.spent"), "number", sheet.spent)
    found = [
        Field("tier", say("town.form.tier"), "choice", sheet.tier, tiers),
        Field("xp", say("town.form.xp"), "number", fighter.xp, high=MOST_XP),
        spent._replace(high=MOST_XP // XP_PER_POINT, is_bookkeeping=True),
        Field("raised", say("town.form.raised"), "choice", raised, YES_NO, is_bookkeeping=True),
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
    lines = [*map(as_line, sheet.arms), ""][:MOST_ARMS]
    found += [
        Field(f"{_ARM}{n}", say("arms.field", n=n), "text", one) for n, one in enumerate(lines, 1)
    ]
    return (*found, *trappings.fields(pack, sheet), *_marks(book, sheet))


def _marks(book: Book, sheet: Sheet) -> Iterator[Field]:
    """What has been done to him, by a referee's pen or by an enemy."""
    yield Field("adjustments", say("town.form.adjustments"), "heading")
    for effect in ADJUSTED:
        key, now = f"adjust_{effect}", _adjustment(sheet, effect)
        most = max(MOST_ADJUSTMENT, abs(now))
        yield Field(key, say(f"town.form.{key}"), "number", now, low=-most, high=most)
    rows = book.pack.injuries.items()
    lasting = tuple(
        (key, term("injuries", key))
        for key, row in rows
        if row.lasting or row.hindrances or row.weakens or key in sheet.injuries
    )
    passing = tuple(
        (key, term("injuries", key)) for key, row in rows if row.next_battle or key == sheet.sore
    )
    yield Field(
        "injuries", say("town.form.injuries"), "many", sheet.injuries, lasting, high=_MOST_REPEATS
    )
    yield Field("sore", say("town.form.sore"), "choice", sheet.sore, (NOTHING, *passing))


def _adjustment(sheet: Sheet, effect: str) -> int:
    return sum(one.value for one in sheet.adjustments if one.effect == effect)


def _adjusted(sheet: Sheet, given: Mapping[str, Any], reason: str) -> tuple[Adjustment, ...]:
    """A new total adds the difference, under its reason. A total of 0 clears the effect."""
    found = sheet.adjustments
    for effect in ADJUSTED:
        wanted = given[f"adjust_{effect}"]
        change = wanted - _adjustment(sheet, effect)
        if change and wanted:
            found += (Adjustment(effect, change, reason),)
        elif change:
            found = tuple(one for one in found if one.effect != effect)
    return found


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
        trappings=trappings.from_fields(book.pack, fighter.sheet, given),
        spent=spent,
        arms=tuple(_arm(book, v) for k, v in given.items() if k.startswith(_ARM) and v.strip()),
        injuries=given["injuries"],
        sore=given["sore"],
        adjustments=_adjusted(fighter.sheet, given, printable(values.get("reason") or "")),
        taken_this_rank=taken + ((token,) if given["raised"] == "yes" else ()),
        **{kind: given[kind] for kind in LISTS},
    )
    edited = replace(fighter, sheet=sheet, xp=xp)
    if sheet.trademark and sheet.trademark not in book.gear(edited):  # He has it no more.
        return replace(edited, sheet=replace(sheet, trademark=""))
    return edited


def _arm(book: Book, line: str) -> OwnWeapon:
    own, gear = from_line(line), book.pack.gear.get
    if own.skill and own.skill not in book.pack.skills:
        raise BadInput("arms.bad_property", weapon=own.name, text=own.skill)
    if own.like and not ((like := gear(own.like)) and like.is_weapon):
        raise BadInput("arms.bad_property", weapon=own.name, text=own.like)
    return own
