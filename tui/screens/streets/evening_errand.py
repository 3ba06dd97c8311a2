"""One runner's errands, each with its exact odds and what it would bring."""

from functools import partial
from typing import TYPE_CHECKING

from data.words.voice import percent
from domain.core.say import Say, say, term
from domain.orders.streets.errands import RunErrand
from domain.ruleset.townsfolk import Trial
from domain.streets.errands import Option, likely, options
from domain.streets.story import known_as
from domain.streets.trade import WHOLE
from tui.actions import Command
from tui.screens.parts.card import card_lines
from tui.screens.shell.entry_meanings import entry_lines
from tui.screens.streets.evening_step import Step, roll_commands
from tui.widgets import glyphs
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import rule
from tui.widgets.lines import Line, Span, fit, line, spread, width_of, wrap
from tui.widgets.names import said, with_short_names
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_NAME, _LONGEST_BAR, _FEWEST_ROWS = 19, 30, 4
_FIGURES = (5, 6, 5)  # The columns of the chances.
_OUTCOMES = {"success": "good", "raise": "key", "critical": "bad"}


def odds_band(trial: Trial, width: int) -> Line:
    """The whole roll as one bar: raises, plain successes, failures and critical failures."""
    botched = max(round(trial.botched * width), trial.botched > 0)
    success = min(max(round(trial.success * width), trial.success > 0), width - botched)
    raised = min(round(trial.raised * width), success)
    return [
        Span(glyphs.FULL * raised, "key"),
        Span(glyphs.FULL * (success - raised), "good"),
        Span(glyphs.EMPTY * (width - success - botched), "dim"),
        Span(glyphs.DOT * botched, "error"),
    ]


def _chances(trial: Trial) -> list[Span]:
    chances = (trial.success, trial.raised, trial.botched)
    return [
        Span(f"{percent(chance):>{size}}", role)
        for chance, size, role in zip(chances, _FIGURES, _OUTCOMES.values(), strict=True)
    ]


class ErrandStep(Step):
    def __init__(self, desk: "Desk", fighter: int) -> None:
        super().__init__(desk)
        self._id = fighter
        self._likely = likely(desk.campaign, desk.rules, desk.campaign.fighter(fighter))
        errands = list(self._errands)
        start = errands.index(self._likely.errand) if self._likely else 0
        self.cursor = Cursor(lambda: len(self._errands), start)

    @property
    def _errands(self) -> dict[str, list[Option]]:
        """Each with its targets, the likeliest first."""
        desk, first = self.desk, self._likely and self._likely[:2]

        def grouped() -> dict[str, list[Option]]:
            found: dict[str, list[Option]] = {}
            for one in options(desk.campaign, desk.rules, desk.campaign.fighter(self._id)):
                found.setdefault(one.errand, []).append(one)
            return {key: sorted(own, key=lambda o: o[:2] != first) for key, own in found.items()}

        return desk.cached(("errands", self._id), grouped)

    @property
    def _targets(self) -> list[Option]:
        return list(self._errands.values())[self.cursor.index]

    @property
    def title(self) -> Say:
        return say("evening.errand.title", name=known_as(self.desk.campaign.fighter(self._id)))

    def note(self) -> str:
        return self.cursor.hint

    def _order(self, option: Option) -> RunErrand:
        return RunErrand(self.desk.warband, self._id, option.errand, option.target)

    def commands(self) -> list[Command]:
        first, *others = self._targets
        why = first.refusal or self.desk.session.why_not(self._order(first))
        # The likely errand goes at one key, so that Enter alone leads through the evening.
        asks = bool(others) and not (self._likely and first[:2] == self._likely[:2])
        go = self._ask if asks else partial(self._run, first)
        label = say("keys.errand_target") if asks else None
        choose = [Command("errand_target", partial(self._ask, None), why, shown=not asks)]
        rolls = roll_commands("run_errand", go, why, label)
        return [*rolls, *(choose if others else ()), *self.cursor.commands()]

    def _run(self, option: Option, typed: bool | None) -> None:
        self.desk.give(self._order(option), typed)

    def _ask(self, typed: bool | None) -> None:
        app, targets = self.desk.app, self._targets
        choices = [
            Choice(self.voice.value(one.name), one, percent(one.trial.success)) for one in targets
        ]
        title = term("errands", targets[0].errand)
        app.open(Pick(app, title, choices, lambda one: self._run(one, typed), self._target_pane))

    def _target_pane(self, option: Option, width: int) -> list[Line]:
        desk, rows = self.desk, [odds_band(option.trial, width), *self._brings(option, width)]
        rows = [*wrap(Span(self.voice(option.trial.explained), "title"), width), *rows, rule(width)]
        if isinstance(option.name, Say):
            return rows + entry_lines(desk, option.name, width)
        card = desk.rules.sheets.card(desk.campaign.fighter(int(option.target)))
        return rows + card_lines(self.voice, card, width, compact=True)

    def draw(self, width: int, height: int) -> list[Line]:
        voice, (option, *others), at = self.voice, self._targets, self.cursor.index
        detail = self._brings(option, width)
        if option.refusal:
            detail = [*said(voice, option.refusal, width, "warn"), *self._about(option, width)]
        elif others:
            detail += wrap(Span(voice("evening.errand.others", count=len(others)), "dim"), width)
        trial = Span(voice(option.trial.explained), "title")
        if width_of(trial) > width - 3:  # No modifier may be cut off.
            trial, detail = Span(""), [*wrap(trial, width, 2), *detail]
        firsts = [own[0] for own in self._errands.values()]
        rows = [
            self._row(firsts[n], width, n == at)
            for n in self.cursor.window(max(height - len(detail) - 2, _FEWEST_ROWS))
        ]
        titles = (
            Span(f"{voice(f'evening.errand.column.{one}'):>{size}}", "dim")
            for one, size in zip(_OUTCOMES, _FIGURES, strict=True)
        )
        rows = [fit(line(*titles), width, "right"), *rows, rule(width, trial), *detail]
        card = self.desk.rules.sheets.card(self.desk.campaign.fighter(self._id))
        more = [[], rule(width), *card_lines(voice, card, width, compact=True)]
        return rows + more if len(rows) + len(more) <= height else rows

    def _row(self, option: Option, width: int, is_chosen: bool) -> Line:
        """Only the name is reversed, so that the bar keeps its colours."""
        name = self.voice(term("errands", option.errand))
        if option.refusal:
            return marked(line(Span(f"({name})", "dim")), width, is_chosen)
        size = min(width - _NAME - 2 - sum(_FIGURES), _LONGEST_BAR)
        label = marked(line(name), width - size - sum(_FIGURES) - 1, is_chosen)
        return spread(label, line(odds_band(option.trial, size), *_chances(option.trial)), width)

    def _about(self, option: Option, width: int) -> list[Line]:
        text = self.desk.rules.pack.errands[option.errand].text
        return wrap(Span(text.in_language(self.voice.language), "dim"), width)

    def _brings(self, option: Option, width: int) -> list[Line]:
        pack, errand, rows = self.desk.rules.pack, option.errand, []
        coins = pack.gear[option.target].price if errand == "seek" and option.target else 0
        coins = pack.districts[option.target].coins if errand == "lean" and option.target else coins
        for outcome, role in _OUTCOMES.items():
            what = say(
                f"evening.brings.{errand}.{outcome}",
                target=option.name,
                coins=coins,
                bargain=coins * pack.town.bargain // WHOLE,
            )
            label = Span(self.voice(f"evening.errand.{outcome}") + " ", role)
            rows += wrap(line(label, self.voice(with_short_names(what))), width, 2)
        return rows
