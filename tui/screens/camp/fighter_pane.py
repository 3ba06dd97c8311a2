"""What the campaign knows of a fighter beyond his sheet, and the pane that shows both."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from domain.core.say import Say, say
from domain.state.fighter import Fighter
from domain.streets.parts import EVENTS
from domain.streets.story import epitaph, known_as
from tui.screens.parts.card import card_lines
from tui.widgets import glyphs
from tui.widgets.layout import box, rule
from tui.widgets.lines import Cell, Line, Span, wrap
from tui.widgets.names import said

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_NOTES_IN_PANE = 1000  # Characters; more than any pane has room for.


def pane_width(width: int) -> int:
    """The outer width of a card's box beside a list."""
    return min(width * 19 // 40, 70)


def short_standing(desk: "Desk", fighter: Fighter) -> Line:
    """The marks that follow his name in a plain list. Released; the grid has its own."""
    voice = desk.app.voice
    marks = [Span("*", "title")] if desk.band.leader == fighter.id else []
    if fighter.held_by:
        marks.append(Span(" " + voice("roster.mark.captive"), "error"))
    elif fighter.absent:
        marks.append(Span(" " + voice("roster.mark.absent", count=fighter.absent), "bad"))
    elif fighter.benched:
        marks.append(Span(" " + voice("roster.mark.benched"), "warn"))
    elif fighter.unpaid:
        marks.append(Span(" " + voice("roster.mark.unpaid"), "warn"))
    return marks


def standing(desk: "Desk", fighter: Fighter) -> list[Say]:
    if fighter.dead:
        when = "roster.standing.died_in" if fighter.died_in else "roster.standing.dead"
        return [say(when, battle=fighter.died_in)]
    facts = (
        (desk.band.leader == fighter.id, say("roster.standing.leader")),
        (fighter.absent > 0, say("roster.standing.absent", count=fighter.absent)),
        (fighter.benched, say("roster.standing.benched")),
    )
    return [*(fact for holds, fact in facts if holds), *_in_town(desk, fighter)]


def _in_town(desk: "Desk", fighter: Fighter) -> Iterator[Say]:
    campaign = desk.campaign
    if captor := next((one for one in campaign.warbands if one.id == fighter.held_by), None):
        yield say("roster.standing.captive", warband=captor.name, ransom=fighter.ransom)
    if fighter.unpaid:
        is_last = fighter.unpaid + 1 >= desk.rules.pack.town.leaves_after
        will_leave = is_last and fighter.id != desk.band.leader
        yield say(f"roster.standing.{'leaving' if will_leave else 'unpaid'}", count=fighter.unpaid)
    foe = next((one for one in campaign.fighters if one.id == fighter.grudge), None)
    if foe and not foe.dead:
        theirs = campaign.warband(foe.warband).name
        yield say("roster.standing.grudge", target=known_as(foe), warband=theirs)


def _epitaph(desk: "Desk", fighter: Fighter, width: int) -> list[Line]:
    if not fighter.dead or EVENTS not in desk.campaign.town:
        return []
    words = epitaph(desk.campaign, desk.rules.pack, fighter)
    return [*said(desk.app.voice, words, width, "title"), rule(width)]


def goal_of(desk: "Desk", fighter: Fighter) -> Say | None:
    return desk.rules.counsel.goal_name(fighter.goal) if fighter.goal else None


def goal_lines(desk: "Desk", fighter: Fighter, width: int) -> list[Line]:
    if fighter.dead or (goal := goal_of(desk, fighter)) is None:
        return []
    return wrap(Span(desk.app.voice("roster.standing.goal", goal=goal), "info"), width, 2)


def standing_lines(desk: "Desk", fighter: Fighter, width: int) -> list[Line]:
    facts = standing(desk, fighter)
    return wrap(Span(" ".join(map(desk.app.voice, facts)), "warn"), width) if facts else []


def full_card(desk: "Desk", fighter: Fighter, width: int) -> list[Line]:
    voice = desk.app.voice
    record = voice("roster.standing.record", battles=fighter.battles, kills=fighter.kills)
    return [
        *_epitaph(desk, fighter, width),
        *standing_lines(desk, fighter, width),
        *card_lines(voice, desk.rules.sheets.card(fighter), width),
        *goal_lines(desk, fighter, width),
        *wrap(record, width),
    ]


def noted_card(desk: "Desk", fighter: Fighter, width: int) -> list[Line]:
    notes = wrap(Span(fighter.notes[:_NOTES_IN_PANE], "dim"), width) if fighter.notes else []
    return full_card(desk, fighter, width) + notes


def boxed(
    desk: "Desk", fighter: Fighter, rows: list[Line], width: int, height: int, note: Cell = ""
) -> list[Line]:
    """Under his name, with a word on where to find what does not fit."""
    more = f"{glyphs.DOWN} {desk.app.voice('roster.more')}" if len(rows) > height - 2 else note
    return box(rows, width, height, desk.app.voice.value(known_as(fighter)), more)


def card_box(desk: "Desk", fighter: Fighter, width: int, height: int) -> list[Line]:
    """His card and notes in a box of that size, cached so that a move down a list is quick."""
    return desk.cached(
        ("card_box", fighter.id, width, height),
        lambda: boxed(desk, fighter, noted_card(desk, fighter, width - 4), width, height),
    )
