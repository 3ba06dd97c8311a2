"""A battle's page: its record, and all that its players and the referee can say of it."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Say, say
from domain.league.records import record_of
from domain.orders.records import (
    ConfirmBattle,
    DisputeBattle,
    RecordOrder,
    ReopenBattle,
    VoidBattle,
)
from domain.state.record import BattleRecord
from tui.actions import Command
from tui.screens.battle.log import LogPage
from tui.screens.battle.menu_panels import mission_panel
from tui.screens.battle.watching import go_to_battle
from tui.screens.league.record_lines import RecordLines
from tui.screens.league.record_preview import LiveReader, PreviewPage
from tui.screens.shell.battle_panels import milestones_panel
from tui.screens.shell.league_panels import league_panels
from tui.screens.shell.replay_key import replay_command
from tui.widgets.dialogs import Ask
from tui.widgets.layout import beside
from tui.widgets.lines import Line
from tui.widgets.panels import BORDER, above, side_width, stack

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


class RecordPage(LiveReader):
    help = say("record.help")

    def __init__(self, desk: "Desk", battle_id: int) -> None:
        record_of(desk.campaign, battle_id)
        super().__init__(desk, say("record.title", battle=battle_id), self._whole)
        self.battle = battle_id
        self._speaker = desk.session.seat

    @property
    def _record(self) -> BattleRecord:
        desk = self.desk
        return desk.cached(("record", self.battle), lambda: record_of(desk.campaign, self.battle))

    def _whole(self, width: int) -> list[Line]:
        desk = self.desk
        return RecordLines(self.voice, desk.campaign, desk.rules, width).whole(self._record)

    def draw(self, width: int, height: int) -> list[Line]:
        needed = len(
            self.desk.cached(("record lines", self.battle, width), partial(self._whole, width - 4))
        )
        return above(super().draw, needed + BORDER, self._below, width, height)

    def _below(self, width: int, height: int) -> list[Line]:
        key = ("below the record", self.battle, width, height)
        return self.desk.cached(key, lambda: self._background(width, height))

    def _background(self, width: int, height: int) -> list[Line]:
        """What came of it, beside its mission and the ground."""
        desk, record = self.desk, self._record

        def told(width: int, height: int) -> list[Line]:
            panels = [milestones_panel(desk, width - 4, record.id), *league_panels(desk, width - 4)]
            return stack(panels, width, height)

        def ground(width: int, height: int) -> list[Line]:
            panel = mission_panel(desk, width - 4, height - BORDER, record.mission)
            return stack([panel], width, height)

        half = width // 2
        if (
            side_width(width)
            and (left := told(half, height))
            and (right := ground(width - half, height))
        ):
            return beside((left, half), (right, width - half))
        return told(width, height)

    def commands(self) -> list[Command]:
        desk, record, who = self.desk, self._record, (self._speaker, self.battle)
        confirm, void, reopen = ConfirmBattle(*who), VoidBattle(*who), ReopenBattle(0, self.battle)
        is_offer = record.motion or (record.is_open and record.kind != "report")
        not_live = None if record.stage == "live" else say("league.no.not_live", battle=self.battle)
        words = [
            Command(
                "record_confirm",
                partial(self._preview, confirm),
                desk.refusal(confirm),
                say("record.accept") if is_offer else None,
                shown=record.is_open or bool(record.motion),
            ),
            Command("record_dispute", self._dispute, desk.refusal(DisputeBattle(*who, "-"))),
            Command("record_fates", self._correct_fates, self._why_not_fates()),
            Command("record_amend", self._amend, self._why_not_amend()),
            Command("record_void", partial(self._void, void), desk.refusal(void)),
            Command("record_field", partial(go_to_battle, desk, self.battle), not_live),
            replay_command(desk, record),
            Command("battle_log", lambda: self.app.open(LogPage(desk, 0, self.battle))),
            Command("record_reopen", partial(self._preview, reopen), desk.refusal(reopen)),
        ]
        # The footer is short, so what can be done now comes first.
        return [*sorted(words, key=lambda one: one.refusal is not None), *super().commands()]

    def _why_not_speak(self) -> Say | None:
        if self._speaker and not self._record.side_of(self._speaker):
            return say(
                "league.no.not_a_side", warband=self.desk.campaign.warband(self._speaker).name
            )
        return say("league.no.void", battle=self.battle) if self._record.stage == "void" else None

    def _why_not_amend(self) -> Say | None:
        record = self._record
        if why := self._why_not_speak():
            return why
        if record.stage == "live" or record.kind == "forfeit" or not record.sides[0].outcome:
            return say("league.no.not_amendable", battle=record.id)
        if record.is_open and self._speaker not in (0, record.author):
            return say("league.no.not_author", battle=record.id)
        return None

    def _why_not_fates(self) -> Say | None:
        record, own = self._record, self._record.side_of(self._speaker)
        is_asked = record.is_open and record.kind == "report" and own and not own.confirmed
        return self._why_not_speak() or (None if is_asked else say("record.no_fates"))

    def _preview(self, order: RecordOrder) -> None:
        self.app.open(PreviewPage(self.desk, order))

    def _dispute(self) -> None:
        def dispute(reason: str) -> None:
            self.desk.give(DisputeBattle(self._speaker, self.battle, reason))

        title = say("keys.record_dispute")
        self.app.open(Ask(self.app, title, dispute, prompt=say("record.ask.dispute")))

    def _void(self, order: VoidBattle) -> None:
        def preview(reason: str) -> None:
            self._preview(replace(order, reason=reason))

        title = say("keys.record_void")
        self.app.open(Ask(self.app, title, preview, prompt=say("record.ask.void")))

    def _amend(self) -> None:
        from tui.screens.battle.report import ReportPage

        self.app.open(ReportPage(self.desk, self._record))

    def _correct_fates(self) -> None:
        from tui.screens.battle.report import ReportPage

        self.app.open(ReportPage(self.desk, self._record, only=self._speaker))
