"""The rule sets that ship, and how a pack becomes rules. Each is imported only when it is used."""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, cast

from domain.core.say import BadInput
from domain.league.settings import laid_over
from domain.ruleset.protocol import Rules, settled_options
from domain.state.pack import Pack

if TYPE_CHECKING:
    from pydantic import TypeAdapter

RULE_SETS = ("town", "doors")
PACKS = Path(__file__).parent


class _RuleSet(Protocol):
    """What the module `domain.<id>.ruleset` provides."""

    PACK: type[Pack]
    make_rules: Callable[[Any, Mapping[str, str]], Rules]


def _rule_set(rules: str) -> _RuleSet:
    if rules not in RULE_SETS:
        raise BadInput("core.unknown_rules", rules=rules, known=RULE_SETS)
    return cast(_RuleSet, import_module(f"domain.{rules}.ruleset"))


def pack_type(rules: str) -> type[Pack]:
    return _rule_set(rules).PACK


@cache
def pack_adapter(rules: str) -> "TypeAdapter[Pack]":
    """Validates a rule set's pack, and writes it as the JSON that a campaign keeps."""
    from pydantic import TypeAdapter

    return TypeAdapter(pack_type(rules))


def stock_tables(rules: str) -> dict[str, object]:
    """The shipped pack as plain data, gathered from the files of its folder."""
    tables: dict[str, object] = {}
    for path in sorted((PACKS / rules).rglob("*.toml")):
        for key, value in tomllib.loads(path.read_text(encoding="utf-8")).items():
            tables[key] = tables[key] | value if key in tables else value
    return tables


@cache
def stock_pack(rules: str) -> Pack:
    return pack_adapter(rules).validate_python(stock_tables(rules))


def make_rules(pack: Pack, options: Mapping[str, str] | None = None) -> Rules:
    pack = laid_over(pack, options or {})
    return _rule_set(pack.rules).make_rules(pack, settled_options(pack, options or {}))
