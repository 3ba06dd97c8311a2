"""The `Ground` of a real table, which the player answers for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast, get_args

from domain.combat.umpire import Umpire
from domain.core.say import say
from domain.doors.ground import Shot
from domain.doors.hit_dice import MOST_HIT_DICE
from domain.doors.layout import Arc
from domain.doors.pack import Bands
from domain.doors.sheet import MONSTER
from domain.doors.unit import DoorsBattle, DoorsUnit

_RISES = {"level": 0, "above": 5, "below": -5}
_ASKED = {"armor_class": (7, -10, 12), "hit_points": (4, 1, 999), "hit_dice": (1, 1, MOST_HIT_DICE)}


class TableGround:
    """Whoever gives an order has seen that its target is in reach, so that is never asked."""

    def __init__(self, battle: DoorsBattle, umpire: Umpire) -> None:
        self.battle = battle
        self.umpire = umpire

    def require_reach(self, unit: DoorsUnit, target: DoorsUnit) -> None:
        pass

    def _position(self, unit: DoorsUnit, target: DoorsUnit) -> list[str]:
        """Side and height are one question, so that a usual blow takes one key."""
        choices = [
            (f"{arc}/{rise}", say(f"doors.table.{rise}", arc=say(f"doors.arc.{arc}")))
            for rise in _RISES
            for arc in get_args(Arc)
        ]
        text = say("doors.table.position", name=unit.name, target=target.name)
        return self.umpire.choice(f"position/{unit.id}/{target.id}", unit, text, choices).split("/")

    def arc(self, unit: DoorsUnit, target: DoorsUnit) -> Arc:
        return cast(Arc, self._position(unit, target)[0])

    def rise(self, unit: DoorsUnit, target: DoorsUnit) -> int:
        return _RISES[self._position(unit, target)[1]]

    def shot(
        self, unit: DoorsUnit, target: DoorsUnit, bands: Bands, *, arcing: bool, point_blank: bool
    ) -> Shot:
        choices = [
            (str(n), say("doors.table.band", band=say(f"doors.band.{n}"), inches=f"{inches:g}"))
            for n, inches in enumerate(bands)
            if inches
        ]
        text = say("doors.table.range", name=unit.name, target=target.name)
        band = int(self.umpire.choice(f"range/{unit.id}/{target.id}/{bands}", unit, text, choices))
        text = say("doors.table.cover", target=target.name)
        return Shot(band, self.umpire.yes(f"cover/{target.id}", unit, text))

    def is_within(self, unit: DoorsUnit, target: DoorsUnit, cells: int) -> bool:
        text = say("doors.table.within", name=unit.name, target=target.name, inches=cells // 3)
        return self.umpire.yes(f"within/{unit.id}/{target.id}", unit, text, likely=True)

    def beside(self, unit: DoorsUnit, among: Sequence[DoorsUnit]) -> list[DoorsUnit]:
        """The player is asked again before any of them does anything."""
        return list(among)

    def is_cramped(self, unit: DoorsUnit) -> bool:
        return False

    def size_up(self, unit: DoorsUnit, what: str) -> None:
        if not self.battle.side(unit.side).is_bare or what in unit.known:
            return
        text = say(f"doors.table.{what}", name=unit.name)
        told = self.umpire.number(self.umpire.like_the_last(what, unit), unit, text, *_ASKED[what])
        sheet = replace(unit.sheet, calling=MONSTER)
        if what == "hit_points":
            sheet, unit.hit_points = replace(sheet, hit_points=told), told
        elif what == "armor_class":
            sheet = replace(sheet, armor_class=told)
        else:
            sheet = replace(sheet, hit_dice=str(told))
        unit.fighter = replace(unit.fighter, sheet=sheet)
        unit.known += (what,)
