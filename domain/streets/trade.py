"""What a warband can buy and whom it can hire, with all that the town adds."""

from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.pack import Pack
from domain.streets.districts import held_by

WHOLE = 100  # A favour's amount is the price, in percent.


def hire_price(pack: Pack, profile: str) -> int:
    entry = pack.profiles[profile]
    return int(entry.price + sum(pack.gear[kind].price for kind in entry.gear))


def profiles_for(pack: Pack, faction: str) -> list[str]:
    """A faction hires its own and those of no faction. A warband of no faction hires anyone."""
    usual = ((key, one) for key, one in pack.profiles.items() if not one.local)
    return [key for key, one in usual if not faction or one.faction in ("", faction)]


def for_sale(campaign: Campaign, rules: Rules, warband: int) -> dict[str, int]:
    """Each kind with its price, the rare first."""
    gear = rules.pack.gear
    rare = {
        k: gear[k].price * share // WHOLE
        for k, share in _favoured(campaign, warband, "sale")
        if k in gear
    }
    return rare | {kind: gear[kind].price for kind in rules.pack.common_gear if kind not in rare}


def for_hire(campaign: Campaign, rules: Rules, warband: int) -> dict[str, int]:
    """Each profile with its price, the town's own first."""
    pack, waiting = rules.pack, hirelings_left(campaign, rules.pack)
    favoured = _favoured(campaign, warband, "hireling")
    prices = {
        key: hire_price(pack, key) * share // WHOLE for key, share in favoured if key in waiting
    }
    locals_ = (pack.districts[key].recruit for key in held_by(campaign, pack, warband))
    usual = [*filter(None, locals_), *profiles_for(pack, campaign.warband(warband).faction)]
    return prices | {key: hire_price(pack, key) for key in usual}


def hirelings_left(campaign: Campaign, pack: Pack) -> list[str]:
    """Each is one man: living or dead, he serves no second warband."""
    taken = {one.profile for one in campaign.fighters}
    return [
        key for key, one in pack.profiles.items() if one.local == "hireling" and key not in taken
    ]


def _favoured(campaign: Campaign, warband: int, kind: str) -> list[tuple[str, int]]:
    """The dearest first, so that the cheapest counts."""
    own = [(one.what, one.amount) for one in campaign.warband(warband).favours if one.kind == kind]
    return sorted(own, key=lambda pair: -pair[1])
