"""Puts `doors` together."""

from collections.abc import Mapping

from domain.doors.book import Book
from domain.doors.careers import DoorsCareers
from domain.doors.pack import DoorsPack
from domain.doors.sheet import Sheet
from domain.doors.sheets import DoorsSheets
from domain.doors.unit import DoorsBattle, DoorsUnit
from domain.ruleset.counsel import Counsel
from domain.ruleset.lookout import Lookout
from domain.ruleset.protocol import Combat, Rules
from domain.ruleset.tactics import Tactics

PACK = DoorsPack


def make_rules(pack: DoorsPack, options: Mapping[str, str]) -> Rules[Sheet, DoorsBattle, DoorsUnit]:
    book = Book(pack, options)

    def combat() -> Combat[Sheet, DoorsBattle, DoorsUnit]:
        from domain.doors.combat import DoorsCombat

        return DoorsCombat(book)

    def tactics() -> Tactics[DoorsBattle, DoorsUnit]:
        from domain.doors.tactics import DoorsTactics

        return DoorsTactics(book)

    def counsel() -> Counsel[Sheet]:
        from domain.doors.counsel import DoorsCounsel

        return DoorsCounsel(book)

    def lookout() -> Lookout[DoorsBattle, DoorsUnit]:
        from domain.doors.lookout import DoorsLookout

        return DoorsLookout(book)

    return Rules(
        pack=pack,
        options=options,
        sheets=DoorsSheets(book),
        careers=DoorsCareers(book),
        make_combat=combat,
        make_tactics=tactics,
        make_counsel=counsel,
        make_lookout=lookout,
        sheet_type=Sheet,
        battle_type=DoorsBattle,
    )
