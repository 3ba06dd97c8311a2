"""D1: the figures that a fighter's gear bears on, with his first weapon of each kind."""

from collections.abc import Iterator
from typing import cast

from domain.core.dice import total
from domain.core.say import Say, say
from domain.doors.book import Book
from domain.doors.sheet import Delver
from domain.doors.sheets import DoorsSheets
from domain.ruleset.kit import Kit, Measure
from domain.ruleset.protocol import Rules


def kit(rules: Rules, fighter: Delver) -> Kit:
    book, sheet, kinds = cast(DoorsSheets, rules.sheets).book, fighter.sheet, fighter.kinds
    armor_class, move = total(book.armor_class(sheet, kinds)), total(book.move(sheet, kinds))
    length = next((one.length for one in book.gear(kinds) if one.length), 0)
    missiles = sorted((one for one in book.gear(kinds) if one.ranges), key=lambda g: bool(g.length))
    farthest = max(sheet.ranges or (missiles[0].ranges if missiles else None) or (0,))
    measures = (
        Measure(say("doors.figure.armor_class"), armor_class, -armor_class),
        Measure(say("doors.figure.move"), move, move),
        Measure(say("life.measure.damage"), sheet.damage or book.figures.damage),
        Measure(say("life.measure.length"), length or "", length),
        Measure(say("life.measure.range"), f"{farthest:g}" if farthest else "", farthest),
        Measure(say("life.measure.load"), book.load(kinds)),
    )
    return Kit(measures, tuple(_drawbacks(book, fighter)))


def _drawbacks(book: Book, fighter: Delver) -> Iterator[Say]:
    has_bow = any(one.second_shot for one in book.gear(fighter.kinds))
    for kind in dict.fromkeys(fighter.kinds):
        gear = book.pack.gear[kind]
        if gear.riders_only and not fighter.sheet.rides:
            yield say("life.drawback.on_foot")
        if gear.magic_arrows and not has_bow:
            yield say("life.drawback.no_bow")
