"""What the board shows beyond the bare battle: tokens, terrain, and "what if he stood there?"."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, Protocol

from domain.core.generics import TypeVar
from domain.core.grid import Cell
from domain.core.say import Say
from domain.state.battle import Battle, Unit
from domain.state.pack import Terrain

B = TypeVar("B", bound=Battle, contravariant=True, default=Battle)
U = TypeVar("U", bound=Unit, contravariant=True, default=Unit)

Role = Literal["leader", "caster", "shooter", "rider", "fighter"]
View = Literal["open", "covered", "hidden"]


class Bearing(NamedTuple):
    """A fighter at a glance. He falls when `wounds` reach `falls_at`."""

    role: Role
    wounds: int
    falls_at: int
    only_facing: bool = False  # His badge says no more than which way he looks.


class Reach(NamedTuple):
    walk: frozenset[Cell]
    run: Mapping[Cell, float]  # Beyond a walk, each with his chance to get there.


class Strike(NamedTuple):
    """One plain attack, made from `start`. Its chances are those before any benny is spent."""

    by: int
    target: int
    how: Say
    start: Cell
    hits: float
    fells: float

    @property
    def danger(self) -> tuple[float, float]:
        return self.fells, self.hits


class Circle(NamedTuple):
    """The cells within `steps` of someone, and the fighters whom that concerns."""

    steps: int
    cells: frozenset[Cell]
    fighters: tuple[int, ...]


class Survey(Protocol):
    """One standing fighter's prospects on a map. A `cell` is one where he `can_stand`."""

    def can_stand(self, cell: Cell) -> bool: ...

    def reach(self) -> Reach:
        """In this go, or in his next if he has none now."""

    def sight(self, cell: Cell) -> Callable[[Cell], View]:
        """How he would see a man in any other cell."""

    def strikes(self, cell: Cell) -> list[Strike]:
        """His most dangerous attack from there on each enemy that he has one for."""

    def danger(self) -> frozenset[Cell]:
        """The cells that an enemy can walk up to in his next turn."""

    def threats(self, cell: Cell) -> list[Strike]:
        """The most dangerous attack on him of each enemy, who may move first."""

    def command(self, cell: Cell) -> Circle | None:
        """His leader's radius and those within it; None if nobody commands."""

    def alone(self, cell: Cell) -> Circle | None:
        """Where he would have company, and who of his side would have none."""


class Lookout(Protocol[B, U]):
    """No method changes the battle."""

    @property
    def overlays(self) -> tuple[str, ...]:
        """Those of reach, sight, threat, command and alone that mean something in these rules."""

    def bearing(self, battle: B, unit: U) -> Bearing: ...

    def terrain_notes(self, terrain: Terrain) -> tuple[Say, ...]:
        """Its size, cover and properties."""

    def survey(self, battle: B, unit: U) -> Survey: ...
