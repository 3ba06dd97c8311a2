"""Each rule set's own reader: the module beside this one that is named for it."""

from collections.abc import Iterator
from importlib import import_module
from typing import Protocol, cast

from data.packs.stock import RULE_SETS, make_rules, stock_pack
from domain.ruleset.protocol import Rules
from domain.state.fighter import Fighter
from saves.importers.found import Found


class Reader(Protocol):
    def read_text(self, text: str, rules: Rules) -> Found: ...

    def read_json(self, data: object, rules: Rules) -> Found: ...

    def identify(self, kind: str, word: str, rules: Rules) -> str | None:
        """The id of the entry that players call so, in one of the pack's tables."""

    def with_points_spent(self, fighter: Fighter, spent: bool) -> Fighter: ...


def reader_of(rules: Rules) -> Reader:
    return cast(Reader, import_module(f"saves.importers.{rules.pack.rules}"))


def other_rules(rules: Rules) -> Iterator[Rules]:
    return (make_rules(stock_pack(one)) for one in RULE_SETS if one != rules.pack.rules)
