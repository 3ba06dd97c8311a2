"""The referee's corrections to a battle that is being fought."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from domain.core.grid import Cell, cell_named
from domain.core.say import Arg, BadInput, Refusal, Say, say, verbatim
from domain.core.table import Table
from domain.league import seats
from domain.orders.corrections import Correction, count_field, settle_unit
from domain.ruleset.forms import MOST_COUNTED, NOTHING, YES_NO, named_choices, yes_no
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Field
from domain.state.battle import Battle, Prize, Unit
from domain.state.campaign import Campaign


def being_fought(campaign: Campaign) -> Battle:
    if campaign.live_battle is None:
        raise Refusal("battle.is_over" if campaign.battle else "battle.none")
    return campaign.live_battle


def cell_of(text: str, battle: Battle, rules: Rules) -> Cell:
    cell = cell_named(text)
    if cell is None or cell not in rules.board(battle.mission).terrain:
        raise BadInput("corrections.no.such_cell", text=text)
    return cell


def _among(values: Mapping[str, object], fields: tuple[Field, ...]) -> dict[str, object]:
    return {one.id: values[one.id] for one in fields if one.id in values}


@dataclass(frozen=True)
class CorrectUnit(Correction):
    fighter: int

    def fields(self, campaign: Campaign, rules: Rules) -> tuple[Field, ...]:
        battle = being_fought(campaign)
        unit = battle.unit(self.fighter)
        cell = Field("at", say("corrections.at"), "text", str(unit.at or "-"))
        return (
            *(() if battle.is_at_table else (cell,)),
            *rules.combat.unit_form(battle, unit),
            Field("done", say("corrections.go_over"), "choice", yes_no(unit.done), YES_NO),
            Field("earned", say("corrections.earned"), "heading"),
            count_field("kills", unit.kills),
            count_field("objective_xp", unit.objective_xp),
        )

    def correct(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        battle, values = being_fought(campaign).copy(), self.values
        unit: Unit = battle.unit(self.fighter)
        own = _among(values, rules.combat.unit_form(battle, unit))
        is_moved = "at" in values and values["at"] != str(unit.at or "-")
        if is_moved:
            unit.at = cell_of(values["at"], battle, rules)
        wanted = unit.at
        unit.done = values.get("done", yes_no(unit.done)) == "yes"
        unit.kills = values.get("kills", unit.kills)
        unit.objective_xp = values.get("objective_xp", unit.objective_xp)
        settle_unit(battle, unit, own, rules, table)
        if is_moved and unit.at != wanted:
            raise Refusal("corrections.no.room", name=unit.name, cell=str(wanted))
        return replace(campaign, battle=battle)

    def journal(self, campaign: Campaign, table: Table, changes: tuple[Arg, ...]) -> None:
        unit = being_fought(campaign).unit(self.fighter)
        table.record("corrections.done.unit", unit, changes=changes, reason=self.why)


@dataclass(frozen=True)
class CorrectBattle(Correction):
    """Handing the turn over rolls nothing, and its fighters keep what they have used."""

    def why_not_from(self, seat: int, campaign: Campaign) -> Say | None:
        if campaign.is_fighting(seat):
            return seats.lacks(campaign, seats.CORRECTIONS)
        return super().why_not_from(seat, campaign)

    def fields(self, campaign: Campaign, rules: Rules) -> tuple[Field, ...]:
        battle = being_fought(campaign)
        rounds = max(battle.mission_in(rules.pack).rounds, battle.round)
        sides = tuple((str(n), verbatim(side.name)) for n, side in enumerate(battle.sides, 1))
        return (
            Field("round", say("corrections.round"), "number", battle.round, low=1, high=rounds),
            Field("turn", say("corrections.turn"), "choice", str(battle.turn), sides),
            *rules.combat.battle_form(battle),
            *_side_fields(battle),
            *_prize_fields(battle),
        )

    def correct(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        battle, values = being_fought(campaign).copy(), self.values
        battle.round = values.get("round", battle.round)
        if (turn := int(values.get("turn", battle.turn))) != battle.turn:
            battle.turn, battle.acting = turn, 0
        for number, side in enumerate(battle.sides, 1):
            side.score = values.get(f"score_{number}", side.score)
            side.leader = int(values.get(f"leader_{number}", side.leader))
        battle.prizes = tuple(self._prize(battle, rules, n) for n in range(len(battle.prizes)))
        carriers = [prize.carrier for prize in battle.prizes if prize.carrier]
        for carrier in carriers:
            if carriers.count(carrier) > 1:
                raise Refusal("battle.hands_full", name=battle.unit(carrier).name)
        rules.combat.correct_battle(battle, _among(values, rules.combat.battle_form(battle)), table)
        return replace(campaign, battle=battle)

    def _prize(self, battle: Battle, rules: Rules, place: int) -> Prize:
        prize = battle.prizes[place]
        at, carrier = (self.values.get(f"{key}_{place + 1}") for key in ("prize", "carrier"))
        if carrier:
            return replace(prize, at=None, carrier=int(carrier))
        if at is not None and at != str(prize.at or "-"):
            cell = cell_of(at, battle, rules)
            if not rules.board(battle.mission).is_open(cell):
                raise Refusal("corrections.no.prize_there", cell=str(cell))
            return replace(prize, at=cell, carrier=0)
        if carrier == "" and prize.carrier:
            return replace(prize, at=battle.unit(prize.carrier).at, carrier=0)
        return prize

    def journal(self, campaign: Campaign, table: Table, changes: tuple[Arg, ...]) -> None:
        table.announce("corrections.done.battle", self.warband, changes=changes, reason=self.why)


def _side_fields(battle: Battle) -> Iterator[Field]:
    for n, side in enumerate(battle.sides, 1):
        # Naming one of the fallen would score the leader's death a second time.
        able = named_choices(u for u in battle.of_side(n) if u.is_standing or u.id == side.leader)
        score, leader = (say(f"corrections.{k}", warband=side.name) for k in ("score", "leader"))
        yield Field(f"score_{n}", score, "number", side.score, high=MOST_COUNTED)
        yield Field(f"leader_{n}", leader, "choice", str(side.leader), able)


def _prize_fields(battle: Battle) -> Iterator[Field]:
    able = (NOTHING, *named_choices(unit for unit in battle.units if unit.is_standing))
    for n, prize in enumerate(battle.prizes, 1):
        at, carrier = (say(f"corrections.{key}", number=n) for key in ("prize", "carrier"))
        yield Field(f"prize_{n}", at, "text", str(prize.at or "-"))
        yield Field(f"carrier_{n}", carrier, "choice", str(prize.carrier or ""), able)
