"""Which fighter the words of a typed order mean."""

from collections.abc import Callable

from domain.core.grid import Cell
from domain.core.say import BadInput
from domain.state.campaign import Campaign
from domain.typed_orders.words import Lexicon, Reading


class Roll:
    """The fighters who can be named: those of the battle, or else all of the campaign's."""

    def __init__(self, campaign: Campaign, warband: int) -> None:
        self.campaign = campaign
        self.warband = warband
        battle = campaign.live_battle
        self._units = {unit.id: unit for unit in battle.units} if battle else {}
        # A bare side at a real table is in the battle alone.
        self.fighters = {unit.id: unit.fighter for unit in self._units.values()}
        self.fighters |= {one.id: one for one in campaign.fighters}
        self._bands = {side.warband: side.name for side in battle.sides} if battle else {}
        self._bands |= {band.id: band.name for band in campaign.warbands}
        self.everyone = Lexicon((one.name, one.id) for one in self.fighters.values())
        present = Lexicon((unit.name, unit.id) for unit in self._units.values())
        self.present = [self.fighters[one] for one in self._units or self.fighters]
        self.targets = present if battle else self.everyone

    def at(self, cell: Cell) -> int:
        """Who is there, or 0. One who stands hides one who has fallen."""
        there = [unit for unit in self._units.values() if unit.at == cell]
        return int(max(there, key=lambda unit: bool(unit.is_standing)).id) if there else 0

    def actor(self, reading: Reading[int], typed: str) -> int:
        def claim(fighter: int) -> tuple[bool, ...]:
            one = self.fighters[fighter]
            return (not one.dead, fighter in self._units, one.warband == self.warband)

        return self._only(reading, typed, claim)

    def target(self, reading: Reading[int], typed: str) -> int:
        return self._only(reading, typed, lambda fighter: (self._cell(fighter) is not None,))

    def _only(
        self, reading: Reading[int], typed: str, claim: Callable[[int], tuple[bool, ...]]
    ) -> int:
        best = max(map(claim, reading.meanings))
        likely = [fighter for fighter in reading.meanings if claim(fighter) == best]
        if len(likely) > 1:
            message = "orders.which_unit" if self._cell(likely[0]) else "orders.which"
            raise BadInput(message, word=typed, known=tuple(map(self._told_apart, likely)))
        return likely[0]

    def _cell(self, fighter: int) -> Cell | None:
        return self._units[fighter].at if fighter in self._units else None

    def _told_apart(self, fighter: int) -> str:
        one = self.fighters[fighter]
        return f"{one.name} ({self._cell(fighter) or self._bands[one.warband]})"
