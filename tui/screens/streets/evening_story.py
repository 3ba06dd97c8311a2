"""What the evening has brought so far. It is read from the journal, so it outlasts a restart."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from data.words.voice import Voice
from domain.core.say import Say, say, term
from domain.core.table import Event
from domain.state.aftermath import Aftermath
from tui.actions import Command
from tui.screens.streets.pointers import pointers
from tui.widgets.cursor import scroll_hint
from tui.widgets.layout import box, fill, rule
from tui.widgets.lines import Line, Span, line, wrap
from tui.widgets.names import said

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_LINES_READ = 300
_LUCK = {"critical": "error", "failure": "bad", "success": "good", "raise": "key"}
_OUTCOME = {"won": "good", "lost": "bad"}
_GOOD = (
    *("takes", "leaned_on", "scouted", "scouted_well", "bennies", "fit_again", "on_sale"),
    *("offers_himself", "offers_himself_cheap", "escapes", "rescues", "rescues_bare"),
    *("rescued_in_battle", "avenged"),
)
_BAD = ("rises", "spotted", "sore", "shunned", "out_of_reach", "captured", "unpaid", "deserts")
_ROLES = {
    **{f"streets.{key}": "good" for key in _GOOD},
    **{f"streets.{key}": "bad" for key in _BAD},
    **dict.fromkeys(("camp.stashed", "camp.awarded"), "good"),
    **dict.fromkeys(("streets.nicknamed", "streets.grudge", "streets.grudge_for_leader"), "warn"),
}


class Story:
    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self._back = 0  # Lines scrolled up from the end.
        self._length, self._room = 0, 0

    def commands(self) -> list[Command]:
        up, down = (partial(self._scroll, way) for way in (1, -1))
        return [
            Command("page_up", up, label=say("evening.story.earlier"), shown=False),
            Command("page_down", down, label=say("evening.story.later"), shown=False),
        ]

    def _scroll(self, pages: int) -> None:
        self._back = max(min(self._back + pages * (self._room - 1), self._length - self._room), 0)

    def draw(self, account: Aftermath, width: int, height: int, *, points: bool) -> list[Line]:
        desk, voice, inner, room = self.desk, self.desk.app.voice, width - 4, height - 2
        rows = desk.cached(("story", inner), partial(self.lines, account, inner))
        if (len(rows), room) != (self._length, self._room):
            self._length, self._room, self._back = len(rows), room, 0
        top = max(len(rows) - room - self._back, 0)
        waiting = [said(voice, one.text, inner, one.role, 2) for one in pointers(desk) if points]
        while waiting and len(rows) + sum(map(len, waiting)) + 2 > room:
            waiting.pop()
        if waiting:
            below = [rule(inner, Span(voice("evening.story.waiting"), "heading"))]
            below += [row for one in waiting for row in one]
            rows = fill(rows, room - len(below)) + below
        more = scroll_hint(top, room, len(rows))
        title = voice("evening.story.title", battle=account.battle)
        return box(rows[top:], width, height, title, more and f"{more} pgup pgdn")

    def lines(self, account: Aftermath, width: int) -> list[Line]:
        desk, voice = self.desk, self.desk.app.voice
        journal = desk.session.journal(
            battle=account.battle, warband=desk.warband, live=True, limit=_LINES_READ
        )
        home = max((n.step for n in journal if n.event.say.id == "camp.back_in_camp"), default=0)
        before = [n.event for n in journal if n.step <= home and _is_of_the_town(n.event.say)]
        rows = [*self._battle(account, width), *_told(voice, before, width)]
        for _, step in groupby((one for one in journal if one.step > home), lambda one: one.step):
            rows += [[], *_told(voice, [one.event for one in step], width)]
        return rows

    def _battle(self, account: Aftermath, width: int) -> Iterator[Line]:
        desk, voice = self.desk, self.desk.app.voice
        outcome = Span(voice(f"aftermath.outcome.{account.outcome}") + ".", "title")
        yield from wrap(
            line(
                outcome._replace(role=f"title {_OUTCOME.get(account.outcome, 'plain')}"),
                account.mission and f" {voice(term('missions', account.mission))}.",
                account.opponent and " " + voice("evening.story.enemy", enemy=account.opponent),
            ),
            width,
        )
        names = {one.id: one.name for one in desk.campaign.fighters}
        fates = [fate for fate in account.fates if fate.fighter in names]
        if kills := tuple(
            say("evening.story.tally", name=names[fate.fighter], n=fate.kills)
            for fate in sorted(fates, key=lambda fate: -fate.kills)
            if fate.kills
        ):
            yield from said(voice, say("evening.story.kills", tallies=kills), width)
        for fate in (one for one in fates if one.injury):
            name, injury = names[fate.fighter], term("injuries", fate.injury)
            yield from said(
                voice, say("evening.story.hurt", name=name, injury=injury), width, "dim"
            )
        if account.coins:
            why = say("evening.story.takings")
            coins = say("evening.story.coins_for", n=account.coins, reason=why)
            yield from said(voice, coins, width, "good")
        for one in desk.campaign.fighters:
            if (one.held_by, one.taken_in) == (desk.warband, account.battle):
                yield from said(voice, say("evening.story.taken", name=one.name), width, "warn")


def _is_of_the_town(told: Say) -> bool:
    return told.id.startswith("streets.") and told.id in (*_ROLES, "streets.buried")


def _told(voice: Voice, events: Sequence[Event], width: int) -> Iterator[Line]:
    """One order's events, under a heading: the event's name, or who ran which errand."""
    for place, event in enumerate(events):
        told, args = event.say, event.say.args
        if told.id == "town.roll":
            yield from _roll(voice, told, width, leads=not place)
        elif told.id == "streets.event":
            yield from wrap(Span(voice.value(args["event"]), "title"), width)
            if events[-1].say.id == "streets.books_closed" or not _has_course(events):
                yield from wrap(Span(voice.value(args["text"]), "dim"), width)
        elif told.id == "streets.finds":
            name = Span(voice.value(args["find"]) + ". ", "warn")
            yield from wrap(line(name, voice.value(args["text"])), width)
        elif told.id == "core.plain_roll":
            yield from said(voice, _handful(told), width, "dim", 2)
        elif told.id == "streets.books_closed":
            yield from said(voice, Say("evening.story.closed", args), width, "title")
        elif event.coins and "reason" in args:
            is_named = ":" in args["reason"].id  # A find or an event, which stands just above.
            key = "evening.story.coins" if is_named else "evening.story.coins_for"
            coins = say(key, n=event.coins, reason=args["reason"])
            yield from said(voice, coins, width, "good" if event.coins > 0 else "bad", 2)
        else:
            yield from said(voice, told, width, _ROLES.get(told.id, "plain"))


def _handful(roll: Say) -> Say:
    """`3d6 [2 5 1]`, where the dice are all alike."""
    dice = roll.args["dice"]
    if len({die.args["sides"] for die in dice}) != 1:
        return Say("evening.story.dice", roll.args)
    faces = " ".join(die.args["faces"] for die in dice)
    handful = say("evening.story.handful", n=len(dice), sides=dice[0].args["sides"], faces=faces)
    return Say("evening.story.dice", {**roll.args, "dice": (handful,)})


def _has_course(events: Sequence[Event]) -> bool:
    return any(one.say.id == "streets.course" for one in events)


def _roll(voice: Voice, told: Say, width: int, *, leads: bool) -> Iterator[Line]:
    result = told.args["result"][-1]
    luck = Span(voice(result), _LUCK.get(result.id.rpartition(".")[2], "plain"))
    if leads:
        yield from said(voice, Say("evening.story.errand", told.args), width, "title")
    dice = Say("evening.story.roll" if leads else "evening.story.roll_by", told.args)
    yield from wrap(
        line(voice(dice), " ", luck, Span(voice.value(told.args["typed"]), "dim")), width, 2
    )
