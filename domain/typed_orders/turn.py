"""A whole turn as text. It is read and rehearsed to its end before anything is rolled."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from domain.core.say import BadInput, Problem
from domain.orders.engine import Order
from domain.orders.fighting import EndTurn
from domain.orders.post import Instruct, RollInjuries, TakeAwards
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.typed_orders.faults import Fault, FaultyTurn, advice, faulty
from domain.typed_orders.frontier import FRONTIER, likeliest, outcomes
from domain.typed_orders.headings import LineReader
from domain.typed_orders.line import LONGEST_LINE
from domain.typed_orders.markup import has_open_quote, is_item, is_ornament, own_words, plain
from domain.typed_orders.words import Vocabulary, phrase

__all__ = ["FRONTIER", "MOST_LINES", "TurnLine", "outcomes", "read_turn", "written_lines"]

MOST_LINES = 300
_MOST_FAULTS = 30
_COMMENT = re.compile(r"(^|\s)#(?!\d).*|^\s*#.*")  # `Rat #2` is a name.
_INVISIBLE = re.compile("[\ufeff\u200b]")  # Forums leave these in what is copied from them.


class TurnLine(NamedTuple):
    number: int
    text: str
    orders: tuple[Order, ...]


def written_lines(text: str) -> list[tuple[int, str]]:
    """The lines that say something, with their numbers in the text."""
    rows = (
        _COMMENT.sub("", row).strip() for row in own_words(_INVISIBLE.sub("", text)).split("\n")
    )
    return [
        (number, row)
        for number, row in enumerate(rows, 1)
        if len(row) > LONGEST_LINE or not is_ornament(row)
    ]


def _with_lists(written: list[tuple[int, str]], campaign: Campaign) -> list[tuple[int, str]]:
    """A name on a line of its own takes the list of deeds below it."""
    names = {phrase(one.name) for one in campaign.fighters}
    openings = {(word,) for name in names for word in name if word.isalpha()}
    names |= openings
    joined: list[tuple[int, str]] = []
    is_open = False
    for number, row in written:
        bare = plain(row[:LONGEST_LINE])
        if is_open and is_item(row) and phrase(bare)[:1] not in openings:
            start, so_far = joined.pop()
            head = plain(so_far)
            is_first = phrase(head.rstrip(":")) in names
            joined.append((start, f"{head.rstrip(':')}: {bare}" if is_first else f"{head}; {bare}"))
        else:
            joined.append((number, row))
            is_open = phrase(bare.rstrip(":")) in names
    return joined


def read_turn(
    text: str,
    campaign: Campaign,
    rules: Rules,
    vocabulary: Vocabulary,
    whose: Sequence[int] = (),
    home: int = 0,
) -> list[TurnLine]:
    """Raises `FaultyTurn`: a `BadInput` if any line is unreadable, or else a `Refusal`.

    Off the field, a line that names no warband is for those in `whose`; in the town, for `home`.
    """
    if has_open_quote(text):
        raise BadInput("reading.open_quote")
    written = written_lines(text)
    if not written:
        raise BadInput("post.empty")
    if len(written) > MOST_LINES:
        raise BadInput("post.too_many_lines", most=MOST_LINES)
    written = _with_lists(written, campaign)
    read = partial(_read, rules=rules, vocabulary=vocabulary, whose=whose, home=home)
    try:
        lines = _rehearsed(written, campaign, rules, read, likeliest)
    except FaultyTurn as problem:  # Earlier lines may have to go otherwise for a later to stand.
        if all(one.is_unreadable and one.why.id != "orders.nobody_there" for one in problem.faults):
            raise
        lines = _rehearsed(written, campaign, rules, read, outcomes)
    if not (lines := [line for line in lines if line.orders]):
        raise BadInput("post.empty")
    return _with_postscript(lines, campaign, rules, vocabulary)


def _rehearsed(
    written: list[tuple[int, str]],
    campaign: Campaign,
    rules: Rules,
    read: Callable[[str, list[Campaign]], tuple[Order, ...]],
    follow: Callable[[Order, list[Campaign], Rules], list[Campaign]],
) -> list[TurnLine]:
    lines: list[TurnLine] = []
    frontier = [campaign]
    faults: list[Fault] = []
    for number, row in written:
        order = None
        try:
            lines.append(TurnLine(number, row, read(row, frontier)))
            for order in lines[-1].orders:
                frontier = follow(order, frontier, rules)
        except Problem as problem:
            # After a faulty move, an empty cell is no mistake of its own.
            if not (faults and problem.why.id == "orders.nobody_there"):
                hint = advice(problem.why, order, frontier[0], rules)
                faults.append(Fault(number, row, problem.why, hint, isinstance(problem, BadInput)))
        if len(faults) == _MOST_FAULTS:
            break
    if faults:
        raise faulty(faults)
    return lines


def _read(
    row: str,
    frontier: list[Campaign],
    rules: Rules,
    vocabulary: Vocabulary,
    whose: Sequence[int],
    home: int,
) -> tuple[Order, ...]:
    mistakes = []
    for campaign in frontier:
        own = whose[0] if len(whose) == 1 and not campaign.live_battle else 0
        try:
            orders = LineReader(campaign, rules, vocabulary, own, home).read(row)
            return tuple(one for order in orders for one in _for_each(order, campaign, whose))
        except Problem as mistake:
            mistakes.append(mistake)
    raise mistakes[0]


def _for_each(order: Order, campaign: Campaign, whose: Sequence[int]) -> list[Order]:
    if order.warband or not whose or not isinstance(order, RollInjuries | TakeAwards):
        return [order]
    owing = [band.id for band in campaign.warbands if band.aftermath and band.id in whose]
    return [replace(order, warband=band) for band in owing or whose[:1]]


def _with_postscript(
    lines: list[TurnLine], campaign: Campaign, rules: Rules, vocabulary: Vocabulary
) -> list[TurnLine]:
    """Instructions after the last `end` are the writer's, though the turn has passed."""
    last = len(lines) - 1
    while last and isinstance(lines[last].orders[0], Instruct):
        last -= 1
    ending = lines[last].orders[-1]
    if not isinstance(ending, EndTurn):
        return lines
    reader = LineReader(campaign, rules, vocabulary, ending.warband)
    postscript = [
        line
        if isinstance(line.orders[0], Instruct) and line.orders[0].fighter
        else line._replace(orders=reader.read(line.text))
        for line in lines[last + 1 :]
    ]
    return [*lines[: last + 1], *postscript]
