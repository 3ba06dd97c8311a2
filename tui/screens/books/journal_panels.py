"""What stands beside the journal: the chosen line's rule, battle and fighter."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from data.rulebooks.book import Rulebook, paragraphs
from domain.core.say import worded
from domain.core.table import Event
from domain.league.records import stored_record
from tui.screens.parts.card import card_lines
from tui.screens.shell.battle_panels import battle_panel
from tui.screens.shell.league_panels import sign
from tui.widgets.line_chart import sparkline
from tui.widgets.lines import Span, line, spread, wrap
from tui.widgets.panels import Panel

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


def line_panels(desk: "Desk", width: int, event: Event, fighter: int) -> list[Panel]:
    voice, campaign, panels = desk.app.voice, desk.campaign, []
    if record := stored_record(campaign, event.battle):
        panels.append(battle_panel(desk, width, record))
    if rule := desk.cached("rulebook", lambda: Rulebook(desk.rules)).rule_for(event.say):
        rows = [row for text in paragraphs(rule, voice) for row in wrap(text, width)]
        panels.append(Panel(f"{rule.section} {voice(worded(rule.name))}".lstrip(), rows))
    if fighter:
        one = campaign.fighter(fighter)
        card = card_lines(voice, desk.rules.sheets.card(one), width, compact=True)
        panels.append(Panel(line(sign(campaign, one.warband), " ", one.name), card))
    return panels


def ledger_panel(desk: "Desk", width: int, events: Sequence[Event]) -> Panel:
    """The sums of the lines that have been read, and the treasury after each of them."""
    voice, sums = desk.app.voice, [event.coins for event in events]
    coming, going = sum(n for n in sums if n > 0), sum(n for n in sums if n < 0)
    course = list(accumulate(sums, initial=desk.band.treasury - coming - going))
    rows = [
        sparkline(course, width),
        spread(voice("overview.ledger.coming"), Span(f"{coming:+}", "good"), width),
        spread(voice("overview.ledger.going"), Span(f"{going:+}", "bad"), width),
    ]
    return Panel(voice("overview.ledger.title", count=len(sums)), rows if sums else [])
