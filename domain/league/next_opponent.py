"""Whom a warband will meet next, as one usual fighter to measure its own against."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from domain.core.say import Refusal, Say, say, term
from domain.core.table import quiet_table
from domain.league.rounds import game_of, in_the_league
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter


class Opponent(NamedTuple):
    warband: int  # 0 for a recruit from the pack, where there is nobody to meet.
    fighter: Fighter

    def told(self, campaign: Campaign) -> Say:
        if not self.warband:
            return say("advances.against_recruit", profile=term("profiles", self.fighter.profile))
        band = campaign.warband(self.warband)
        return say("advances.against", name=self.fighter.name, warband=band.name)


def usual_fighter(campaign: Campaign, warband: int) -> Fighter | None:
    """The commonest build of those that it would field; of equals, the one with the least XP."""
    fighters = campaign.fielded(warband) or campaign.roster(warband)
    leader = campaign.warband(warband).leader
    builds = [(repr(one.sheet), one.kinds) for one in fighters]
    alike, callings = Counter(builds), Counter(one.profile for one in fighters)
    ranks = [
        (-alike[build], one.id == leader, -callings[one.profile], one.xp, n)
        for n, (one, build) in enumerate(zip(fighters, builds, strict=True))
    ]
    return fighters[min(ranks)[-1]] if ranks else None


def _likely(campaign: Campaign, warband: int) -> Iterator[int]:
    """Its pairing, a challenge that waits, its latest opponents, and then anyone."""
    if game := game_of(campaign, warband):
        yield from game.pairing.warbands
    own = [one for one in reversed(campaign.records) if one.side_of(warband)]
    for record in sorted(own, key=lambda one: not one.is_open):
        yield from record.warbands if record.stage != "void" else ()
    yield from (band.id for band in campaign.warbands)


def next_opponent(campaign: Campaign, rules: Rules, warband: int, against: int = 0) -> Opponent:
    if against:
        if (fighter := usual_fighter(campaign, against)) is None:
            raise Refusal("advances.no_fighters", warband=campaign.warband(against).name)
        return Opponent(against, fighter)
    able = {band.id for band in in_the_league(campaign)} - {warband}
    for other in _likely(campaign, warband):
        if other in able and (fighter := usual_fighter(campaign, other)):
            return Opponent(other, fighter)
    return Opponent(0, rules.sheets.recruit(rules.pack.economy.volunteer, "", quiet_table()))
