"""At a real table the two sides are lists, in place of the map."""

from data.words.voice import Voice
from domain.orders.fighting import Go
from domain.state.battle import Deed, Unit, other
from tui.screens.battle.field import Field
from tui.screens.battle.map_view import CHOSEN, token
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import Column, rule, table
from tui.widgets.lines import Cell, Line, Span, clip, line, spread

_NAME_WIDTH = 16


class ListField(Field):
    """The cursor is always on a fighter."""

    def move(self, dx: int, dy: int) -> None:
        units, here = self.position.battle.units, self.pointed or self.unit
        if dx:
            self._cross(here)
        else:
            at = [unit.id for unit in units].index(here.id) + dy
            self.look_at(units[max(0, min(at, len(units) - 1))])

    def _do(self, unit: Unit, deed: Deed) -> None:
        from tui.screens.battle.before_the_roll import give_at_table

        give_at_table(self.desk, self.position, Go(unit.warband, unit.id, (deed,)))

    def _cross(self, here: Unit) -> None:
        """To the other side. Whoever the cursor leaves stays selected, so Enter aims him."""
        side = other(here.side)
        if self.aiming is None:
            self.selected = self.actor.id
        likely = self.aiming.likely_units() if self.aiming and self.aiming.slot else []
        battle = self.position.battle
        among = [*likely, self.unit, *battle.standing(side), *battle.of_side(side)]
        self.look_at(next(unit for unit in among if unit.side == side))


class Lists:
    def __init__(self, field: Field) -> None:
        self.field = field
        self._cursor = Cursor(lambda: self.height)

    @property
    def height(self) -> int:
        battle = self.field.position.battle
        return len(battle.units) + len(battle.sides)

    def _row(self, voice: Voice, unit: Unit) -> list[Cell]:
        field, position = self.field, self.field.position
        battle, card = position.battle, position.card(unit.id)
        role = "plain" if unit.is_standing else "dim"
        if unit is field.unit and not battle.is_over:
            role += " typed"
        is_chosen = field.aiming is not None and unit.id in field.aiming.chosen
        name = line(clip(Span(unit.name, role), _NAME_WIDTH), CHOSEN if is_chosen else "")
        state = voice.value(card.headline if card.state is None else card.state)
        go = ""
        if unit.is_standing and unit.side == battle.turn and not battle.is_over:
            go = "gone" if unit.done else "acting" if unit.id == battle.acting else ""
        return [
            token(position, unit),
            name,
            Span(state, "warn" if unit.is_standing else "dim"),
            Span(voice(f"field.table.{go}") if go else "", "dim"),
        ]

    def draw(self, voice: Voice, width: int, height: int) -> list[Line]:
        field, battle = self.field, self.field.position.battle
        width -= 1  # Clear of the pane's border.
        columns = [Column(), Column(), Column(flex=True), Column(align="right")]
        laid_out = table(columns, [self._row(voice, unit) for unit in battle.units], width - 2)
        rows: list[Line] = []
        for number, side in enumerate(battle.sides, 1):
            heading = len(rows)
            rows.append(rule(width, Span(side.name, f"side{number}")))
            for unit, row in zip(battle.units, laid_out, strict=True):
                if unit.side == number:
                    if unit is field.pointed:
                        self._look(len(rows), heading, height)
                    rows.append(marked(row, width, unit is field.pointed))
        if len(rows) <= height:
            return rows
        shown = [rows[n] for n in self._cursor.window(height - 1)]
        arrows = self._cursor.hint.partition(" ")[0]
        return [*shown, spread("", Span(arrows, "dim"), width)]

    def _look(self, row: int, heading: int, height: int) -> None:
        """Scrolling up to a side's first fighter brings its name into view too."""
        if row == heading + 1:
            self._cursor.index = heading
            self._cursor.window(height - 1)
        self._cursor.index = row
