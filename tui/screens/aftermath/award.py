"""The experience and coins of a battle, laid out before they are awarded."""

from dataclasses import replace
from typing import TYPE_CHECKING

from domain.core.dice import Mods, named, total
from domain.core.say import Arg, say
from domain.orders.aftermath import Award
from domain.state.campaign import Aftermath, Fate
from domain.warband.economy import takings
from tui.screens.aftermath.leader import needs_leader
from tui.widgets.cursor import Cursor
from tui.widgets.layout import Column, box, fill, rule, table
from tui.widgets.lines import Cell, Line, Span, cells, clip, line, wrap

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_NAME_ROOM = 24


def award_lines(
    desk: "Desk", after: Aftermath, cursor: Cursor, width: int, height: int
) -> list[Line]:
    """A row for each fighter, then the chosen one's items in full, then the takings."""
    voice, inner = desk.app.voice, width - 4
    heading, *rows = desk.cached(("award", width), lambda: _table(desk, after, inner - 2))
    below = [rule(inner), *fill(_in_full(desk, after, cursor.index, inner), 2)]
    below += _takings(desk, after, inner)
    if why := desk.refusal(Award(desk.warband)):
        below += wrap(Span(voice(why), "warn"), inner)
    elif needs_leader(desk):
        below += wrap(Span(voice("record.leader.needed"), "warn"), inner)
    room = height - 3 - len(below)
    inside = [line("  ", heading), *fill(cursor.draw(rows, inner, room), room), *below]
    outcome = say(f"aftermath.outcome.{after.outcome}")
    title = voice("aftermath.award.title", battle=after.battle, outcome=outcome)
    return box(inside, width, height, title, cursor.hint)


def _awards(desk: "Desk", fate: Fate, after: Aftermath) -> Mods:
    return desk.rules.careers.awards(desk.campaign.fighter(fate.fighter), fate, after)


def _items(desk: "Desk", fate: Fate, after: Aftermath) -> Arg:
    if items := named(_awards(desk, fate, after)):
        return items
    if desk.campaign.fighter(fate.fighter).dead:
        return say("aftermath.award.dead")
    return say("aftermath.award.nothing", ended=desk.rules.careers.endings[fate.ended])


def _table(desk: "Desk", after: Aftermath, width: int) -> list[Line]:
    voice, points = desk.app.voice, desk.rules.careers.points
    rows: list[list[Cell]] = []
    for fate in after.fates:
        fighter = desk.campaign.fighter(fate.fighter)
        earned = total(_awards(desk, fate, after))
        gained = points(replace(fighter, xp=fighter.xp + earned)) - points(fighter)
        rows.append(
            [
                clip(fighter.name, max(_NAME_ROOM, width // 4)),
                f"{fighter.xp:>2} -> {fighter.xp + earned:>2}" if earned else f"{fighter.xp:>2}",
                Span(f"{gained:+}", "good") if gained else "",
                Span(voice.value(_items(desk, fate, after)), "plain" if earned else "dim"),
            ]
        )
    columns = [
        Column(voice("aftermath.column.name")),
        Column(voice("aftermath.column.xp")),
        Column(voice("aftermath.column.points"), align="right"),
        Column(voice("aftermath.column.for"), flex=True),
    ]
    return table(columns, rows, width, gap=2)


def _in_full(desk: "Desk", after: Aftermath, place: int, width: int) -> list[Line]:
    if not after.fates:
        return []
    fate = after.fates[place]
    items = desk.app.voice.value(_items(desk, fate, after))
    name = desk.campaign.fighter(fate.fighter).name
    return wrap(line(clip(name, max(_NAME_ROOM, width - cells(items) - 2)), ": ", items), width, 2)


def _takings(desk: "Desk", after: Aftermath, width: int) -> list[Line]:
    coins, treasury = takings(desk.rules.pack.economy, after), desk.band.treasury
    if not coins:
        return wrap(desk.app.voice("aftermath.award.no_takings"), width)
    text = desk.app.voice(
        "aftermath.award.takings", old=treasury, new=treasury + total(coins), parts=named(coins)
    )
    rows = wrap(Span(text, "title"), width, indent=2)
    if treasury < 0:
        left = -treasury - total(coins)
        debt = "record.debt.stays" if left > 0 else "record.debt.cleared"
        rows += wrap(
            Span(desk.app.voice(debt, coins=left if left > 0 else -treasury), "warn"), width
        )
    return rows
