"""What the roster shows of the chosen fighter beside its grid: more, the more room there is."""

from typing import TYPE_CHECKING

from domain.core.say import term
from tui.screens.camp.fighter_pane import boxed, card_box, goal_lines, noted_card, standing_lines
from tui.screens.camp.roster_rows import Row
from tui.screens.parts.card import progress_lines, warning_lines
from tui.widgets.layout import beside, box, rule
from tui.widgets.lines import Line, Span, clip, line, wrap

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

LOWEST = 7  # The height of the short card's box.
_TWO_COLUMNS, _TWO_PANES, _THREE_PANES = 76, 100, 150
_WHOLE_CARD = 12  # The least height at which the whole card is of more use than the short one.


def panes(desk: "Desk", row: Row, width: int, height: int) -> list[Line]:
    """Cached, so that a move down the list is quick."""
    key = ("roster panes", row.fighter.id, width, height)
    return desk.cached(key, lambda: _panes(desk, row, width, height))


def least_height(width: int, height: int) -> int:
    """What the grid must leave of `height`, however long the roster."""
    return max(LOWEST, height * 2 // 5) if width >= _TWO_PANES else LOWEST - (height < 18)


def _panes(desk: "Desk", row: Row, width: int, height: int) -> list[Line]:
    if width < _TWO_PANES:
        if height >= _WHOLE_CARD:
            return card_box(desk, row.fighter, width, height)
        return boxed(desk, row.fighter, _short_card(desk, row, width - 4), width, height)
    from tui.screens.camp.life import career_lines

    voice, count = desk.app.voice, 3 if width >= _THREE_PANES else 2
    each = width // count
    last = width - each * (count - 1)
    career = career_lines(desk, row.fighter, last - 4, height - 2)
    rules = _rules(desk, row, each - 4)
    if count == 2:
        card = noted_card(desk, row.fighter, each - 4)
        card += [rule(each - 4), *rules] if rules and len(card) < height - 3 else []
        first = [boxed(desk, row.fighter, card, each, height)]
    else:
        title = voice("roster.rules_and_gear")
        first = [card_box(desk, row.fighter, each, height), box(rules, each, height, title)]
    boxes = [*first, box(career, last, height, voice("roster.page.career"))]
    return [line(*parts) for parts in zip(*boxes, strict=True)]


def _short_card(desk: "Desk", row: Row, width: int) -> list[Line]:
    """What the grid leaves unsaid: who he is on the left, and what he has on the right."""
    voice, card, fighter = desk.app.voice, row.card, row.fighter
    left = width * 9 // 20 if width + 4 >= _TWO_COLUMNS else width
    right = width - left - 2 if left < width else width
    record = voice("roster.standing.record", battles=fighter.battles, kills=fighter.kills)
    who = [
        *wrap(Span(voice.value(card.headline), "title"), left),
        *(progress_lines(voice, card.progress, left) if card.progress else []),
        *goal_lines(desk, fighter, left),
        *standing_lines(desk, fighter, left),
    ]
    has = [part for text in card.lines for part in wrap(voice(text), right, indent=2)]
    has += warning_lines(voice, card, right)
    if fighter.notes:
        has.append(clip(Span(fighter.notes.partition("\n")[0], "dim"), right))
    if left == width:
        return who + has
    return beside(([*who, [Span(record, "dim")]], left), (has, right), gap=2)


def _rules(desk: "Desk", row: Row, width: int) -> list[Line]:
    """What each edge, spell, injury and piece of gear of his does."""
    from tui.screens.shell.entry_meanings import about

    fighter, voice = row.fighter, desk.app.voice
    named = [*desk.rules.sheets.entries(fighter), *(("gear", kind) for kind in fighter.kinds)]
    lines = []
    for kind, entry in dict.fromkeys(named):
        if kind not in ("skills", "classes") and (text := about(desk, name := term(kind, entry))):
            lines += wrap(line(Span(voice(name), "title"), Span(f": {text}", "dim")), width, 2)
    return lines
