"""The Injuries tab: each casualty's chances, his roll and what came of it."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.dice import named
from domain.core.say import Say, say, term
from domain.orders.aftermath import RollInjury
from domain.orders.engine import Order, Played
from domain.ruleset.views import Chart
from domain.state.campaign import Fate
from domain.state.fighter import Fighter
from domain.warband.dues import casualties
from tui.actions import Command
from tui.screens.parts.odds import odds_bars
from tui.screens.shell.tab import Tab
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import Column, beside, box, table
from tui.widgets.lines import Line, Span, clip, line, wrap
from tui.widgets.names import with_short_names
from tui.widgets.page import titled

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_WIDEST_CHART = 64
_LINES_SEARCHED = 60  # A fighter's roll is among his last few lines in the journal.


class InjuriesScreen(Tab):
    title = titled("keys.tab_injuries")
    help = say("aftermath.injuries.help")

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.cursor = Cursor(lambda: len(self._casualties or self._recovering))
        self._seen: list[Fate] = []
        self._faced: dict[tuple[int, int], Chart] = {}  # By battle and fighter.

    @property
    def _casualties(self) -> list[Fate]:
        desk = self.desk
        return desk.cached(
            "casualties", lambda: casualties(desk.campaign, desk.rules, desk.warband)
        )

    @property
    def _recovering(self) -> list[Fighter]:
        return [one for one in self.desk.campaign.roster(self.desk.warband) if one.absent]

    @property
    def _waiting(self) -> list[int]:
        """The places in the list of those who have yet to roll."""
        return [n for n, fate in enumerate(self._casualties) if not fate.injury]

    def _current(self) -> Fate | None:
        """The casualty in view. The cursor follows a roll that is made, undone or redone."""
        fates, seen = self._casualties, self._seen
        if fates != seen:
            self._seen = fates
            for fate in fates:
                self._chart_of(fate)
            ids, pending = [fate.fighter for fate in fates], self.desk.session.pending
            if ids == [fate.fighter for fate in seen]:
                self.cursor.index = next(n for n, fate in enumerate(fates) if fate != seen[n])
            elif pending and isinstance(pending.order, RollInjury) and pending.order.fighter in ids:
                self.cursor.index = ids.index(pending.order.fighter)
            else:
                self.cursor.index = next(iter(self._waiting), 0)
        return fates[self.cursor.index] if fates else None

    def _chart_of(self, fate: Fate) -> Chart:
        """An injury can change his chances, so a rolled chart stays as he faced it."""
        desk, after = self.desk, self.desk.band.aftermath
        assert after is not None
        key = (after.battle, fate.fighter)
        if not fate.injury or key not in self._faced:
            chart = desk.rules.careers.injury_chart(
                desk.campaign.fighter(fate.fighter), fate, after
            )
            assert chart is not None  # Or he would not be a casualty.
            self._faced[key] = chart
        return self._faced[key]

    def played(self, order: Order, played: Played) -> None:
        if isinstance(order, RollInjury):
            self.app.notice = None  # The lower pane tells it already.

    @property
    def fighter_in_view(self) -> int:
        fate = self._current()
        return fate.fighter if fate else 0

    def own_commands(self) -> list[Command]:
        desk, fate = self.desk, self._current()
        onward = Command("to_award", partial(desk.show, "advances"))
        if fate is None:
            step = onward if desk.band.aftermath else Command("go_on", desk.lead_on)
            return [step, Command("graveyard", self._graveyard), *self.cursor.commands()]
        order = RollInjury(desk.warband, fate.fighter)
        name = desk.campaign.fighter(fate.fighter).name
        rolled = say("camp.already_rolled", name=name) if fate.injury else None
        if not rolled:
            onward = Command("roll_injury", partial(desk.give, order))
        elif self._waiting:
            onward = Command("next_casualty", self._next_casualty)
        all_rolled = None if self._waiting else say("aftermath.injuries.all_rolled")
        return [
            onward,
            Command("type_injury", partial(desk.give, order, typed=True), rolled),
            Command("roll_everyone", self._roll_everyone, all_rolled),
            *self.cursor.commands(),
        ]

    def _graveyard(self) -> None:
        from tui.screens.camp.graveyard import GraveyardPage

        self.app.open(GraveyardPage(self.desk))

    def _next_casualty(self) -> None:
        below = (n for n in self._waiting if n > self.cursor.index)
        self.cursor.index = next(below, self._waiting[0])

    def _roll_everyone(self) -> None:
        fates = [self._casualties[n] for n in self._waiting]
        for fate in fates:
            if self.desk.give(RollInjury(self.desk.warband, fate.fighter), typed=False).question:
                return
        self.app.tell(say("aftermath.injuries.rolled_for", count=len(fates)))

    def body(self, width: int, height: int) -> list[Line]:
        if (fate := self._current()) is None:
            return self._nothing_to_roll(width, height)
        fighter, careers = self.desk.campaign.fighter(fate.fighter), self.desk.rules.careers
        chart = self._chart_of(fate)
        story = self._story(fate, chart, width - 4)
        upper = max(len(chart.odds) + 2, min(len(self._casualties) + 2, height - 8))
        right = min(width // 2, _WIDEST_CHART)
        panes = beside(
            (self._list(width - right, upper), width - right),
            (self._chart(fate, chart, right, upper), right),
        )
        ended = self.voice(careers.endings[fate.ended])
        title = line(clip(fighter.name, width // 2), f": {ended}")
        return [*panes, *box(story, width, height - upper, title)]

    def _list(self, width: int, height: int) -> list[Line]:
        voice, fates = self.voice, self._casualties
        rows = [
            [
                self.desk.campaign.fighter(fate.fighter).name,
                voice(term("injuries", fate.injury))
                if fate.injury
                else Span(voice("aftermath.injuries.to_roll"), "dim"),
            ]
            for fate in fates
        ]
        lines = table([Column(flex=True), Column()], rows, width - 6)
        shown = self.cursor.draw(lines, width - 4, height - 2)
        done = len(fates) - len(self._waiting)
        title = voice("aftermath.injuries.casualties", done=done, of=len(fates))
        return box(shown, width, height, title, self.cursor.hint)

    def _chart(self, fate: Fate, chart: Chart, width: int, height: int) -> list[Line]:
        result = term("injuries", fate.injury)
        bars = odds_bars(self.voice, chart.odds, width - 6)
        rows = [
            line(Span("* ", "warn"), marked(bar, width - 4, True)[1:])
            if outcome == result
            else line("  ", bar)
            for bar, (outcome, _) in zip(bars, chart.odds, strict=True)
        ]
        return box(
            rows, width, height, self.voice("aftermath.injuries.chances", roll=chart.formula)
        )

    def _story(self, fate: Fate, chart: Chart, width: int) -> list[Line]:
        """Before the roll, its modifiers. Afterwards, the result and the journal's account."""
        voice = self.voice
        if not fate.injury:
            mods = named(chart.mods) or say("aftermath.injuries.no_modifiers")
            return [
                *wrap(voice("aftermath.injuries.modifiers", mods=mods), width, indent=2),
                line(Span(voice("aftermath.injuries.roll", roll=chart.formula), "title")),
                [],
                *wrap(Span(voice("aftermath.injuries.prompt"), "dim"), width),
            ]
        entry = self.desk.rules.pack.entry("injuries", fate.injury)
        meaning = entry.text.in_language(voice.language) if entry else ""
        result = Span(voice(term("injuries", fate.injury)) + ".", "warn")
        told = self.desk.cached(("injury", fate.fighter), partial(self._account, fate))
        return [
            *wrap(line(result, " ", meaning), width, indent=2),
            *(row for said in told for row in wrap(voice(with_short_names(said)), width, indent=2)),
        ]

    def _account(self, fate: Fate) -> list[Say]:
        """What the roll told, read from the journal so that it outlasts a restart."""
        lines = self.desk.session.journal(fighter=fate.fighter, live=True, limit=_LINES_SEARCHED)
        result = term("injuries", fate.injury)
        naming = [one for one in lines if result in one.event.say.args.values()] or lines
        return [one.event.say for one in lines if one.step == naming[-1].step]

    def _nothing_to_roll(self, width: int, height: int) -> list[Line]:
        voice, recovering = self.voice, self._recovering
        why = "no_casualties" if self.desk.band.aftermath else "nothing_to_roll"
        rows = [*wrap(voice(f"aftermath.injuries.{why}"), width - 4), []]
        if not recovering and not self.desk.rules.careers.has_injuries:
            rows += self._the_dead(width - 4)
            return box(rows, width, height, voice(self.title))
        if not recovering:
            rows.append(line(voice("aftermath.injuries.all_fit")))
            return box(rows, width, height, voice(self.title))
        columns = [Column(voice("aftermath.injuries.recovering"), flex=True), Column(flex=True)]
        absences = [
            [one.name, voice("aftermath.injuries.misses", count=one.absent)] for one in recovering
        ]
        heading, *lines = table(columns, absences, width - 6, gap=2)
        rows.append(line("  ", heading))
        rows += self.cursor.draw(lines, width - 4, height - 2 - len(rows))
        return box(rows, width, height, voice(self.title), self.cursor.hint)

    def _the_dead(self, width: int) -> list[Line]:
        """With no injury table, they are all that a battle leaves to show here."""
        voice = self.voice
        dead = sorted(self.desk.campaign.graveyard(self.desk.warband), key=lambda f: -f.died_in)
        if not dead:
            return [line(voice("aftermath.injuries.all_fit"))]
        columns = [Column(voice("roster.name"), flex=True), Column(voice("roster.graveyard.when"))]
        return table(columns, [(one.name, str(one.died_in or "-")) for one in dead], width)


InjuriesTab = InjuriesScreen  # Its released name.
