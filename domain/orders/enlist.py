"""Taking in the fighters of an imported file."""

from dataclasses import dataclass, replace
from typing import ClassVar

from domain.core.say import BadInput, Refusal, Say
from domain.core.table import Table
from domain.league import seats
from domain.orders.camp import MOST_FIGHTERS, in_camp, refit, take_in
from domain.orders.engine import Giver, Order
from domain.orders.warbands import FoundWarband
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign, Match
from domain.state.fighter import Fighter

LONGEST_MATCH = 300
MOST_MATCHES = 2000


@dataclass(frozen=True)
class Enlist(Order):
    """All of them join, free of charge, or none does. With `founding`, into a new warband.

    The campaign remembers the `matches` that they were read with.
    """

    given_by: ClassVar[Giver] = "corrector"

    fighters: tuple[Fighter, ...]
    founding: str = ""
    matches: tuple[Match, ...] = ()

    def why_not_from(self, seat: int, campaign: Campaign) -> Say | None:
        return seats.REFEREE_ONLY if self.founding else super().why_not_from(seat, campaign)

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        if not self.fighters:
            raise Refusal("imports.nobody")
        if self.founding:
            campaign = FoundWarband(0, self.founding).resolve(campaign, rules, table)
        band = campaign.warbands[-1] if self.founding else in_camp(campaign, self.warband)
        room = max(MOST_FIGHTERS - len(campaign.roster(band.id)), 0)
        if room and len(self.fighters) > room:
            raise Refusal(
                "matching.no_room", count=len(self.fighters), room=room, most=MOST_FIGHTERS
            )
        for recruit in self.fighters:
            campaign, fighter = take_in(campaign, band.id, recruit)
            table.record("camp.joins", fighter, warband=band.name)
            campaign = refit(campaign, rules, fighter, table)
        table.announce("imports.enlisted", band.id, count=len(self.fighters), warband=band.name)
        return self._remembered(campaign, rules)

    def _remembered(self, campaign: Campaign, rules: Rules) -> Campaign:
        for one in self.matches:
            is_sound = not one.entry or rules.pack.entry(one.table, one.entry)
            if not is_sound or not 0 < len(one.text) <= LONGEST_MATCH:
                raise BadInput("matching.no_entry", word=one.entry)
        changed = {one.text for one in self.matches}
        kept = [one for one in campaign.matches if one.text not in changed]
        kept += {one.text: one for one in self.matches}.values()
        return replace(campaign, matches=tuple([one for one in kept if one.entry][-MOST_MATCHES:]))
