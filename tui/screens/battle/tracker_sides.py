"""The two sides of a tracked battle, face to face."""

from data.words.voice import Voice
from domain.combat.tracking import Tally
from domain.state.battle import Unit
from tui.screens.battle.tracker_field import TrackerField
from tui.widgets import glyphs
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import Column, beside, box, gauge, table
from tui.widgets.lines import Cell, Line, Span, cells, clip, line
from tui.widgets.panels import BORDER

_MOST_BOXES, _GAUGE = 4, 4
_BESIDE_STATES = 24  # About what the rest of a row takes.


def _life(tally: Tally, is_counted: bool) -> Line:
    """A box for each wound that he can take, or a gauge and a count of hit points."""
    left, of = tally.left, tally.of
    if not of:
        return line(Span("?", "dim"))
    role = "good" if left == of else "warn" if 2 * left > of else "bad"
    if is_counted:
        return line(gauge(left / of, _GAUGE, role), Span(f"{left:>3}", role if left else "dim"))
    boxes = [Span(glyphs.LEVELS[4], role)] * left + [Span(glyphs.LEVELS[0], "bad")] * (of - left)
    return [part for one in boxes for part in line(" ", one)][1:]


class Sides:
    def __init__(self, field: TrackerField) -> None:
        self.field = field
        self._cursors = {side: Cursor(lambda: self.height - BORDER) for side in (1, 2)}
        self._laid_out: dict[int, list[Line]] = {}
        self._laid_out_for: object = None

    @property
    def height(self) -> int:
        battle = self.field.position.battle
        return max(len(battle.of_side(side)) for side in (1, 2)) + BORDER

    def draw(self, voice: Voice, width: int, height: int) -> list[Line]:
        if self._laid_out_for != (state := (self.field.position, voice.language, width)):
            self._laid_out_for, self._laid_out = state, {}
        widths = {1: width // 2, 2: width - width // 2}
        return beside(*((self._side(voice, n, one, height), one) for n, one in widths.items()))

    def _side(self, voice: Voice, number: int, width: int, height: int) -> list[Line]:
        field, battle = self.field, self.field.position.battle
        units, cursor = battle.of_side(number), self._cursors[number]
        if number not in self._laid_out:
            columns = [Column(), Column(), Column(), Column(flex=True), Column(align="right")]
            laid = [self._row(voice, unit, width) for unit in units]
            self._laid_out[number] = table(columns, laid, width - 6)
        here = next((n for n, unit in enumerate(units) if unit is field.pointed), None)
        if here is not None:
            cursor.index = here
        shown = [n for n in cursor.window(height - BORDER) if n < len(units)]
        rows = [marked(self._laid_out[number][n], width - 4, n == here) for n in shown]
        standing = voice("tracker.standing", count=len(battle.standing(number)), of=len(units))
        reserve = field.tracker.reserve(battle, number)
        arrows = cursor.hint.partition(" ")[0] if len(shown) < len(units) else ""
        notes = filter(None, (arrows, standing, voice(reserve) if reserve else ""))
        title = Span(battle.side(number).name, f"side{number}")
        return box(rows, width, height, title, f" {glyphs.DOT} ".join(notes))

    def _row(self, voice: Voice, unit: Unit, width: int) -> list[Cell]:
        field, battle = self.field, self.field.position.battle
        tally = field.tallies[unit.id]
        is_counted = any(one.of > _MOST_BOXES for one in field.tallies.values())
        states = voice.value(tally.states) if tally.states else ""
        if by := field.felled_by(unit):
            felled = voice("tracker.felled_by", state=states, name=by.name)
            states = felled if cells(felled) <= width - _BESIDE_STATES else states
        owes = any((due.fighter, due.who) == (unit.id, unit.name) for due in field.owing)
        is_leader = battle.side(unit.side).leader == unit.id and not battle.side(unit.side).is_bare
        name = Span(unit.name, ("title" if is_leader else "plain") if unit.is_standing else "dim")
        deeds = "x" * unit.kills if unit.kills < 4 else f"x{unit.kills}"
        return [
            clip(name, min(max(12, width // 3), 26)),
            _life(tally, is_counted),
            Span("!" * owes, "key"),
            Span(states, "warn" if unit.is_standing else "dim"),
            line(
                Span(f"+{unit.objective_xp} " * bool(unit.objective_xp), "info"),
                Span(deeds, "good"),
            ),
        ]
