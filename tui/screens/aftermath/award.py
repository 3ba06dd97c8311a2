"""The experience and coins of a battle, laid out before they are awarded."""

from dataclasses import replace
from typing import TYPE_CHECKING

from domain.core.dice import Mods, named, total
from domain.core.say import Arg, say
from domain.orders.aftermath import Award
from domain.state.campaign import Aftermath, Fate
from domain.state.fighter import Fighter
from domain.warband.economy import takings
from tui.screens.aftermath.injury_summary import toll_in_brief
from tui.screens.aftermath.leader import needs_leader
from tui.screens.parts.card import card_lines
from tui.widgets.cursor import Cursor
from tui.widgets.layout import Column, beside, box, fill, gauge, rule, table
from tui.widgets.lines import Cell, Line, Span, cells, clip, line, spread, styled, wrap
from tui.widgets.names import said

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_NAME_ROOM, _GAUGE = 24, 5
_TWO_PANES, _WIDEST_SIDE = 110, 50


def award_lines(
    desk: "Desk", after: Aftermath, cursor: Cursor, width: int, height: int
) -> list[Line]:
    """A row for each fighter, and the takings. With room, the chosen one's card as it will be."""
    side = min(width // 3, _WIDEST_SIDE) if width >= _TWO_PANES else 0
    main = _main_pane(desk, after, cursor, width - side, height)
    if not side:
        return main
    purse = box(_purse(desk, after, side - 4), side, title=desk.app.voice("aftermath.award.purse"))
    card = _card(desk, after, cursor.index, side, height - len(purse))
    return beside((main, width - side), ([*card, *purse], side))


def _main_pane(
    desk: "Desk", after: Aftermath, cursor: Cursor, width: int, height: int
) -> list[Line]:
    voice, inner = desk.app.voice, width - 4
    heading, *rows = desk.cached(("award", width), lambda: _table(desk, after, inner - 2))
    below = [rule(inner), *fill(_in_full(desk, after, cursor.index, inner), 2)]
    below += _takings(desk, after, inner)
    if why := desk.refusal(Award(desk.warband)):
        below += wrap(Span(voice(why), "warn"), inner)
    elif needs_leader(desk):
        below += wrap(Span(voice("record.leader.needed"), "warn"), inner)
    news = desk.cached(("award's news", inner), lambda: _news(desk, after, inner))
    if len(rows) + len(news) + len(below) + 3 <= height:
        below = [*news, *below]
    room = height - 3 - len(below)
    inside = [line("  ", heading), *fill(cursor.draw(rows, inner, room), room), *below]
    outcome = say(f"aftermath.outcome.{after.outcome}")
    title = voice("aftermath.award.title", battle=after.battle, outcome=outcome)
    return box(inside, width, height, title, cursor.hint)


def _awarded(desk: "Desk", fate: Fate, after: Aftermath) -> Fighter:
    fighter = desk.campaign.fighter(fate.fighter)
    return replace(fighter, xp=fighter.xp + total(_awards(desk, fate, after)))


def _news(desk: "Desk", after: Aftermath, width: int) -> list[Line]:
    """Whom the battle has cost, and who will have something to spend."""
    living = (one for fate in after.fates if not (one := _awarded(desk, fate, after)).dead)
    ready = tuple(one.name for one in living if desk.rules.careers.points(one) > 0)
    rows = wrap(toll, width) if (toll := toll_in_brief(desk)) else []
    if ready:
        rows += said(desk.app.voice, say("aftermath.award.ready", names=ready), width, "good")
    return rows


def _card(desk: "Desk", after: Aftermath, place: int, width: int, height: int) -> list[Line]:
    if not after.fates:
        return box([], width, height)
    fighter = _awarded(desk, after.fates[place], after)
    card = card_lines(desk.app.voice, desk.rules.sheets.card(fighter), width - 4, compact=True)
    return box(card, width, height, fighter.name)


def _purse(desk: "Desk", after: Aftermath, width: int) -> list[Line]:
    voice, treasury = desk.app.voice, desk.band.treasury
    coins = takings(desk.rules.pack.economy, after)
    return [
        spread(voice("aftermath.award.before"), str(treasury), width),
        *(spread("  " + voice(why), Span(f"{part:+}", "good"), width) for part, why in coins),
        rule(width),
        spread(voice("aftermath.award.after"), Span(str(treasury + total(coins)), "figure"), width),
    ]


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
        paid = _awarded(desk, fate, after)
        earned, gained = paid.xp - fighter.xp, points(paid) - points(fighter)
        name = clip(fighter.name, max(min(_NAME_ROOM, width // 3), width // 4))
        rows.append(
            [
                styled(name, "dim") if fighter.dead else name,
                line(f"{fighter.xp:>2}", Span(f" -> {paid.xp:>2}" if earned else "", "figure")),
                [] if fighter.dead else _progress(desk, paid, "good" if gained else "info"),
                Span(f"{gained:+}", "good") if gained else "",
                Span(voice.value(_items(desk, fate, after)), "plain" if earned else "dim"),
            ]
        )
    columns = [
        Column(voice("aftermath.column.name")),
        Column(voice("aftermath.column.xp")),
        Column(),
        Column(voice("aftermath.column.points"), align="right"),
        Column(voice("aftermath.column.for"), flex=True),
    ]
    return table(columns, rows, width, gap=2)


def _progress(desk: "Desk", fighter: Fighter, role: str) -> Line:
    """Towards his next advance."""
    progress = desk.rules.sheets.card(fighter).progress
    if not (progress and progress.needed):
        return []
    return gauge(min(progress.done / progress.needed, 1), _GAUGE, role)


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
