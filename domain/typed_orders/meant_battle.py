"""Which of a league's battles the referee's typed orders are for."""

from contextlib import suppress

from domain.core.say import BadInput, Problem
from domain.orders.fighting import StartBattle
from domain.orders.post import RollInjuries, TakeAwards
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.typed_orders.headings import LineReader
from domain.typed_orders.line import LONGEST_LINE
from domain.typed_orders.markup import plain
from domain.typed_orders.turn import MOST_LINES, written_lines
from domain.typed_orders.words import Lexicon, Vocabulary, phrase


def unfinished(campaign: Campaign) -> dict[int, set[int]]:
    """The warbands that are still fighting each battle, or owe its aftermath."""
    found = {battle.number: set(battle.warbands) for battle in campaign.live_battles}
    for band in campaign.warbands:
        if band.aftermath:
            found.setdefault(band.aftermath.battle, set()).add(band.id)
    return found


def meant(text: str, campaign: Campaign, rules: Rules, vocabulary: Vocabulary) -> tuple[int, int]:
    """The battle, or else the warband in camp; both are 0 if nothing tells."""
    rows = [row[:LONGEST_LINE] for _, row in written_lines(text)[:MOST_LINES]]
    if not rows or not (battles := unfinished(campaign)):
        return 0, 0
    first = None
    with suppress(Problem):
        first = next(iter(LineReader(campaign.focused(0), rules, vocabulary).read(rows[0])), None)
    if isinstance(first, StartBattle):
        return 0, first.warband
    names = Lexicon(
        [
            *((one.name, one.warband) for one in campaign.fighters if not one.dead),
            *((band.name, band.id) for band in campaign.warbands),
        ]
    )
    named = [bands for row in rows if (bands := _addressed(row, names))]
    if named and all(own.isdisjoint(bands) for own in battles.values() for bands in named):
        return 0, min(named[0])
    likely = sorted(battles)
    for bands in named:
        likely = [one for one in likely if battles[one] & bands] or likely
    live = {battle.number for battle in campaign.live_battles}
    is_after = isinstance(first, RollInjuries | TakeAwards)
    likely = [one for one in likely if (one in live) != is_after] or likely
    # Orders that all say whose they are need no battle, once the fighting is over.
    if likely[1:] and (live.intersection(likely) or len(named) < len(rows)):
        raise BadInput("commands.which_battle", battles=tuple(likely))
    return likely[0], 0


def _addressed(row: str, names: Lexicon[int]) -> set[int]:
    """The warbands that the name at the head of the line could be of."""
    for words in (phrase(row), phrase(plain(row))):
        for length, bands in (*names.exact(words), *names.begun(words)):
            if words[length : length + 1] == (":",):
                return set(bands)
    for _, bands in names.exact(phrase(plain(row))):
        return set(bands)
    return set()
