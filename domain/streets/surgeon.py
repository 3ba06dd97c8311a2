"""C6: the surgeon's fee and his exact odds."""

from itertools import product

from domain.core.dice import Mod, Mods, total
from domain.core.say import term
from domain.core.table import Chance
from domain.ruleset.protocol import Rules
from domain.ruleset.townsfolk import Harm
from domain.ruleset.views import Chart
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.state.pack import Pack
from domain.streets import parts
from domain.streets.districts import amount, perk


def patients(campaign: Campaign, rules: Rules, warband: int) -> list[tuple[Fighter, Harm]]:
    at_home = [one for one in campaign.roster(warband) if not one.held_by]
    return [
        (one, harm)
        for one in (at_home if parts.SURGEON in campaign.town else ())
        for harm in rules.townsfolk.harms(one)
        if harm.id not in one.operated
    ]


def fee(campaign: Campaign, rules: Rules, warband: int) -> int:
    off = min(amount(campaign, rules.pack, warband, "surgeon_fee"), 100)
    return rules.pack.town.surgeon_fee * (100 - off) // 100


def row_at(pack: Pack, result: int) -> str:
    return next(
        (key for key, row in pack.surgery.items() if result <= row.high), [*pack.surgery][-1]
    )


def chart(campaign: Campaign, rules: Rules, warband: int) -> Chart:
    pack, healer = rules.pack, ("edges", rules.pack.town.healer)
    has_healer = any(
        healer in rules.sheets.entries(f) for f in campaign.roster(warband) if not f.held_by
    )
    mods: Mods = (Mod(1, term(*healer)),) if has_healer else ()
    mods += perk(campaign, pack, warband, "surgeon")
    rows = [row_at(pack, a + b + total(mods)) for a, b in product(range(1, 7), repeat=2)]
    return Chart(
        "2d6",
        mods,
        tuple(Chance(term("surgery", key), rows.count(key) / 36) for key in pack.surgery),
    )
