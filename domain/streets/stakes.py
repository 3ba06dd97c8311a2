"""C2: what a battle between two warbands can be for."""

from typing import NamedTuple

from domain.core.dice import Generator, total
from domain.league.records import dice_for
from domain.league.rounds import Game, games
from domain.league.season import standings
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.streets import parts
from domain.streets.districts import fought_over, holders, yields
from domain.warband.economy import fighter_rating

_STEEPNESS = 3  # Of the chance to win against the ratio of ratings.


class Stake(NamedTuple):
    district: str  # Empty for a rescue.
    mission: str
    holder: int
    gain: int  # What the chooser's yield would grow by.
    chance: float  # Of his winning: an estimate from the ratings, since no exact one exists.


def chooser(campaign: Campaign, rules: Rules, warbands: tuple[int, int]) -> int:
    """The one that stands lower; of equals, one that a person plays."""
    rows = {row.warband: row for row in standings(campaign, rules)}

    def height(band: int) -> tuple[int, bool, int, int]:
        return rows[band].points, bool(campaign.warband(band).computer), -rows[band].place, band

    return min(warbands, key=height)


def yet_to_choose(campaign: Campaign, rules: Rules, game: Game) -> int:
    """The warband that has still to say what the game is for, or 0."""
    if parts.DISTRICTS not in campaign.town or game.pairing.is_chosen or not game.is_unplayed:
        return 0
    return chooser(campaign, rules, game.pairing.warbands)


def on_offer(campaign: Campaign, rules: Rules, game: Game, warband: int) -> list[Stake]:
    """Nothing, unless the choice is this warband's and is still to be made."""
    if warband not in game.pairing.warbands or yet_to_choose(campaign, rules, game) != warband:
        return []
    return offers(campaign, rules, warband, sum(game.pairing.warbands) - warband)


def chance_to_win(campaign: Campaign, rules: Rules, warband: int, enemy: int) -> float:
    own, theirs = (
        max(sum(fighter_rating(rules, one) for one in campaign.fielded(band)), 1) ** _STEEPNESS
        for band in (warband, enemy)
    )
    return float(own / (own + theirs))


def local_mission(rules: Rules, kind: str) -> str:
    return next((key for key, one in rules.pack.missions.items() if one.local == kind), "")


def rescue(campaign: Campaign, rules: Rules, warband: int, enemy: int) -> Stake | None:
    """C4: open to a warband whose men the enemy holds, wherever it stands."""
    mission = local_mission(rules, "rescue")
    if not mission or all(one.held_by != enemy for one in campaign.roster(warband)):
        return None
    return Stake("", mission, enemy, 0, chance_to_win(campaign, rules, warband, enemy))


def offers(campaign: Campaign, rules: Rules, warband: int, enemy: int) -> list[Stake]:
    """The districts that it may choose from: one of the enemy's, and those next to its own."""
    if parts.DISTRICTS not in campaign.town:
        return []
    pack, held = rules.pack, holders(campaign)
    own = [key for key in pack.districts if held.get(key) == warband]
    busy = {record.district for record in campaign.records if record.stage == "live"}
    busy |= {
        game.pairing.district
        for game in games(campaign)
        if game.is_unplayed and set(game.pairing.warbands) != {warband, enemy}
    }
    dice = Generator(campaign.seed, 0, f"offers/{dice_for(campaign, (warband, enemy))}")
    luck = {key: dice.roll(1000) for key in pack.districts}
    free = [key for key in pack.districts if key not in busy and held.get(key) in (None, enemy)]
    free.sort(key=lambda key: (set(own).isdisjoint(pack.districts[key].streets), luck[key]))
    theirs = [key for key in free if key in held][:1]
    chance = chance_to_win(campaign, rules, warband, enemy)

    def stake(key: str) -> Stake:
        missions = pack.districts[key].missions
        gain = total(yields(pack, [*own, key])) - total(yields(pack, own))
        # Its missions take turns, so that a rematch is a different battle.
        turn = campaign.seed + len(fought_over(campaign, key))
        return Stake(key, missions[turn % len(missions)], held.get(key, 0), gain, chance)

    chosen = list(dict.fromkeys([*theirs, *free]))[: pack.town.offers]
    return sorted(map(stake, chosen), key=lambda one: -one.gain)


def open_to(campaign: Campaign, rules: Rules, game: Game, warband: int) -> list[Stake]:
    """All that it may yet make of that game: the offers, if the choice is its own, and a rescue."""
    if game.round.method == "finale":
        return []
    pairing, enemy = game.pairing, sum(game.pairing.warbands) - warband
    freeing = rescue(campaign, rules, warband, enemy)
    return [
        *on_offer(campaign, rules, game, warband),
        *([freeing] if freeing and freeing.mission != pairing.mission else ()),
    ]


def stake_for(
    campaign: Campaign, rules: Rules, warbands: tuple[int, int], district: str, mission: str
) -> Stake:
    """A battle that is fixed, as the first sees it: `gain` is what he stands to win or to lose."""
    pack, held = rules.pack, holders(campaign)
    rest = [key for key in pack.districts if held.get(key) == warbands[0] and key != district]
    gain = total(yields(pack, [*rest, district])) - total(yields(pack, rest)) if district else 0
    chance = chance_to_win(campaign, rules, *warbands)
    return Stake(district, mission, held.get(district, 0), gain, chance)
