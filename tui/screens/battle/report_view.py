"""Draws the report form: one scrolling list, with a heading for each side after the first."""

from dataclasses import replace

from domain.core.dice import named, total
from domain.core.say import Say, say
from domain.state.aftermath import Aftermath
from domain.state.pack import OUTCOMES
from domain.warband.economy import takings
from tui.screens.battle.report_draft import STAYED_BEHIND
from tui.screens.battle.report_rows import Row
from tui.screens.battle.report_sheet import Sheet
from tui.screens.parts.endings import cost, ending_lines, meaning
from tui.widgets import glyphs
from tui.widgets.cursor import marked, scroll_hint
from tui.widgets.layout import Column, box, fill, rule, table
from tui.widgets.lines import Cell, Line, Span, cells, clip, fit, line, wrap
from tui.widgets.names import with_short_names
from tui.widgets.page import Page

_LEGEND_LINES = 2
_LABELS = {
    **{kind: f"aftermath.report.{kind}" for kind in ("outcome", "loot", "opponent", "rating")},
    **{kind: f"record.form.{kind}" for kind in ("mission", "allies", "reason", "side")},
    "district": "town_map.district",
    "worked_out": "aftermath.report.rating",
}
_PLAIN_LEGENDS = ("outcome", "loot", "rating", "fighter")


