"""The battle tab: the field while the warband is on it, and a menu otherwise."""

from domain.combat.tracking import is_tracked
from domain.core.say import Say, say
from domain.orders.engine import Order, Played
from domain.state.battle import Battle
from tui.actions import Command
from tui.screens.battle.commands import field_commands, reading_commands
from tui.screens.battle.field import Field
from tui.screens.battle.hints import hint_command
from tui.screens.battle.lists import ListField
from tui.screens.battle.menu import Menu
from tui.screens.battle.opponent import Opponent
from tui.screens.battle.view import FieldView
from tui.screens.parts.banner import band_role
from tui.screens.shell.open_campaign import Desk
from tui.screens.shell.tab import Tab
from tui.widgets.lines import Line
from tui.widgets.page import titled


class BattleScreen(Tab):
    title = titled("keys.tab_battle")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._menu = Menu(desk)
        self._opponent = Opponent(desk, self)
        self._view: FieldView | None = None
        self._revision = -1

    def _battle(self) -> Battle | None:
        """The battle to show: one being fought, or one whose aftermath is still to be taken."""
        desk, pending = self.desk, self.desk.session.pending
        # A question from another battle is asked over this tab, and does not replace its field.
        if pending and pending.battle and desk.warband in pending.battle.warbands:
            return pending.battle
        battle, after = desk.campaign.battle, desk.band.aftermath
        if battle and battle.is_over:
            is_his = any(side.warband == desk.warband for side in battle.sides)
            return battle if is_his and after and after.battle == battle.number else None
        return battle if desk.campaign.is_fighting(desk.warband) else None

    @property
    def view(self) -> FieldView | None:
        battle, revision = self._battle(), self.desk.session.revision
        if battle is None:
            self._view = None
        elif self._view is None or not self._view.is_of(battle):
            self._view = self._new_view(battle)
        elif self._view.field.position.battle is not battle or revision not in (
            self._revision,
            self.desk.company.quiet_at,
        ):
            self._view.field.show(battle)
        else:
            self._view.field.log.hear(self.desk.session)
        self._revision = revision
        return self._view

    def _new_view(self, battle: Battle) -> FieldView:
        if is_tracked(battle):
            from tui.screens.battle.tracker import TrackerField, TrackerView

            return TrackerView(TrackerField(self.desk, battle, self._opponent), self.voice)
        field = (ListField if battle.is_at_table else Field)(self.desk, battle, self._opponent)
        return FieldView(field, self.voice)

    @property
    def bare(self) -> bool:
        return self._battle() is not None

    @property
    def embeds_question(self) -> bool:
        return self.bare

    @property
    def help(self) -> Say | None:  # type: ignore[override]
        battle = self._battle()
        if battle and battle.is_at_table and not battle.is_over:
            return say("tracker.help" if is_tracked(battle) else "field.help.table")
        if self.desk.session.awaits_computer:
            return say("computer.help")
        if self._view and self._view.field.intending:
            return say("intents.help")
        return say(f"field.help.{battle.phase}") if battle else None

    def side_roles(self) -> tuple[str, str] | None:
        if (battle := self._battle()) is None:
            return None
        first, second = (band_role(self.desk.campaign, side.warband) for side in battle.sides)
        return first, second

    def body(self, width: int, height: int) -> list[Line]:
        return (self.view or self._menu).draw(width, height)

    def settled(self) -> None:
        self._opponent.keep_going()

    def played(self, order: Order, played: Played) -> None:
        if order.starts_battle:
            self.app.notice = None  # The log under the map says the same.
        battle = self.desk.campaign.live_battle
        if battle is None or is_tracked(battle):  # Nothing is offered in a tracked one.
            return
        if order.starts_battle:
            self._brief(battle, battle.warbands)
        elif battle.is_at_table or any(one.say.id == "battle.deployed" for one in played.events):
            self._brief(battle, (order.warband,))  # It was begun elsewhere, as by another seat.

    def _brief(self, battle: Battle, warbands: tuple[int, ...]) -> None:
        from domain.orders.briefing import Brief

        for side in battle.sides:
            is_due = side.warband in warbands and not (side.computer or side.is_bare or side.usual)
            if is_due and not self.desk.session.why_not(order := Brief(side.warband)):
                self.desk.give(order)

    @property
    def fighter_in_view(self) -> int:
        view = self.view
        return (view.field.pointed or view.field.unit).id if view else 0

    def own_commands(self) -> list[Command]:
        view = self.view
        return field_commands(view.field) if view else self._menu.commands()

    def asking_commands(self) -> list[Command]:
        view = self.view
        return [hint_command(view.field), *reading_commands(view.field)] if view else []


BattleTab = BattleScreen  # Its released name.
