"""What a rival's temper makes it ask, pay and fight for."""

from domain.core.say import Words
from domain.league.records import account_of
from domain.league.rounds import Game, games
from domain.orders.engine import Order
from domain.orders.streets.captives import Exchange, LetGo, NameRansom, PayRansom
from domain.orders.streets.setting_out import ChooseStake
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.state.town_tables import Temper
from domain.streets import parts, stakes
from domain.streets.captives import usual_ransom
from domain.streets.story import temper_of
from domain.warband.economy import fighter_rating

_BOON = 6  # What one is worth, in coins a round.
_LEANING = 10  # For the enemy's if it covets, and otherwise for the unheld, so that the town fills.


def temper(campaign: Campaign, rules: Rules, warband: int) -> Temper:
    key = temper_of(campaign, rules.pack, warband)
    return rules.pack.tempers[key] if key else Temper(name=Words())


def next_dealing(campaign: Campaign, rules: Rules) -> Order | None:
    """What a rival would do now about a captive, its own or another's."""
    captives = [one for one in campaign.fighters if one.held_by and not one.dead]
    free = {
        band.id
        for band in (campaign.warbands if captives else ())
        if band.computer and not band.aftermath and not campaign.is_fighting(band.id)
    }
    for captive in captives:
        if captive.held_by in free and (order := _as_captor(campaign, rules, captive, captives)):
            return order
        if captive.warband in free and _would_pay(campaign, rules, captive):
            return PayRansom(captive.warband, captive.id)
    return None


def _as_captor(
    campaign: Campaign, rules: Rules, captive: Fighter, captives: list[Fighter]
) -> Order | None:
    captor, worth = captive.held_by, fighter_rating(rules, captive)
    for own in captives:
        is_held_by_them = (own.warband, own.held_by) == (captor, captive.warband)
        if is_held_by_them and worth >= fighter_rating(rules, own):
            return Exchange(captor, captive.id, own.id)
    asked = _asked(campaign, rules, captive)
    if not asked:
        return LetGo(captor, captive.id)
    return NameRansom(captor, captive.id, asked) if asked != captive.ransom else None


def _asked(campaign: Campaign, rules: Rules, captive: Fighter) -> int:
    share = min(temper(campaign, rules, captive.held_by).ransom, 100)
    return fighter_rating(rules, captive) * share // 100


def _would_pay(campaign: Campaign, rules: Rules, captive: Fighter) -> bool:
    """A captor first gets his chance to name a price: a person has until the next round."""
    if campaign.warband(captive.held_by).computer:
        is_named = captive.ransom == _asked(campaign, rules, captive)
    else:
        taken = account_of(campaign, captive.taken_in, captive.warband)
        is_named = captive.held_for > 1 or captive.ransom != usual_ransom(rules, captive, taken)
    most = fighter_rating(rules, captive) * temper(campaign, rules, captive.warband).pays // 100
    return is_named and captive.ransom <= min(most, campaign.warband(captive.warband).treasury)


def next_stake(campaign: Campaign, rules: Rules) -> ChooseStake | None:
    """For the first game in which a rival has the choice and has not made it."""
    for game in games(campaign) if parts.DISTRICTS in campaign.town else ():
        if _is_open(campaign, game):
            pair = game.pairing.warbands
            own = stakes.chooser(campaign, rules, pair)
            enemy = pair[pair[0] == own]
            if campaign.warband(own).computer and (stake := wanted(campaign, rules, own, enemy)):
                return ChooseStake(own, enemy, stake.district)
    return None


def _is_open(campaign: Campaign, game: Game) -> bool:
    is_unchosen = game.state == "open" and not game.pairing.is_chosen
    return is_unchosen and any(campaign.warband(one).computer for one in game.pairing.warbands)


def wanted(campaign: Campaign, rules: Rules, warband: int, enemy: int) -> stakes.Stake | None:
    """It comes for a hero or for several men. Otherwise it takes the richest district."""
    held = [one for one in campaign.roster(warband) if one.held_by == enemy]
    is_urgent = len(held) > 1 or any(map(rules.townsfolk.is_hero, held))
    if is_urgent and (rescue := stakes.rescue(campaign, rules, warband, enemy)):
        return rescue
    covets = temper(campaign, rules, warband).covets

    def worth(stake: stakes.Stake) -> int:
        boons = len(rules.pack.districts[stake.district].perks)
        return stake.gain + _BOON * boons + _LEANING * (covets == bool(stake.holder))

    return max(stakes.offers(campaign, rules, warband, enemy), key=worth, default=None)
