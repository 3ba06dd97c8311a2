"""What the computer's warbands have yet to do: who needs its camp, and who fights whom next."""

from collections import Counter
from typing import NamedTuple

from domain.combat.deployment import zone
from domain.core.dice import Generator
from domain.league.pairing import by_the_circle, draw, finale
from domain.league.rounds import Game, games, in_the_league, rounds_of
from domain.league.season import results_in
from domain.orders.camp import FEWEST_FIT
from domain.orders.rounds import NewRound
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign, Warband

MOST_RIVALS = 7


class Fixture(NamedTuple):
    first: int
    second: int
    mission: str


def room(rules: Rules) -> int:
    """How many fighters the smallest deployment zone holds."""
    return min(len(zone(rules, key, side)) for key in rules.pack.usual_missions for side in (1, 2))


def unsettled(campaign: Campaign, rules: Rules) -> list[Warband]:
    """The rivals who could not begin a battle as they stand."""
    rivals = [
        one for one in in_the_league(campaign) if one.computer and not campaign.is_fighting(one.id)
    ]
    most = room(rules) if rivals else 0
    return [
        band
        for band in rivals
        if band.aftermath
        or band.abroad
        or not band.leader
        or not min(FEWEST_FIT, most) <= len(campaign.fielded(band.id)) <= most
    ]


def arrears(campaign: Campaign, rival: Warband) -> int:
    """How far it is behind the busiest player this season, counting from its founding."""
    people = {band.id for band in campaign.warbands if not band.computer}
    played = Counter(
        result.warband
        for result in results_in(campaign, campaign.season)
        if result.battle > rival.founded_after
    )
    return max((played[band] for band in people), default=0) - played[rival.id]


def next_fixture(campaign: Campaign, rules: Rules) -> Fixture | None:
    """Of the rivals who are behind, the furthest meets the one that it has met least.

    In a season of rounds, they play the games that the rounds give them.
    """
    rivals = [band for band in in_the_league(campaign) if band.computer]
    free = [band for band in rivals if not band.aftermath and not campaign.is_fighting(band.id)]
    if rounds_of(campaign):
        able, season = {band.id for band in free}, list(games(campaign))
        alone = _alone_in_town(campaign)
        # His own game comes first, so that the town's news is the round's last act.
        if alone and any(alone.id in g.pairing.warbands and _is_on(g) for g in season):
            return None
        due = (g.pairing for g in season if g.is_unplayed and able >= {*g.pairing.warbands})
        return next((Fixture(*one.warbands, one.mission) for one in due), None)
    if any(band.id in battle.warbands for battle in campaign.battlefields for band in rivals):
        return None  # Or those who are free would always meet each other.
    owed = {band.id: arrears(campaign, band) for band in free}
    behind = [band for band, battles in owed.items() if battles > 0]
    if len(behind) < 2:
        return None
    results = results_in(campaign, campaign.season)
    fought = {band: {one.battle for one in results if one.warband == band} for band in behind}
    dice = Generator(campaign.seed, 0, f"fixture/{campaign.battles_played}")
    behind.sort(key=lambda band: (-owed[band], dice.roll(1000)))
    first, *others = behind
    second = min(others, key=lambda band: len(fought[band] & fought[first]))
    missions = rules.pack.usual_missions
    mission = missions[dice.roll(len(missions)) - 1]
    return Fixture(*((first, second) if dice.roll(2) == 1 else (second, first)), mission)


def solo_round(campaign: Campaign, rules: Rules) -> NewRound | None:
    """The round that is due. A season begun without rounds, or paired otherwise, stays so."""
    alone = _alone_in_town(campaign)
    if not alone or alone.aftermath or campaign.is_fighting(alone.id):
        return None
    if last := finale(campaign, rules):
        return NewRound(0, (last,), 0, "finale")
    rounds = rounds_of(campaign)
    is_ours = (
        rounds[-1].method == "round_robin" if rounds else not results_in(campaign, campaign.season)
    )
    if not is_ours or any(map(_is_on, games(campaign))):
        return None
    if len(rounds) >= rules.pack.economy.season_battles:
        return None
    pairings, bye = draw(campaign, rules, "round_robin", (), by_the_circle)
    # A bye closes his books, so it waits until he is done in town.
    return None if bye == alone.id and alone.abroad else NewRound(0, pairings, bye, "round_robin")


def _alone_in_town(campaign: Campaign) -> Warband | None:
    league = in_the_league(campaign) if campaign.town else []
    people = [band for band in league if not band.computer]
    return people[0] if len(people) == 1 < len(league) else None


def _is_on(game: Game) -> bool:
    return game.state in ("open", "proposed", "live")
