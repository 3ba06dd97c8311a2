"""What the player is doing on the battlefield: where he looks, whom he orders, what he aims."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from domain.core.grid import Cell
from domain.core.say import Refusal, Say, say
from domain.orders.fighting import Deploy, Go
from domain.ruleset.views import Offer
from domain.state.battle import Battle, Deed, Unit
from tui.screens.battle.aiming import Aiming, Target
from tui.screens.battle.log import Log
from tui.screens.battle.opponent import Opponent
from tui.screens.battle.position import Position
from tui.screens.shell.open_campaign import Desk

if TYPE_CHECKING:
    from domain.opponent.player import Advice
    from domain.orders.intents import Sketch
    from tui.screens.battle.intending import Intending


class Field:
    def __init__(self, desk: Desk, battle: Battle, opponent: Opponent) -> None:
        self.desk = desk
        self.opponent = opponent
        self.hint: Advice | None = None  # Shown until the next key, which may take it.
        self.log = Log()
        self.cursor = Cell(0, 0)
        self.selected = 0
        self.focus = 0  # Tells apart fighters who share the cursor's cell, or have no cell.
        self.aiming: Aiming | None = None
        self.marked: set[int] = set()  # The group for the next order of intent.
        self.intending: Intending | None = None
        self._is_pursuing = False
        self.overlay = ""
        self.lifted = False  # In deployment: the selected fighter waits for his cell.
        self.reading = False  # The log has the room that its news needs.
        self.position = Position(desk.session.rules, battle)
        self.show(battle)

    def show(self, battle: Battle) -> None:
        """Take in a change: an order, an answer, an undo."""
        session, before = self.desk.session, self.position.battle
        position = self.position = Position(session.rules, battle)
        self.log.read(session)
        self.aiming, self.lifted, self.hint = None, False, None
        self.intending = None
        ready = [unit.id for unit in position.ready]
        self._keep_marks(ready)
        if battle.acting in ready:
            self.selected = battle.acting
        elif self.selected not in ready or before.phase != battle.phase:
            self.selected = (ready or [battle.of_side(battle.turn)[0].id])[0]
        self.selected = self.opponent.actor or self.selected
        asked = session.pending.question.fighter if session.pending else 0
        self.look_at(position.units.get(asked) or self.unit)
        self.reading = True

    def _keep_marks(self, ready: list[int]) -> None:
        """A group lasts until its order is carried through, so one that halted can go on."""
        self.marked &= set(ready)
        if self._is_pursuing and not self.desk.session.pending:
            self._is_pursuing = False
            if all(event.say.id != "intents.halted" for event in self.log.news):
                self.marked = set()

    @property
    def unit(self) -> Unit:
        return self.position.units[self.selected]

    @property
    def pointed(self) -> Unit | None:
        """The fighter under the cursor."""
        focus = self.position.units.get(self.focus)
        if focus and focus.at in (self.cursor, None):
            return focus
        stack = self.position.stacks.get(self.cursor)
        return stack[0] if stack else None

    @property
    def actor(self) -> Unit:
        """Whom a hot key orders: a fighter under the cursor who can act, else the selected one."""
        pointed = self.pointed
        return pointed if pointed and any(pointed is u for u in self.position.ready) else self.unit

    @property
    def target(self) -> Target | None:
        """What the cursor offers to the slot being aimed."""
        if self.aiming is None or self.aiming.slot is None:
            return None
        if self.aiming.slot == "cell":
            return self.cursor
        return self.pointed.id if self.pointed else None

    @property
    def sketches(self) -> "Sequence[Sketch]":
        """Of the order of intent that waits for Enter."""
        return self.intending.outlook.sketches if self.intending else ()

    def look_at(self, unit: Unit) -> None:
        self.focus, self.cursor, self.reading = unit.id, unit.at or self.cursor, False

    def select(self, unit: Unit) -> None:
        self.selected = unit.id
        self.look_at(unit)

    def move(self, dx: int, dy: int) -> None:
        board = self.position.board
        x, y = self.cursor.x + dx, self.cursor.y + dy
        self.cursor = Cell(max(0, min(x, board.width - 1)), max(0, min(y, board.height - 1)))
        self.focus, self.reading = 0, False
        if self.aiming and self.aiming.slot == "unit":
            likely = (unit.id for unit in self.aiming.likely_units() if unit.at == self.cursor)
            self.focus = next(likely, 0)

    def next_fighter(self, steps: int) -> None:
        ready = self.position.ready
        if not ready:
            raise Refusal("field.all_done")
        chosen = _after([unit.id for unit in ready], self.actor.id, steps)
        self.lifted = False
        self.select(self.position.units[chosen])

    def cancel(self) -> None:
        """One step back: out of the boosts, a target less, out of aiming, back to the fighter."""
        aiming = self.aiming
        if aiming and aiming.boosting:
            aiming.boosting = False
        elif aiming and aiming.chosen:
            aiming.chosen = aiming.chosen[:-1]
        elif self.intending:
            self.intending = None
        else:
            self.marked = self.marked if aiming else set()
            self.aiming, self.lifted = None, False
            self.look_at(self.unit)

    def lift(self) -> None:
        pointed = self.pointed
        if pointed is None:
            self.place()
        elif pointed.side != self.position.battle.turn:
            raise Refusal("battle.not_yours", name=pointed.name)
        else:
            self.select(pointed)
            self.lifted = True

    def place(self) -> None:
        if self.cursor == self.unit.at:
            self.lifted = False
        else:
            self.desk.give(Deploy(self.position.warband_on_turn, self.selected, self.cursor))

    def begin(self, unit: Unit, offer: Offer) -> None:
        """Aim a deed, starting from what is under the cursor if that will do."""
        aiming = Aiming(self.position, unit, offer)
        if aiming.slot is None and not offer.boosts and not aiming.preview().odds:
            self._do(unit, offer.deed)
            return
        self.selected, self.aiming, self.reading = unit.id, aiming, False
        self.settle()

    def intend(self, fighters: tuple[int, ...]) -> None:
        """Sketch an order of intent: with no `fighters`, for all who have not gone."""
        from tui.screens.battle.intending import Intending

        pointed = self.pointed
        is_aim = pointed and pointed.is_standing and pointed is not self.actor
        last = self.desk.recall("intent")
        self.intending = Intending(self.position, fighters, pointed if is_aim else None, last)
        self.aiming, self.reading = None, False

    def pursue(self, intending: "Intending") -> None:
        self.desk.remember("intent", intending.kind)
        self._is_pursuing = True
        self.desk.give(intending.order)

    def settle(self, stay: bool = True) -> None:
        """Put the cursor on the likeliest target, unless it is on one that will do."""
        aiming = self.aiming
        if aiming is None:
            return
        if aiming.slot == "unit":
            likely = aiming.likely_units()
            under = [u for u in likely if u is self.pointed or u.at == self.cursor]
            here = [u for u in under if stay and u is not aiming.unit]
            pointed = [u for u in here if u is self.pointed]
            if likely:
                self.look_at((pointed or here or likely)[0])
            elif self.pointed is aiming.unit:
                self.look_at(self.position.battle.nearest_first(aiming.unit)[0])
        elif aiming.slot == "cell" and not aiming.reach and self.cursor == aiming.unit.at:
            legal = (cell for cell in aiming.likely_cells() if not aiming.preview(cell).refusal)
            self.cursor = next(legal, self.cursor)

    def next_target(self, steps: int) -> None:
        aiming = self.aiming
        if aiming and aiming.slot == "cell" and (cells := aiming.likely_cells()):
            self.cursor = _after(cells, self.cursor, steps)
        elif aiming and aiming.slot == "unit" and (units := aiming.likely_units()):
            now = self.pointed.id if self.pointed else 0
            self.look_at(self.position.units[_after([u.id for u in units], now, steps)])
        else:
            raise Refusal("field.no_targets")

    def aim_refusal(self, aiming: Aiming) -> Say | None:
        """Why Enter would not take what is under the cursor."""
        target = self.target
        if aiming.slot and target is None:
            return say("field.point_at_fighter")
        return aiming.preview(target).refusal

    def confirm(self, aiming: Aiming) -> None:
        target = self.target
        if target is None or aiming.is_last_slot:
            self._do(aiming.unit, aiming.deed(target))
        else:
            aiming.chosen += (target,)
            self.settle(stay=False)

    def confirm_fewer(self, aiming: Aiming) -> None:
        self._do(aiming.unit, aiming.deed())

    def _do(self, unit: Unit, deed: Deed) -> None:
        self.desk.give(Go(unit.warband, unit.id, (deed,)))


T = TypeVar("T")


def _after(items: list[T], now: T, steps: int) -> T:
    return items[(items.index(now) + steps) % len(items)] if now in items else items[0]
