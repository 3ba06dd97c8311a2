"""Is this fair? The computer fights two warbands of the campaign against each other, many times."""

import asyncio

from domain.core.say import Say, say, term
from domain.opponent.simulation import Matchup, in_camp_again
from domain.opponent.simulation_tally import Tally
from tui.actions import Command
from tui.screens.battle.stake import mission_choices
from tui.screens.shell.open_campaign import Desk
from tui.simulator import Simulation
from tui.widgets.fields import Number, Select
from tui.widgets.forecast import forecast
from tui.widgets.form import Form, Values
from tui.widgets.layout import box, gauge
from tui.widgets.lines import Line, Span, line, wrap
from tui.widgets.pick import Choice
from tui.widgets.reader import Reader

USUAL_BATTLES, MOST_BATTLES = 400, 9999
_REDRAW_EVERY = 0.4  # Seconds; each redraw is traffic on a slow line.
_PROGRESS_BAR, _TWO_COLUMNS, _BORDER_AND_HINT = 20, 80, 4


class FairnessForm(Form):
    """Stays under the figures, so that another mission or rival is a few keys away."""

    def __init__(self, desk: Desk, mission: str = "", enemy: int = 0) -> None:
        self.desk = desk
        campaign = desk.campaign
        bands = [
            Choice(
                band.name,
                band.id,
                refusal=None
                if campaign.fielded(band.id)
                else say("battle.nobody_fit", warband=band.name),
            )
            for band in campaign.warbands
        ]
        rivals = (one.value for one in bands if one.value != desk.warband and not one.refusal)
        missions = mission_choices(desk, [mission])
        fields = [
            Select("mission", say("simulate.mission"), missions, mission or desk.recall("mission")),
            Select("first", say("simulate.first"), bands, desk.warband),
            Select("second", say("simulate.second"), bands, enemy or next(rivals, 0)),
            Number("battles", say("simulate.battles"), USUAL_BATTLES, 1, MOST_BATTLES),
        ]
        title, start = say("keys.battle_fair"), say("simulate.start")
        super().__init__(desk.app, title, fields, self._start, self._about, start)

    @property
    def unsaved(self) -> bool:
        return False

    def _about(self, _values: Values, width: int) -> list[Line]:
        return wrap(self.voice("simulate.about"), width)

    def draw(self, width: int, height: int) -> list[Line]:
        if width >= _TWO_COLUMNS:
            return super().draw(width, height)
        top = len(self.rows) + _BORDER_AND_HINT
        about = box(self._about(self.values(), width - 4), width, height - top)
        return [*self._fields_box(width, top), *about]

    def _start(self, values: Values) -> None:
        rules, campaign = self.desk.rules, in_camp_again(self.desk.campaign)
        warbands = values["first"], values["second"]
        matchup = Matchup(campaign, rules.pack, warbands, values["mission"])
        matchup.check(rules)
        page = FairnessPage(self.desk, Simulation(matchup, values["battles"]))
        self.app.open(self)
        self.app.open(page)
        self.app.run_worker(page.follow())


class FairnessPage(Reader):
    help = say("simulate.help")

    def __init__(self, desk: Desk, run: Simulation) -> None:
        title = say("simulate.title", mission=term("missions", run.matchup.mission))
        super().__init__(desk.app, title, self._report)
        self.run = run
        self.tally = Tally()
        self.is_fighting = True

    async def follow(self) -> None:
        """Lasts as long as the run. Quitting cancels this, and so the run."""
        try:
            self.run.start()
            while self.is_fighting and self in self.app.pages:
                await asyncio.sleep(_REDRAW_EVERY)
                if self.is_fighting:
                    self._catch_up(has_ended=self.run.wait(0))
                    self.app.redraw()
        finally:
            self.run.cancel()

    def _catch_up(self, has_ended: bool) -> None:
        self.tally, self.is_fighting = self.run.tally, not has_ended
        self.shown()

    def _stop(self) -> None:
        self.run.cancel()
        self._catch_up(has_ended=True)

    def commands(self) -> list[Command]:
        stop = Command("back", self._stop, label=say("simulate.stop"))
        return [*([stop] if self.is_fighting else []), *super().commands()]

    def _state(self) -> Say:
        done, total = self.tally.battles, self.run.battles
        if self.is_fighting:
            return say("simulate.progress", done=done, total=total)
        if done == total:
            return say("simulate.finished", battles=done)
        return self.run.failure or say("simulate.stopped", done=done, total=total)

    def _report(self, width: int) -> list[Line]:
        voice, matchup, tally = self.voice, self.run.matchup, self.tally
        state = line(Span(voice(self._state()), "bad" if self.run.failure else "dim"))
        if self.is_fighting:
            state = line(gauge(tally.battles / self.run.battles, _PROGRESS_BAR), " ", state)
        rows = wrap(state, width)
        if tally.battles:
            names = [voice.value(matchup.campaign.warband(one).name) for one in matchup.warbands]
            rows += forecast(voice, matchup, names, tally, width)
        return rows
