"""The `Lookout` protocol for `town`."""

from domain.core.say import Say, say
from domain.ruleset.lookout import Bearing, Role, Survey
from domain.state.pack import Terrain
from domain.town.book import Book
from domain.town.unit import TownBattle, TownUnit


class TownLookout:
    overlays = ("reach", "sight", "threat", "command", "alone")

    def __init__(self, book: Book) -> None:
        self.book = book

    def bearing(self, battle: TownBattle, unit: TownUnit) -> Bearing:
        pack, sheet = self.book.pack, unit.sheet
        role: Role = "fighter"
        if battle.side(unit.side).leader == unit.id:
            role = "leader"
        elif sheet.spells or sheet.prayers:
            role = "caster"
        elif any(self.book.gear(unit.fighter)[k].range for k in self.book.carried(unit.fighter)):
            role = "shooter"
        return Bearing(role, unit.wounds, pack.tiers[sheet.tier].falls_at)

    def terrain_notes(self, terrain: Terrain) -> tuple[Say, ...]:
        if terrain.size == "none":
            return ()
        is_low = terrain.size in ("very_low", "low")
        notes = [say(f"board.size.{terrain.size}")]
        if terrain.blocks_sight:
            notes.append(say("board.terrain.blocks_sight"))
        elif terrain.cover:
            notes.append(say("board.terrain.cover", cover=terrain.cover))
        way = "slow" if is_low else "climb" if terrain.climbable else "no_way"
        return (*notes, say(f"board.terrain.{way}"))

    def survey(self, battle: TownBattle, unit: TownUnit) -> Survey:
        from domain.town.survey import TownSurvey

        return TownSurvey(self.book, battle, unit)
