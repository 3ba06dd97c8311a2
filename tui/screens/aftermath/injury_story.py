"""A fighter's injury roll in words: what is at stake, what the dice showed, what it means."""

from typing import TYPE_CHECKING, NamedTuple

from domain.core.dice import named, total
from domain.core.say import Say, say, term
from domain.core.table import faces_shown
from domain.state.aftermath import Aftermath, Fate
from domain.warband.injury_outlook import Gravity, Outlook, outlook
from tui.screens.parts.endings import ROLE_OF, effect_of
from tui.widgets.lines import Line, Span, line, wrap
from tui.widgets.names import said, with_short_names

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_LINES_SEARCHED = 200  # Of those that name him, the latest.
_IN_THE_VERDICT = ("camp.buried", "town.injury.misses")


class Rolled(NamedTuple):
    faces: tuple[int, ...]  # None are known of a roll that an amendment has read again.
    gravity: Gravity
    sequel: tuple[Say, ...]  # What the journal told after the dice.


def outlook_of(desk: "Desk", fate: Fate, after: Aftermath) -> Outlook | None:
    return desk.cached(
        ("outlook", after.battle, fate),
        lambda: outlook(desk.rules, desk.campaign.fighter(fate.fighter), fate, after),
    )


def rolled(desk: "Desk", fate: Fate, after: Aftermath) -> Rolled:
    """Read from the journal, so that it outlasts a restart."""

    def read() -> Rolled:
        lines = desk.session.journal(fighter=fate.fighter, live=True, limit=_LINES_SEARCHED)
        lines = [one for one in lines if one.event.battle == after.battle]
        result, ahead = term("injuries", fate.injury), outlook_of(desk, fate, after)
        naming = [one.step for one in lines if result in one.event.say.args.values()]
        told = [one.event.say for one in lines if one.step in naming[-1:]]
        faces = faces_shown(told[0]) if told else ()
        gravities = (row.gravity for row in (ahead.rows if ahead else ()) if row.name == result)
        sequel = (one for one in told[bool(faces) :] if one.id not in _IN_THE_VERDICT)
        return Rolled(faces, next(gravities, "well"), tuple(sequel))

    return desk.cached(("rolled", after.battle, fate), read)


def sum_of(desk: "Desk", ahead: Outlook, faces: tuple[int, ...]) -> Span:
    """`2d6-5`, and once the dice have landed, what they come to."""
    shift = total(ahead.chart.mods)
    message = "aftermath.injuries.sum" if shift else "aftermath.injuries.bare_sum"
    landed = desk.app.voice(message, dice=sum(faces), shift=shift, total=sum(faces) + shift)
    return Span(landed if faces else ahead.chart.formula, "figure")


def sum_lines(desk: "Desk", ahead: Outlook, faces: tuple[int, ...], width: int) -> list[Line]:
    mods = desk.app.voice.value(named(ahead.chart.mods) or say("aftermath.injuries.no_modifiers"))
    return wrap(line(sum_of(desk, ahead, faces), Span(f" ({mods})", "dim")), width)


def stake_lines(desk: "Desk", fate: Fate, ahead: Outlook, width: int) -> list[Line]:
    voice, name = desk.app.voice, desk.campaign.fighter(fate.fighter).name
    deadly = [n for row in ahead.rows if row.gravity == "dead" for n in row.totals]
    whole = [n for row in ahead.rows if row.gravity == "well" for n in row.totals]
    stakes = [
        say("aftermath.injuries.deadly", name=name, most=max(deadly))
        if deadly
        else say("aftermath.injuries.safe", name=name),
        *([say("aftermath.injuries.whole", name=name, least=min(whole))] if whole else []),
    ]
    return wrap(Span(voice.value(tuple(map(with_short_names, stakes)), "space"), "title"), width)


def verdict_lines(desk: "Desk", fate: Fate, after: Aftermath, width: int) -> list[Line]:
    """The result and what it means for him, then what followed from it."""
    voice, roll = desk.app.voice, rolled(desk, fate, after)
    name, toll = desk.campaign.fighter(fate.fighter).name, after.toll_of(fate.fighter)
    means = say(f"aftermath.means.{roll.gravity}", name=name, count=toll.misses)
    result = Span(voice(term("injuries", fate.injury)) + ".", ROLE_OF[roll.gravity])
    rows = wrap(line(result, " ", Span(voice(with_short_names(means)), "title")), width)
    if roll.gravity == "passing" or (roll.gravity == "well" and (toll.scars or toll.injury_xp)):
        rows += wrap(effect_of(voice, desk.rules.pack, fate.injury), width)
    return rows + [row for one in roll.sequel for row in said(voice, one, width)]
