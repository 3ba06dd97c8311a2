"""The JSON of an archive. A change that an older Warband would misread needs a new `FORMAT`."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from domain.core.table import Answer
from saves.db import codec

MARK = "warband_export"
FORMAT = 2
Whole = Annotated[int, Field(ge=-(2**62), le=2**62)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Line(_Part):
    """A row of the journal. Whatever has its default is left out of the file."""

    step: Whole
    say: dict[str, dict[str, Any]]
    fighters: tuple[Whole, ...] = ()
    warband: Whole = 0
    coins: Whole = 0
    career: bool = False
    note: bool = False
    undone: bool = False
    opens_battle: bool = False
    battle: Whole = 0
    film: str = ""  # For the replay: see `saves/db/films.py`.


class Waiting(_Part):
    """The open order."""

    kind: str
    body: str
    answers: tuple[Answer, ...]
    typed: bool
    author: str
    asked: Whole = 0
    shared_dice: bool = True  # Format 1 has no such key.
    id: Whole = 1


class Document(_Part):
    """The loose parts are validated afterwards, by the types of the rule set that they name."""

    warband_export: Literal[1, 2]
    kind: Literal["campaign", "warband"]
    checksum: str
    campaign: dict[str, Any]
    warbands: list[dict[str, Any]]
    fighters: list[dict[str, Any]]
    results: list[dict[str, Any]]
    battle: dict[str, Any] | None
    open_order: Waiting | None
    typed_dice: bool
    pack: dict[str, Any]
    past_packs: list[dict[str, Any]]  # They name what the journal tells of.
    journal: list[Line]
    # From format 2. `battle` and `open_order` hold the first, and these the others.
    records: list[dict[str, object]] = []
    rounds: list[dict[str, object]] = []
    accounts: list[tuple[Whole, dict[str, object]]] = []
    more_battles: list[dict[str, object]] = []
    more_open_orders: list[Waiting] = []


def checksum(document: dict[str, object]) -> str:
    """Of the values, not the layout. It catches damage and edits, and is no signature."""
    return codec.digest_of(json.dumps(document | {"checksum": ""}))


def sealed(document: dict[str, object]) -> str:
    """The file's text, a record to a line, so that two exports can be compared."""

    def laid_out(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n    " + ",\n    ".join(map(codec.dumps, value)) + "\n  ]"
        return codec.dumps(value)

    parts = document | {"checksum": checksum(document)}
    return "{\n" + ",\n".join(f'  "{key}": {laid_out(parts[key])}' for key in parts) + "\n}\n"
