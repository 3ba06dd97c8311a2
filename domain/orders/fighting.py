"""Orders that begin, fight and end a battle."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

from domain.combat import deployment, objectives
from domain.core.grid import Cell
from domain.core.rehearsal import first_legal
from domain.core.say import BadInput, Refusal, Say, say, term
from domain.core.table import Table
from domain.league import seats
from domain.league.records import dice_for, new_number, record_of, stored_record
from domain.league.rounds import round_for
from domain.orders.camp import ready_to_fight
from domain.orders.challenges import Challenge, is_agreed
from domain.orders.computer import checked
from domain.orders.engine import Giver, Order, Scope
from domain.orders.roster import NameLeader
from domain.orders.streets.homecoming import tell_of_district
from domain.orders.streets.round_in_town import close_round
from domain.orders.streets.setting_out import at_stake, equip, use_scouts
from domain.orders.tolls import captor_of, open_aftermath
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Deed, Side, other
from domain.state.campaign import Aftermath, Campaign, Fate
from domain.state.record import STRANGER, BattleRecord, Party
from domain.warband.economy import fighter_rating, underdog_steps


@dataclass(frozen=True)
class StartBattle(Order):
    """`warband` takes the mission's side 1, `enemy` its side 2."""

    starts_battle: ClassVar[bool] = True

    enemy: int
    mission: str
    players: tuple[str, str] | None = None  # Each side's `computer`, if not its warband's.
    district: str = ""  # At stake. By default, that of their game in this round.

    def why_not_from(self, seat: int, campaign: Campaign) -> Say | None:
        if seat not in (self.warband, self.enemy):
            return seats.only_own(campaign, seat)
        sides = (self.warband, self.enemy)
        players = dict(zip(sides, self.players, strict=True)) if self.players else {}
        for band in campaign.warbands:
            if band.id != seat and players.get(band.id, band.computer) != band.computer:
                return say("seats.keeps_player", warband=band.name)
        return None

    def holds(self, campaign: Campaign) -> frozenset[int]:
        return frozenset({self.warband, self.enemy})

    def as_given_from(self, seat: int, campaign: Campaign) -> Order:
        sides = (self.warband, self.enemy)
        if self.why_not_from(seat, campaign) or is_agreed(campaign, seat, sides):
            return self
        return Challenge(seat, sides, self.mission, None, self.district)

    def computers(self, campaign: Campaign) -> dict[int, str]:
        bands = (self.warband, self.enemy)
        players = self.players or [campaign.warband(band).computer for band in bands]
        return {band: checked(one) for band, one in zip(bands, players, strict=True) if one}

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        return self.begin(*new_number(campaign), rules, table)

    def begin(self, campaign: Campaign, number: int, rules: Rules, table: Table) -> Campaign:
        table.filed_under = number
        require_ready(campaign, [self.warband, self.enemy])
        if self.mission not in rules.pack.missions:
            raise BadInput("camp.unknown", id=self.mission)
        district = at_stake(
            campaign, rules, (self.warband, self.enemy), self.district, self.mission
        )
        campaign, first = take_side(campaign, rules, self.warband, table)
        campaign, second = take_side(campaign, rules, self.enemy, table)
        for side in (first, second):
            side.computer = self.computers(campaign).get(side.warband, "")
        mission = term("missions", self.mission)
        table.tell("battle.begins", battle=number, mission=mission, a=first.name, b=second.name)
        help_the_underdog(rules, first, second, table)
        fighters = campaign.fielded(self.warband) + campaign.fielded(self.enemy)
        battle = rules.combat.muster(number, self.mission, (first, second), fighters)
        deployment.line_up(battle, rules)
        objectives.set_out(battle, rules.pack.missions[self.mission])
        use_scouts(campaign, battle, table)
        return take_the_field(campaign, battle, district=district)


def take_the_field(
    campaign: Campaign, battle: Battle, mission: str = "", district: str = ""
) -> Campaign:
    """Gives a new battle its dice and its record. A battle at a table may name a `mission`."""
    sides = tuple(Party(STRANGER if s.is_bare else s.warband, name=s.name) for s in battle.sides)
    bands = [side.warband for side in sides if side.warband]
    battle.dice = dice_for(campaign, bands)
    challenge = stored_record(campaign, battle.number)
    record = BattleRecord(
        id=battle.number,
        stage="live",
        kind="table" if battle.is_at_table else "map",
        sides=sides,
        mission=mission or battle.mission,
        season=campaign.season,
        round=round_for(campaign, bands),
        district=district,
        author=challenge.author if challenge else 0,
    )
    return replace(campaign.with_record(record), battle=battle)


