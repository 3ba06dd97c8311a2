"""Keeping the stock ready warbands within a treasury when house rules change what things cost."""

from dataclasses import replace

from data.packs.stock import stock_pack
from domain.core.say import Say, say, worded
from domain.orders.roster import hire_price
from domain.state.pack import Member, Pack


def trimmed(pack: Pack) -> Pack:
    """A list that the group wrote itself is left as it is, for the checks to judge."""
    factions = dict(pack.factions)
    for key, stock in stock_pack(pack.rules).factions.items():
        if key in factions and factions[key].warband == stock.warband:
            kept = _affordable(pack, stock.warband)
            if kept and kept != stock.warband:
                factions[key] = replace(factions[key], warband=kept, origin="house")
    return replace(pack, factions=factions)


def warnings(pack: Pack) -> list[Say]:
    """One for each ready warband that `trimmed` has shortened."""
    found = []
    for key, stock in stock_pack(pack.rules).factions.items():
        own = pack.factions.get(key)
        if own and stock.warband != own.warband == _affordable(pack, stock.warband):
            gone = tuple(worded(one.name) for one in stock.warband if one not in own.warband)
            treasury = pack.economy.treasury
            found.append(
                say("house.trimmed", faction=worded(own.name), treasury=treasury, names=gone)
            )
    return found


def _affordable(pack: Pack, members: tuple[Member, ...]) -> tuple[Member, ...]:
    """Each in turn is hired if the money lasts. An unknown id is left for the checks to name."""
    kept, left = [], pack.economy.treasury
    for one in members:
        profile = pack.profiles.get(one.profile)
        if profile is None or any(kind not in pack.gear for kind in profile.gear):
            return members
        if (price := hire_price(pack, one.profile)) <= left:
            kept.append(one)
            left -= price
    return tuple(kept)
