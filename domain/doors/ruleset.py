"""Puts `doors` together."""

from collections.abc import Mapping

from domain.doors.book import Book
from domain.doors.careers import DoorsCareers
from domain.doors.combat import DoorsCombat
from domain.doors.pack import DoorsPack
from domain.doors.sheet import Sheet
from domain.doors.sheets import DoorsSheets
from domain.doors.unit import DoorsBattle
from domain.rules import Rules

PACK = DoorsPack


def make_rules(pack: DoorsPack, options: Mapping[str, str]) -> Rules:
    book = Book(pack, options)
    return Rules(
        pack=pack,
        options=options,
        sheets=DoorsSheets(book),
        careers=DoorsCareers(book),
        combat=DoorsCombat(book),
        sheet_type=Sheet,
        battle_type=DoorsBattle,
    )
