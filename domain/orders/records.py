"""L1 and L2: what can be said of a battle on record. `warband` is the speaker; 0 is the referee."""

from dataclasses import dataclass, replace
from typing import ClassVar

from domain.core.say import BadInput, Refusal, Say, say
from domain.core.table import Table
from domain.league import seats
from domain.league.records import all_records, as_reported, record_of, state_of, verdict
from domain.orders.amending import amended, side_voided, voided
from domain.orders.engine import Giver, Order
from domain.orders.fighting import StartBattle
from domain.orders.reports import checked, put_forward, require_fit, with_words
from domain.orders.tabletop import StartAtTable
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Fate
from domain.state.campaign import Campaign
from domain.state.fighter import clean_name
from domain.state.record import BattleRecord, Motion, Party
from domain.streets.districts import proposed_stake, require_at_stake


@dataclass(frozen=True)
class RecordOrder(Order):
    given_by: ClassVar[Giver] = "player"

    battle: int

    def as_given_from(self, seat: int, campaign: Campaign) -> Order:
        return replace(self, warband=self.warband or seat)

    def holds(self, campaign: Campaign) -> frozenset[int]:
        found = (one for one in all_records(campaign) if one.id == self.battle)
        return frozenset(band for one in found for band in one.warbands)

    def record(self, campaign: Campaign, table: Table) -> BattleRecord:
        record = record_of(campaign, self.battle)
        added = [side.warband for side in record.motion.sides] if record.motion else []
        if self.warband and self.warband not in (*record.warbands, *added):
            raise Refusal("league.no.not_a_side", warband=campaign.warband(self.warband).name)
        if record.stage == "void":
            raise Refusal("league.no.void", battle=record.id)
        table.filed_under = record.id
        return record

    def speaker(self, campaign: Campaign) -> Say | str:
        return campaign.warband(self.warband).name if self.warband else say("league.referee")


@dataclass(frozen=True)
class ConfirmBattle(RecordOrder):
    """Accepts a challenge, a report or an amendment. In a report he may correct his own `fates`."""

    starts_battle: ClassVar[bool] = True

    fates: tuple[Fate, ...] | None = None

    def computers(self, campaign: Campaign) -> dict[int, str]:
        bands = self.holds(campaign)
        return {b.id: b.computer for b in campaign.warbands if b.computer and b.id in bands}

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        record = self.record(campaign, table)
        if record.motion:
            if self.warband in record.motion.agreed:
                raise Refusal("league.no.confirmed")
            motion = replace(record.motion, agreed=(*record.motion.agreed, self.warband))
            table.announce(
                "league.agrees", self.warband, who=self.speaker(campaign), battle=record.id
            )
            return moved(campaign, rules, record, motion, table)
        own = record.side_of(self.warband)
        # The referee may overrule a dispute, and the one who disputed may withdraw it.
        if not record.is_open:
            raise Refusal("league.no.nothing_to_confirm", battle=record.id)
        if own and own.confirmed:
            raise Refusal("league.no.confirmed")
        table.announce(
            "league.confirms", self.warband, who=self.speaker(campaign), battle=record.id
        )
        if record.kind != "report":
            return self._begin(campaign, rules, record, table)
        if own is None:
            record = replace(record, sides=with_words(campaign, record.sides, 0))
        else:
            fates = own.fates if self.fates is None else self.fates
            record = record.with_side(replace(own, confirmed=True, fates=fates))
        sides = checked(campaign, rules, record.sides, record.mission, record.allies)
        require_fit(campaign, sides)
        return put_forward(campaign, rules, replace(record, sides=sides), table)

    def _begin(
        self, campaign: Campaign, rules: Rules, record: BattleRecord, table: Table
    ) -> Campaign:
        first, second = record.warbands
        district = proposed_stake(campaign, rules.pack, record)
        if terms := record.terms:
            start = StartAtTable(
                first,
                second,
                0,
                "",
                terms.first,
                terms.rounds,
                terms.darkness,
                record.mission,
                district,
            )
            return start.begin(campaign, record.id, rules, table)
        return StartBattle(first, second, record.mission, None, district).begin(
            campaign, record.id, rules, table
        )


