"""Reading a group's pack, and writing one for it to start from."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, cast

from data.house import limits
from data.house.checks import check_camp
from data.house.ground import check_ground
from data.house.overlay import laid_over
from data.house.ready_warbands import trimmed
from data.packs.stock import RULE_SETS, stock_pack
from data.reading.causes import system_cause
from data.reading.faults import located, one_of, parse_toml
from data.reading.text_files import read_text
from domain.core.say import BadInput
from domain.ruleset.titles import require_same_rules
from domain.state.pack import Pack

STARTER_FILE = "house-rules.toml"
_STARTERS = Path(__file__).parent / "starters"


class _RuleSet(Protocol):
    """What the module `data.house.<id>` provides."""

    REPLACEABLE: tuple[str, ...]
    NUMBERS: Mapping[str, limits.Bounds]
    arranged: Callable[[Any], Pack]
    check: Callable[[Any], None]


def _rule_set(rules: str) -> _RuleSet:
    return cast(_RuleSet, import_module(f"data.house.{rules}"))


def check_pack(pack: Pack) -> None:
    """Raises `BadInput` for the first thing in a whole pack that the engine could not play."""
    own = _rule_set(pack.rules)
    limits.check_limits(pack, {**limits.NUMBERS, **own.NUMBERS})
    check_camp(pack, stock_pack(pack.rules))
    check_ground(pack)
    own.check(pack)


def house_pack(tables: Mapping[str, object], rules: str = "") -> Pack:
    """The stock pack with these tables laid over it. With `rules`, they must be for that set."""
    if "rules" not in tables:
        raise BadInput("house.no_rules", known=RULE_SETS)
    named = tables["rules"]
    with located("rules"):
        if not isinstance(named, str):
            raise BadInput("files.wanted.text")
        own = _rule_set(one_of(named, RULE_SETS))
        require_same_rules("house.other_rules", named, rules or named)
    pack = trimmed(own.arranged(laid_over(stock_pack(named), tables, own.REPLACEABLE)))
    check_pack(pack)
    return pack


def load_pack(path: Path, rules: str = "") -> Pack:
    text = read_text(path)
    with located(str(path)):
        return house_pack(parse_toml(text), rules)


def starter(rules: str, language: str) -> str:
    """Lines that begin with `##` explain, and those that begin with `# ` are examples."""
    return (_STARTERS / f"{rules}.{language}.toml").read_text(encoding="utf-8")


def write_starter(path: Path, rules: str, language: str) -> None:
    text = starter(rules, language)
    try:
        _write_new(path, text)
    except FileExistsError:
        raise BadInput("house.exists", file=str(path)) from None
    except OSError as error:
        raise BadInput("house.unwritable", file=str(path), cause=system_cause(error)) from None


def _write_new(path: Path, text: str) -> None:
    """Whole or not at all, and never over another file."""
    if os.path.lexists(path):
        raise FileExistsError
    draft = path.with_name(f".warband-pack-{os.getpid()}")
    try:
        with draft.open("w", encoding="utf-8") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        try:
            os.link(draft, path)
        except OSError:  # Some file systems have no links. Claim the name, then fill it.
            path.touch(exist_ok=False)
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
