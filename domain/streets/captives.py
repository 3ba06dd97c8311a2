"""C4: who may keep captives, and whose capture stands."""

from domain.state.aftermath import Aftermath
from domain.state.campaign import Campaign
from domain.streets.parts import CAPTIVES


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
