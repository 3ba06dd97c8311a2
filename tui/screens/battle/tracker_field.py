"""Where the player of a tracked battle looks: at a fighter, and at a roll that is due."""

from domain.combat.tracking import Due, tracker_of
from domain.core.say import Refusal
from domain.orders.tracking import unclaimed
from domain.state.battle import Battle, Unit, other
from tui.screens.battle.field import Field


class TrackerField(Field):
    """The cursor is always on a fighter, and a mark leaves it there.

    `rolls` has a list for each roll that is due: of one fighter, or of all whom it may concern.
    """

    _roll: int | None = None
    _owed: tuple[tuple[str, int], ...] = ()

    def show(self, battle: Battle) -> None:
        was_at = self.focus
        super().show(battle)
        tracker = self.tracker = tracker_of(self.position.rules)
        self.tallies = {unit.id: tracker.tally(battle, unit) for unit in battle.units}
        self.unclaimed = [one for side in (1, 2) if (one := unclaimed(battle, tracker, side))]
        open_kind = self.rolls[self._roll][0].kind if self._roll is not None else ""
        grouped: dict[tuple[str, int], list[Due]] = {}
        for due in () if battle.is_over else tracker.due(battle):
            grouped.setdefault((due.kind, 0 if due.only_if else due.fighter), []).append(due)
        self.rolls: list[list[Due]] = list(grouped.values())
        self.select(self.position.units.get(was_at) or self.unit)
        self._take_up(list(grouped), open_kind)

    def _take_up(self, keys: list[tuple[str, int]], open_kind: str) -> None:
        """A roll that is surely due comes up by itself; one that only may be stays while open."""
        battle = self.position.battle
        owed = (("turn", 2 * battle.round + battle.turn), *(key for key in keys if key[1]))
        is_same_turn = owed[:1] == self._owed[:1]
        # A mark that calls for a roll leaves the cursor be: the hand is on its way to the kill.
        is_next = not self._owed or any(key not in owed for key in self._owed)
        self._owed = owed
        if is_same_turn and (open_kind, 0) in keys:
            self._roll = keys.index((open_kind, 0))
            return
        self._roll = keys.index(owed[1]) if owed[1:] else None
        if is_next and self.due:
            self.select(self.position.units[self.due.fighter])

    @property
    def due(self) -> Due | None:
        """The roll that the result keys settle. Of several whom it may concern, the cursor's."""
        if self._roll is None:
            return None
        roll = self.rolls[self._roll]
        return next((one for one in roll if one.fighter == self.focus), roll[0])

    @property
    def owing(self) -> list[Due]:
        return [roll[0] for roll in self.rolls if not roll[0].only_if]

    def next_roll(self, steps: int) -> None:
        if not self.rolls:
            raise Refusal("tracker.no.nothing_due")
        at = min(steps, 0) if self._roll is None else self._roll + steps
        self._roll = at % len(self.rolls)
        if due := self.due:
            self.select(self.position.units[due.fighter])

    def cancel(self) -> None:
        """Puts the rolls aside, until Tab or the next order."""
        self._roll = None

    def move(self, dx: int, dy: int) -> None:
        battle, here = self.position.battle, self.pointed or self.unit
        row = [unit.id for unit in battle.of_side(here.side)].index(here.id) + dy
        column = battle.of_side(other(here.side) if dx else here.side)
        self.select(column[max(0, min(row, len(column) - 1))])

    def felled_by(self, unit: Unit) -> Unit | None:
        is_down = self.tracker.has_fallen(unit)
        return self.position.units.get(unit.felled_by) if is_down else None
