"""A warband arrives from another campaign, with its past."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import cast

from domain.core.say import Arg, Refusal, Say, Words, worded
from domain.core.table import Event, Table
from domain.league.records import ELSEWHERE
from domain.orders.camp import refit, stash, take_in
from domain.orders.engine import Order
from domain.orders.house_rules import holdings
from domain.orders.warbands import unused_name
from domain.ruleset.protocol import Rules
from domain.ruleset.titles import require_same_rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter, Item
from domain.state.pack import Pack

__all__ = ["ELSEWHERE", "MoveIn"]


@dataclass(frozen=True)
class MoveIn(Order):
    """It asks nothing, so it is never saved as an open order and may hold whole rules."""

    name: str
    origin: Campaign = field(repr=False)  # With that one warband in it.
    origin_rules: Rules = field(repr=False, compare=False)
    past: tuple[Event, ...] = field(repr=False)  # Its careers and its whole ledger.

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        origin, lost = _without_the_town(self.origin, self.origin_rules.pack, rules.pack)
        self._require_entries(origin, rules)
        (old,) = origin.warbands
        name = unused_name(campaign, self.name.strip() or old.name, 0)
        campaign, warband = campaign.new_id()
        band = replace(old, id=warband, name=name, stash=(), founded_after=campaign.latest_battle)
        band = replace(band, abroad=0, favours=(), unheld=())  # They were of another town.
        campaign = replace(campaign, warbands=(*campaign.warbands, band))
        ids: dict[int, int] = {}
        for one in origin.fighters:
            # The number of the battle that he died in would name another battle here.
            campaign, arrived = take_in(
                campaign, warband, replace(one.freed(), died_in=0, grudge=0)
            )
            ids[one.id] = arrived.id
        campaign = campaign.with_warband(replace(band, leader=ids.get(old.leader, 0)))
        for item in old.stash:
            campaign, issued = campaign.new_id()
            campaign = stash(campaign, warband, (replace(item, id=issued),))
        campaign = self._with_results(campaign, warband, ids)
        table.announce("exports.arrives", warband, warband=name, campaign=self.origin.name)
        for event in self.past:
            named = tuple(ids[one] for one in event.fighters if one in ids)
            said = _retold(event.say, self.origin_rules.pack, rules.pack)
            table.events.append(event._replace(say=said, warband=warband, fighters=named, battle=0))
        for fighter in campaign.roster(warband):
            campaign = refit(campaign, rules, fighter, table)
        for one in (captive for captive in origin.fighters if captive.held_by and not captive.dead):
            table.record("streets.comes_home", campaign.fighter(ids[one.id]))
        if lost:
            table.announce("exports.left_behind", warband, warband=name, names=lost)
        count = len(campaign.roster(warband))
        table.announce("exports.moved_in", warband, warband=name, count=count)
        return campaign

    def _require_entries(self, origin: Campaign, rules: Rules) -> None:
        theirs, ours = self.origin_rules.pack, rules.pack
        require_same_rules("exports.other_rules", theirs.rules, ours.rules)
        lacking = {
            (kind, entry): worded(theirs.name_of(kind, entry) or Words(entry))
            for _, kind, entry in holdings(origin, self.origin_rules)
            if ours.entry(kind, entry) is None
        }
        if lacking:
            raise Refusal("exports.lacking", names=tuple(lacking.values()))

    def _with_results(self, campaign: Campaign, warband: int, ids: Mapping[int, int]) -> Campaign:
        results = [
            replace(
                result,
                id=issued,
                warband=warband,
                season=ELSEWHERE,
                kills=tuple((ids[one], kills) for one, kills in result.kills if one in ids),
            )
            for issued, result in enumerate(self.origin.results, campaign.last_id + 1)
        ]
        last_id = campaign.last_id + len(results)
        return replace(campaign, last_id=last_id, results=(*campaign.results, *results))


def _without_the_town(
    origin: Campaign, theirs: Pack, ours: Pack
) -> tuple[Campaign, tuple[Say, ...]]:
    """Less the rooms, rare goods and nicknames that our rules lack, and the names of those."""
    lost: dict[tuple[str, str], Say] = {}

    def is_kept(kind: str, entry: str) -> bool:
        if entry and ours.entry(kind, entry) is None:
            lost[kind, entry] = worded(theirs.name_of(kind, entry) or Words(entry))
        return (kind, entry) not in lost

    def carried(items: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(i for i in items if not theirs.gear[i.kind].rarity or is_kept("gear", i.kind))

    def arriving(one: Fighter) -> Fighter:
        # His sheet is his own, so he loses nothing with the profile that he was hired by.
        profile = theirs.profiles.get(one.profile)
        is_unknown = profile and profile.local and one.profile not in ours.profiles
        return replace(
            one,
            gear=carried(one.gear),
            nickname=one.nickname if is_kept("nicknames", one.nickname) else "",
            profile="" if is_unknown else one.profile,
        )

    (band,) = origin.warbands
    rooms = tuple(room for room in band.rooms if is_kept("rooms", room))
    band = replace(band, rooms=rooms, stash=carried(band.stash))
    origin = replace(origin, warbands=(band,), fighters=tuple(map(arriving, origin.fighters)))
    return origin, tuple(lost.values())


def _retold(said: Say, theirs: Pack, ours: Pack) -> Say:
    """What only their rules have a name for is written out, or it would be told by its id."""

    def retold(arg: Arg) -> Arg:
        if isinstance(arg, Say):
            return _retold(arg, theirs, ours)
        if isinstance(arg, tuple):
            return tuple(map(retold, cast("tuple[Arg, ...]", arg)))
        return arg

    kind, is_term, entry = said.id.partition(":")
    if is_term and not ours.name_of(kind, entry) and (name := theirs.name_of(kind, entry)):
        return worded(name)
    return Say(said.id, {key: retold(arg) for key, arg in said.args.items()})
