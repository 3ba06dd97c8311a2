"""L1: a battle that was fought elsewhere, reported for all of its sides at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from domain.core.say import BadInput, Refusal, say
from domain.core.table import Table
from domain.league import seats
from domain.league.records import enemies_of, name_of, new_number, verdict
from domain.league.rounds import game_between, round_for
from domain.orders.camp import member, ready_to_fight
from domain.orders.engine import Giver, Order
from domain.orders.streets.homecoming import tell_of_district
from domain.orders.streets.round_in_town import close_round
from domain.orders.streets.setting_out import at_stake
from domain.orders.tolls import captor_of, open_aftermath
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Aftermath, Fate
from domain.state.campaign import Campaign
from domain.state.fighter import clean_name
from domain.state.pack import OUTCOMES
from domain.state.record import STRANGER, BattleRecord, Party
from domain.streets.districts import proposed_stake
from domain.warband.economy import fighter_rating, underdog_steps

MOST_SIDES = 4


@dataclass(frozen=True)
class Report(Order):
    """`warband` is the side that reports it; 0 is the referee, whose word needs no confirming."""

    starts_battle: ClassVar[bool] = True
    given_by: ClassVar[Giver] = "player"

    sides: tuple[Party, ...]
    mission: str = ""
    allies: bool = False
    district: str = ""

    def as_given_from(self, seat: int, campaign: Campaign) -> Order:
        return replace(self, warband=self.warband or seat)

    def holds(self, campaign: Campaign) -> frozenset[int]:
        return frozenset({self.warband} if self.warband else {s.warband for s in self.sides}) - {0}

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        sides = checked(campaign, rules, self.sides, self.mission, self.allies)
        require_fit(campaign, sides)
        if self.warband and all(side.warband != self.warband for side in sides):
            raise Refusal("league.no.not_a_side", warband=campaign.warband(self.warband).name)
        campaign, number = new_number(campaign)
        game = game_between(campaign, [side.warband for side in sides])
        record = BattleRecord(
            id=number,
            stage="proposed",
            kind="report",
            sides=with_words(campaign, sides, self.warband),
            mission=self.mission or (game.pairing.mission if game else ""),
            season=campaign.season,
            round=game.round.number if game else 0,
            allies=self.allies,
            district=at_stake(
                campaign, rules, [s.warband for s in sides], self.district, self.mission
            ),
            author=self.warband,
        )
        return put_forward(campaign, rules, record, table)


def checked(
    campaign: Campaign, rules: Rules, sides: Sequence[Party], mission: str, allies: bool
) -> tuple[Party, ...]:
    """The sides with their names, if they could be those of one battle."""
    own = [side.warband for side in sides if side.warband != STRANGER]
    if not own or not 2 <= len(sides) <= MOST_SIDES:
        raise BadInput("league.no.sides", most=MOST_SIDES)
    if mission and mission not in rules.pack.missions:
        raise BadInput("camp.unknown", id=mission)
    for side in sides:
        if side.outcome not in OUTCOMES:
            raise BadInput("camp.unknown", id=side.outcome or "-")
        if side.warband and own.count(side.warband) > 1:
            raise BadInput("camp.listed_twice", name=campaign.warband(side.warband).name)
        _check_side(rules, side)
    named = tuple(
        replace(side, name=name_of(campaign, side))
        if side.warband
        else replace(side, name=side.name and clean_name(side.name), fates=(), loot=0)
        for side in sides
    )
    _check_outcomes(campaign, named, allies)
    return named


def _check_side(rules: Rules, side: Party) -> None:
    if side.rating < 0:
        raise BadInput("camp.negative_rating")
    if min([side.loot, *(min(fate.kills, fate.objective_xp) for fate in side.fates)]) < 0:
        raise BadInput("camp.negative")
    for fate in side.fates:
        if fate.ended not in rules.careers.endings:
            raise BadInput("camp.unknown", id=fate.ended)


def _check_outcomes(campaign: Campaign, sides: Sequence[Party], allies: bool) -> None:
    winners = tuple(side.name for side in sides if side.outcome == "won")
    drawn = sum(side.outcome == "drawn" for side in sides)
    if winners[1:] and (not allies or len(winners) == len(sides)):
        raise Refusal("league.no.two_winners", names=winners)
    if (winners and drawn) or (not winners and drawn < 2):
        raise Refusal("league.no.outcomes", sides=verdict(campaign, sides))


def require_fit(campaign: Campaign, sides: Sequence[Party]) -> None:
    for side in (one for one in sides if one.warband != STRANGER):
        if campaign.warband(side.warband).retired:
            raise Refusal("league.no.retired", warband=side.name)
        if not side.fates:
            raise Refusal("camp.nobody_fought")
        for place, fate in enumerate(side.fates):
            fighter = member(campaign, side.warband, fate.fighter)
            if not fighter.is_fit:
                raise Refusal("camp.not_fit", name=fighter.name)
            if any(earlier.fighter == fighter.id for earlier in side.fates[:place]):
                raise BadInput("camp.listed_twice", name=fighter.name)
            if fate.injury or fate.shift:
                raise BadInput("camp.unknown", id=fate.injury)


def needs_no_word(campaign: Campaign, warband: int, speaker: int) -> bool:
    """The referee's word, a stranger and a computer's side need no confirming."""
    if not speaker or warband in (STRANGER, speaker) or seats.TRUSTED in campaign.seat_rights:
        return True
    return all(band.computer for band in campaign.warbands if band.id == warband)


def with_words(campaign: Campaign, sides: Sequence[Party], speaker: int) -> tuple[Party, ...]:
    return tuple(replace(s, confirmed=needs_no_word(campaign, s.warband, speaker)) for s in sides)


def put_forward(campaign: Campaign, rules: Rules, record: BattleRecord, table: Table) -> Campaign:
    """A report takes effect once every side has confirmed it."""
    table.filed_under = record.id
    if all(side.confirmed for side in record.sides):
        return decide(campaign, rules, record, table)
    table.announce(
        "league.proposed",
        record.author,
        battle=record.id,
        sides=verdict(campaign, record.sides),
        names=tuple(side.name for side in record.sides if not side.confirmed),
    )
    return campaign.with_record(replace(record, stage="proposed"))


def decide(campaign: Campaign, rules: Rules, record: BattleRecord, table: Table) -> Campaign:
    for warband in record.warbands:
        ready_to_fight(campaign, warband)
    require_fit(campaign, record.sides)
    for warband in record.warbands:
        campaign = close_round(campaign, rules, warband, table)
    district = proposed_stake(campaign, rules.pack, record)
    record = replace(record, district=district)
    _announce(campaign, record, table)
    tell_of_district(campaign, record, table)

    def worth(fate: Fate) -> int:
        return fighter_rating(rules, campaign.fighter(fate.fighter))

    aftermaths = {
        side.warband: aftermath_for(campaign, rules, record, side, worth)
        for side in record.sides
        if side.warband != STRANGER
    }
    record = replace(record, season=campaign.season, round=round_for(campaign, record.warbands))
    campaign = replace(
        campaign.with_record(filed(record)), battles_played=campaign.battles_played + 1
    )
    for warband, after in aftermaths.items():
        campaign = open_aftermath(campaign, rules, warband, after, table)
    return campaign


def filed(record: BattleRecord) -> BattleRecord:
    """As it is kept once decided: fates and loot are then the aftermaths'."""
    sides = tuple(replace(side, fates=(), loot=0, confirmed=True) for side in record.sides)
    return replace(record, stage="decided", sides=sides, motion=None)


