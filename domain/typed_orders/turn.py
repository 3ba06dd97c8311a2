"""A whole turn as text. It is read and rehearsed to its end before anything is rolled."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from domain.core.rehearsal import MOST_REHEARSALS, Run, first_legal, run, runs
from domain.core.say import BadInput, Problem, Refusal
from domain.core.table import Rehearsal
from domain.orders.engine import Order
from domain.orders.fighting import EndTurn
from domain.orders.post import Instruct, RollInjuries, TakeAwards
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.typed_orders.headings import LineReader
from domain.typed_orders.words import Vocabulary, quoted

MOST_LINES = 300
FRONTIER = 12  # Outcomes of the lines so far that are kept in view.
_SAMPLED = 96  # Rehearsals of one order from which the next outcomes are chosen.
_COMMENT = re.compile(r"(^|\s)#(?!\d).*|^\s*#.*")  # `Rat #2` is a name.
_INVISIBLE = re.compile("[\ufeff\u200b]")  # Forums leave these in what is copied from them.


class TurnLine(NamedTuple):
    number: int
    text: str
    orders: tuple[Order, ...]


def written_lines(text: str) -> list[tuple[int, str]]:
    """The lines that say something, with their numbers in the text."""
    rows = (_COMMENT.sub("", row).strip() for row in _INVISIBLE.sub("", text).split("\n"))
    return [(number, row) for number, row in enumerate(rows, 1) if row]


def read_turn(
    text: str,
    campaign: Campaign,
    rules: Rules,
    vocabulary: Vocabulary,
    whose: Sequence[int] = (),
    home: int = 0,
) -> list[TurnLine]:
    """Raises `BadInput` for the first unreadable line, or else `Refusal` for the first illegal.

    Off the field, a line that names no warband is for those in `whose`; in the town, for `home`.
    """
    written = written_lines(text)
    if not written:
        raise BadInput("post.empty")
    if len(written) > MOST_LINES:
        raise BadInput("post.too_many_lines", most=MOST_LINES)
    read = partial(_read, rules=rules, vocabulary=vocabulary, whose=whose, home=home)
    try:
        lines = _rehearsed(written, campaign, rules, read, _likeliest)
    except Problem:  # Earlier lines may have to go otherwise for a later one to stand.
        lines = _rehearsed(written, campaign, rules, read, outcomes)
    return _with_postscript(lines, campaign, rules, vocabulary)


def _rehearsed(
    written: list[tuple[int, str]],
    campaign: Campaign,
    rules: Rules,
    read: Callable[[str, list[Campaign]], tuple[Order, ...]],
    follow: Callable[[Order, list[Campaign], Rules], list[Campaign]],
) -> list[TurnLine]:
    lines: list[TurnLine] = []
    frontier, refused = [campaign], None
    for number, row in written:
        try:
            lines.append(TurnLine(number, row, read(row, frontier)))
            for order in lines[-1].orders:
                frontier = follow(order, frontier, rules)
        except Problem as problem:
            # After a refused move, an empty cell is no mistake of its own.
            is_sequel = refused and problem.why.id == "orders.nobody_there"
            if isinstance(problem, BadInput) and not is_sequel:
                raise BadInput(
                    "post.at_line", line=number, text=quoted(row), why=problem.why
                ) from None
            refused = refused or Refusal(
                "post.at_line", line=number, text=quoted(row), why=problem.why
            )
    if refused:
        raise refused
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
    ending = lines[last].orders[0]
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


def _likeliest(order: Order, frontier: list[Campaign], rules: Rules) -> list[Campaign]:
    (campaign,) = frontier
    return [_after(first_legal(order.warband, partial(order.resolve, campaign, rules)), campaign)]


def outcomes(order: Order, frontier: list[Campaign], rules: Rules) -> list[Campaign]:
    """Where the order may lead. Raises `Refusal` if it is illegal wherever the dice have led."""
    found: list[Campaign] = []
    refusals: list[Refusal] = []
    for campaign in frontier:
        try:
            ways = list(_ways(order, campaign, rules, len(frontier)))
        except Refusal as refused:
            refusals.append(refused)
            ways = []
        # In play a refused line would be skipped.
        for after in [_after(way, campaign) for way in ways] or [campaign]:
            if after not in found:
                found.append(after)
    if len(refusals) == len(frontier):
        raise refusals[0]
    return _most_unlike(found, rules)


def _ways(order: Order, campaign: Campaign, rules: Rules, among: int) -> Iterator[Run[Campaign]]:
    """The outcomes in view share the work, so that a long turn is still checked in moments."""
    attempt = partial(order.resolve, campaign, rules)
    yield (legal := first_legal(order.warband, attempt, MOST_REHEARSALS // min(among, 4)))
    if not legal.table.forks:
        return
    yield from islice(runs(order.warband, attempt), _SAMPLED // among)
    if battle := campaign.live_battle:
        # A run of luck over many throws lies too deep in the search to be among its first runs.
        for side in sorted(battle.sides, key=lambda side: side.warband == order.warband):
            yield run(Rehearsal(side.warband, deadly=side.warband == order.warband), attempt)


def _after(way: Run[Campaign], before: Campaign) -> Campaign:
    """The deeds before one that is skipped still stand."""
    if not isinstance(way.end, Refusal):
        return way.end
    so_far = way.table.battle
    return replace(before, battle=so_far) if so_far and not so_far.is_over else before


def _most_unlike(states: list[Campaign], rules: Rules) -> list[Campaign]:
    """The mildest and the deadliest, then those that show something which no other does."""
    if len(states) <= FRONTIER:
        return states
    facts = [set(_facts(state, rules)) for state in states]
    kept = [0, len(states) - 1]
    seen = facts[0] | facts[-1]
    while len(kept) < FRONTIER:
        left = [n for n in range(len(states)) if n not in kept]
        kept.append(max(left, key=lambda n: len(facts[n] - seen)))
        seen |= facts[kept[-1]]
    return [states[n] for n in sorted(kept)]


def _facts(campaign: Campaign, rules: Rules) -> Iterator[Hashable]:
    if battle := campaign.battle:
        yield battle.phase, battle.round, battle.turn
        for unit in battle.units:
            badge = rules.combat.badge(battle, unit)
            yield battle.phase, unit.id, unit.status, unit.at, unit.done, badge
