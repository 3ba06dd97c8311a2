"""What the campaign knows of a fighter beyond his sheet, and the pane that shows both."""

from typing import TYPE_CHECKING

from domain.core.say import Say, say
from domain.state.fighter import Fighter
from tui.screens.parts.card import card_lines
from tui.widgets import glyphs
from tui.widgets.layout import box
from tui.widgets.lines import Line, Span, wrap

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_NOTES_IN_PANE = 1000  # Characters; more than any pane has room for.


def pane_width(width: int) -> int:
    """The outer width of a card's box beside a list."""
    return min(width * 19 // 40, 70)


def short_standing(desk: "Desk", fighter: Fighter) -> Line:
    """The marks that follow his name in a list."""
    voice = desk.app.voice
    marks = [Span("*", "title")] if desk.band.leader == fighter.id else []
    if fighter.absent:
        marks.append(Span(" " + voice("roster.mark.absent", count=fighter.absent), "bad"))
    elif fighter.benched:
        marks.append(Span(" " + voice("roster.mark.benched"), "warn"))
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
    return [fact for holds, fact in facts if holds]


def full_card(desk: "Desk", fighter: Fighter, width: int) -> list[Line]:
    voice = desk.app.voice
    facts = standing(desk, fighter)
    record = voice("roster.standing.record", battles=fighter.battles, kills=fighter.kills)
    return [
        *(wrap(Span(" ".join(map(voice, facts)), "warn"), width) if facts else []),
        *card_lines(voice, desk.rules.sheets.card(fighter), width),
        *wrap(record, width),
    ]


def card_box(desk: "Desk", fighter: Fighter, width: int, height: int) -> list[Line]:
    """His card and notes in a box of that size, cached so that a move down a list is quick."""

    def drawn() -> list[Line]:
        rows = full_card(desk, fighter, width - 4)
        if fighter.notes:
            rows += wrap(Span(fighter.notes[:_NOTES_IN_PANE], "dim"), width - 4)
        more = f"{glyphs.DOWN} {desk.app.voice('roster.more')}" if len(rows) > height - 2 else ""
        return box(rows, width, height, fighter.name, more)

    return desk.cached(("card_box", fighter.id, width, height), drawn)
