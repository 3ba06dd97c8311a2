"""The order that switches the town on. A pack from before the town gets the stock one's tables."""

from collections.abc import Collection
from dataclasses import replace

from data.house.packs import check_pack
from data.packs.stock import make_rules, stock_pack
from domain.orders.streets.switching import SetTown
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.streets.parts import PARTS
from saves.db import codec

_TABLES = (
    "town",
    "districts",
    "errands",
    "finds",
    "events",
    "rooms",
    "surgery",
    "nicknames",
    "epitaphs",
    "tempers",
)


def town_switch(campaign: Campaign, rules: Rules, on: Collection[str] = PARTS) -> SetTown:
    own, stock = rules.pack, stock_pack(campaign.rules)
    if not on or own.districts or not stock.districts:
        return SetTown(0, tuple(on))
    # What the town refers to must be there too. The group's own entries stay as they are.
    more = {
        kind: getattr(own, kind)
        | {k: one for k, one in getattr(stock, kind).items() if k not in getattr(own, kind)}
        for kind in ("gear", "profiles", "maps", "missions")
    }
    pack = replace(own, **more, **{kind: getattr(stock, kind) for kind in _TABLES})
    check_pack(pack)
    digest = codec.digest_of(codec.write_pack(pack))
    return SetTown(0, tuple(on), digest, make_rules(pack, campaign.options))
