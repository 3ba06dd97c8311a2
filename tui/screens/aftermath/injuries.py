"""The Injuries tab: each casualty's roll in turn, and then what the battle has cost."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import say
from domain.orders.aftermath import RollInjury
from domain.orders.engine import Order, Played
from domain.state.campaign import Fate
from domain.warband.dues import casualties
from domain.warband.injury_outlook import as_he_fell
from tui.actions import Command, Key
from tui.screens.aftermath.injury_stage import Stage
from tui.screens.aftermath.injury_summary import (
    CARD_HEIGHT,
    cards_of_the_fallen,
    cases,
    graveyard_lines,
    last_account,
    strength_lines,
    summary_lines,
)
from tui.screens.parts.endings import endings_page
from tui.screens.shell.tab import Tab
from tui.widgets.cursor import Cursor, scroll_hint
from tui.widgets.layout import beside, box
from tui.widgets.lines import Line, wrap
from tui.widgets.page import titled

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

# The faces on the way down, and how long each shows. They say nothing of the roll.
_TUMBLE = (((2, 5), 0.07), ((6, 3), 0.08), ((1, 4), 0.1), ((5, 2), 0.13), ((3, 6), 0.17))
_TWO_PANES = 110


class InjuriesScreen(Tab):
    title = titled("keys.tab_injuries")
    help = say("aftermath.injuries.help")

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.cursor = Cursor(lambda: len(self._casualties))
        self._seen: list[Fate] = []
        self._wants_summary = False
        self._tumble: list[tuple[tuple[int, ...], float]] = []  # The frames still to be shown.
        self._held: dict[object, list[Line]] = {}  # As they were drawn before the roll.
        self._top = self._room = 0

    @property
    def _casualties(self) -> list[Fate]:
        desk = self.desk
        return desk.cached(
            "casualties", lambda: casualties(desk.campaign, desk.rules, desk.warband)
        )

    @property
    def _waiting(self) -> list[int]:
        """The places in the list of those who have yet to roll."""
        return [n for n, fate in enumerate(self._casualties) if not fate.injury]

    def _current(self) -> Fate | None:
        """The casualty in view, if the summary is not. It follows a roll made, undone or redone."""
        fates, seen = self._casualties, self._seen
        if fates != seen:
            self._seen, self._wants_summary, self._top = fates, False, 0
            ids, pending = [fate.fighter for fate in fates], self.desk.session.pending
            if ids == [fate.fighter for fate in seen]:
                self.cursor.index = next(n for n, fate in enumerate(fates) if fate != seen[n])
            elif pending and isinstance(pending.order, RollInjury) and pending.order.fighter in ids:
                self.cursor.index = ids.index(pending.order.fighter)
            else:
                self.cursor.index = next(iter(self._waiting), 0)
        return fates[self.cursor.index] if fates and not self._wants_summary else None

    def played(self, order: Order, played: Played) -> None:
        if isinstance(order, RollInjury):
            self.app.notice = None  # The lower pane tells it already.

    @property
    def fighter_in_view(self) -> int:
        fate = self._current()
        return fate.fighter if fate else 0

    def shown(self) -> None:
        self._tumble = []

    def wants(self, key: Key) -> bool:
        return bool(self._tumble) or super().wants(key)

    def take(self, key: Key) -> None:
        if self._tumble:
            self._tumble = []
        else:
            super().take(key)

    def own_commands(self) -> list[Command]:
        desk, fate = self.desk, self._current()
        if fate is None:
            return self._summary_commands()
        order = RollInjury(desk.warband, fate.fighter)
        name = desk.campaign.fighter(fate.fighter).name
        rolled = say("camp.already_rolled", name=name) if fate.injury else None
        if not rolled:
            onward = Command("roll_injury", partial(self._roll, order))
        elif self._waiting:
            onward = Command("next_casualty", self._next_casualty)
        elif self._casualties[1:]:
            onward = Command("go_on", self._turn_to_summary, label=say("keys.injury_summary"))
        else:
            onward = Command("to_award", partial(desk.show, "advances"))
        all_rolled = None if self._waiting else say("aftermath.injuries.all_rolled")
        return [
            onward,
            Command("type_injury", partial(desk.give, order, typed=True), rolled, shown=not rolled),
            Command("roll_everyone", self._roll_everyone, all_rolled, shown=not all_rolled),
            Command("explain_endings", partial(self._explain, fate)),
            Command("injury_summary", self._turn_to_summary, shown=onward.action != "go_on"),
            *self.cursor.commands(),
        ]

    def _summary_commands(self) -> list[Command]:
        desk, to_rolls = self.desk, say("aftermath.summary.to_rolls")
        if self._waiting:
            onward = Command("next_casualty", self._next_casualty)
        elif desk.band.aftermath:
            onward = Command("to_award", partial(desk.show, "advances"))
        else:
            onward = Command("go_on", desk.lead_on)
        back = [
            Command("injury_summary", self._turn_to_rolls, label=to_rolls),
            Command("back", self._turn_to_rolls, shown=False),
        ]
        after, page = last_account(desk), self._room
        own = [one.fighter.id for one in cases(desk)]
        fates = [fate for one in own if after and (fate := after.fate_of(one))]
        steps = {"up": -1, "down": 1, "page_up": -page, "page_down": page}
        return [
            onward,
            *(back if self._casualties else []),
            *([Command("explain_endings", partial(self._explain, fates[0]))] if fates else []),
            Command("graveyard", self._graveyard),
            *(Command(key, partial(self._scroll, n), shown=False) for key, n in steps.items()),
        ]

    def _roll(self, order: RollInjury) -> None:
        """The roll is saved first. Real dice have landed already, so they do not tumble."""
        if self.desk.give(order).question is None and self.app.motion:
            self._tumble = list(_TUMBLE)
            self._keep_tumbling(self._tumble)

    def _keep_tumbling(self, frames: list[tuple[tuple[int, ...], float]]) -> None:
        def turn() -> None:
            if frames is self._tumble:  # Or a key has ended this motion.
                del frames[0]
                self._keep_tumbling(frames)

        if frames:
            self.app.later(frames[0][1], turn)

    def _turn_to_summary(self) -> None:
        self._current()
        self._wants_summary = True

    def _turn_to_rolls(self) -> None:
        self._wants_summary = False

    def _scroll(self, steps: int) -> None:
        self._top = max(self._top + steps, 0)

    def _explain(self, fate: Fate) -> None:
        desk, after = self.desk, last_account(self.desk)
        assert after is not None
        fighter = as_he_fell(desk.rules, desk.campaign.fighter(fate.fighter), after)
        self.app.open(endings_page(self.app, desk.rules, fighter, after))

    def _graveyard(self) -> None:
        from tui.screens.camp.graveyard import GraveyardPage

        self.app.open(GraveyardPage(self.desk))

    def _next_casualty(self) -> None:
        start = self.cursor.index + (not self._wants_summary)
        self.cursor.index = next((n for n in self._waiting if n >= start), self._waiting[0])
        self._wants_summary = False

    def _roll_everyone(self) -> None:
        for fate in [self._casualties[n] for n in self._waiting]:
            if self.desk.give(RollInjury(self.desk.warband, fate.fighter), typed=False).question:
                return
        self._turn_to_summary()

    def draw(self, width: int, height: int) -> list[Line]:
        """The header and the next step could give a death away, so they wait for the dice."""
        header, *body, step = super().draw(width, height)
        if not self._tumble:
            self._held["edges"] = [header, step]
        header, step = self._held.get("edges", [header, step])
        return [header, *body, step]

    def body(self, width: int, height: int) -> list[Line]:
        if self._current() is None:
            return self._summary(width, height)
        tumbling = self._tumble[0][0] if self._tumble else ()
        stage = Stage(self.desk, self._casualties, self.cursor, tumbling, self._held)
        return stage.draw(width, height)

    def _summary(self, width: int, height: int) -> list[Line]:
        desk, voice, after = self.desk, self.voice, last_account(self.desk)
        side = width * 2 // 5 if width >= _TWO_PANES else 0
        inner, title = width - side - 4, voice(self.title)
        if after:
            outcome = say(f"aftermath.outcome.{after.outcome}")
            title = voice("aftermath.summary.title", battle=after.battle, outcome=outcome)
        rows = desk.cached(("injury summary", width), partial(self._summary_rows, inner, not side))
        cards: list[Line] = []
        if side and cases(desk) and max(len(rows) + 2, CARD_HEIGHT) + CARD_HEIGHT <= height:
            cards, height = cards_of_the_fallen(desk, width, CARD_HEIGHT), height - CARD_HEIGHT
        self._room = height - 2
        self._top = min(self._top, max(len(rows) - self._room, 0))
        hint = scroll_hint(self._top, self._room, len(rows))
        main = box(rows[self._top :], width - side, height, title, hint)
        if not side:
            return main
        aside = box(self._warband_rows(side - 4), side, height, desk.band.name)
        return [*beside((main, width - side), (aside, side)), *cards]

    def _summary_rows(self, width: int, with_warband: bool) -> list[Line]:
        desk, voice, notes = self.desk, self.voice, []
        if not self._casualties:
            notes.append("no_casualties" if desk.band.aftermath else "nothing_to_roll")
        has_losses = not desk.rules.careers.has_injuries and desk.campaign.graveyard(desk.warband)
        if not (cases(desk) or has_losses):
            notes.append("all_fit")
        told = " ".join(voice(f"aftermath.injuries.{note}") for note in notes)
        rows = [*([*wrap(told, width), []] if told else []), *summary_lines(desk, width)]
        if with_warband:
            rows += [[]] if rows[-1] else []
            rows += self._warband_rows(width)
        return rows

    def _warband_rows(self, width: int) -> list[Line]:
        return [*strength_lines(self.desk, width), [], *graveyard_lines(self.desk, width)]


InjuriesTab = InjuriesScreen  # Its released name.
