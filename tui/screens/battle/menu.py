"""What the battle tab offers a warband that is not on the field."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from domain.core.say import Refusal, Say, say, term
from domain.league.inbox import words_owed
from domain.league.records import name_of
from domain.orders.aftermath import Forfeit
from domain.orders.camp import in_camp
from tui.actions import KEYS, Command
from tui.screens.battle.fixtures import games_to_play
from tui.screens.battle.menu_panels import beside_the_menu, under_the_menu
from tui.screens.battle.muster import MusterPage
from tui.screens.battle.readiness import is_challenge, muster_refusal, opponents, unready
from tui.screens.battle.stake import offered, stake_of
from tui.screens.battle.tabletop_forms import TablePage
from tui.screens.battle.watching import choose_battle
from tui.screens.shell.open_campaign import Desk
from tui.widgets.cursor import Cursor, marked
from tui.widgets.dialogs import Confirm
from tui.widgets.layout import box
from tui.widgets.lines import Line, Span, line, wrap
from tui.widgets.names import with_short_names
from tui.widgets.panels import BORDER, above, with_side
from tui.widgets.pick import Choice, Pick

_INDENT, _ABOUT_LINES = 5, 3
_DUE = ("game", "words")  # The entries that wait for the player.


class _Entry(NamedTuple):
    id: str
    run: Callable[[], object]
    refusal: Say | None = None
    label: Say | None = None
    about: Say | None = None

    @property
    def command(self) -> Command:
        return Command(f"battle_{self.id}", self.run, self.refusal, self.label, shown=False)


class Menu:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.cursor = Cursor(lambda: len(self._entries))

    @property
    def _entries(self) -> list[_Entry]:
        return self.desk.cached("battle.menu", self._list)

    def _list(self) -> list[_Entry]:
        desk = self.desk
        alone = None if desk.campaign.warbands[1:] else say("simulate.alone")
        enemies = [one.value for one in opponents(desk)]
        asks = bool(enemies) and all(is_challenge(desk, enemy) for enemy in enemies)
        here = _Entry("here", self._muster, muster_refusal(desk))
        if asks:
            label, about = say("record.menu.challenge_here"), say("record.menu.about_challenge")
            here = here._replace(label=label, about=about)
        entries = [
            *self._game(),
            *self._words(),
            _Entry("elsewhere", self._report, self._report_refusal()),
            here,
            _Entry("table", lambda: desk.app.open(TablePage(desk)), unready(desk, desk.warband)),
            _Entry(
                "tracker",
                lambda: desk.app.open(TablePage(desk, tracked=True)),
                unready(desk, desk.warband),
                about=say("tracker.menu"),
            ),
            _Entry("forfeit", self._forfeit, desk.refusal(Forfeit(desk.warband))),
            _Entry("fair", self._weigh, desk.session.why_not_referee() or alone),
        ]
        if live := len(desk.campaign.live_battles):
            watch = None if desk.session.is_referee else say("record.menu.watch")
            about = say("record.menu.live", count=live)
            entries.append(_Entry("join", partial(choose_battle, desk), None, watch, about))
        return entries

    def _game(self) -> list[_Entry]:
        desk = self.desk
        for enemy, game in games_to_play(desk)[:1]:
            asks = is_challenge(desk, enemy)
            district = stake_of(desk, enemy, game.pairing.mission)
            about = say(
                "town_map.game_for" if district else "record.menu.game",
                round=game.round.number,
                opponent=desk.campaign.warband(enemy).name,
                mission=term("missions", game.pairing.mission),
                district=term("districts", district),
            )
            if offered(desk, game):
                choose, about = say("town_map.choose_first"), Say("town_map.to_choose", about.args)
                to_map = partial(desk.show, "town", "map")
                return [_Entry("game", to_map, None, choose, about)]
            why = unready(desk, desk.warband) or (None if asks else unready(desk, enemy))
            label = say("record.menu.challenge_game") if asks else None
            return [_Entry("game", self._muster, why, label, about)]
        return []

    def _words(self) -> list[_Entry]:
        """What waits for this warband's word, and then what it has proposed itself."""
        desk, campaign = self.desk, self.desk.campaign
        waiting = {one.battle: one.text for one in words_owed(campaign, desk.warband)}
        for record in campaign.records:
            if record.stage == "proposed" and record.side_of(desk.warband):
                names = tuple(name_of(campaign, s) for s in record.sides if not s.confirmed)
                waiting.setdefault(
                    record.id, say("record.menu.sent", battle=record.id, names=names)
                )
        if not waiting:
            return []
        (battle, first), *rest = waiting.items()
        if not rest:
            return [_Entry("words", partial(desk.open, "record", battle), about=first)]
        choices = [Choice(with_short_names(text), number) for number, text in waiting.items()]

        def choose() -> None:
            title = say("record.menu.waiting")
            desk.app.open(Pick(desk.app, title, choices, partial(desk.open, "record")))

        return [
            _Entry("words", choose, about=say("record.menu.more", first=first, count=len(rest)))
        ]

    def _muster(self) -> None:
        self.desk.app.open(MusterPage(self.desk))

    def _report_refusal(self) -> Say | None:
        try:
            in_camp(self.desk.campaign, self.desk.warband)
        except Refusal as refused:
            return refused.why
        return None

    def _report(self) -> None:
        from tui.screens.battle.report import ReportPage

        self.desk.app.open(ReportPage(self.desk))

    def _weigh(self) -> None:
        from tui.screens.battle.fairness import FairnessForm

        self.desk.app.open(FairnessForm(self.desk))

    def _forfeit(self) -> None:
        desk = self.desk
        question = say("field.ask.forfeit")
        desk.app.open(Confirm(desk.app, question, lambda: desk.give(Forfeit(desk.warband))))

    def commands(self) -> list[Command]:
        current = self._entries[self.cursor.index]
        return [
            Command("choose", current.run, current.refusal),
            *(entry.command for entry in self._entries),
            *self.cursor.commands(),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        return with_side(self._main, partial(self._kept, beside_the_menu), width, height)

    def _kept(self, draw: Callable[[Desk, int, int], list[Line]], *size: int) -> list[Line]:
        return self.desk.cached((draw, size), lambda: draw(self.desk, *size))

    def _main(self, width: int, height: int) -> list[Line]:
        blocks = [self._block(n, width - 4) for n in range(len(self._entries))]
        needed = sum(map(len, blocks)) + BORDER
        below = partial(self._kept, under_the_menu)
        return above(partial(self._menu, blocks), needed, below, width, height)

    def _menu(self, blocks: list[list[Line]], width: int, height: int) -> list[Line]:
        """Where the whole does not fit, only the chosen entry says what it is."""
        room, size = height - BORDER, sum(map(len, blocks))
        if size > room:
            blocks = [one if n == self.cursor.index else one[:1] for n, one in enumerate(blocks)]
        elif size + len(blocks) <= room + 1:
            blocks = [[*one, []] for one in blocks]
        rows = [row for block in blocks for row in block]
        return box(rows, width, height, self.desk.app.voice("field.menu.title"))

    def _block(self, n: int, width: int) -> list[Line]:
        voice, entry = self.desk.app.voice, self._entries[n]
        command = entry.command
        name = Span(voice(command.name), "dim" if entry.refusal else "title")
        head = line(Span(KEYS[command.action][0], "key"), "  ", name)
        about = Span(
            voice(with_short_names(entry.about or say(f"field.menu.about.{entry.id}"))),
            "info" if entry.id in _DUE else "dim",
        )
        if entry.refusal:
            about = Span(voice("field.menu.not_now", why=entry.refusal), "dim")
        said = [line(" " * _INDENT, row) for row in wrap(about, width - _INDENT)[:_ABOUT_LINES]]
        return [marked(head, width, n == self.cursor.index), *said]