@dataclass(frozen=True)
class DisputeBattle(RecordOrder):
    """Refuses a challenge, a report or an amendment."""

    reason: str

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        record = self.record(campaign, table)
        if not self.reason.strip():
            raise BadInput("camp.needs_reason")
        record, own = replace(record, reason=clean_name(self.reason)), record.side_of(self.warband)
        if record.motion:
            record = replace(record, motion=None)
        elif record.stage != "proposed":
            raise Refusal("league.no.nothing_to_dispute", battle=record.id)
        elif self.warband and self.warband == record.author:
            raise Refusal("league.no.own_word")
        else:
            record = replace(
                record.with_side(replace(own, confirmed=False)) if own else record, stage="disputed"
            )
        who = self.speaker(campaign)
        table.announce(
            "league.disputes", self.warband, who=who, battle=record.id, reason=record.reason
        )
        return campaign.with_record(record)


@dataclass(frozen=True)
class AmendBattle(RecordOrder):
    """The whole report anew. With `deadly`, the referee lets one die who has fought since."""

    sides: tuple[Party, ...]
    mission: str = ""  # Empty, it stays.
    allies: bool = False
    reason: str = ""
    deadly: bool = False
    district: str | None = None  # None, it stays.

    def why_not_from(self, seat: int, campaign: Campaign) -> Say | None:
        return seats.REFEREE_ONLY if self.deadly else super().why_not_from(seat, campaign)

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        record = self.record(campaign, table)
        if record.stage == "live" or record.kind == "forfeit" or not record.sides[0].outcome:
            raise Refusal("league.no.not_amendable", battle=record.id)
        sides = checked(campaign, rules, self.sides, self.mission, self.allies)
        mission, reason = (
            self.mission or record.mission,
            self.reason.strip() and clean_name(self.reason),
        )
        if self.warband and all(side.warband != self.warband for side in sides):
            raise Refusal("league.no.not_a_side", warband=campaign.warband(self.warband).name)
        district = record.district if self.district is None else self.district
        if district and district != record.district:
            warbands = [side.warband for side in sides]
            require_at_stake(
                campaign, rules.pack, district, warbands, 0 if record.is_open else record.id
            )
        if not record.is_open:
            motion = Motion(
                sides=sides,
                mission=mission,
                allies=self.allies,
                reason=reason,
                district=district,
                agreed=(self.warband,),
            )
            return moved(campaign, rules, record, motion, table, deadly=self.deadly)
        _require_author(record, self.warband)
        require_fit(campaign, sides)
        sides = with_words(campaign, sides, self.warband)
        record = replace(
            record,
            sides=sides,
            mission=mission,
            allies=self.allies,
            reason=reason,
            district=district,
        )
        return put_forward(campaign, rules, record, table)


@dataclass(frozen=True)
class VoidBattle(RecordOrder):
    """It stays on record, and counts for nothing."""

    reason: str = ""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        record = self.record(campaign, table)
        motion = Motion(
            reason=self.reason.strip() and clean_name(self.reason), agreed=(self.warband,)
        )
        if record.is_open:
            _require_author(record, self.warband)
            motion = replace(motion, agreed=(self.warband, *record.warbands))
        return moved(campaign, rules, record, motion, table)


