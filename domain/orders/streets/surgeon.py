"""C6: under the knife."""

from dataclasses import dataclass, replace

from domain.core.dice import aside, total
from domain.core.say import Refusal, say, term
from domain.core.table import Table, shown
from domain.orders.camp import camp_member, pay, stash
from domain.orders.engine import CampOrder
from domain.orders.streets.outing import Outing
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.streets import parts, surgeon
from domain.streets.story import epitaph


@dataclass(frozen=True)
class Operate(CampOrder):
    fighter: int
    harm: str = ""  # By default, his first.

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        parts.require(campaign, parts.SURGEON)
        fighter = camp_member(campaign, self.warband, self.fighter)
        if fighter.held_by:
            raise Refusal("streets.no.captive", name=fighter.name)
        his = (
            harm for one, harm in surgeon.patients(campaign, rules, self.warband) if one is fighter
        )
        if (harm := next((one for one in his if self.harm in ("", one.id)), None)) is None:
            raise Refusal("streets.no.nothing_to_cure", name=fighter.name)
        chart, fee = (
            surgeon.chart(campaign, rules, self.warband),
            surgeon.fee(campaign, rules, self.warband),
        )
        campaign = pay(
            campaign, self.warband, -fee, table, "streets.surgeon_paid", name=fighter.name
        )
        with table.keyed(f"surgeon/{fighter.id}/{harm.id}/{fighter.battles}"):
            throw = table.throw(fighter, say("streets.why.surgeon"), chart.odds)
            dice = tuple(shown(6, [throw.die(6)]) for _ in range(2))
        key = surgeon.row_at(rules.pack, result := sum(throw.faces) + total(chart.mods))
        row = rules.pack.surgery[key]
        table.record(
            "streets.operated",
            fighter,
            harm=harm.name,
            dice=dice,
            mods=aside(chart.mods),
            total=result,
            result=term("surgery", key),
            typed=throw.mark,
        )
        if not row.cures:  # The same harm, suffered anew after a cure, is another injury.
            fighter = replace(fighter, operated=(*fighter.operated, harm.id))
        if row.dies:
            return _buried(campaign, rules, fighter, table)
        out = Outing(campaign, rules, self.warband, table, "surgeon")
        out.campaign = campaign.with_fighter(
            rules.townsfolk.cured(fighter, harm.id) if row.cures else fighter
        )
        out.absence(fighter.id, row.misses)
        out.nickname(fighter.id, {"cured": row.cures})
        return out.campaign


def _buried(campaign: Campaign, rules: Rules, fighter: Fighter, table: Table) -> Campaign:
    campaign = stash(campaign, fighter.warband, fighter.gear)
    band, results = campaign.warband(fighter.warband), campaign.results_of(fighter.warband)
    campaign = campaign.with_warband(
        replace(band, leader=0 if band.leader == fighter.id else band.leader)
    )
    dead = replace(fighter, dead=True, gear=(), died_in=results[-1].battle if results else 0)
    table.record("streets.buried", dead, epitaph=epitaph(campaign, rules.pack, dead))
    return campaign.with_fighter(dead)
