"""Puts `town` together."""

from collections.abc import Mapping

from domain.rules import Rules
from domain.town.book import Book
from domain.town.careers import TownCareers
from domain.town.combat import TownCombat
from domain.town.pack import TownPack
from domain.town.sheet import Sheet
from domain.town.sheets import TownSheets
from domain.town.unit import TownBattle

PACK = TownPack


def make_rules(pack: TownPack, options: Mapping[str, str]) -> Rules:
    book = Book(pack, options)
    return Rules(
        pack=pack,
        options=options,
        sheets=TownSheets(book),
        careers=TownCareers(book),
        combat=TownCombat(book),
        sheet_type=Sheet,
        battle_type=TownBattle,
    )