@dataclass(frozen=True)
class ReopenBattle(RecordOrder):
    """A battle that has just ended here goes on, and whatever its aftermath did is taken back."""

    given_by: ClassVar[Giver] = "referee"
    is_correction: ClassVar[bool] = True

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        record, field = self.record(campaign, table), campaign.battlefield(self.battle)
        if field is None or state_of(campaign, record) != "aftermath":
            raise Refusal("league.no.field_gone", battle=record.id)
        for band in map(campaign.warband, record.warbands):
            latest = band.aftermath or campaign.results_of(band.id)[-1]
            own = [unit.id for unit in field.units if unit.warband == band.id]
            is_whole = all(campaign.owners(fighter) for fighter in own)
            if latest.battle != record.id or campaign.is_fighting(band.id) or not is_whole:
                raise Refusal("league.no.moved_on", warband=band.name)
        table.tell("league.reopened", battle=record.id)
        for warband in record.warbands:
            campaign = side_voided(campaign, rules, record.id, warband, table)
        field = field.copy()
        field.phase, field.winner = "fight", 0
        field.round = min(field.round, field.mission_in(rules.pack).rounds)
        sides = tuple(replace(side, outcome=None) for side in record.sides)
        campaign = campaign.with_record(replace(record, stage="live", sides=sides, motion=None))
        return replace(campaign, battle=field, battles_played=campaign.battles_played - 1)


def moved(
    campaign: Campaign,
    rules: Rules,
    record: BattleRecord,
    motion: Motion,
    table: Table,
    *,
    deadly: bool = False,
) -> Campaign:
    """Carries an amendment out if all of the battle's players agree, and otherwise keeps it."""
    players = {*record.warbands, *(side.warband for side in motion.sides)}
    waiting = [b for b in campaign.warbands if b.id in players and _is_owed(campaign, b.id, motion)]
    if not waiting:
        return _carried(campaign, rules, record, motion, table, deadly)
    if motion.agreed[1:] == ():
        # What cannot be done is refused now, and not once everyone has agreed to it.
        _carried(campaign, rules, record, motion, Table(table.dice), deadly)
        table.announce(
            "league.moves_to_amend" if motion.sides else "league.moves_to_void",
            motion.agreed[0],
            who=campaign.warband(motion.agreed[0]).name,
            battle=record.id,
            sides=verdict(campaign, motion.sides),
            names=tuple(band.name for band in waiting),
        )
    return campaign.with_record(replace(record, motion=motion))


def _is_owed(campaign: Campaign, warband: int, motion: Motion) -> bool:
    """Trust covers a report, but never the rewriting of one."""
    is_computers = bool(campaign.warband(warband).computer)
    return not ({0, warband} & set(motion.agreed) or is_computers)


def _carried(
    campaign: Campaign,
    rules: Rules,
    record: BattleRecord,
    motion: Motion,
    table: Table,
    deadly: bool,
) -> Campaign:
    table.filed_under = record.id
    why = say("league.because", reason=motion.reason) if motion.reason else ""
    record = replace(record, reason=motion.reason, motion=None)
    if not motion.sides:
        table.tell("league.voided", battle=record.id, why=why)
        if record.stage == "decided":
            return voided(campaign, rules, record, table)
        return campaign.without_battlefield(record.id).with_record(replace(record, stage="void"))
    new = replace(
        record,
        sides=motion.sides,
        mission=motion.mission,
        allies=motion.allies,
        district=motion.district,
    )
    if _gist(new) == _gist(replace(record, sides=as_reported(campaign, record))):
        raise Refusal("camp.no_change")
    old = verdict(campaign, record.sides)
    table.tell(
        "league.amends", battle=record.id, old=old, new=verdict(campaign, new.sides), why=why
    )
    return amended(campaign, rules, record, new, table, deadly=deadly)


def _gist(record: BattleRecord) -> object:
    def of(side: Party) -> object:
        fates = {(one.fighter, one.ended, one.kills, one.objective_xp) for one in side.fates}
        return side.warband or side.name, side.outcome, side.loot, side.rating, frozenset(fates)

    return record.mission, record.district, record.allies, set(map(of, record.sides))


def _require_author(record: BattleRecord, warband: int) -> None:
    if warband not in (0, record.author):
        raise Refusal("league.no.not_author", battle=record.id)
