"""The protocol of a rule set. Screens, the store and shared orders know nothing else of one."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Protocol

from domain.core.dice import Mods
from domain.core.generics import TypeVar
from domain.core.grid import Cell
from domain.core.say import Arg, Refusal, Say
from domain.core.table import Table
from domain.ruleset.counsel import Counsel
from domain.ruleset.lookout import Lookout
from domain.ruleset.tactics import Tactics
from domain.ruleset.townsfolk import Townsfolk
from domain.ruleset.views import (
    Advance,
    Aim,
    Card,
    Chart,
    Field,
    Mark,
    Offer,
    Preview,
    StandingOffer,
    Syntax,
)
from domain.state.battle import Battle, Deed, Side, Unit
from domain.state.campaign import Aftermath, Fate
from domain.state.fighter import Fighter
from domain.state.pack import Board, Pack

# A rule set names its own sheet, battle and unit. Shared code says plain `Rules`, and gets these.
S = TypeVar("S", default=object)
B = TypeVar("B", bound=Battle, default=Battle)
U = TypeVar("U", bound=Unit, default=Unit)
S_contra = TypeVar("S_contra", contravariant=True, default=object)
U_contra = TypeVar("U_contra", bound=Unit, contravariant=True, default=Unit)


class Sheets(Protocol[S]):
    """Making and describing fighters."""

    @property
    def columns(self) -> tuple[Say, ...]:
        """The roster's headings, after the name."""

    def row(self, fighter: Fighter[S]) -> tuple[Arg, ...]: ...

    def card(self, fighter: Fighter[S]) -> Card: ...

    def summary(self, fighter: Fighter[S]) -> dict[str, Any]:
        """FIGHTER, as the command line's JSON gives it."""

    def recruit(self, profile: str, name: str, table: Table) -> Fighter[S]:
        """A fighter of that profile. Neither he nor his gear has an id yet."""

    def prospect(self, profile: str) -> Card:
        """A profile before it is hired. What the dice will decide is shown as dice."""

    def form(self, fighter: Fighter[S] | None) -> tuple[Field, ...]:
        """The fields of his sheet and his XP, or of a new fighter's."""

    def from_form(
        self, values: Mapping[str, object], fighter: Fighter[S] | None = None
    ) -> Fighter[S]:
        """The fighter with those values in the fields of `form`; missing ones stay as they were."""

    def entries(self, fighter: Fighter[S]) -> list[tuple[str, str]]:
        """The pack entries that his sheet names, each as its table and id."""

    def gear_refusal(self, fighter: Fighter[S], kind: str) -> Say | None:
        """Why he cannot take that beside what he has."""

    def explain(self, kind: str, entry: str) -> tuple[Say, ...]:
        """What a pack entry does, told from its figures, such as `explain("gear", "bow")`."""

    def own_arms(self, fighter: Fighter[S]) -> Mapping[str, Say]:
        """His weapons that are not the pack's, by the words that deeds have for them."""

    def worth(self, fighter: Fighter[S]) -> int:
        """What he adds to the warband's rating, without his gear."""


class Careers(Protocol[S]):
    """Injuries, experience and advances."""

    @property
    def endings(self) -> Mapping[str, Say]:
        """How a fighter can end a battle, unhurt first."""

    @property
    def downed(self) -> Collection[str]:
        """The endings of one who has been brought down."""

    @property
    def has_injuries(self) -> bool:
        """Whether anyone can ever have an `injury_chart`."""

    @property
    def kills_name(self) -> Say:
        """What a fate's `kills` count when a player reports them."""

    @property
    def grammar(self) -> Mapping[str, Syntax]: ...

    def endings_of(self, fighter: Fighter[S]) -> list[str]:
        """Those that are open to him, the usual one first."""

    def rest(self, fighter: Fighter[S], fate: Fate | None, after: Aftermath) -> Fighter[S]:
        """What a battle's end does to him with no roll. He has no fate if he took no part."""

    def injury_chart(self, fighter: Fighter[S], fate: Fate, after: Aftermath) -> Chart | None:
        """None if he does not roll."""

    def death_chance(self, fighter: Fighter[S], fate: Fate, after: Aftermath) -> float:
        """The exact chance that ending the battle so costs him his life."""

    def injure(
        self, fighter: Fighter[S], fate: Fate, after: Aftermath, table: Table
    ) -> tuple[Fighter[S], str]:
        """Roll on the chart. Returns him, and the id of the result in the pack's `injuries`."""

    def scars(self, before: Fighter[S], after: Fighter[S]) -> tuple[str, ...]:
        """What `rest` or `injure` did to his sheet, in a form that a save can keep."""

    def scarred(
        self, fighter: Fighter[S], scars: Sequence[str], *, undo: bool, is_fresh: bool
    ) -> Fighter[S]:
        """With those scars, or rid of them. What passes with a battle counts only if `is_fresh`."""

    def awards(self, fighter: Fighter[S], fate: Fate, after: Aftermath) -> Mods: ...

    def points(self, fighter: Fighter[S]) -> int: ...

    def is_overdrawn(self, fighter: Fighter[S]) -> bool:
        """Whether he has taken an advance that his experience no longer pays for."""

    def advances(self, fighter: Fighter[S]) -> list[Advance]: ...

    def advance(self, fighter: Fighter[S], deed: Deed, table: Table) -> Fighter[S]: ...