def aftermath_for(
    campaign: Campaign,
    rules: Rules,
    record: BattleRecord,
    side: Party,
    worth: Callable[[Fate], int],
) -> Aftermath:
    """The underdog is measured, by those who fought, against the strongest of its enemies."""
    assert side.outcome is not None
    enemies = enemies_of(record.sides, side, record.allies)
    strongest = max((one.rating or sum(map(worth, one.fates)) for one in enemies), default=0)
    return Aftermath(
        battle=record.id,
        outcome=side.outcome,
        fates=side.fates,
        mission=record.mission,
        opponent=", ".join(filter(None, (name_of(campaign, one) for one in enemies))),
        loot=side.loot,
        captor=captor_of(
            campaign, side.outcome, (s.warband for s in enemies if s.outcome == "won")
        ),
        underdog=underdog_steps(rules.pack.economy, sum(map(worth, side.fates)), strongest),
    )


def _announce(campaign: Campaign, record: BattleRecord, table: Table) -> None:
    if record.warbands[1:] or record.sides[2:]:
        table.tell("league.reported", battle=record.id, sides=verdict(campaign, record.sides))
        return
    own, stranger = sorted(record.sides, key=lambda side: side.warband == STRANGER)
    table.announce(
        "camp.reported_against" if stranger.name else "camp.reported",
        own.warband,
        battle=record.id,
        warband=own.name,
        opponent=stranger.name,
        outcome=say(f"camp.outcome.{own.outcome}"),
    )
