"""What every entry of a pack has."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from domain.core.say import Words

Origin = Literal["source", "base", "ours", "house"]


class Strict:
    # Read by the loader in `data`: a misspelt key is an error, not a silent default.
    __pydantic_config__: ClassVar[Any] = {"extra": "forbid"}


@dataclass(frozen=True, kw_only=True)
class Entry(Strict):
    name: Words
    text: Words = field(default_factory=Words)
    origin: Origin = "house"