class Combat(Protocol[S_contra, B, U_contra]):
    """The battle. The methods that take a table change the battle that they are given."""

    @property
    def grammar(self) -> Mapping[str, Syntax]: ...

    @property
    def rolls_initiative(self) -> bool:
        """Whether the dice, and not the mission or the players, say who goes first."""

    @property
    def standing_offers(self) -> Mapping[str, StandingOffer]:
        """Its yes-or-no questions, by id. Each has words under `[offer]` in `post.toml`."""

    def muster(
        self,
        number: int,
        mission: str,
        sides: tuple[Side, Side],
        fighters: Sequence[Fighter[S_contra]],
    ) -> B:
        """A battle about to be deployed."""

    def begin(self, battle: B, table: Table) -> None:
        """Start the first turn."""

    def declare(self, battle: B, unit: U_contra, deeds: Sequence[Deed], table: Table) -> None:
        """Hear all the deeds of one order before the first is done."""

    def perform(self, battle: B, unit: U_contra, deed: Deed, table: Table) -> None:
        """Do one deed, or raise `Refusal` before anything is rolled or changed."""

    def end_turn(self, battle: B, table: Table) -> None: ...

    def offers(self, battle: B, unit: U_contra) -> list[Offer]:
        """Everything that he knows how to do, legal now or not, the commonest first."""

    def aim(self, battle: B, unit: U_contra, deed: Deed) -> Aim: ...

    def preview(self, battle: B, unit: U_contra, deed: Deed) -> Preview:
        """Works without the targets too, to show what boosts would cost."""

    def reach(self, battle: B, unit: U_contra, deed: Deed) -> frozenset[Cell]:
        """The cells that a deed of movement could end in; empty for other deeds."""

    def marks(self, battle: B) -> Mapping[Cell, Mark]: ...

    def tally(self, battle: B) -> tuple[Say, ...]:
        """The state of the two sides, for the top line."""

    def badge(self, battle: B, unit: U_contra) -> str:
        """One ASCII character for his state, to stand beside his letter on the map."""

    @property
    def legend(self) -> Say:
        """What the badges mean."""

    def unit_card(self, battle: B, unit: U_contra) -> Card:
        """Its headline is his state in a few words."""

    def unit_summary(self, battle: B, unit: U_contra) -> dict[str, object]: ...

    def unit_form(self, battle: B, unit: U_contra) -> tuple[Field, ...]:
        """What the referee can correct of him, beyond his cell, go, kills and objective XP."""

    def correct_unit(
        self, battle: B, unit: U_contra, values: Mapping[str, object], table: Table
    ) -> None:
        """Set those checked fields of `unit_form`, then make the rest of him agree.

        His cell or his fighter may have just changed, even to a dead one, who leaves the field.
        From a cell where he cannot be, he goes to the nearest where he can.
        """

    def bring_in(self, battle: B, fighter: Fighter[S_contra]) -> Unit:
        """A latecomer's unit, for the caller to place. His side gains what he brings to it."""

    def strike_off(self, battle: B, unit: U_contra, table: Table) -> None:
        """Leave nothing that refers to him, since the caller is about to remove him."""

    def battle_form(self, battle: B) -> tuple[Field, ...]:
        """What the referee can correct beyond the round, turn, scores, leaders and prizes."""

    def correct_battle(self, battle: B, values: Mapping[str, object], table: Table) -> None:
        """Set those checked fields of `battle_form`."""


@dataclass(frozen=True)
class Rules(Generic[S, B, U]):
    """A rule set with one campaign's pack and options."""

    pack: Pack
    options: Mapping[str, str]
    sheets: Sheets[S]
    careers: Careers[S]
    make_combat: Callable[[], Combat[S, B, U]]  # Most runs start in camp, and need none.
    make_tactics: Callable[[], Tactics[B, U]]
    sheet_type: type[S]
    battle_type: type[B]
    _boards: dict[str, Board] = field(default_factory=dict, repr=False, compare=False)
    make_townsfolk: Callable[[], Townsfolk[S]] | None = None
    make_counsel: Callable[[], Counsel[S]] | None = None
    make_lookout: Callable[[], Lookout[B, U]] | None = None

    @cached_property
    def combat(self) -> Combat[S, B, U]:
        return self.make_combat()

    @cached_property
    def tactics(self) -> Tactics[B, U]:
        return self.make_tactics()

    @cached_property
    def townsfolk(self) -> Townsfolk[S]:
        if self.make_townsfolk is None:
            raise Refusal("streets.no.rules")
        return self.make_townsfolk()

    @cached_property
    def counsel(self) -> Counsel[S]:
        if self.make_counsel is None:
            raise Refusal("advances.no_counsel")
        return self.make_counsel()

    @cached_property
    def lookout(self) -> Lookout[B, U]:
        if self.make_lookout is None:
            raise Refusal("board.no.lookout")
        return self.make_lookout()

    def board(self, mission: str) -> Board:
        if mission not in self._boards:
            chart = self.pack.maps[self.pack.missions[mission].map]
            self._boards[mission] = Board(chart, self.pack.legend)
        return self._boards[mission]


def settled_options(pack: Pack, chosen: Mapping[str, str]) -> dict[str, str]:
    """Every option of the pack, at the campaign's choice or else its default."""
    return {
        key: chosen[key] if chosen.get(key) in option.values else option.values[0]
        for key, option in pack.options.items()
    }
