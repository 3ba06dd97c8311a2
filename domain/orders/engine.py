"""Orders, and the one way in which they are carried out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from domain.combat import instructions
from domain.combat.computer_answers import ANSWERS
from domain.core.dice import Generator
from domain.core.say import Problem, Say
from domain.core.table import (
    Answer,
    Asked,
    Event,
    OutOfStep,
    Policy,
    Question,
    Table,
    quiet_table,
)
from domain.league import seats
from domain.replay.filming import FilmedTable
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle
from domain.state.campaign import Campaign
from domain.state.pack import Pack

# Beside the referee: the warband's own player, or he only with the right to correct.
Giver = Literal["referee", "player", "corrector"]
# All that an order's meaning depends on: one warband's camp, one battle, or anything.
Scope = Literal["camp", "battle", "campaign"]


@dataclass(frozen=True)
class Order(ABC):
    """One small thing done: the unit of commit and of undo. Its class name is saved with it."""

    kinds: ClassVar[dict[str, type["Order"]]] = {}
    starts_battle: ClassVar[bool] = False
    is_correction: ClassVar[bool] = False  # The referee's alone.
    is_sequel: ClassVar[bool] = False  # It is undone and redone with the order before it.
    given_by: ClassVar[Giver] = "referee"
    scope: ClassVar[Scope] = "campaign"

    warband: int  # On whose behalf; 0 for the campaign as a whole.

    def __init_subclass__(cls) -> None:
        twin = Order.kinds.get(cls.__name__, cls)
        if twin.__module__ != cls.__module__:
            raise TypeError(f"a save could not tell {cls} from {twin}")
        Order.kinds[cls.__name__] = cls

    @property
    def new_pack(self) -> Pack | None:
        """A pack that the campaign names after this order, and that its save must keep."""
        return None

    def computers(self, campaign: Campaign) -> dict[int, str]:
        """The warbands for which the computer answers during this order, and at what strength."""
        sides = campaign.live_battle.sides if campaign.live_battle else ()
        return {side.warband: side.computer for side in sides if side.computer}

    def concerns(self, campaign: Campaign) -> set[int]:
        """The warbands whose business it is."""
        return {self.warband}

    def holds(self, campaign: Campaign) -> frozenset[int]:
        """The warbands that wait while it asks a question; none for the campaign's own business."""
        battles = filter(None, map(campaign.battlefield_of, bands := self.concerns(campaign)))
        fighting = (band for one in battles if not one.is_over for band in one.warbands)
        return frozenset({*bands, *fighting} - {0})

    def as_given_from(self, seat: int, campaign: Campaign) -> "Order":
        """What it comes to when a seat gives it: one who starts a battle only challenges."""
        return self

    def why_not_from(self, seat: int, campaign: Campaign) -> Say | None:
        """Why the player of that warband may not give it, whatever the rules say of it."""
        if self.given_by == "referee":
            return seats.REFEREE_ONLY
        if self.given_by == "corrector" and (why := seats.lacks(campaign, seats.CORRECTIONS)):
            return why
        is_his = all(
            seats.plays(seat, one, campaign.live_battle) for one in self.concerns(campaign)
        )
        return None if is_his else seats.only_own(campaign, seat)

    @abstractmethod
    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        """The campaign afterwards. Raises `Refusal`, `BadInput` or `Asked`."""


@dataclass(frozen=True)
class CampOrder(Order):
    """One warband's own business, which touches no other."""

    given_by: ClassVar[Giver] = "player"
    scope: ClassVar[Scope] = "camp"

    def concerns(self, campaign: Campaign) -> set[int]:
        return {self.warband, *campaign.owners(getattr(self, "fighter", 0))}


@dataclass(frozen=True)
class Played:
    """An order that is done or, with a `question`, as far as it got.

    While a question waits, `campaign` is unchanged and `battle` shows the order's work so far.
    """

    campaign: Campaign
    events: tuple[Event, ...]
    question: Question | None = None
    battle: Battle | None = None


def play(
    order: Order,
    campaign: Campaign,
    rules: Rules,
    answers: Iterable[Answer] = (),
    *,
    typed: bool = False,
    policy: Policy | None = None,
    unattended: bool = False,
    shared_dice: bool = False,
) -> Played:
    """Run an order with the dice of its scope. Raises `OutOfStep` if the answers do not fit.

    Standing instructions answer first, then `policy`, then the computer for its own sides.
    If `unattended`, the rest take their default. `shared_dice` is for an order begun in format 1.
    """
    campaign = campaign.facing(order.warband)
    if computers := order.computers(campaign):
        policy = _with_computer(policy, computers)
    scope = "campaign" if shared_dice else _dice_scope(order, campaign)
    table = FilmedTable(_dice(scope, order, campaign), answers, typed=typed)
    rolled = table.dice.counter
    table.policy = instructions.policy(campaign.live_battle, table, policy, unattended=unattended)
    try:
        after = order.resolve(campaign, rules, table)
    except Asked as asked:
        return Played(campaign, tuple(table.events), asked.question, table.battle)
    if table.answers:
        raise OutOfStep
    if table.dice.counter != rolled:
        after = _with_rolled(scope, order, after, table.dice.counter)
    return Played(after, table.told(after), None, after.battle)


def _dice_scope(order: Order, campaign: Campaign) -> Scope:
    """Each battle and each camp has dice of its own, so no player's depend on another's doings."""
    battle = campaign.live_battle
    if battle and (order.scope == "battle" or order.warband in battle.warbands):
        return "battle" if battle.dice else "campaign"
    return "camp" if any(band.id == order.warband for band in campaign.warbands) else "campaign"


def _dice(scope: Scope, order: Order, campaign: Campaign) -> Generator:
    if scope == "battle" and campaign.battle:
        return Generator(campaign.seed, campaign.battle.rolled, f"battle/{campaign.battle.dice}")
    if scope == "camp":
        band = campaign.warband(order.warband)
        return Generator(campaign.seed, band.rolled, f"camp/{band.id}")
    return Generator(campaign.seed, campaign.rolled)


def _with_rolled(scope: Scope, order: Order, after: Campaign, rolled: int) -> Campaign:
    if scope == "campaign":
        return replace(after, rolled=rolled)
    if scope == "camp":
        return after.with_warband(replace(after.warband(order.warband), rolled=rolled))
    if after.battle is None:
        return after
    battle = after.battle.copy()
    battle.rolled = rolled
    return replace(after, battle=battle)


def _with_computer(first: Policy | None, computers: dict[int, str]) -> Policy:
    def answer(question: Question) -> str | None:
        given = first(question) if first else None
        if given is None and question.warband in computers:
            return ANSWERS[computers[question.warband]](question)
        return given

    return answer


def foresee(order: Order, campaign: Campaign, rules: Rules) -> Campaign:
    """The campaign as the order would leave it, on dice that are not the campaign's."""
    return order.resolve(campaign.facing(order.warband), rules, quiet_table())


def refusal(order: Order, campaign: Campaign, rules: Rules) -> Say | None:
    """Why the order cannot be given now, to be shown beside it."""
    try:
        foresee(order, campaign, rules)
    except Problem as problem:
        return problem.why
    return None