def require_ready(campaign: Campaign, warbands: list[int]) -> None:
    if len(set(warbands)) < len(warbands):
        raise Refusal("battle.needs_two")
    for warband in warbands:
        band = ready_to_fight(campaign, warband)
        if not campaign.fielded(warband):
            raise Refusal("battle.nobody_fit", warband=band.name)


def help_the_underdog(rules: Rules, first: Side, second: Side, table: Table) -> None:
    for side, enemy in ((first, second), (second, first)):
        side.underdog = underdog_steps(rules.pack.economy, side.rating, enemy.rating)
        if side.underdog:
            table.announce("battle.underdog", side.warband, warband=side.name, steps=side.underdog)


def take_side(
    campaign: Campaign, rules: Rules, warband: int, table: Table
) -> tuple[Campaign, Side]:
    """T11: a dead leader is replaced before the battle, and an absent one names a deputy."""
    campaign = close_round(campaign, rules, warband, table)
    band, fielded = campaign.warband(warband), campaign.fielded(warband)
    ranked = sorted(fielded, key=lambda one: -rules.sheets.worth(one))
    leader = band.leader
    if not leader:
        leader = table.pick("leader", say("battle.ask_leader", warband=band.name), ranked)
        campaign = NameLeader(warband, leader).resolve(campaign, rules, table)
    elif all(one.id != leader for one in fielded):
        leader = table.pick("deputy", say("battle.ask_deputy", warband=band.name), ranked)
        table.tell("battle.deputy", campaign.fighter(leader))
    strength = sum(fighter_rating(rules, one) for one in fielded)
    side = Side(warband=warband, name=band.name, leader=leader, rating=strength)
    equip(campaign, rules, side)
    return campaign, side


@dataclass(frozen=True)
class BattleOrder(Order):
    """Works on a copy of the battle, and opens the aftermath if that ends it."""

    given_by: ClassVar[Giver] = "player"
    scope: ClassVar[Scope] = "battle"

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        if campaign.live_battle is None:
            raise Refusal("battle.is_over" if campaign.battle else "battle.none")
        battle = table.battle = campaign.live_battle.copy()
        table.filed_under = battle.number
        self.fight(battle, rules, table)
        campaign = replace(campaign, battle=battle)
        return conclude(campaign, battle, rules, table) if battle.is_over else campaign

    def fight(self, battle: Battle, rules: Rules, table: Table) -> None:
        raise NotImplementedError

    def _own_turn(self, battle: Battle) -> Side:
        side = battle.side(battle.turn)
        if side.warband != self.warband:
            raise Refusal("battle.not_your_turn", warband=side.name)
        return side


@dataclass(frozen=True)
class Deploy(BattleOrder):
    fighter: int
    cell: Cell

    def fight(self, battle: Battle, rules: Rules, table: Table) -> None:
        unit = battle.unit(self.fighter)
        if battle.phase != "deploy":
            raise Refusal("battle.already_deployed")
        if self._own_turn(battle).warband != unit.warband:
            raise Refusal("battle.not_yours", name=unit.name)
        deployment.place(battle, rules, unit, self.cell)
        table.tell("battle.deploys", unit, cell=str(self.cell))


@dataclass(frozen=True)
class Go(BattleOrder):
    """One fighter's deeds, declared together."""

    fighter: int
    deeds: tuple[Deed, ...]

    def fight(self, battle: Battle, rules: Rules, table: Table) -> None:
        unit = battle.unit(self.fighter)
        if battle.phase == "deploy":
            raise Refusal("battle.deploy_first")
        if unit.warband != self.warband:
            raise Refusal("battle.not_yours", name=unit.name)
        if len(self.deeds) > 1 and not table.rehearsing:
            rehearse(self.warband, lambda trial: self._try(battle, rules, trial))
        rules.combat.declare(battle, unit, self.deeds, table)
        for place, deed in enumerate(self.deeds):
            try:
                if battle.is_over:
                    raise Refusal("battle.is_over")
                rules.combat.perform(battle, unit, deed, table)
            except Refusal as refused:
                if place == 0 or table.rehearsing:
                    raise
                table.tell("battle.skipped", unit, why=refused.why)

    def _try(self, battle: Battle, rules: Rules, trial: Table) -> None:
        trial.battle = battle.copy()
        self.fight(trial.battle, rules, trial)


