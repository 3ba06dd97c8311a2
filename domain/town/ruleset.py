"""Puts `town` together."""

from collections.abc import Mapping

from domain.ruleset.counsel import Counsel
from domain.ruleset.lookout import Lookout
from domain.ruleset.protocol import Combat, Rules
from domain.ruleset.tactics import Tactics
from domain.ruleset.townsfolk import Townsfolk
from domain.town.book import Book
from domain.town.careers import TownCareers
from domain.town.pack import TownPack
from domain.town.sheet import Sheet
from domain.town.sheets import TownSheets
from domain.town.unit import TownBattle, TownUnit

PACK = TownPack


def make_rules(pack: TownPack, options: Mapping[str, str]) -> Rules[Sheet, TownBattle, TownUnit]:
    book = Book(pack, options)

    def combat() -> Combat[Sheet, TownBattle, TownUnit]:
        from domain.town.combat import TownCombat

        return TownCombat(book)

    def tactics() -> Tactics[TownBattle, TownUnit]:
        from domain.town.tactics import TownTactics

        return TownTactics(book)

    def townsfolk() -> Townsfolk[Sheet]:
        from domain.town.townsfolk import TownFolk

        return TownFolk(book)

    def counsel() -> Counsel[Sheet]:
        from domain.town.counsel import TownCounsel

        return TownCounsel(book)

    def lookout() -> Lookout[TownBattle, TownUnit]:
        from domain.town.lookout import TownLookout

        return TownLookout(book)

    return Rules(
        pack=pack,
        options=options,
        sheets=TownSheets(book),
        careers=TownCareers(book),
        make_combat=combat,
        make_tactics=tactics,
        make_townsfolk=townsfolk,
        make_counsel=counsel,
        make_lookout=lookout,
        sheet_type=Sheet,
        battle_type=TownBattle,
    )
