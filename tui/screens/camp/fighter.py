"""One fighter's whole page: his card, what each thing on it does, his notes and his life."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from domain.core.say import Say, say, term
from domain.state.fighter import Fighter
from domain.streets.story import known_as
from tui.actions import Command
from tui.screens.camp.fighter_actions import fighter_commands, undo_commands
from tui.screens.camp.fighter_pane import full_card
from tui.screens.camp.gear_effect import chance_lines
from tui.screens.camp.life import read_life, story, summary_lines, xp_chart
from tui.screens.shell.entry_meanings import about
from tui.widgets.cursor import scroll_hint
from tui.widgets.layout import beside, box, rule
from tui.widgets.lines import Line, Span, line, wrap
from tui.widgets.reader import Reader

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_CHAPTERS = 400
_IN_FOOTER = ("equip", "edit_fighter", "notes")
_TWO_COLUMNS, _THREE_COLUMNS = 80, 110


class _Pane(NamedTuple):
    title: str
    rows: list[Line]
    width: int


class FighterPage(Reader):
    """Its panes scroll together, each as far as it has anything more to show."""

    help = say("life.help")

    def __init__(self, desk: "Desk", fighter_id: int) -> None:
        super().__init__(desk.app, "", ())
        self.desk = desk
        self.fighter_id = fighter_id

    @property
    def fighter(self) -> Fighter:
        return self.desk.campaign.fighter(self.fighter_id)

    def commands(self) -> list[Command]:
        own = fighter_commands(self.desk, self.fighter_id)
        return [
            *(c._replace(shown=c.action in _IN_FOOTER and not c.refusal) for c in own),
            Command("right", partial(self._turn, 1), label=say("roster.gear.next_fighter")),
            Command("left", partial(self._turn, -1), None, say("roster.gear.last_fighter"), False),
            Command("back", self.app.back),
            *undo_commands(self.desk, self.fighter_id),
            *(command._replace(shown=False) for command in super().commands()),
        ]

    def _turn(self, steps: int) -> None:
        """Among the living, or among the dead."""
        campaign, own = self.desk.campaign, self.fighter
        ids = [one.id for one in (campaign.graveyard if own.dead else campaign.roster)(own.warband)]
        self.fighter_id, self._top = ids[(ids.index(own.id) + steps) % len(ids)], 0

    def draw(self, width: int, height: int) -> list[Line]:
        self.title = self.voice.value(known_as(self.fighter))
        key = ("fighter page", self.fighter_id, width, height)
        panes = self.desk.cached(key, lambda: self._panes(width, height))
        self._lines, self._height = max((pane.rows for pane in panes), key=len), height - 2
        self._scroll(0)
        return beside(*((self._boxed(pane, height), pane.width) for pane in panes))

    def _boxed(self, pane: _Pane, height: int) -> list[Line]:
        top = max(min(self._top, len(pane.rows) - self._height), 0)
        note = scroll_hint(top, self._height, len(pane.rows))
        return box(pane.rows[top : top + self._height], pane.width, height, pane.title, note)

    def _panes(self, width: int, height: int) -> list[_Pane]:
        name, career = self.voice.value(self.title), self.voice("roster.page.career")
        if width < _TWO_COLUMNS:
            inner = width - 4
            rows = full_card(self.desk, self.fighter, inner)
            rows += [self._rule(career, inner), *self._record(inner, 0), *self._story(inner)]
            return [_Pane(name, rows + self._details(inner), width)]
        left = width // 2 if width < _THREE_COLUMNS else width // 3
        sheet = [*full_card(self.desk, self.fighter, left - 4), *self._details(left - 4)]
        rest = width - left
        if width < _THREE_COLUMNS:
            life = [*self._record(rest - 4, 0), *self._story(rest - 4)]
            return [_Pane(name, sheet, left), _Pane(career, life, rest)]
        middle = rest * 9 // 20
        record = self._record(middle - 4, height // 3)
        if not self.fighter.dead:
            shorter, size = min((sheet, left), (record, middle), key=lambda pair: len(pair[0]))
            shorter += chance_lines(self.desk, self.fighter, size - 4)
        battles = self._story(rest - middle - 4)[1:]
        return [
            _Pane(name, sheet, left),
            _Pane(career, record, middle),
            _Pane(self.voice("life.battles"), battles, rest - middle),
        ]

    def _rule(self, title: str, width: int) -> Line:
        return rule(width, Span(title, "heading"))

    def _record(self, width: int, chart_height: int) -> list[Line]:
        life = read_life(self.desk, self.fighter, _CHAPTERS)
        chart = xp_chart(self.voice, life, width, chart_height) if chart_height else []
        return summary_lines(self.desk, self.fighter, life, width, chart)

    def _story(self, width: int) -> list[Line]:
        parts = story(self.desk, read_life(self.desk, self.fighter, _CHAPTERS), width)
        heading = self._rule(self.voice("life.battles"), width)
        return [heading, *(row for part in parts for row in part)]

    def _details(self, width: int) -> list[Line]:
        fighter = self.fighter
        gear = [term("gear", kind) for kind in dict.fromkeys(fighter.kinds)]
        sections = {
            "traits": self._explained(self._traits(), width),
            "gear": self._explained(gear, width),
            "notes": wrap(fighter.notes, width) if fighter.notes else [],
        }
        rows: list[Line] = []
        for section, lines in sections.items():
            if lines:
                rows += [self._rule(self.voice(f"roster.page.{section}"), width), *lines]
        return rows

    def _traits(self) -> list[Say]:
        """Whatever his sheet lists by name, such as edges and spells."""
        lists = (f for f in self.desk.rules.sheets.form(self.fighter) if f.kind == "many")
        return [name for field in lists for key, name in field.choices if key in field.value]

    def _explained(self, names: list[Say], width: int) -> list[Line]:
        rows = []
        for name in names:
            text = about(self.desk, name)
            rows += wrap(line(Span(self.voice(name), "info"), text and f": {text}"), width, 2)
        return rows
