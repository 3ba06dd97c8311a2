"""What a warband should do next."""

from typing import Literal, NamedTuple

from domain.core.say import Say, say
from domain.league.inbox import words_owed
from domain.league.rounds import games
from domain.league.season import finalists, is_played_out
from domain.orders.camp import FEWEST_FIT
from domain.orders.engine import refusal
from domain.orders.fresh_start import StartAgain
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.streets.stakes import on_offer
from domain.streets.steps import town_steps
from domain.warband.dues import owed


class Step(NamedTuple):
    place: Literal["roster", "battle", "injuries", "advances", "season", "town"]
    text: Say


def next_step(campaign: Campaign, rules: Rules, warband: int) -> Step:
    band, roster = campaign.warband(warband), campaign.roster(warband)
    if campaign.is_fighting(warband):
        return Step("battle", say("camp.next.fight_on"))
    if dues := owed(campaign, rules, warband):
        return Step(dues[0].place, dues[0].text)
    if word := next(words_owed(campaign, warband), None):
        return Step("season", say("league.next.word", battle=word.battle))
    if campaign.town and (steps := town_steps(campaign, rules, warband)):
        return Step("town", steps[0].text)
    if is_played_out(campaign, rules):
        return Step("season", say("season.next.end"))
    if not refusal(StartAgain(warband), campaign, rules):
        return Step("roster", say("season.next.start_again"))
    if not roster:
        return Step("roster", say("camp.next.hire"))
    if ready := sum(rules.careers.points(fighter) > 0 for fighter in roster):
        return Step("advances", say("camp.next.spend", count=ready))
    if not band.leader:
        return Step("roster", say("camp.next.leader"))
    if sum(fighter.is_fit for fighter in roster) < FEWEST_FIT:
        return Step("roster", say("camp.next.short_handed"))
    return _in_town(campaign, rules, warband) or Step("battle", say("camp.next.battle"))


def _in_town(campaign: Campaign, rules: Rules, warband: int) -> Step | None:
    """What the next battle waits for on the town's map."""
    if not campaign.town:
        return None
    if finalists(campaign, rules):
        return Step("town", say("streets.next.finale"))
    due = (game for game in games(campaign) if game.state == "open")
    if any(on_offer(campaign, rules, game, warband) for game in due):
        return Step("town", say("streets.next.stake"))
    return None
