"""What the roster shows of the chosen fighter beside its grid: more, the more room there is."""

from typing import TYPE_CHECKING

from domain.core.say import term
from domain.warband.economy import fighter_rating
from tui.screens.camp.fighter_pane import boxed, goal_lines, noted_card, standing_lines
from tui.screens.camp.roster_rows import Row, rows_of
from tui.screens.parts.card import as_many_as_fit, packed, progress_lines, warning_lines
from tui.widgets.layout import beside, box, gauge, rule
from tui.widgets.lines import Line, Span, clip, fit, line, wrap

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_NAME_ROOM = 12
_LOWEST = 7  # The height of the short card's box.
_TWO_COLUMNS, _TWO_PANES, _THREE_PANES = 76, 100, 150
_WHOLE_CARD = 12  # The least height at which the whole card is of more use than the short one.


def least_height(width: int, height: int) -> int:
    """What the grid must leave of `height`, however long the roster."""
    return max(_LOWEST, height // 2) if width >= _TWO_PANES else _LOWEST - (height < 18)


def panes(desk: "Desk", row: Row, width: int, height: int, keys: list[Line]) -> list[Line]:
    """With as many of the `keys` as there is room for. What is costly to draw is cached."""
    fighter = row.fighter
    if width < _TWO_PANES:
        is_whole = height >= _WHOLE_CARD
        card = desk.cached(
            ("roster card", fighter.id, width, is_whole),
            lambda: (
                noted_card(desk, fighter, width - 4)
                if is_whole
                else _short_card(desk, row, width - 4)
            ),
        )
        return boxed(
            desk, fighter, card, width, height, as_many_as_fit(keys, Span("  "), width - 4)
        )
    listed = (
        [line(" ", one) for one in packed(keys, width - 2)] if height >= _WHOLE_CARD + 4 else []
    )
    height -= len(listed)
    made_for = ("roster panes", fighter.id, width, height)
    return desk.cached(made_for, lambda: _side_by_side(desk, row, width, height)) + listed


def _side_by_side(desk: "Desk", row: Row, width: int, height: int) -> list[Line]:
    """His card, what the things on it do, and his career."""
    from tui.screens.camp.life import career_lines

    voice, fighter, count = desk.app.voice, row.fighter, 3 if width >= _THREE_PANES else 2
    each = width // count
    last = width - each * (count - 1)
    card, rules = noted_card(desk, fighter, each - 4), _rules(desk, row, each - 4)
    if count == 2:
        card += [rule(each - 4), *rules] if rules and len(card) < height - 3 else []
        boxes = [boxed(desk, fighter, card, each, height)]
    else:
        ratings = _ratings(desk, row, each, height - max(len(rules) + 2, height // 2))
        explained = box(rules, each, height - len(ratings), voice("roster.rules_and_gear"))
        boxes = [boxed(desk, fighter, card, each, height), explained + ratings]
    career = career_lines(desk, fighter, last - 4, height - 2)
    boxes.append(box(career, last, height, voice("roster.page.career")))
    return [line(*parts) for parts in zip(*boxes, strict=True)]


def _ratings(desk: "Desk", chosen: Row, width: int, most_height: int) -> list[Line]:
    """Who makes up the warband's rating, the dearest first. Nothing if there is no room."""
    if most_height < _LOWEST:
        return []
    rated = [(fighter_rating(desk.rules, row.fighter), row.fighter) for row in rows_of(desk)]
    rated.sort(key=lambda pair: -pair[0])
    highest, lines = max(rated[0][0], 1), []
    for rating, fighter in rated[: most_height - 2]:
        role = "heading" if fighter is chosen.fighter else "dim"
        share = gauge(max(rating, 0) / highest, width - _NAME_ROOM - 10, role)
        name = fit(Span(fighter.name, role), _NAME_ROOM)
        lines.append(line(name, " ", share, fit(Span(str(rating), role), 5, "right")))
    title = desk.app.voice("roster.rating", rating=sum(rating for rating, _ in rated))
    return box(lines, width, title=title)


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
