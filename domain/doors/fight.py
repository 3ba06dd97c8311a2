"""What every battle rule is handed: the book, the battle, its ground and the table."""

from domain.combat.umpire import Umpire
from domain.combat.verbs import only_unit
from domain.core.dice import total
from domain.core.say import Refusal
from domain.core.table import Table
from domain.doors.book import Book
from domain.doors.ground import Ground, MapGround
from domain.doors.layout import CELLS_PER_INCH
from domain.doors.pack import DoorsGear
from domain.doors.sheet import MONSTER
from domain.doors.tabletop_ground import TableGround
from domain.doors.unit import DoorsBattle, DoorsUnit
from domain.state.battle import Deed, other

KEEN_SENSE = 3 * CELLS_PER_INCH


class Fight:
    def __init__(self, book: Book, battle: DoorsBattle, table: Table) -> None:
        self.book = book
        self.pack = book.pack
        self.battle = battle
        self.table = table
        self.mission = battle.mission_in(book.pack)
        self.umpire = Umpire(battle, table)
        self.ground: Ground = (
            TableGround(battle, self.umpire)
            if battle.is_at_table
            else MapGround(book, battle, book.layout(self.mission.map).with_open(battle.opened))
        )

    @property
    def map(self) -> MapGround:
        """For the rules that move fighters from cell to cell."""
        if not isinstance(self.ground, MapGround):
            raise Refusal("doors.no.map")
        return self.ground

    def enemies(self, unit: DoorsUnit) -> list[DoorsUnit]:
        return self.battle.standing(other(unit.side))

    def enemy_of(self, unit: DoorsUnit, deed: Deed) -> DoorsUnit:
        target = self.battle.unit(only_unit(deed))
        if target.side == unit.side:
            raise Refusal("doors.no.ally", target=target.name)
        if not target.is_standing:
            raise Refusal("doors.no.gone", name=target.name)
        return target

    def in_hand(self, unit: DoorsUnit) -> DoorsGear | None:
        return self.pack.gear[unit.weapon] if unit.weapon else None

    def shield(self, unit: DoorsUnit) -> str:
        return next((kind for kind in unit.kinds if self.pack.gear[kind].kind == "shield"), "")

    def is_armed(self, unit: DoorsUnit) -> bool:
        """For melee. A creature always is."""
        held = self.in_hand(unit)
        is_stranger = self.battle.side(unit.side).is_bare
        return unit.sheet.is_creature or is_stranger or bool(held and held.length)

    def length(self, unit: DoorsUnit) -> int:
        held = self.in_hand(unit)
        return held.length if held else 0

    def weight(self, unit: DoorsUnit) -> int:
        held = self.in_hand(unit)
        return held.weight if held and held.length else 0

    def is_able(self, unit: DoorsUnit) -> bool:
        """Free to strike a blow or loose a shot."""
        is_locked = unit.holding or self.battle.holders_of(unit)
        return unit.is_standing and not unit.stunned and not is_locked

    def sees(self, unit: DoorsUnit, other_one: DoorsUnit) -> bool:
        """D8: a keen fighter senses invisible monsters near him."""
        return not other_one.invisible or (
            other_one.sheet.calling == MONSTER
            and self.book.has_reached(unit.sheet, "keen")
            and self.ground.is_within(unit, other_one, KEEN_SENSE)
        )

    def move(self, unit: DoorsUnit) -> int:
        """Cells in a round, and so half of his move in half cells. A rider has his horse's."""
        mover = self.battle.unit(unit.mount) if unit.mount else unit
        return total(self.book.move(mover.sheet, mover.kinds))

    def half_cells_left(self, unit: DoorsUnit) -> int:
        most = 2 * self.move(unit)
        return max(0, (most if unit.limit is None else min(most, unit.limit)) - unit.spent)
