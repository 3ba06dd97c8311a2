"""The base of the numbered tabs: the header, the tab bar, the next step and the common keys."""

from functools import partial
from typing import TYPE_CHECKING, cast

from domain.core.say import BadInput, say
from domain.orders.engine import Order, Played
from tui.actions import KEYS, Command, Key
from tui.screens.shell.header import head
from tui.screens.shell.places import BACKUPS, CAMPAIGNS, tabs_of
from tui.screens.shell.post_keys import post_commands
from tui.widgets.layout import box, fill, raised
from tui.widgets.lines import Line, Span, clip, line, width_of, wrap
from tui.widgets.page import Page

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_QUESTION_WIDTH = 72


class Tab(Page):
    """A subclass writes `body` and `own_commands`, and leaves `draw` and `commands` alone.

    One instance serves every warband and outlives undo, so it holds ids, not objects.
    At 80x24 the body is 80 by 19, or 80 by 22 when `bare`.
    """

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk.app)
        self.desk = desk

    @property
    def is_kept(self) -> bool:
        return self.desk.shelf.desk is self.desk

    def body(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def own_commands(self) -> list[Command]:
        """The tab's keys, most useful first. They rest while a question is open."""
        return []

    def asking_commands(self) -> list[Command]:
        """The tab's keys that work while a question is open, after the question's own."""
        return []

    def played(self, order: Order, played: Played) -> None:
        """Called when an order is done with this tab in view, at once or after its questions."""

    def arrive(self, section: str) -> None:
        """Called when the tab is asked for by name, perhaps with one of its sections."""

    def follow(self, fighter: int, *, career: bool = True) -> None:
        """Narrows the tab to one fighter, where that has a meaning."""

    @property
    def bare(self) -> bool:
        """Whether the body takes the whole screen, with no header, tab bar or next step."""
        return False

    @property
    def embeds_question(self) -> bool:
        """Whether `body` draws `desk.question` itself. Its keys are handled here either way."""
        return False

    @property
    def fighter_in_view(self) -> int:
        """The id of the fighter under the cursor, or 0."""
        return 0

    @property
    def asking(self) -> bool:
        return self.desk.session.pending is not None

    def draw(self, width: int, height: int) -> list[Line]:
        room = height if self.bare else height - 3
        try:
            body = fill(self.body(width, room), room)
        except BadInput as problem:  # The journal is read as it is drawn, and may prove damaged.
            body = box(
                wrap(Span(self.voice(self.app.worded(problem.why)), "bad"), width - 4), width, room
            )
        if self.asking and not self.embeds_question:
            outer = min(width, _QUESTION_WIDTH)
            asked = self.desk.question.boxed(outer, room)
            body = raised(asked, body, width, room)
        if self.bare:
            return body
        return [*head(self.desk, width), *body, self.next_line(width)]

    def commands(self) -> list[Command]:
        if self.asking:
            own = [*self.desk.question.commands(), *self.asking_commands()]
        else:
            own = self.own_commands()
        taken = {command.action for command in own}
        return [*own, *(command for command in self._common() if command.action not in taken)]

    def wants(self, key: Key) -> bool:
        return self.desk.question.wants(key) if self.asking else super().wants(key)

    def take(self, key: Key) -> None:
        if self.asking:
            self.desk.question.take(key)
        else:
            super().take(key)

    def paste(self, text: str) -> None:
        if self.asking:
            self.desk.question.paste(text)
        else:
            super().paste(text)

    def next_line(self, width: int) -> Line:
        """`Next: ... (4)`, with the key of the tab where it is done."""
        if self.asking:
            told = self.desk.session.why_not_answer() or say("shell.next_answer")
            return clip(line(" ", self.voice(told)), width)
        if self.desk.session.is_newcomer:
            return clip(line(" ", self.voice("hosting.next_found")), width)
        step = self.desk.next_step
        action = "inbox" if step.text.id == "league.next.word" else f"tab_{step.place}"
        key = "" if action == f"tab_{self.desk.tab}" else f" ({KEYS[action][0]})"
        text = self.voice("shell.next", step=step.text)
        row = line(" ", clip(text, width - len(key) - 1), Span(key, "key"))
        offer = self._offer_of_battle()
        return row + offer if width_of(row + offer) <= width else row

    def _offer_of_battle(self) -> Line:
        """On the roster, the keys that lead to a battle with a computer rival who is ready."""
        desk, campaign = self.desk, self.desk.campaign
        if desk.session.is_onlooker:
            return []
        if desk.tab != "roster" or campaign.live_battle or desk.band.aftermath:
            return []
        if campaign.town and campaign.rounds:  # The round says whom to fight, and for what.
            return []
        rivals = (band for band in campaign.warbands if band.computer and band.id != desk.warband)
        is_ready = any(not band.aftermath and campaign.fielded(band.id) for band in rivals)
        if not (is_ready and campaign.fielded(desk.warband)):
            return []
        keys = f"{KEYS['tab_battle'][0]} {KEYS['battle_here'][0]}"
        return line("  ", self.voice("computer.offer"), Span(f" ({keys})", "key"))

    def _common(self) -> list[Command]:
        desk, session = self.desk, self.desk.session
        busy = say("corrections.no.asking") if self.asking else None
        typed = say("shell.stop_typing_dice") if session.typed_dice else None
        # With no key, since that of the Season tab means other things on the rest.
        opened, name = partial(desk.open, "league_settings"), say("keys.league_settings")
        settings = Command("find_league_settings", opened, label=name, shown=False)
        tabs = tabs_of(desk.campaign)
        return [
            Command("undo", desk.undo, shown=not session.is_onlooker),
            Command("redo", desk.redo, shown=session.can_redo),
            *(Command(f"tab_{tab}", partial(desk.show, tab), shown=False) for tab in tabs),
            Command("inbox", partial(desk.open, "inbox"), shown=bool(session.seat)),
            Command("typed_dice", desk.toggle_typed_dice, label=typed, shown=False),
            Command("warbands", partial(desk.open, "warbands")),
            Command("rulebook", self._rulebook),
            *desk.visitors.commands(),
            *post_commands(desk),
            Command("campaigns", self._campaigns, shown=False),
            Command("backups", lambda: BACKUPS(desk.shelf, session.path), shown=False),
            Command("options", partial(desk.open, "options"), shown=False),
            *([] if desk.tab == "season" else [settings]),
            Command("import", desk.shelf.ask_import, shown=False),
            Command("house_rules", desk.show_house_rules, shown=False),
            Command("correct", self._correct, busy, shown=False),
            Command("export", partial(desk.open, "export"), shown=False),
        ]

    def _rulebook(self) -> None:
        refused, self.app.refused = self.app.refused, None
        self.desk.show_rules(refused)

    def _correct(self) -> None:
        self.desk.open("correct", self.fighter_in_view)

    def _campaigns(self) -> None:
        self.app.open(cast(Page, CAMPAIGNS(self.desk.shelf)))
