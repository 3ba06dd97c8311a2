"""Rosters as CSV: one for programs, and one for Excel. Both begin with the mark of UTF-8."""

import csv
import io
import re
from collections.abc import Callable, Sequence

from data.words.voice import Voice
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from saves.exporters.roster_table import roster_table
from saves.importers import cells

# Excel splits a file at its language's list separator. A `sep=` line would undo the mark of UTF-8.
_SEPARATORS = {"ru": ";"}


def csv_roster(campaign: Campaign, rules: Rules, warbands: Sequence[int], voice: Voice) -> str:
    return _written(roster_table(campaign, rules, warbands, voice), ",", cells.guarded)


def excel_roster(campaign: Campaign, rules: Rules, warbands: Sequence[int], voice: Voice) -> str:
    separator = _SEPARATORS.get(voice.language, ",")
    return _written(roster_table(campaign, rules, warbands, voice), separator, _for_excel)


def _for_excel(text: str) -> str:
    """A plain whole number, such as an armour class of -1, is left to be one."""
    is_figure = re.fullmatch(r"0|-?[1-9][0-9]{0,8}", text)
    return text if is_figure else cells.kept_as_text(cells.guarded(text))


def _written(table: list[list[str | int]], separator: str, guard: Callable[[str], str]) -> str:
    text = io.StringIO()
    rows = ([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in table)
    csv.writer(text, delimiter=separator).writerows(rows)
    return "\ufeff" + text.getvalue()
