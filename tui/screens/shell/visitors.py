"""The people at a hosted campaign: who is here, what they say, and when it is the player's turn."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Say, say
from saves.play import seats
from tui.actions import Command

if TYPE_CHECKING:
    from saves.hosting.presence import Presence, Visitor
    from tui.screens.shell.open_campaign import Desk


class Visitors:
    def __init__(self, desk: "Desk") -> None:
        self._desk = desk
        self._presence: Presence | None = None
        self._heard = desk.session.last_spoken
        self.changes = 0  # How often anyone has come or gone.
        if desk.session.is_remote:
            self.look()

    @property
    def here(self) -> list["Visitor"]:
        """The player among them. Nobody, in a campaign that no guest has ever come to."""
        return self._presence.visitors if self._presence else []

    @property
    def own(self) -> "Visitor":
        from saves.hosting.presence import Visitor

        guest, seat = self._desk.session.guest, self._desk.session.seat
        if guest:
            return Visitor(guest.role, seat, seats.by_key(guest))
        return Visitor("player" if seat else "referee", seat)

    def look(self) -> bool:
        """Says whether anyone has come or gone."""
        session = self._desk.session
        if self._presence is None:
            from saves.hosting.presence import Presence

            self._presence = Presence(session.path, self.own, makes_folder=session.is_remote)
            has_changed = bool(self.here)
        elif self._presence.visitor.warband != session.seat:
            self._presence.become(self.own)
            has_changed = True
        else:
            has_changed = self._presence.look()
        self.changes += has_changed
        return has_changed

    def is_astir(self) -> bool:
        """Whether `look` might find anything. Any thread may ask."""
        presence = self._presence
        if presence is None or presence.visitor.warband != self._desk.session.seat:
            return True
        return presence.is_astir()

    def hear(self) -> None:
        """Tells what was said in the battle in view, and in his own wherever he is looking."""
        app, session = self._desk.app, self._desk.session
        known, self._heard = self._heard, session.last_spoken
        his = session.campaign.battlefield_of(session.seat) if session.seat else None
        near = (session.campaign.focus, his.number if his else 0)
        if fresh := [one for one in session.talk if one.number > known and one.battle in near]:
            is_own = fresh[-1].warband == session.seat and not session.is_onlooker
            app.attempt(app.redraw if is_own else partial(app.tell, fresh[-1].event.say))

    def leave(self) -> None:
        if self._presence:
            self._presence.leave()

    def cue(self) -> object:
        """The question or the turn that is the player's now, if there is one."""
        session = self._desk.session
        warband = session.seat or self._played_by_referee
        if not warband:
            return None
        if pending := session.pending:
            return pending if seats.is_asked(pending, warband) else None
        battle = session.campaign.battlefield_of(warband)
        if battle is None or battle.is_over or battle.side(battle.turn).warband != warband:
            return None
        return None if battle.is_computers_turn else (battle.number, battle.phase, battle.round)

    @property
    def _played_by_referee(self) -> int:
        """He may play too: the warband in view, among guests of whom none has its seat."""
        desk, here = self._desk, self.here
        is_his = here[1:] and all(one.warband != desk.warband for one in here)
        return desk.warband if is_his and desk.session.is_referee else 0

    def commands(self) -> list[Command]:
        desk, session = self._desk, self._desk.session
        label: Say | None = say("hosting.key.hosting") if session.is_referee else None
        own = [Command("guests", partial(desk.open, "guests"), None, label, bool(self.here[1:]))]
        if session.is_remote:
            opened, label = partial(desk.open, "own_keys"), say("hosting.keys.title")
            own.append(Command("own_keys", opened, label=label, shown=False))
        battle = desk.campaign.battle
        if battle and battle.number == desk.campaign.focus and (session.seat or self.here[1:]):
            why = session.why_not_say()
            own.insert(
                0, Command("say_a_line", partial(desk.open, "say_a_line"), why, shown=not why)
            )
        return own
