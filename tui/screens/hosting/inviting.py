"""Making an invitation, and showing the line to send, which is shown only this once."""

from domain.core.say import Say, say
from saves.hosting.address import line_to_send, noted
from saves.hosting.guests import Role
from tui.actions import Command
from tui.screens.shell.open_campaign import Desk
from tui.widgets.lines import Line, Span, wrap
from tui.widgets.pick import Choice, Pick
from tui.widgets.reader import Reader

_WITHOUT_A_WARBAND: tuple[Role, ...] = ("newcomer", "watcher", "referee")


def ask_whom(desk: Desk) -> None:
    app, session = desk.app, desk.session
    seated = {one.warband for one in session.guest_list().guests()}
    choices: list[Choice[tuple[Role, int]]] = []
    for band in sorted(desk.campaign.warbands, key=lambda band: bool(band.computer)):
        note = "has_key" if band.id in seated else "computers" if band.computer else ""
        choices.append(Choice(band.name, ("player", band.id), note and say(f"hosting.whom.{note}")))
    choices += [Choice(say(f"hosting.role.{role}"), (role, 0)) for role in _WITHOUT_A_WARBAND]

    def about(whom: tuple[Role, int], width: int) -> list[Line]:
        return wrap(app.voice(f"hosting.about.{whom[0]}"), width)

    def invite(whom: tuple[Role, int]) -> None:
        role, band = whom
        who = desk.campaign.warband(band).name if band else say(f"hosting.role.{role}")
        app.open(InvitationPage(desk, who, session.guest_list().invite(role, band)))

    app.open(Pick(app, say("hosting.whom.title"), choices, invite, about))


class InvitationPage(Reader):
    def __init__(self, desk: Desk, who: Say | str, code: str) -> None:
        super().__init__(desk.app, say("hosting.invitation.title", who=who), self._laid)
        self.line = line_to_send(desk.session.path, code)
        self._notes = ["once", "no_key"]
        if (address := noted(desk.session.path)) is None:
            self._notes.insert(0, "not_served")
        elif address.is_local:
            self._notes.insert(0, "local")

    def _laid(self, width: int) -> list[Line]:
        rows = [*wrap(self.voice("hosting.invitation.send"), width), []]
        rows += wrap(Span(self.line, "key"), width)
        for note in self._notes:
            rows += [[], *wrap(self.voice(f"hosting.invitation.{note}"), width)]
        return rows

    def commands(self) -> list[Command]:
        return [Command("copy_invitation", self._copy), *super().commands()]

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self.line)
        self.app.tell(say("hosting.invitation.copied"))
