"""L3: how a season's rounds stand."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from domain.state.campaign import Campaign, Warband
from domain.state.record import BattleRecord, Pairing, Round


class Game(NamedTuple):
    """A pairing, and the battle that settles it once there is one."""

    round: Round
    pairing: Pairing
    record: BattleRecord | None
    state: Literal["open", "postponed", "proposed", "live", "played"]

    @property
    def is_unplayed(self) -> bool:
        return self.state not in ("live", "played")


def rounds_of(campaign: Campaign, season: int = 0) -> list[Round]:
    return [one for one in campaign.rounds if one.season == (season or campaign.season)]


def present_round(campaign: Campaign) -> Round | None:
    return next(reversed(rounds_of(campaign)), None)


def in_the_league(campaign: Campaign) -> list[Warband]:
    return [band for band in campaign.warbands if not band.retired]


def games(campaign: Campaign, season: int = 0) -> Iterator[Game]:
    """In the order of their rounds. One that can no longer be played is left out."""
    rounds, able = rounds_of(campaign, season), {band.id for band in in_the_league(campaign)}
    filed = [one for one in campaign.records if one.round and one.stage != "void"] if rounds else []
    settled = {
        (one.season, one.round, frozenset(one.warbands)): one
        for one in sorted(filed, key=lambda one: not one.is_open)
    }
    for one in rounds:
        for pairing in one.pairings:
            record = settled.get((one.season, one.number, frozenset(pairing.warbands)))
            if record and not record.is_open:
                yield Game(one, pairing, record, "live" if record.stage == "live" else "played")
            elif able.issuperset(pairing.warbands):
                is_late = pairing.postponed or one is not rounds[-1]
                waits: Literal["open", "postponed"] = "postponed" if is_late else "open"
                yield Game(one, pairing, record, "proposed" if record else waits)


def game_between(campaign: Campaign, warbands: Collection[int]) -> Game | None:
    """The earliest that they have yet to play, but their finale before any that was put off."""
    theirs = (game for game in games(campaign) if set(game.pairing.warbands) == set(warbands))
    unplayed = (game for game in theirs if game.is_unplayed)
    return min(unplayed, key=lambda game: game.round.method != "finale", default=None)


def game_of(campaign: Campaign, warband: int) -> Game | None:
    """The one that it is to play: this round's or, failing that, the earliest that is left."""
    own = [one for one in games(campaign) if one.is_unplayed and warband in one.pairing.warbands]
    return min(own, key=lambda game: game.state == "postponed", default=None)


def round_for(campaign: Campaign, warbands: Collection[int]) -> int:
    game = game_between(campaign, warbands)
    return game.round.number if game else 0
