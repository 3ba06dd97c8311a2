"""The `Lookout` protocol for `doors`."""

from domain.core.say import Say, say
from domain.doors.book import Book
from domain.doors.unit import DoorsBattle, DoorsUnit
from domain.ruleset.lookout import Bearing, Role, Survey
from domain.state.pack import Terrain


class DoorsLookout:
    overlays = ("reach", "sight", "threat")

    def __init__(self, book: Book) -> None:
        self.book = book

    def bearing(self, battle: DoorsBattle, unit: DoorsUnit) -> Bearing:
        role: Role = "fighter"
        if battle.side(unit.side).leader == unit.id:
            role = "leader"
        elif unit.mount:
            role = "rider"
        elif unit.sheet.ranges or any(
            gear.ranges and not gear.length for gear in self.book.gear(unit.kinds)
        ):
            role = "shooter"
        most = unit.sheet.hit_points
        only_facing = not (unit.stunned or unit.prone or unit.holding or battle.holders_of(unit))
        return Bearing(role, max(most - unit.hit_points, 0), most, only_facing)

    def terrain_notes(self, terrain: Terrain) -> tuple[Say, ...]:
        is_low = terrain.size in ("very_low", "low")
        notes = (
            (terrain.size != "none", say(f"board.size.{terrain.size}")),
            (terrain.blocks_sight, say("board.terrain.blocks_sight")),
            (terrain.cover and not terrain.blocks_sight, say("board.terrain.gives_cover")),
            (terrain.size != "none", say(f"board.terrain.{'slow' if is_low else 'no_way'}")),
            (terrain.height, say("board.terrain.height", feet=terrain.height)),
            (terrain.roof, say("board.terrain.roof")),
        )
        return tuple(note for holds, note in notes if holds)

    def survey(self, battle: DoorsBattle, unit: DoorsUnit) -> Survey:
        from domain.doors.survey import DoorsSurvey

        return DoorsSurvey(self.book, battle, unit)
