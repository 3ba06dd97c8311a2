"""The form for a battle fought elsewhere: the result above, and a row for each fit fighter."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from domain.core.dice import named, total
from domain.core.say import BadInput, Say, say
from domain.orders.aftermath import ReportBattle
from domain.state.campaign import Aftermath, Fate
from domain.state.fighter import Fighter
from domain.state.pack import OUTCOMES
from domain.warband.economy import reported_underdog, takings
from tui.actions import Command, Key
from tui.screens.battle.report_draft import STAYED_BEHIND, Draft
from tui.widgets import glyphs
from tui.widgets.cursor import Cursor, marked
from tui.widgets.dialogs import Confirm
from tui.widgets.fields import Field, Number, Text
from tui.widgets.layout import Column, box, fill, rule, table
from tui.widgets.lines import Cell, Line, Span, cells, fit, line, wrap
from tui.widgets.page import Page, titled
from tui.widgets.text_field import TextField

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

T = TypeVar("T")
_OUTCOME, _LOOT, _OPPONENT, _RATING, _FIRST_FIGHTER = range(5)  # The places of the cursor.
_TOP_ROWS = ("outcome", "loot", "opponent", "rating")
_MOST_COUNTED, _MOST_LOOT, _MOST_RATING = 99, 99_999, 99_999
_LEGEND_LINES = 2
_DIGITS = frozenset("0123456789")


class ReportPage(Page):
    title = titled("aftermath.report.title")
    help = say("aftermath.report.help")

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk.app)
        self.desk = desk
        self.fighters = [one for one in desk.campaign.roster(desk.warband) if one.is_fit]
        self.cursor = Cursor(lambda: _FIRST_FIGHTER + len(self.fighters))
        self._grid = Cursor(lambda: len(self.fighters))
        self._endings_of = desk.rules.careers.endings_of
        self._draft_key = f"report/{desk.warband}"
        follows = max((result.id for result in desk.campaign.results_of(desk.warband)), default=0)
        self._load(Draft.from_text(desk.session.recall(self._draft_key), follows))

    def _load(self, draft: Draft) -> None:
        self.draft = draft
        self.loot = Number("loot", say("aftermath.report.loot"), draft.loot, high=_MOST_LOOT)
        self.opponent = Text("opponent", say("aftermath.report.opponent"), draft.opponent)
        self.rating = Number(
            "rating", say("aftermath.report.rating"), draft.rating, high=_MOST_RATING
        )

    def _keep(self) -> None:
        """Straight into the save, so that a dropped line loses nothing."""
        self.draft.loot, self.draft.opponent = self.loot.read(), self.opponent.read()
        self.draft.rating = self.rating.read()
        self.desk.session.remember(self._draft_key, self.draft.as_text())

    def _kept(self, edit: Callable[[], object]) -> None:
        edit()
        self._keep()

    @property
    def _field(self) -> Field | None:
        fields = {_LOOT: self.loot, _OPPONENT: self.opponent, _RATING: self.rating}
        return fields.get(self.cursor.index)

    @property
    def _fate(self) -> Fate:
        """That of the fighter under the cursor."""
        return self._fate_of(self.fighters[self.cursor.index - _FIRST_FIGHTER])

    @property
    def _fates(self) -> tuple[Fate, ...]:
        every = (self._fate_of(fighter) for fighter in self.fighters)
        return tuple(fate for fate in every if fate.ended != STAYED_BEHIND)

    def focused_field(self) -> TextField | None:
        return self._field.editor if self._field else None

    def wants(self, key: Key) -> bool:
        if self._field:
            return self._field.wants(key)
        return self.cursor.index >= _FIRST_FIGHTER and key.name in _DIGITS

    def take(self, key: Key) -> None:
        if self._field:
            super().take(key)
        else:
            self._count(int(key.name), self._fate.objective_xp)
        self._keep()

    def paste(self, text: str) -> None:
        super().paste(text)
        self._keep()

    def commands(self) -> list[Command]:
        nobody = None if self._fates else say("camp.nobody_fought")
        moves = [
            *self.cursor.commands(),
            Command("next", partial(self.cursor.move, 1), shown=False),
            Command("previous", partial(self.cursor.move, -1), shown=False),
        ]
        return [
            Command(
                "done", partial(self._move, partial(self.cursor.move, 1)), label=say("keys.next")
            )
            if self._field is self.opponent
            else Command("done", self._submit, nobody, say("aftermath.report.submit")),
            Command("back", self._leave, label=say("aftermath.report.leave")),
            *(edit._replace(run=partial(self._kept, edit.run)) for edit in self._edits()),
            Command("start_over", self._ask_to_start_over),
            *(move._replace(run=partial(self._move, move.run)) for move in moves),
        ]

    def _edits(self) -> list[Command]:
        """The keys of the row under the cursor. The legend shows them, so the footer does not."""
        if self._field:
            return [step._replace(shown=False) for step in self._field.commands(self)]
        on_outcome = self.cursor.index == _OUTCOME
        turn = self._turn_outcome if on_outcome else self._turn_ending
        edits = [
            Command("more", partial(turn, 1), label=say("ui.change")),
            Command("mark", partial(turn, 1), label=say("ui.change")),
            Command("less", partial(turn, -1), label=say("ui.previous_choice")),
        ]
        if not on_outcome:
            kills, xp = self._fate.kills, self._fate.objective_xp
            edits += [
                Command("more_objective", partial(self._count, kills, xp + 1)),
                Command("less_objective", partial(self._count, kills, xp - 1)),
                Command("more_kills", partial(self._count, kills + 1, xp)),
                Command("less_kills", partial(self._count, kills - 1, xp)),
                Command("clear_counts", partial(self._count, 0, 0)),
            ]
        return [edit._replace(shown=False) for edit in edits]

    def _move(self, move: Callable[[], object]) -> None:
        move()
        if editor := self.focused_field():
            editor.set(editor.text, selected=True)

    def _turn_outcome(self, steps: int) -> None:
        self.draft.outcome = _turned(OUTCOMES, self.draft.outcome, steps)

    def _fate_of(self, fighter: Fighter) -> Fate:
        return self.draft.fate_of(fighter, self._endings_of(fighter))

    def _open_endings(self, fate: Fate) -> list[str]:
        return self._endings_of(self.desk.campaign.fighter(fate.fighter))

    def _turn_ending(self, steps: int) -> None:
        fate = self._fate
        ended = _turned([*self._open_endings(fate), STAYED_BEHIND], fate.ended, steps)
        self.draft.fates[fate.fighter] = replace(fate, ended=ended)

    def _count(self, kills: int, objective_xp: int) -> None:
        """Whoever scores has taken part."""
        fate = self._fate
        kills, objective_xp = (max(0, min(n, _MOST_COUNTED)) for n in (kills, objective_xp))
        joins = fate.ended == STAYED_BEHIND and kills + objective_xp > 0
        ended = self._open_endings(fate)[0] if joins else fate.ended
        self.draft.fates[fate.fighter] = Fate(fate.fighter, ended, kills, objective_xp)

    def _ask_to_start_over(self) -> None:
        start_over = partial(self._kept, partial(self._load, Draft(self.draft.follows)))
        self.app.open(Confirm(self.app, say("aftermath.report.start_over"), start_over))

    def _leave(self) -> None:
        self.app.back()
        if self.draft != Draft(self.draft.follows):
            self.app.tell(say("aftermath.report.kept"))

    def _submit(self) -> None:
        for place, number in ((_LOOT, self.loot), (_RATING, self.rating)):
            try:
                number.check()
            except BadInput:
                self._move(partial(self.cursor.move, place - self.cursor.index))
                raise
        draft = self.draft
        self.desk.give(
            ReportBattle(
                self.desk.warband,
                draft.outcome,
                self._fates,
                draft.loot,
                draft.opponent,
                draft.rating,
            )
        )

    def draw(self, width: int, height: int) -> list[Line]:
        inner, draft = width - 4, self.draft
        steps = reported_underdog(self.desk.campaign, self.desk.rules, self._fates, draft.rating)
        after = Aftermath(
            battle=0, outcome=draft.outcome, fates=self._fates, loot=draft.loot, underdog=steps
        )
        top = [*self._top_rows(after, inner), rule(inner)]
        room = height - 2 - len(top) - _LEGEND_LINES
        inside = [*top, *fill(self._grid_rows(after, inner, room), room)]
        title = self.voice("aftermath.report.heading", warband=self.desk.band.name)
        fought = self.voice("aftermath.report.fought", count=len(after.fates))
        note = f"{fought}  {self._grid.hint}".rstrip()
        return [*box(inside, width, title=title, note=note), *self._legend(width)]

    def _top_rows(self, after: Aftermath, width: int) -> list[Line]:
        voice, at = self.voice, self.cursor.index
        labels = [voice(f"aftermath.report.{row}") for row in _TOP_ROWS]
        size = max(map(cells, labels)) + 4
        outcomes = [
            Span(f"(x) {name}   ", "title") if outcome == after.outcome else Span(f"( ) {name}   ")
            for outcome, name in ((one, voice(f"aftermath.outcome.{one}")) for one in OUTCOMES)
        ]
        coins = takings(self.desk.rules.pack.economy, after)
        income = voice("aftermath.report.takings", coins=total(coins), parts=named(coins))
        loot = fit(self.loot.draw(self, 8, at == _LOOT), 12)
        rating = fit(self.rating.draw(self, 8, at == _RATING), 12)
        helped = voice("aftermath.report.underdog", steps=after.underdog) if after.underdog else ""
        values = [
            outcomes,
            line(loot, Span(income if coins else "", "dim")),
            self.opponent.draw(self, width - size - 1, at == _OPPONENT),
            line(rating, Span(helped, "dim")),
        ]
        return [
            line(marked(line(label), size, n == at), " ", value)
            for n, (label, value) in enumerate(zip(labels, values, strict=True))
        ]

    def _grid_rows(self, after: Aftermath, width: int, height: int) -> list[Line]:
        voice, at = self.voice, self.cursor.index - _FIRST_FIGHTER
        self._grid.index = at
        shown = self._grid.window(height - 1)
        endings = [
            self._ending(ended) for ended in (*self.desk.rules.careers.endings, STAYED_BEHIND)
        ]
        columns = [
            Column(voice("aftermath.column.name"), flex=True),
            Column(voice("aftermath.column.ended"), max(cells(voice(end)) for end in endings)),
            Column(voice(self.desk.rules.careers.kills_name), align="right"),
            Column(voice("aftermath.column.objective"), align="right"),
            Column(voice("aftermath.column.earns"), align="right"),
            Column(voice("aftermath.column.roll") if self.desk.rules.careers.has_injuries else ""),
        ]
        heading, *rows = table(columns, [self._row(n, after) for n in shown], width - 2, gap=2)
        lines = [marked(row, width, n == at) for n, row in zip(shown, rows, strict=True)]
        return [line("  ", heading), *lines]

    def _ending(self, ended: str) -> Say:
        return self.desk.rules.careers.endings.get(ended) or say("aftermath.report.stayed")

    def _row(self, place: int, after: Aftermath) -> list[Cell]:
        fighter, careers = self.fighters[place], self.desk.rules.careers
        fate = self._fate_of(fighter)
        ended = self.voice(self._ending(fate.ended))
        if fate.ended == STAYED_BEHIND:
            return [Span(fighter.name, "dim"), Span(ended, "dim"), "", "", "", ""]
        chart = careers.injury_chart(fighter, fate, after)
        return [
            fighter.name,
            Span(ended, "bad" if chart or careers.rest(fighter, fate, after).dead else "plain"),
            *(str(n) if n else Span("-", "dim") for n in (fate.kills, fate.objective_xp)),
            Span(f"{total(careers.awards(fighter, fate, after)):+}", "good"),
            chart.formula if chart else "",
        ]

    def _legend(self, width: int) -> list[Line]:
        row = (*_TOP_ROWS, "fighter")[min(self.cursor.index, _FIRST_FIGHTER)]
        arrows = {"across": glyphs.LEFT + glyphs.RIGHT, "along": glyphs.UP + glyphs.DOWN}
        text = self.voice(f"aftermath.legend.{row}", **arrows)
        return [line(" ", part) for part in wrap(text, width - 2)][:_LEGEND_LINES]


def _turned(ring: Sequence[T], now: T, steps: int) -> T:
    return ring[(ring.index(now) + steps) % len(ring)]