def rehearse(warband: int, attempt: Callable[[Table], object]) -> None:
    """Raise the refusal of an order that no dice and no answers could make legal."""
    first_legal(warband, attempt)


@dataclass(frozen=True)
class EndTurn(BattleOrder):
    """Ends the side's turn, or its deployment."""

    def fight(self, battle: Battle, rules: Rules, table: Table) -> None:
        side = self._own_turn(battle)
        if battle.phase == "fight":
            rules.combat.end_turn(battle, table)
            return
        table.announce("battle.deployed", side.warband, warband=side.name)
        if battle.turn == battle.deploys_first:
            battle.turn = other(battle.turn)
        else:
            battle.phase = "fight"
            rules.combat.begin(battle, table)


@dataclass(frozen=True)
class Retreat(BattleOrder):
    """T8: a side may concede at the start of its turn."""

    def fight(self, battle: Battle, rules: Rules, table: Table) -> None:
        side = self._own_turn(battle)
        if battle.phase == "deploy":
            raise Refusal("battle.deploy_first")
        if battle.acting:
            raise Refusal("battle.retreat_too_late")
        battle.finish(other(battle.turn), say("battle.by_retreat", warband=side.name), table)


@dataclass(frozen=True)
class Abandon(Order):
    """Drop a battle begun by mistake. It stays on record as void."""

    def why_not_from(self, seat: int, campaign: Campaign) -> Say | None:
        return seats.over_the_enemy(campaign, seat, lambda enemy, _: enemy.is_bare)

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        if campaign.live_battle is None:
            raise Refusal("battle.none")
        table.filed_under = campaign.live_battle.number
        table.tell("battle.abandoned")
        record = replace(record_of(campaign, table.filed_under), stage="void", motion=None)
        return replace(campaign.with_record(record), battle=None)


def conclude(campaign: Campaign, battle: Battle, rules: Rules, table: Table) -> Campaign:
    record = stored_record(campaign, battle.number)
    if record:  # A battle of format 1, or of a scene, has none.
        sides = (replace(one, outcome=battle.outcome(n)) for n, one in enumerate(record.sides, 1))
        campaign = campaign.with_record(
            replace(record, stage="decided", sides=tuple(sides), motion=None)
        )
        tell_of_district(campaign, record_of(campaign, record.id), table)
    campaign = replace(campaign, battles_played=campaign.battles_played + 1)
    for number, side in enumerate(battle.sides, 1):
        if side.is_bare:
            continue
        campaign = _with_instructions_kept(campaign, battle, number)
        outcome = battle.outcome(number)
        units = battle.of_side(number)
        after = Aftermath(
            battle=battle.number,
            outcome=outcome,
            fates=tuple(
                Fate(u.id, u.status, u.kills, u.objective_xp, "", u.spoils, u.lost, 0, u.felled_by)
                for u in units
            ),
            mission=record.mission if record else battle.mission,
            opponent=battle.side(other(number)).name,
            loot=battle.mission_in(rules.pack).loot.get(outcome, 0),
            underdog=side.underdog,
            captor=captor_of(
                campaign,
                outcome,
                [s.warband for s in battle.sides if s is not side and not s.is_bare],
            ),
        )
        campaign = open_aftermath(campaign, rules, side.warband, after, table)
    return campaign


def _with_instructions_kept(campaign: Campaign, battle: Battle, number: int) -> Campaign:
    """For the warband's next battle, if `Brief` asks for them."""
    side, units = battle.side(number), battle.of_side(number)
    given = [(0, rule) for rule in side.instructions]
    given += [(unit.id, rule) for unit in units for rule in unit.instructions]
    if not given:
        return campaign
    band = campaign.warband(side.warband)
    latest = {(who, rule.offer): (who, rule) for who, rule in (*band.instructions, *given)}
    return campaign.with_warband(replace(band, instructions=tuple(latest.values())))
