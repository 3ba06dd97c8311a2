"""The bounds of every id, number, list and text in a pack, whatever its rule set."""

import re
from collections.abc import Mapping
from dataclasses import is_dataclass

from data.reading.faults import item, located
from domain.core.say import BadInput, Words, printable
from domain.state.pack import Entry, Member
from domain.typed_orders.words import quoted

Bounds = tuple[int, int]
MOST_CELLS_ACROSS = 200
LONGEST_NAME, LONGEST_TEXT = 60, 2000
COINS: Bounds = (0, 100_000)
_USUAL: Bounds = (-100, 100)
_LONGEST_LIST = 100
_ID = re.compile(r"\w{1,40}")

# By key. A table of numbers passes its bounds on to those of its keys that have none.
NUMBERS: dict[str, Bounds] = {
    **dict.fromkeys(("price", "loot", "income", "treasury", "season_prize"), COINS),
    **dict.fromkeys(("awards", "xp", "points", "underdog_steps"), (0, 100)),
    **dict.fromkeys(("cover", "darkness"), (-10, 0)),
    "underdog_gap": (1, COINS[1]),
    "underdog_coins": COINS,
    "season_battles": (1, 1000),
    "rounds": (1, 100),
    "to_win": (0, 1000),
}
LENGTHS = {"rows": MOST_CELLS_ACROSS, "objectives": 12, "missions": 100, "maps": 100}


def within(number: int, bounds: Bounds) -> None:
    low, high = bounds
    if not low <= number <= high:
        raise BadInput("house.out_of_bounds", low=low, high=high)


def check_limits(
    value: object, numbers: Mapping[str, Bounds], key: str = "", bounds: Bounds = _USUAL
) -> None:
    """Goes through a pack, or any part of one that stands under `key`."""
    if isinstance(value, Words):
        _words(value, key)
    elif is_dataclass(value):
        for name, inner in vars(value).items():
            with located(name):
                check_limits(inner, numbers, name, numbers.get(name, _USUAL))
        if isinstance(value, Entry | Member) and not value.name.in_language("en").strip():
            raise BadInput("house.no_name")
    elif isinstance(value, dict):
        _length(len(value), LENGTHS.get(key, len(value)))
        for name, inner in value.items():
            if key != "legend" and not _ID.fullmatch(name):
                raise BadInput("house.bad_id", word=quoted(name))
            with located(quoted(name)):
                check_limits(inner, numbers, "", bounds)
    elif isinstance(value, tuple):
        _length(len(value), LENGTHS.get(key, _LONGEST_LIST))
        for index, inner in enumerate(value):
            with located(item("", index).strip()):
                check_limits(inner, numbers, "", bounds)
    elif type(value) is int:
        within(value, bounds)


def _length(length: int, most: int) -> None:
    if length > most:
        raise BadInput("files.limit.max_length", limit=most)


def _words(words: Words, key: str) -> None:
    most = LONGEST_NAME if key == "name" else LONGEST_TEXT
    for text in (words.en, words.ru):
        if len(text) > most:
            raise BadInput("house.long_text", most=most)
        flat = text if key == "name" else text.replace("\n", " ").replace("\t", " ")
        if printable(flat) != flat:
            raise BadInput("house.unprintable")
        if key == "name" and text.isspace():
            raise BadInput("house.no_name")
