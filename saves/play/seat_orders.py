"""Which orders may be given from a seat. One that is not named here may not."""

from domain.core.say import Say, say
from domain.orders.computer import EVERYONE, HandCommand
from domain.orders.engine import Order
from domain.orders.fighting import Abandon, StartBattle
from domain.orders.seats import CORRECTIONS
from domain.orders.tabletop import CallBattle
from domain.state.campaign import Campaign
from saves.play.seats import lacks, only_own, plays
from saves.play.sharing import IN_BATTLE, IN_CAMP

# Not renaming the warband: its name is what seats him, and might then seat another.
_OWN = (IN_CAMP | IN_BATTLE | {"ReportBattle", "Forfeit", "StartAtTable", "Skip"}) - {
    "RenameWarband"
}
_FOR_NOTHING = frozenset({"WriteIn", "Edit", "Enlist"})
_CORRECTING = _FOR_NOTHING | {
    "AdjustTreasury",
    "CorrectFighter",
    "CorrectUnit",
    "CorrectBattle",
    "CorrectResult",
    "CorrectAftermath",
    "CorrectFate",
}
_OF_RIVALS = frozenset({"RivalCamp", "UnseenBattle"})
_REFEREES = say("seats.referee_only")


def why_not(order: Order, campaign: Campaign, seat: int, *, by_computer: bool) -> Say | None:
    kind, battle = type(order).__name__, campaign.live_battle
    if by_computer:
        on_turn = battle and battle.is_computers_turn and battle.side(battle.turn).warband
        return None if kind in IN_BATTLE and order.warband == on_turn else _REFEREES
    if kind in _OF_RIVALS:
        rivals = {band.id for band in campaign.warbands if band.computer}
        concerned = {order.warband, getattr(order, "enemy", order.warband)}
        return None if concerned <= rivals else _REFEREES
    if isinstance(order, StartBattle):
        return _starting(order, campaign, seat)
    if isinstance(order, Abandon | CallBattle | HandCommand):
        return _for_both_sides(order, campaign, seat)
    if kind in _CORRECTING:
        if getattr(order, "founding", None):
            return _REFEREES
        if kind == "CorrectBattle" and campaign.is_fighting(seat):
            return lacks(campaign, CORRECTIONS)
        return lacks(campaign, CORRECTIONS) or _anothers(order, campaign, seat)
    return _anothers(order, campaign, seat) if kind in _OWN else _REFEREES


def _anothers(order: Order, campaign: Campaign, seat: int) -> Say | None:
    fighter, result = getattr(order, "fighter", 0), getattr(order, "result", 0)
    concerned = {
        order.warband,
        *(one.warband for one in campaign.fighters if one.id == fighter),
        *(one.warband for one in campaign.results if one.id == result),
    }
    is_his = all(plays(seat, warband, campaign.live_battle) for warband in concerned)
    return None if is_his else only_own(campaign, seat)


def _starting(order: StartBattle, campaign: Campaign, seat: int) -> Say | None:
    if seat not in (order.warband, order.enemy):
        return only_own(campaign, seat)
    sides = (order.warband, order.enemy)
    players = dict(zip(sides, order.players, strict=True)) if order.players else {}
    for band in campaign.warbands:
        if band.id != seat and players.get(band.id, band.computer) != band.computer:
            return say("seats.keeps_player", warband=band.name)
    return None


def _for_both_sides(
    order: Abandon | CallBattle | HandCommand, campaign: Campaign, seat: int
) -> Say | None:
    battle = campaign.live_battle
    if battle is None or not campaign.is_fighting(seat):
        return say("post.not_fighting")
    number, enemy = next((n, one) for n, one in enumerate(battle.sides, 1) if one.warband != seat)
    if isinstance(order, HandCommand):
        only_his_side = order.warband == EVERYONE and enemy.computer and not enemy.is_lent
        allowed = bool(order.warband == seat or only_his_side)
    else:
        concedes = isinstance(order, CallBattle) and order.winner == number and not order.loot
        allowed = enemy.is_bare or concedes
    return None if allowed else say("seats.not_alone", warband=enemy.name)