class ReportView:
    def __init__(self, page: Page, sheet: Sheet) -> None:
        self.page, self.sheet = page, sheet
        self._top = 0
        self._forecast: list[tuple[Aftermath, int]] = []

    def draw(self, rows: list[Row], at: int, width: int, height: int) -> list[Line]:
        voice, inner = self.page.voice, width - 4
        self._forecast = self.sheet.forecast()
        ending = self._explained(rows[at], inner)
        legend = self._legend(rows[at], width)
        room = height - 2 - max(len(legend), _LEGEND_LINES) - len(ending)
        places = list(self._places(rows))
        here = places.index(("row", at))
        self._top = max(min(self._top, here - 2, len(places) - room), here - room + 1, 0)
        shown = places[self._top :][:room]
        what, n = shown[0]
        if what == "row" and rows[n].fighter and n != at:  # The columns keep their names.
            shown[0] = "columns", n
        listed = [n for what, n in shown if what == "row" and rows[n].fighter]
        heading, *grid = table(
            self._columns(), [self._cells(rows[n]) for n in listed], inner - 2, 2
        )
        fighters = dict(zip(listed, grid, strict=True))
        lines = []
        for what, n in shown:
            if what == "side":
                lines.append(rule(inner, self._side_title(rows[n].section)))
            elif what == "rule":
                lines.append(rule(inner))
            elif what == "columns":
                lines.append(line("  ", heading))
            elif n in fighters:
                lines.append(marked(fighters[n], inner, n == at))
            else:
                lines.append(self._field_row(rows[n], inner, n == at))
        section = max(rows[at].section, 0)
        fought = voice("aftermath.report.fought", count=len(self._forecast[section][0].fates))
        note = f"{fought}  {scroll_hint(self._top, room, len(places))}".rstrip()
        title = voice(with_short_names(self._title(), 40))
        framed = box([*fill(lines, room), *ending], width, title=title, note=note)
        return [*framed, *legend]

    def _explained(self, row: Row, width: int) -> list[Line]:
        """What the ending under the cursor means, and what it costs that fighter."""
        if not (row.side and row.fighter):
            return []
        voice, desk, after = self.page.voice, self.sheet.desk, self._forecast[row.section][0]
        fighter = replace(row.fighter, dead=False)
        ended = self.sheet.fate_of(row.side, fighter).ended
        if ended == STAYED_BEHIND:
            told = wrap(voice("aftermath.ending.stayed"), width)
        else:
            price = desk.cached(
                ("ending's cost", fighter.id, after),
                lambda: cost(desk.rules, fighter, ended, after),
            )
            told = ending_lines(voice, meaning(desk.rules, fighter, ended), price, width)
        return [rule(width), *fill(told, max(len(told), 2))]

    def _places(self, rows: list[Row]) -> list[tuple[str, int]]:
        """What each line is, and the row that it belongs to."""
        places: list[tuple[str, int]] = []
        for n, (row, above) in enumerate(zip(rows, [Row(""), *rows], strict=False)):
            if row.section != above.section and (row.section or self.sheet.record):
                places.append(("side", n))
            elif row.fighter and not above.fighter and not row.section:
                places.append(("rule", n))
            if row.fighter and not above.fighter:
                places.append(("columns", n))
            places.append(("row", n))
        return places

    def _title(self) -> Say:
        sheet = self.sheet
        if sheet.record:
            title = "record.form.own_fates" if sheet.only else "record.form.amending"
            return say(title, battle=sheet.record.id)
        return say("aftermath.report.heading", warband=sheet.name_of(sheet.draft.sides[0]))

    def _side_title(self, place: int) -> Span:
        name = self.sheet.name_of(self.sheet.draft.sides[place])
        return Span(name or self.page.voice("record.stranger"), "title")

    def _field_row(self, row: Row, width: int, focused: bool) -> Line:
        voice = self.page.voice
        if row.kind == "nobody":
            return line(voice("camp.nobody_fought"))
        size = max(cells(voice(label)) for label in _LABELS.values()) + 4
        label = marked(line(voice(_LABELS[row.kind])), size, focused)
        return line(label, " ", self._value(row, width - size - 1, focused))

    def _value(self, row: Row, width: int, focused: bool) -> Line:
        voice, side, field = self.page.voice, row.side, row.field
        if side is None:
            return field.draw(self.page, width, focused) if field else []
        place = next(n for n, one in enumerate(self.sheet.draft.sides) if one is side)
        after, rating = self._forecast[place]
        if row.kind == "outcome":
            names = ((one, voice(f"aftermath.outcome.{one}")) for one in OUTCOMES)
            return [
                Span(f"(x) {name}   ", "title") if one == side.outcome else Span(f"( ) {name}   ")
                for one, name in names
            ]
        if row.kind in ("opponent", "side"):
            if field and side.name:
                return field.draw(self.page, width, focused)
            if field:
                can_pick = self.sheet.choices(side)[1:]
                hint = Span(voice("record.form.or_pick") if can_pick else "", "dim")
                return line(field.draw(self.page, 2, focused), hint)
            name = clip(self.sheet.name_of(side), width - 4)
            return line(Span("< ", "key"), name, Span(" >", "key")) if focused else name
        figure = fit(field.draw(self.page, 8, focused) if field else str(rating), 12)
        if row.kind == "loot":
            coins = takings(self.sheet.desk.rules.pack.economy, after)
            note = voice("aftermath.report.takings", coins=total(coins), parts=named(coins))
            return line(figure, Span(note if coins else "", "dim"))
        steps = self._forecast[0][0].underdog if row.section == 0 else 0
        helped = voice("aftermath.report.underdog", steps=steps) if steps else ""
        return line(figure, Span(helped, "dim"))

    def _ending(self, ended: str) -> str:
        endings = self.sheet.desk.rules.careers.endings
        return self.page.voice(endings.get(ended) or say("aftermath.report.stayed"))

    def _columns(self) -> list[Column]:
        voice, careers = self.page.voice, self.sheet.desk.rules.careers
        widest = max(cells(self._ending(ended)) for ended in (*careers.endings, STAYED_BEHIND))
        return [
            Column(voice("aftermath.column.name"), flex=True),
            Column(voice("aftermath.column.ended"), widest),
            Column(voice(careers.kills_name), align="right"),
            Column(voice("aftermath.column.objective"), align="right"),
            Column(voice("aftermath.column.earns"), align="right"),
            Column(voice("aftermath.column.roll") if careers.has_injuries else ""),
        ]

    def _cells(self, row: Row) -> list[Cell]:
        assert row.side and row.fighter
        careers, after = self.sheet.desk.rules.careers, self._forecast[row.section][0]
        fighter = replace(row.fighter, dead=False)  # As he went into the battle.
        fate = self.sheet.fate_of(row.side, fighter)
        ended = self._ending(fate.ended)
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

    def _legend(self, row: Row, width: int) -> list[Line]:
        if row.kind in ("opponent", "side"):
            message = "aftermath.legend.opponent" if row.field else "record.legend.picked"
        elif row.kind == "nobody":
            return []
        else:
            message = f"{'aftermath' if row.kind in _PLAIN_LEGENDS else 'record'}.legend.{row.kind}"
        arrows = {"across": glyphs.LEFT + glyphs.RIGHT, "along": glyphs.UP + glyphs.DOWN}
        text = self.page.voice(message, **arrows)
        return [line(" ", part) for part in wrap(text, width - 2)]
