"""The `Ground` of a real table, which the player answers for."""

from collections.abc import Sequence

from domain.combat.tracking import is_tracked
from domain.combat.umpire import Umpire
from domain.core.say import say
from domain.state.battle import other
from domain.town.book import Book
from domain.town.ground import ALONE_BEYOND, PRONE_COVER_BEYOND, Shot
from domain.town.stranger import Stranger
from domain.town.unit import TownBattle, TownUnit

_COVERS = (0, -1, -2, -4)


class TableGround:
    """Whoever gives an order has seen that its target is in reach, so that is never asked."""

    def __init__(self, book: Book, battle: TownBattle, umpire: Umpire) -> None:
        self.book = book
        self.battle = battle
        self.umpire = umpire

    def require_reach(self, unit: TownUnit, target: TownUnit, reach: int) -> None:
        pass

    def require_sight(self, unit: TownUnit, target: TownUnit, steps: int) -> None:
        pass

    def shot(self, unit: TownUnit, target: TownUnit, ranges: Sequence[int]) -> Shot:
        umpire = self.umpire
        bands = [(str(n), say(f"town.table.band.{n}", steps=far)) for n, far in enumerate(ranges)]
        text = say("town.table.range", name=unit.name, target=target.name)
        band = int(umpire.choice(f"range/{unit.id}/{target.id}", unit, text, bands))
        covers = [(str(n), say(f"town.table.covered.{-n}")) for n in _COVERS]
        text = say("town.table.cover", target=target.name)
        cover = int(umpire.choice(f"cover/{target.id}", unit, text, covers))
        is_far = target.posture == "prone" and (
            band > 0 or not self.is_within(unit, target, PRONE_COVER_BEYOND, "close")
        )
        return Shot(band, cover, is_far)

    def is_within(self, unit: TownUnit, centre: TownUnit, steps: int, about: str) -> bool:
        if self.battle.side(unit.side).is_bare and about == "command":
            return False
        text = say("town.table.within", name=unit.name, target=centre.name, steps=steps)
        topic = f"within/{unit.id}/{centre.id}/{steps}"
        likely = about == "counterattack" or (about != "close" and unit.side == centre.side)
        return self.umpire.yes(topic, unit, text, likely=likely)

    def near(
        self, centre: TownUnit, steps: int, among: Sequence[TownUnit], about: str
    ) -> list[TownUnit]:
        if about == "casualty" and self.battle.side(centre.side).is_bare:
            return []
        if about == "casualty" and is_tracked(self.battle):
            return list(among)  # Each is reminded, and rolls only if he was near.
        likely = {
            "aura": [one for one in among if one.side == centre.side],
            "sweep": [one for one in among if one.side != centre.side and one.is_standing][:1],
        }.get(about, [])
        message = "town.table.adjacent" if steps == 1 else "town.table.near"
        text = say(message, name=centre.name, steps=steps)
        return self.umpire.several(f"near/{centre.id}/{about}", centre, text, among, likely)

    def helpers(self, unit: TownUnit, target: TownUnit) -> int:
        most = min(len(self.battle.standing(unit.side)) - 1, self.book.figures.ganging_up_most)
        text = say("town.table.helpers", name=unit.name, target=target.name)
        return self.umpire.number(f"helpers/{target.id}", unit, text, 0, 0, most)

    def engaged_by(self, unit: TownUnit) -> list[TownUnit]:
        """It matters only with a weapon that can fire point-blank."""
        if unit.weapon and self.book.gear(unit.fighter)[unit.weapon].point_blank:
            text = say("town.table.point_blank", name=unit.name)
            if self.umpire.yes(f"engaged/{unit.id}", unit, text):
                return self.battle.standing(other(unit.side))
        return []

    def alone(self, among: Sequence[TownUnit]) -> list[TownUnit]:
        if not among or len(self.battle.standing(among[0].side)) == 1:
            return list(among)
        text = say("town.table.alone", steps=ALONE_BEYOND)
        return self.umpire.several(f"alone/{among[0].side}", among[0], text, among)

    def is_in_cover(self, unit: TownUnit) -> bool:
        text = say("town.table.in_cover", name=unit.name)
        topic = f"in_cover/{unit.id}"
        is_hidden = self.umpire.yes(topic, unit, text, likely=True)
        self.battle.heard = {key: said for key, said in self.battle.heard.items() if key != topic}
        return is_hidden

    def size_up(self, unit: TownUnit, what: str) -> None:
        if self.battle.side(unit.side).is_bare:
            Stranger(self.book, self.umpire, unit).size_up(what)
