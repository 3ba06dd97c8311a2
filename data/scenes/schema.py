"""What a scene file holds in every rule set. Each rule set's module adds its own keys."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from domain.orders.camp import MOST_FIGHTERS
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle
from domain.state.fighter import Fighter

MOST_ROWS = 200


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


class SceneFighter(Model):
    name: str
    side: Annotated[int, Field(ge=1, le=2)] = 1
    at: str | None = None

    @property
    def is_on_map(self) -> bool:
        return True

    @abstractmethod
    def recruit(self, rules: Rules) -> Fighter:
        """Him and his gear, without ids. Raises `BadInput`."""

    @abstractmethod
    def pose(self, unit: Any) -> None:
        """Put his unit into the state that the scene gives him. Raises `BadInput`."""


F_co = TypeVar("F_co", bound=SceneFighter, covariant=True)


class Scene(Model, Generic[F_co]):
    offers: ClassVar[Sequence[str]] = ()  # The questions that `answers` can accept.

    title: str = ""
    rules: str = "town"
    options: dict[str, Any] = Field(default_factory=dict)
    stage: Literal["battle", "aftermath", "camp"] = "battle"
    winner: Annotated[int, Field(ge=0, le=2)] = 0
    map: Annotated[list[str], Field(min_length=1, max_length=MOST_ROWS)] | None = None
    fighters: Annotated[list[F_co], Field(min_length=1, max_length=MOST_FIGHTERS)]
    orders: list[str] = Field(default_factory=list)
    answers: list[str] = Field(default_factory=list)
    dice: list[int] | None = None
    expect: dict[str, Any] = Field(default_factory=dict)  # For whoever checks the result.

    def prepare(self, battle: Any) -> None:
        """Set what belongs to the whole battle."""

    def totals(self, battle: Battle) -> dict[str, Any]:
        """What the result says of the whole battle, beside its winner."""
        return {}
