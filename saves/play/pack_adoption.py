"""The order that puts a pack in force in a campaign, and what it would change."""

from typing import NamedTuple

from data.house.differences import Difference, Effect, differences, effects
from data.packs.stock import make_rules
from domain.orders.engine import foresee
from domain.orders.house_rules import AdoptPack
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.pack import Pack
from saves.db import codec


class Adoption(NamedTuple):
    order: AdoptPack
    changes: list[Difference]
    fighters: list[Effect]


def adoption(campaign: Campaign, rules: Rules, pack: Pack) -> Adoption:
    """Changes nothing. Raises the `Refusal` that the order would."""
    successor = make_rules(pack, campaign.options)
    order = AdoptPack(0, codec.digest_of(codec.write_pack(pack)), successor)
    after = foresee(order, campaign, rules)
    changes = differences(rules.pack, pack)
    return Adoption(order, changes, effects(campaign, rules, after, successor))
