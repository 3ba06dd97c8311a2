"""A round's yield beside its upkeep, item by item."""

from typing import TYPE_CHECKING

from data.words.voice import Voice
from domain.core.dice import Mod, Mods, total
from domain.core.say import say
from domain.streets.upkeep import income, upkeep
from tui.widgets.layout import beside, rule
from tui.widgets.lines import Line, Span, line, spread, wrap

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


def signed(coins: int) -> Span:
    return Span(f"{coins:+}", "good" if coins > 0 else "bad") if coins else Span("0", "dim")


def books_lines(desk: "Desk", width: int, height: int) -> list[Line]:
    """At most `height` lines, the last of which say what the treasury comes to."""
    voice, had = desk.app.voice, desk.band.treasury
    coming = income(desk.campaign, desk.rules, desk.warband)
    going = upkeep(desk.campaign, desk.rules, desk.warband)
    purse = had + total(coming)
    if (short := total(going) - max(purse, 0)) > 0:
        most = desk.rules.pack.town.leaves_after
        foot = wrap(Span(voice("market.round.short", coins=short, count=most), "warn"), width)
    else:
        left = purse - total(going)
        foot = [line(Span(voice("market.round.treasury", old=had, new=left), "title"))]
    half, room = (width - 2) // 2, height - len(foot) - 2
    costs = tuple(Mod(-value, why) for value, why in going)
    columns = [
        _column(voice, "yield", coming or (Mod(0, say("market.round.no_yield")),), half, room),
        _column(voice, "upkeep", costs, half, room),
    ]
    return [*beside(*((one, half) for one in columns), gap=2), rule(width), *foot]


def _column(voice: Voice, title: str, parts: Mods, width: int, room: int) -> list[Line]:
    if len(parts) > room:
        rest = parts[room - 1 :]
        parts = (*parts[: room - 1], Mod(total(rest), say("market.round.others", count=len(rest))))
    heading = spread(Span(voice(f"market.round.{title}"), "heading"), signed(total(parts)), width)
    return [heading, *(spread(voice(why), signed(n), width) for n, why in parts)]
