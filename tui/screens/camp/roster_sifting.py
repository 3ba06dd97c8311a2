"""The roster's keys for sorting and filtering, and the line in which a filter is typed."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import say
from tui.actions import Command
from tui.screens.camp.roster_rows import STATES, Key, Row, Sieve, column_names, rows_of
from tui.screens.parts.card import packed
from tui.widgets import glyphs
from tui.widgets.lines import Line, Span, line, width_of
from tui.widgets.text_field import TextField

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_OWN_ORDER = ""


class Sifting:
    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self.sieve = Sieve()
        self.field: TextField | None = None  # While a filter is being typed.

    @property
    def rows(self) -> list[Row]:
        desk, sieve = self.desk, self.sieve
        return desk.cached(sieve, lambda: sieve.sifted(rows_of(desk), desk.app.voice))

    def commands(self) -> list[Command]:
        steps = {"left": ("roster.sort.previous", -1), "right": ("roster.sort.next", 1)}
        return [
            Command("sort_roster", self._ask_sort, shown=False),
            Command("filter_roster", self._begin, shown=False),
            *(
                Command(key, partial(self._step_sort, step), label=say(label), shown=False)
                for key, (label, step) in steps.items()
            ),
        ]

    def typing_commands(self) -> list[Command]:
        return [
            Command("done", self._end),
            Command("next", partial(self._step_state, 1), label=say("roster.filter.state")),
            Command("previous", partial(self._step_state, -1), shown=False),
            Command("back", self.drop_filter, label=say("roster.filter.drop")),
        ]

    def typed(self) -> None:
        if self.field:
            self.sieve = replace(self.sieve, text=self.field.text.strip())

    def drop_filter(self) -> None:
        self.sieve, self.field = replace(self.sieve, text="", state=""), None

    def drop_sort(self) -> None:
        self.sieve = replace(self.sieve, sort=None, is_reversed=False)

    def title(self) -> list[Line]:
        """How many are shown and why; or, with no filter, what stands out among them all."""
        voice, sieve, everyone = self.desk.app.voice, self.sieve, rows_of(self.desk)
        if sieve.narrows:
            named = sieve.state and voice(f"roster.state.{sieve.state}")
            what = tuple(filter(None, (named, sieve.text)))
            shown = voice("roster.filter.shown", count=len(self.rows), of=len(everyone), what=what)
            parts = [[Span(shown, "warn")]]
        else:
            fit = len(self.desk.campaign.fielded(self.desk.warband))
            parts = [line(voice("roster.ready", count=fit, of=len(everyone)))]
        if sieve.sort is not None:
            arrow = glyphs.UP if sieve.is_reversed else glyphs.DOWN
            parts.append(line(f"{arrow} {voice(column_names(everyone[0])[sieve.sort])}"))
        for state, count in () if sieve.narrows else self._counts().items():
            parts.append([Span(voice(f"roster.count.{state}", count=count), STATES[state])])
        return parts

    def lines(self, width: int) -> list[Line]:
        """The field and the states to choose among, while a filter is being typed."""
        if self.field is None:
            return []
        voice = self.desk.app.voice
        chips = []
        for state, count in {"": len(rows_of(self.desk)), **self._counts()}.items():
            text = f"{voice('roster.state.' + (state or 'any'))} {count}"
            is_on = state == self.sieve.state
            chips.append([Span(f"[{text}]", "heading") if is_on else Span(f" {text} ", "dim")])
        label = line(Span(voice("roster.filter.prompt"), "key"), " ")
        return [label + self.field.draw(width - width_of(label)), *packed(chips, width, gap=0)]

    def _counts(self) -> dict[str, int]:
        counts = Counter(state for row in rows_of(self.desk) for state in row.states)
        return {state: counts[state] for state in STATES if counts[state]}

    def _begin(self) -> None:
        self.field = TextField(self.sieve.text, limit=40)

    def _end(self) -> None:
        self.field = None

    def _step_state(self, step: int) -> None:
        states = ["", *self._counts()]
        at = states.index(self.sieve.state) if self.sieve.state in states else 0
        self.sieve = replace(self.sieve, state=states[(at + step) % len(states)])

    def _step_sort(self, step: int) -> None:
        keys = [None, *column_names(rows_of(self.desk)[0])]
        key = keys[(keys.index(self.sieve.sort) + step) % len(keys)]
        self.sieve = replace(self.sieve, sort=key, is_reversed=False)

    def _sort(self, key: Key) -> None:
        is_reversed = key == self.sieve.sort and not self.sieve.is_reversed
        sort = None if key == _OWN_ORDER else key
        self.sieve = replace(self.sieve, sort=sort, is_reversed=is_reversed)

    def _ask_sort(self) -> None:
        from tui.widgets.pick import Choice, Pick

        app, now = self.desk.app, self.sieve.sort
        choices: list[Choice[Key]] = [Choice(say("roster.sort.own"), _OWN_ORDER)]
        for key, name in column_names(rows_of(self.desk)[0]).items():
            choices.append(Choice(name, key, say("roster.sort.again") if key == now else ""))
        app.open(Pick(app, say("roster.sort.title"), choices, self._sort, start=now))
