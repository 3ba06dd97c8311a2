"""C1: who holds each district, and what that brings.

It is read from the season's records, so an amendment reaches it with no more said.
"""

from collections.abc import Collection

from domain.core.dice import Mod, Mods, mod, total
from domain.core.say import BadInput, Problem, Refusal, Say, say, term
from domain.state.campaign import Campaign
from domain.state.pack import Pack
from domain.state.record import BattleRecord
from domain.streets import parts


def fought_over(campaign: Campaign, district: str) -> list[BattleRecord]:
    """In every season, oldest first."""
    return [one for one in campaign.records if one.district == district and one.stage == "decided"]


def holders(campaign: Campaign, until: int = 0) -> dict[str, int]:
    """Of those that are held; `until` is the last battle to count. Each season starts unheld."""
    if parts.DISTRICTS not in campaign.town:
        return {}
    season = next((one.season for one in campaign.records if one.id == until), campaign.season)
    turns = [
        (record.id, 0, record.district, side.warband, 0)
        for record in campaign.records
        if record.district and record.stage == "decided" and record.season == season
        for side in reversed(record.sides)  # Of allies, the first named takes it.
        if side.outcome == "won"
    ]
    turns += [
        (battle, 1, district, 0, band.id)
        for band in campaign.warbands
        for district, lost_in, battle in band.unheld
        if lost_in == season
    ]
    held: dict[str, int] = {}
    for battle, _, district, winner, loser in sorted(turns, key=lambda turn: turn[:2]):
        if (not until or battle <= until) and loser in (0, held.get(district)):
            held[district] = winner
    present = {band.id for band in campaign.warbands if not band.retired}
    return {district: band for district, band in held.items() if band in present}


def as_of(campaign: Campaign, warband: int) -> int:
    """Its latest battle, which is the last that can have changed what it holds."""
    own = (one.battle for one in campaign.results_of(warband) if one.season == campaign.season)
    return max(own, default=0)


def held_by(campaign: Campaign, pack: Pack, warband: int, until: int = 0) -> list[str]:
    held = holders(campaign, until)
    return [key for key in pack.districts if held.get(key) == warband]


def chained(pack: Pack, own: Collection[str]) -> set[str]:
    """Those that are in a chain long enough to yield more."""
    found: set[str] = set()
    for start in own:
        chain = [start]
        for key in chain:
            chain += [one for one in pack.districts[key].streets if one in own and one not in chain]
        found.update(chain if len(chain) >= pack.town.chain else ())
    return found


def yields(pack: Pack, own: Collection[str], leaned_on: Collection[str] = ()) -> Mods:
    coins = [Mod(pack.districts[key].coins, term("districts", key)) for key in own]
    in_chains = sum(pack.districts[key].coins for key in chained(pack, own))
    coins.append(mod(in_chains * pack.town.chain_bonus // 100, "streets.yield.chain"))
    for key in (one for one in own if one in leaned_on):
        coins.append(
            mod(pack.districts[key].coins, "streets.yield.lean", district=term("districts", key))
        )
    return tuple(part for part in coins if part.value)


def perk(campaign: Campaign, pack: Pack, warband: int, key: str) -> Mods:
    """From its districts and its rooms, each by name."""
    rooms = campaign.warband(warband).rooms if parts.UPKEEP in campaign.town else ()
    sources = [
        (pack.districts[one].perks, "districts", one) for one in held_by(campaign, pack, warband)
    ]
    sources += [(pack.rooms[one].perks, "rooms", one) for one in rooms if one in pack.rooms]
    return tuple(Mod(perks[key], term(kind, one)) for perks, kind, one in sources if perks.get(key))


def amount(campaign: Campaign, pack: Pack, warband: int, key: str) -> int:
    return total(perk(campaign, pack, warband, key))


def require_at_stake(
    campaign: Campaign, pack: Pack, district: str, warbands: Collection[int], then: int = 0
) -> None:
    """C2: it is unheld or one of theirs, and nobody else is fighting for it, or was so `then`."""
    parts.require(campaign, parts.DISTRICTS)
    if district not in pack.districts:
        raise BadInput("camp.unknown", id=district)
    name, holder = term("districts", district), holders(campaign, then).get(district)
    if holder and holder not in warbands:
        raise Refusal("streets.no.anothers", district=name, warband=campaign.warband(holder).name)
    for record in campaign.records:
        if record.district == district and record.stage == "live" and not then:
            raise Refusal("streets.no.contested", district=name, battle=record.id)


def still_at_stake(campaign: Campaign, pack: Pack, district: str, warbands: Collection[int]) -> str:
    """None, if it has changed hands since it was named: that must not stop the game."""
    try:
        if district:
            require_at_stake(campaign, pack, district, warbands)
    except Problem:
        return ""
    return district


def proposed_stake(campaign: Campaign, pack: Pack, record: BattleRecord) -> str:
    """Of a battle that is agreed to only now. One numbered after it has the last word."""
    if record.district and any(
        one.id > record.id for one in fought_over(campaign, record.district)
    ):
        return ""
    return still_at_stake(campaign, pack, record.district, record.warbands)


def perk_lines(perks: dict[str, int]) -> tuple[Say, ...]:
    return tuple(say(f"streets.perk.{key}", n=value) for key, value in perks.items())
