"""The campaign's options: the places where its rules can be read in more than one way."""

from functools import partial

from domain.core.say import say, term
from domain.orders.warbands import SetOption
from tui.actions import Command
from tui.screens.parts.list_page import ListPage
from tui.screens.shell.open_campaign import Desk
from tui.widgets.layout import Column
from tui.widgets.lines import Cell, Span
from tui.widgets.page import titled


class OptionsPage(ListPage):
    title = titled("keys.options")
    help = say("shell.options.help")
    about_lines = 4

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.app)
        self.desk = desk

    @property
    def current(self) -> str:
        return list(self.desk.rules.pack.options)[self.cursor.index]

    def count(self) -> int:
        return len(self.desk.rules.pack.options)

    def columns(self) -> list[Column]:
        option, value, usual = (
            self.voice(f"shell.options.{column}") for column in ("option", "value", "usual")
        )
        return [Column(option, flex=True), Column(value), Column(usual)]

    def rows(self) -> list[list[Cell]]:
        rules = self.desk.rules
        return [
            [
                self.voice(term("options", key)),
                self._word(rules.options[key]),
                Span(self._word(option.values[0]), "dim"),
            ]
            for key, option in rules.pack.options.items()
        ]

    def about(self) -> Cell:
        return self.desk.rules.pack.options[self.current].text.in_language(self.voice.language)

    def commands(self) -> list[Command]:
        house_rules = Command("house_rules", self.desk.show_house_rules)
        refusal = self.desk.refusal(self._stepped(1))
        onward, back = partial(self._change, 1), partial(self._change, -1)
        return [
            Command("choose", onward, refusal, say("ui.change")),
            Command("more", onward, refusal, say("ui.change"), shown=False),
            Command("less", back, refusal, say("ui.previous_choice"), shown=False),
            house_rules,
            Command("league_settings", partial(self.desk.open, "league_settings")),
            Command("undo", self.desk.undo),
            Command("redo", self.desk.redo, shown=False),
            *self.cursor.commands(),
        ]

    def _word(self, value: str) -> str:
        return self.voice(term("option_values", value))

    def _stepped(self, steps: int) -> SetOption:
        rules, key = self.desk.rules, self.current
        values = rules.pack.options[key].values
        return SetOption(0, key, values[(values.index(rules.options[key]) + steps) % len(values)])

    def _change(self, steps: int) -> None:
        self.desk.give(self._stepped(steps))
