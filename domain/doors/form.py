"""A sheet as the fields of a form, and back."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from domain.core.dice import Dice
from domain.core.say import BadInput, say, term, verbatim
from domain.doors.book import Book, calling_name, written_bands
from domain.doors.hit_dice import HitDice
from domain.doors.pack import Bands
from domain.doors.sheet import ABILITIES, HORSE, MONSTER, Delver, Sheet
from domain.ruleset.forms import filled
from domain.ruleset.views import Field
from domain.state.fighter import Fighter

MOST_XP = 9_999_999
OWN_FIGURES = {"armor_class": range(-10, 13), "move": range(61), "morale": range(2, 13)}
LONGEST_RANGE = 99


def blank() -> Delver:
    return Fighter(name="", sheet=Sheet())


def fields(book: Book, fighter: Delver) -> tuple[Field, ...]:
    sheet, pack = fighter.sheet, book.pack
    callings = tuple((key, calling_name(key)) for key in (*pack.classes, MONSTER, HORSE))
    yes_no = (("no", say("core.no")), ("yes", say("core.yes")))
    seconds = tuple((key, term("gear", key)) for key, one in pack.gear.items() if one.off_hand)
    top = max(len(one.levels) for one in pack.classes.values())

    def field(key: str, kind: Any, value: Any, *more: Any, **limits: Any) -> Field:
        return Field(key, say(f"doors.form.{key}"), kind, value, *more, **limits)

    def own(key: str, unset: str = "by_gear") -> Field:
        value = getattr(sheet, key)
        numbers = ((str(n), verbatim(str(n))) for n in OWN_FIGURES[key])
        choices = (("", say(f"doors.form.{unset}")), *numbers)
        return field(key, "choice", "" if value is None else str(value), choices)

    return (
        field("class", "choice", sheet.calling, callings),
        field("level", "number", sheet.level, low=1, high=top),
        field("xp", "number", fighter.xp, high=MOST_XP),
        field("hit_points", "number", sheet.hit_points, low=1, high=999),
        field("tests_morale", "choice", "yes" if sheet.tests_morale else "no", yes_no),
        field("rides", "choice", "yes" if sheet.rides else "no", yes_no),
        field("off_hand", "choice", sheet.off_hand, (("", verbatim("-")), *seconds)),
        field("abilities", "heading", ""),
        *(
            Field(
                name, say(f"doors.ability.{name}"), "number", sheet.abilities[name], low=3, high=18
            )
            for name in ABILITIES
        ),
        field("creature", "heading", ""),
        field("hit_dice", "text", sheet.hit_dice),
        own("armor_class"),
        own("move"),
        field("damage", "text", sheet.damage),
        field("attacks", "number", sheet.attacks, low=1, high=10),
        field("range", "text", written_bands(sheet.ranges)),
        own("morale", "not_given"),
    )


def _bands(text: str) -> Bands | None:
    """`5/10/15` in inches, with `-` for a band that it lacks. One number is cut in thirds."""
    if not text.strip():
        return None
    parts = [part.strip().replace(",", ".") for part in text.split("/")]
    if len(parts) in (1, 3) and all(re.fullmatch(r"-|[0-9]+(\.[0-9]+)?", one) for one in parts):
        *nearer, far = inches = [0.0 if part == "-" else float(part) for part in parts]
        given = [one for one in inches if one]
        if 1 <= far <= LONGEST_RANGE and given == sorted(set(given)):
            short, medium = nearer or (round(far / 3, 1), round(2 * far / 3, 1))
            return short, medium, far
    raise BadInput("doors.bad_range", text=text, most=LONGEST_RANGE)


def from_fields(book: Book, values: Mapping[str, object], fighter: Delver) -> Delver:
    given = filled(fields(book, fighter), values)
    hit_dice, damage = given["hit_dice"].strip(), given["damage"].strip()
    sheet = Sheet(
        calling=given["class"],
        level=given["level"],
        hit_points=given["hit_points"],
        abilities={name: given[name] for name in ABILITIES},
        tests_morale=given["tests_morale"] == "yes",
        rides=given["rides"] == "yes",
        off_hand=given["off_hand"],
        hit_dice=hit_dice and str(HitDice.parse(hit_dice)),
        armor_class=int(given["armor_class"]) if given["armor_class"] else None,
        move=int(given["move"]) if given["move"] else None,
        damage=damage and str(Dice.parse(damage)),
        attacks=given["attacks"],
        morale=int(given["morale"]) if given["morale"] else None,
        ranges=_bands(given["range"]),
    )
    if sheet.hit_dice and not sheet.is_creature:
        raise BadInput("doors.class_hit_dice")
    return replace(fighter, sheet=sheet, xp=given["xp"])
