"""C2 and C5: what a battle is for, and what the town sends each side into it with."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import ClassVar

from domain.core.say import Refusal, say, term
from domain.core.table import Table
from domain.league.rounds import game_between
from domain.orders.engine import Giver, Order
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Favour
from domain.state.battle import Battle, Side, other
from domain.state.campaign import Campaign
from domain.streets import stakes
from domain.streets.districts import amount, require_at_stake, still_at_stake


@dataclass(frozen=True)
class ChooseStake(Order):
    """For their game of this round: one of the offered districts or, with none, a rescue."""

    given_by: ClassVar[Giver] = "player"

    enemy: int
    district: str = ""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        own, enemy = campaign.warband(self.warband), campaign.warband(self.enemy)
        game = game_between(campaign, (own.id, enemy.id))
        if game is None or game.round.method == "finale":
            raise Refusal("league.no.game", a=own.name, b=enemy.name)
        sides = game.pairing.warbands
        if (
            game.pairing.is_chosen and not game.pairing.district
        ):  # A rescue, which has the last word.
            raise Refusal("streets.no.chosen", warband=enemy.name)
        if not self.district:
            stake, sides = stakes.rescue(campaign, rules, own.id, enemy.id), (own.id, enemy.id)
        elif game.pairing.is_chosen or stakes.chooser(campaign, rules, sides) != own.id:
            raise Refusal(
                "streets.no.chosen" if game.pairing.is_chosen else "streets.no.chooser",
                warband=enemy.name,
            )
        else:
            offered = stakes.offers(campaign, rules, own.id, enemy.id)
            stake = next((one for one in offered if one.district == self.district), None)
        if stake is None:
            raise Refusal("streets.no.not_offered" if self.district else "streets.no.captives")
        table.announce(
            "streets.challenges" if self.district else "streets.comes_for_captives",
            own.id,
            a=own.name,
            b=enemy.name,
            district=term("districts", self.district) if self.district else "",
            mission=term("missions", stake.mission),
        )
        chosen = replace(
            game.pairing,
            warbands=sides,
            mission=stake.mission,
            district=stake.district,
            is_chosen=True,
        )
        pairings = tuple(chosen if one is game.pairing else one for one in game.round.pairings)
        rounds = (replace(r, pairings=pairings) if r is game.round else r for r in campaign.rounds)
        return replace(campaign, rounds=tuple(rounds))


def at_stake(
    campaign: Campaign, rules: Rules, warbands: Collection[int], district: str, mission: str
) -> str:
    """The district that was named, or else that of their game if this is its mission."""
    if district:
        require_at_stake(campaign, rules.pack, district, warbands)
        return district
    game = game_between(campaign, warbands) if campaign.town else None
    if game is None or mission not in ("", game.pairing.mission) or not game.pairing.district:
        return ""
    return still_at_stake(campaign, rules.pack, game.pairing.district, warbands)


def equip(campaign: Campaign, rules: Rules, side: Side) -> None:
    if campaign.town:
        favours = campaign.warband(side.warband).favours
        side.bennies = amount(campaign, rules.pack, side.warband, "bennies")
        side.bennies += sum(one.amount for one in favours if one.kind == "bennies")
        side.bennies = max(side.bennies, 0)


def use_scouts(campaign: Campaign, battle: Battle, table: Table) -> None:
    """The better scouted side deploys last, and with a raise chooses who starts."""
    known = {band.id: band.favours for band in campaign.warbands}
    first, second = (_scouting(known.get(side.warband, ())) for side in battle.sides)
    if first == second:
        return
    number = 1 if first > second else 2
    side = battle.side(number)
    battle.turn = battle.deploys_first = other(number)
    table.announce("streets.deploys_last", side.warband, warband=side.name)
    if max(first, second) > 1:
        text = say("streets.ask.start", warband=side.name)
        starts = table.offer("start_first", battle.unit(side.leader), text, likely=True)
        battle.first = number if starts else other(number)


def _scouting(favours: Collection[Favour]) -> int:
    """Two reports are no better than the better of them, and a scout who was seen spoils one."""
    levels = [0, *(one.amount for one in favours if one.kind == "scouted")]
    return max(levels) + min(levels)
