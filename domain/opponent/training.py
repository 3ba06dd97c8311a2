"""How a rival spends a fighter's points."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from domain.core.dice import Generator
from domain.core.say import Refusal
from domain.core.table import quiet_table
from domain.opponent.appraisal import Appraiser, build_of
from domain.orders.roster import Spend
from domain.ruleset.protocol import Rules
from domain.state.battle import Deed
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter

_ONE_SAVER_IN = 3
_ONE_SAVER_IN_TOWN = 8  # A promotion there raises his wage too.
_XP_AHEAD = 20  # How far a saver looks for something worth the wait.


def is_saver(campaign: Campaign, fighter: Fighter) -> bool:
    """Some fighters, always the same ones, hold their points for a promotion."""
    among = _ONE_SAVER_IN_TOWN if campaign.town else _ONE_SAVER_IN
    return Generator(campaign.seed, fighter.id, "ambition").roll(among) == 1


def next_advance(campaign: Campaign, judge: Appraiser, fighter: Fighter) -> Spend | None:
    if judge.rules.careers.points(fighter) <= 0:
        return None
    saves, in_town = is_saver(campaign, fighter), bool(campaign.town)
    leads = in_town and campaign.warband(fighter.warband).leader == fighter.id
    key = (build_of(fighter), fighter.xp, saves, in_town, leads)
    if key not in judge.advances:
        judge.advances[key] = _best(judge, fighter, saves=saves, in_town=in_town, leads=leads)
    deed = judge.advances[key]
    return Spend(fighter.warband, fighter.id, deed) if deed else None


def _best(
    judge: Appraiser, fighter: Fighter, *, saves: bool, in_town: bool, leads: bool
) -> Deed | None:
    rules = judge.rules
    points = rules.careers.points

    def open_to(one: Fighter) -> list[tuple[Deed, Fighter]]:
        own = (
            list(_legal(rules, one, rules.townsfolk.ambitions(one, leads=leads))) if in_town else []
        )
        is_enough = any(points(one) - points(after) == 1 for _, after in own)
        return own if is_enough else list(_legal(rules, one, _every_advance(rules, one)))

    options = open_to(fighter)
    if saves:
        if dear := [deed for deed, after in options if points(fighter) - points(after) > 1]:
            return dear[0]
        later = replace(fighter, xp=fighter.xp + _XP_AHEAD)
        if any(points(later) - points(after) > 1 for _, after in open_to(later)):
            return None

    def gain(after: Fighter) -> float:
        suits = rules.townsfolk.suits(fighter, after, leads=leads) if in_town else 0
        return judge.gain(fighter, after) + suits

    gains = [
        (gain(after) / cost, deed)
        for deed, after in options
        if (cost := points(fighter) - points(after)) > 0
    ]
    return max(gains, key=lambda pair: pair[0])[1] if gains else None


def _every_advance(rules: Rules, fighter: Fighter) -> Iterator[Deed]:
    for advance in rules.careers.advances(fighter):
        if not advance.refusal:
            paired = [replace(advance.deed, mods=(key,)) for key, _ in advance.partners]
            yield from paired or [advance.deed]


def _legal(rules: Rules, fighter: Fighter, deeds: Iterable[Deed]) -> Iterator[tuple[Deed, Fighter]]:
    """Each that he may take, and him after it."""
    for deed in deeds:
        try:
            yield deed, rules.careers.advance(fighter, deed, quiet_table())
        except Refusal:
            continue
