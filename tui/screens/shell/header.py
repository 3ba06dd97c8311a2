"""The two lines at the head of every tab: the warband with its figures, and the tabs."""

import re
from typing import TYPE_CHECKING

from domain.core.dice import total
from domain.core.say import Words, term
from domain.league.rounds import in_the_league, present_round
from domain.league.season import standings
from domain.streets.districts import held_by
from domain.streets.upkeep import upkeep
from tui.actions import KEYS
from tui.screens.parts.banner import banner
from tui.screens.shell.places import tabs_of
from tui.widgets.lines import Line, Span, backed, cells, clip, fit, line, spread, styled, width_of

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_ORDER = ("round", "place", "fighters", "coins", "upkeep", "districts", "record")
_FIRST_TO_GO = ("record", "fighters", "upkeep", "districts", "place", "round")
_NAME_WIDTH = 28
_LEAST_OF_A_TITLE = 16


def head(desk: "Desk", width: int) -> list[Line]:
    tabs = desk.cached(("tab bar", desk.tab, width), lambda: _tab_bar(desk, width))
    marks = _marks(desk)
    top = desk.cached(("header", width, *marks), lambda: _top_line(desk, marks, width))
    return [top, tabs]


def _marks(desk: "Desk") -> Line:
    voice, marks = desk.app.voice, []
    if owed := desk.cached("words owed", desk.company.count_owed):
        marks.append(voice("rounds.inbox.count", count=owed))
    if desk.session.is_onlooker or desk.session.seat not in (0, desk.warband):
        marks.append(voice("seats.looking"))
    elif desk.session.typed_dice:
        marks.append(voice("shell.typed_mark"))
    row = [Span(f"{mark}  ", "warn") for mark in marks]
    if (count := len(desk.visitors.here)) > 1:
        row.insert(0, Span(f"{voice('hosting.count', count=count)}  ", "info"))
    return row


def _top_line(desk: "Desk", marks: Line, width: int) -> Line:
    name = line(" ", styled(banner(desk.campaign, desk.warband), "title"))
    told = figures(desk, width - min(width_of(name), _NAME_WIDTH) - width_of(marks) - 2)
    words = re.split(r"(\d+)", told)
    right = line(marks, [Span(word, "figure" if n % 2 else "dim") for n, word in enumerate(words)])
    if desk.band.faction:
        faction = Span("  " + desk.app.voice(term("factions", desk.band.faction)), "dim")
        has_room = width_of(line(name, faction, right)) + _LEAST_OF_A_TITLE <= width
        names = desk.rules.pack.name_of("factions", desk.band.faction) or Words()
        if has_room and not any(one and one in desk.band.name for one in (names.en, names.ru)):
            name.append(faction)
    return backed(spread(name, right, width), "bar")


def _tab_bar(desk: "Desk", width: int) -> Line:
    """As room runs out, the tabs stand closer, and then all but the open one are cut short."""
    for gap, letters in ((3, None), (2, None), (1, None), (2, 3), (1, 3), (1, 0)):
        row = _tabs(desk, gap, letters)
        if width_of(row) + (gap == 3) * 2 * _LEAST_OF_A_TITLE <= width:
            break
    if (room := width - width_of(row) - 3) >= _LEAST_OF_A_TITLE:
        row = spread(row, line(clip(Span(desk.campaign.name, "dim"), room), " "), width)
    return backed(fit(row, width), "bar")


def _tabs(desk: "Desk", gap: int, letters: int | None) -> Line:
    row: Line = []
    was_open = False
    for tab in tabs_of(desk.campaign):
        key, name = KEYS[f"tab_{tab}"][0], desk.app.voice(f"keys.tab_{tab}")
        is_open = tab == desk.tab
        between = max(gap - 1, 1) if is_open or was_open else gap  # A bracket is part of the gap.
        row.append(Span(" " * (between if row else not is_open)))
        if is_open:
            row += [Span("[", "tab_edge"), Span(f"{key} {name}", "open_tab"), Span("]", "tab_edge")]
        else:
            role = "info" if tab == desk.next_step.place else "dim"
            row += [Span(key, "key"), Span(f" {name[:letters]}".rstrip(), role)]
        was_open = is_open
    return row


def figures(desk: "Desk", room: int) -> str:
    """As many as there is room for."""
    campaign, band, voice = desk.campaign, desk.band, desk.app.voice
    results = campaign.results_of(band.id)
    won = sum(result.outcome == "won" for result in results)
    parts = {
        "fighters": voice("shell.fighters", count=len(campaign.roster(band.id))),
        "coins": voice("shell.treasury", coins=band.treasury)
        if band.treasury >= 0
        else voice("record.debt.header", coins=-band.treasury),
        "record": voice("shell.record" if results else "shell.no_record", won=won, of=len(results)),
    }

    def joined() -> str:
        return "  ".join(parts[key] for key in _ORDER if key in parts).replace("  (", " (") + " "

    if campaign.town:
        parts |= _in_town(desk)
    for key in _FIRST_TO_GO:
        if cells(joined()) > room:
            parts.pop(key, None)
    return joined()


def _in_town(desk: "Desk") -> dict[str, str]:
    campaign, rules, voice, parts = desk.campaign, desk.rules, desk.app.voice, {}
    if now := present_round(campaign):
        told = "shell.town.finale" if now.method == "finale" else "shell.town.round"
        parts["round"] = voice(told, round=now.number, of=rules.pack.economy.season_battles)
    table = standings(campaign, rules)
    for row in table:
        if row.warband == desk.warband and row.played + row.byes and in_the_league(campaign)[1:]:
            parts["place"] = voice("shell.town.place", place=row.place, of=len(table))
    if owed := total(upkeep(campaign, rules, desk.warband)):
        parts["upkeep"] = voice("shell.town.upkeep", coins=owed)
    if held := held_by(campaign, rules.pack, desk.warband):
        parts["districts"] = voice("shell.town.districts", count=len(held))
    return parts
