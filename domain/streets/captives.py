"""C4: who may keep captives, whose capture stands, and what is asked for him at first."""

from domain.ruleset.protocol import Rules
from domain.state.aftermath import Aftermath
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.streets.parts import CAPTIVES
from domain.warband.economy import fighter_rating


def can_hold(campaign: Campaign, warband: int) -> bool:
    is_there = any(band.id == warband and not band.retired for band in campaign.warbands)
    return is_there and CAPTIVES in campaign.town


def was_taken(account: Aftermath | None, fighter: int, captor: int) -> bool:
    """In that battle, or on a rescue after it."""
    if account is None:
        return False
    if account.toll_of(fighter).captured:
        return account.captor == captor
    return any(one.fighter == fighter and ("held_by", 0) in one.was for one in account.gains)


def usual_ransom(rules: Rules, fighter: Fighter, taken: Aftermath | None) -> int:
    """By his worth as he went into that battle, which no award or amendment changes."""
    worth = fighter_rating(rules, fighter)
    then = taken.toll_of(fighter.id).worth if taken else worth
    return min(then * rules.pack.town.usual_ransom // 100, worth)
