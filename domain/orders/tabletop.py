"""Orders for a battle at a real table: the same rules, with no map."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from domain.combat import tracking
from domain.core.say import BadInput, Refusal, Say, Words, say
from domain.core.table import Table
from domain.league import seats
from domain.league.records import new_number, stored_record
from domain.orders.camp import MOST_FIGHTERS
from domain.orders.challenges import Challenge, is_agreed
from domain.orders.engine import Giver, Order, Scope
from domain.orders.fighting import (
    BattleOrder,
    help_the_underdog,
    require_ready,
    take_side,
    take_the_field,
)
from domain.orders.streets.setting_out import at_stake, use_scouts
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Side
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter, clean_name
from domain.state.pack import OUTCOMES, Mission
from domain.state.record import Terms

MOST_ROUNDS = 99
MOST_LOOT = 9999
DARKEST = -4


@dataclass(frozen=True)
class StartAtTable(Order):
    """Against a warband of the campaign, or else a bare `count` of fighters called `opponent`."""

    given_by: ClassVar[Giver] = "player"
    starts_battle: ClassVar[bool] = True

    enemy: int = 0
    count: int = 0
    opponent: str = ""
    first: Literal[1, 2] = 1
    rounds: int = 12
    darkness: int = 0
    mission: str = ""  # For its awards and its twists of morale. The players judge the rest.
    district: str = ""
    tracked: bool = False  # The players roll their own dice, and the app only keeps count.

    def holds(self, campaign: Campaign) -> frozenset[int]:
        return frozenset({self.warband, self.enemy} - {0})

    def as_given_from(self, seat: int, campaign: Campaign) -> Order:
        sides = (self.warband, self.enemy)
        if is_agreed(campaign, seat, sides):
            return self
        self._check()
        terms = Terms(self.first, self.rounds, self.darkness, self.tracked)
        return Challenge(seat, sides, self.mission, terms, self.district)

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        return self.begin(*new_number(campaign), rules, table)

    def _check(self) -> None:
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise BadInput("core.bad_number", answer=self.rounds, low=1, high=MOST_ROUNDS)
        if not DARKEST <= self.darkness <= 0:
            raise BadInput("core.bad_number", answer=self.darkness, low=DARKEST, high=0)

    def begin(self, campaign: Campaign, number: int, rules: Rules, table: Table) -> Campaign:
        self._check()
        if self.mission and self.mission not in rules.pack.missions:
            raise BadInput("camp.unknown", id=self.mission)
        table.filed_under = number
        require_ready(campaign, [self.warband, self.enemy] if self.enemy else [self.warband])
        campaign, own = take_side(campaign, rules, self.warband, table)
        if self.enemy:
            campaign, enemy = take_side(campaign, rules, self.enemy, table)
            foes = campaign.fielded(self.enemy)
        else:
            campaign, enemy, foes = self._strangers(campaign, rules)
        table.tell("battle.begins_at_table", battle=number, a=own.name, b=enemy.name)
        if self.enemy:
            help_the_underdog(rules, own, enemy, table)
        fighters = campaign.fielded(self.warband) + foes
        battle = table.battle = rules.combat.muster(number, "", (own, enemy), fighters)
        battle.terms = Mission(
            name=Words(),
            map="",
            zones=((), ()),
            first=self.first,
            rounds=self.rounds,
            darkness=self.darkness,
            twists=rules.pack.missions[self.mission].twists if self.mission else {},
        )
        battle.phase = "fight"
        challenge = stored_record(campaign, number)
        if self.tracked or (challenge and challenge.terms and challenge.terms.tracked):
            tracking.track(battle)
        use_scouts(campaign, battle, table)
        district = at_stake(
            campaign, rules, {self.warband, self.enemy} - {0}, self.district, self.mission
        )
        begun = take_the_field(campaign, battle, self.mission, district)
        with table.keyed(f"opening/{battle.dice}"):
            rules.combat.begin(battle, table)
        return begun

    def _strangers(self, campaign: Campaign, rules: Rules) -> tuple[Campaign, Side, list[Fighter]]:
        if not 1 <= self.count <= MOST_FIGHTERS:
            raise BadInput("core.bad_number", answer=self.count, low=1, high=MOST_FIGHTERS)
        name = clean_name(self.opponent)
        campaign, band = campaign.new_id()
        blank = rules.sheets.from_form({})
        foes = [
            replace(blank, id=band + n, warband=band, name=f"{name[:195]} {n}")
            for n in range(1, self.count + 1)
        ]
        side = Side(warband=band, name=name, leader=foes[0].id, is_bare=True)
        return replace(campaign, last_id=foes[-1].id), side, foes


@dataclass(frozen=True)
class CallBattle(BattleOrder):
    """Ends a battle at the table as its players judge it. `winner` is a side, or 0 for a draw."""

    scope: ClassVar[Scope] = "campaign"

    winner: int
    loot: int = 0  # For the winner, or for each side in a draw.

    def why_not_from(self, seat: int, campaign: Campaign) -> Say | None:
        def is_allowed(enemy: Side, number: int) -> bool:
            concedes = self.winner == number and not self.loot
            return enemy.is_bare or concedes

        return seats.over_the_enemy(campaign, seat, is_allowed)

    def fight(self, battle: Battle, rules: Rules, table: Table) -> None:
        if battle.terms is None:
            raise Refusal("battle.not_at_table")
        if self.winner not in (0, 1, 2):
            raise BadInput("core.bad_number", answer=self.winner, low=0, high=2)
        if self.loot < 0:
            raise BadInput("camp.negative")
        battle.terms = replace(battle.terms, loot=dict.fromkeys(OUTCOMES[:2], self.loot))
        battle.finish(self.winner, say("battle.by_call"), table)
