"""A deed being put together: its boosts, and its targets one slot at a time."""

from dataclasses import replace

from domain.core.grid import Cell, cells_apart, steps_apart
from domain.ruleset.views import Aim, Boost, Offer, Preview, Slot
from domain.state.battle import Deed, Unit, other
from tui.screens.battle.position import Position
from tui.widgets.cursor import Cursor

Target = int | Cell  # A fighter's id, or a cell.


class Aiming:
    def __init__(self, position: Position, unit: Unit, offer: Offer) -> None:
        self.position = position
        self.unit = unit
        self.offer = offer
        self.mods: tuple[str, ...] = ()
        self.chosen: tuple[Target, ...] = ()
        self.boosting = False  # The arrows are in the list of boosts, not on the map.
        self.boost_cursor = Cursor(lambda: len(offer.boosts))

    def _with(self, targets: tuple[Target, ...]) -> Deed:
        deed = self.offer.deed
        return replace(
            deed,
            units=deed.units + tuple(one for one in targets if isinstance(one, int)),
            cells=deed.cells + tuple(one for one in targets if isinstance(one, Cell)),
            mods=deed.mods + self.mods,
        )

    def deed(self, target: Target | None = None) -> Deed:
        """With the targets chosen so far, and that one more."""
        return self._with(self.chosen if target is None else (*self.chosen, target))

    def preview(self, target: Target | None = None) -> Preview:
        return self.position.preview(self.unit.id, self.deed(target))

    @property
    def aim(self) -> Aim:
        return self.position.aim(self.unit.id, self._with(()))

    @property
    def slot(self) -> Slot | None:
        slots = self.aim.slots
        return slots[len(self.chosen)] if len(self.chosen) < len(slots) else None

    @property
    def is_last_slot(self) -> bool:
        return len(self.chosen) + 1 >= len(self.aim.slots)

    @property
    def reach(self) -> frozenset[Cell]:
        if self.slot != "cell":
            return frozenset()
        return self.position.reach(self.unit.id, self.deed())

    def likely_units(self) -> list[Unit]:
        return self.position.targets(self.unit.id, self.deed())

    def likely_cells(self) -> list[Cell]:
        """For each enemy, the nearest first: his cell, or the closest to it that is in reach."""
        here = self.unit.at
        if here is None:
            return []
        enemies = self.position.battle.standing(other(self.unit.side))
        goals = sorted((u.at for u in enemies if u.at), key=lambda at: steps_apart(here, at))
        if reach := self.reach:
            goals = [
                min(reach, key=lambda cell: (cells_apart(cell, at), steps_apart(here, cell), cell))
                for at in goals
            ]
        return list(dict.fromkeys(goals))

    def step(self, boost: Boost, steps: int) -> None:
        """Take a boost once more or once less."""
        self._take(boost, max(0, min(self.mods.count(boost.id) + steps, boost.most)))

    def cycle(self, boost: Boost) -> None:
        self._take(boost, (self.mods.count(boost.id) + 1) % (boost.most + 1))

    def _take(self, boost: Boost, times: int) -> None:
        before = self.aim.slots
        self.mods = (*(mod for mod in self.mods if mod != boost.id), *[boost.id] * times)
        # Targets stay while their slots do, and the last slot is always the cursor's.
        kept = 0
        for was, now in zip(before, self.aim.slots[:-1], strict=False):
            if was != now:
                break
            kept += 1
        self.chosen = self.chosen[:kept]
