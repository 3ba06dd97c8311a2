"""What waits for a warband's player, and who is holding things up."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from domain.core.say import Say, say, term
from domain.core.table import Event
from domain.league.records import name_of, verdict
from domain.league.rounds import games
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.record import BattleRecord
from domain.warband.dues import owed

Kind = Literal["challenge", "report", "motion", "disputed", "turn", "dues", "game", "points"]
# How the ids begin of the journal's lines that are news to the whole league.
HEADLINES = (
    *("league.", "season.ends", "season.shared", "season.begins", "camp.disbanded"),
    *("camp.forfeited", "rivals.won", "rivals.drawn"),
    *("battle.begins", "battle.won", "battle.drawn"),
)
_PRIVATE = ("league.amended.", "league.undo.")


class Waiting(NamedTuple):
    kind: Kind
    warband: int
    text: Say
    battle: int = 0
    place: str = "season"  # The tab where it is seen to.


def waiting_for(campaign: Campaign, rules: Rules, warband: int) -> list[Waiting]:
    """The most pressing first."""
    found = list(words_owed(campaign, warband))
    battle = campaign.battlefield_of(warband)
    if battle and not battle.is_over and battle.side(battle.turn).warband == warband:
        enemy = next(side.name for side in battle.sides if side.warband != warband)
        text = say("league.waits.turn", battle=battle.number, enemy=enemy)
        found.append(Waiting("turn", warband, text, battle.number, "battle"))
    if after := campaign.warband(warband).aftermath:
        due = owed(campaign, rules, warband)[0]
        text = say("league.waits.dues", battle=after.battle, step=due.text)
        found.append(Waiting("dues", warband, text, after.battle, due.place))
    found += _games(campaign, warband)
    if ready := sum(rules.careers.points(one) > 0 for one in campaign.roster(warband)):
        found.append(
            Waiting("points", warband, say("league.waits.points", count=ready), 0, "advances")
        )
    return found


def holding_up(campaign: Campaign, rules: Rules) -> list[Waiting]:
    """For the referee: what the league waits for, from each warband that a person plays."""
    people = (band.id for band in campaign.warbands if not band.computer and not band.retired)
    owing = (one for band in people for one in waiting_for(campaign, rules, band))
    return [one for one in owing if one.kind != "points"]


def is_headline(event: Event, warband: int) -> bool:
    """The small print of an amendment or an undo is news only to the warband that it is about."""
    if event.say.id.startswith(_PRIVATE):
        return event.warband == warband
    return event.say.id.startswith(HEADLINES)


def words_owed(campaign: Campaign, warband: int) -> Iterator[Waiting]:
    """The records that wait for its player's word."""
    for record in campaign.records:
        if (record.is_open or record.motion) and (kind := _word_owed(record, warband)):
            motion = record.motion
            author = record.side_of(motion.agreed[0] if motion else record.author)
            text = say(
                "league.waits.voiding" if motion and not motion.sides else f"league.waits.{kind}",
                battle=record.id,
                author=name_of(campaign, author) if author else "",
                sides=verdict(campaign, motion.sides if motion else record.sides),
                reason=record.reason,
            )
            yield Waiting(kind, warband, text, record.id)


def _word_owed(record: BattleRecord, warband: int) -> Kind | None:
    if motion := record.motion:
        players = (*record.warbands, *(side.warband for side in motion.sides))
        return "motion" if warband in players and warband not in motion.agreed else None
    if (own := record.side_of(warband)) is None:
        return None
    if record.stage == "disputed":
        return "disputed" if record.author == warband else None
    if own.confirmed:
        return None
    return "report" if record.kind == "report" else "challenge"


def _games(campaign: Campaign, warband: int) -> Iterator[Waiting]:
    for game in games(campaign):
        if warband in game.pairing.warbands and game.state in ("open", "postponed"):
            enemy = campaign.warband(sum(game.pairing.warbands) - warband).name
            text = say(
                f"league.waits.{game.state}",
                round=game.round.number,
                enemy=enemy,
                mission=term("missions", game.pairing.mission),
            )
            yield Waiting("game", warband, text)
