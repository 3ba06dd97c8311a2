"""Finds a stat block's attributes, and tells its labels from mere mentions of the same words."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from domain.core.say import BadInput, say
from domain.town.sheet import ATTRIBUTES
from saves.importers.markup import BULLET, line_at
from saves.importers.town.names import any_of, meaning
from saves.importers.town.printed import DIE, Trait, trait_of

FIGURES = ("pace", "parry", "toughness")
_NUMBERS = (*FIGURES, "xp", "advances")
_PROSE = ("", "abilities", "gear", "powers")
_REPEATED = ("gear", "belongings", "armor", "powers", "other")
_NEAR = 80

_LETTER = r"[^\W\d_]"
_ATTRIBUTE = re.compile(
    rf"(?<!{_LETTER})({any_of('attributes')})[\s:=.—–-]{{0,6}}(?:\(\w\) ?)?({DIE})", re.I
)
_BETWEEN = re.compile(
    rf"(?:[\s,;./{BULLET}]|\([^()]{{0,30}}\)|\[[^\]]{{0,30}}\]|and|и|[aаж])*", re.I
)
_OPENING = re.compile(rf"(?:{any_of('labels', 'attributes')})[\s:.—–{BULLET}-]{{0,12}}\Z", re.I)
_ANNOUNCED = re.compile(rf"^\s?(?:{any_of('labels', 'attributes')})\s{{0,2}}:", re.I | re.M)
_LABEL = re.compile(
    rf"({any_of('labels')})(?!{_LETTER})"
    r"(?:[ \x1e]{0,2}[(\[](?P<aside>[^()\[\]\n+][^()\[\]\n]{0,60})[)\]](?=[ \x1e]{0,2}[:\n]))?"
    r"(?:(?P<colon>\s{0,3}:)|[ \x1e]{0,2}[—–=](?= ))?",
    re.I,
)
_NUMBER = re.compile(r"\s{0,4}\d")
_NEXT_FIGURE = re.compile(
    rf"\s{{0,4}}\d+\s?(?:\([^()]{{0,30}}\))?[\s,;.]{{0,4}}(?:{any_of('labels', *FIGURES)})", re.I
)


class Run(NamedTuple):
    """The five attributes, with their label if they have one. Each stat block has one run."""

    start: int
    end: int
    attributes: dict[str, Trait]


class Label(NamedTuple):
    kind: str
    start: int
    end: int
    aside: str = ""  # As in "Gear (on the mule):".


def before(text: str, offset: int) -> str:
    """The end of what stands before that place on its line."""
    return text[max(0, offset - _NEAR) : offset].rpartition("\n")[2]


def checked_die(text: str, found: re.Match[str], group: int) -> Trait:
    trait = trait_of(found[group])
    if trait is None:
        line = line_at(text, found.start(group))
        raise BadInput("statblock.bad_die", line=line, text=found[group])
    return trait


def _groups(text: str) -> Iterator[dict[str, re.Match[str]]]:
    group: dict[str, re.Match[str]] = {}
    end = 0
    for found in _ATTRIBUTE.finditer(text):
        name = meaning("attributes", found[1])
        follows = found.start() - end < _NEAR and _BETWEEN.fullmatch(text, end, found.start())
        if group and (name in group or not follows):
            yield group
            group = {}
        if name:
            group[name], end = found, found.end()
    if group:
        yield group


def runs(text: str) -> list[Run]:
    found_runs: list[Run] = []
    for group in _groups(text):
        found = list(group.values())
        start, floor = found[0].start(), found_runs[-1].end if found_runs else 0
        opening = _OPENING.search(text, max(floor, start - _NEAR // 2), start)
        starts_line = len(group) > 2 and not before(text, start).strip()
        if not (opening or starts_line or len(group) == len(ATTRIBUTES)):
            continue
        dice = {name: checked_die(text, one, 2) for name, one in group.items()}
        if missing := [say(f"town.attribute.{name}") for name in ATTRIBUTES if name not in group]:
            raise BadInput("statblock.lacks", line=line_at(text, start), list=tuple(missing))
        found_runs.append(Run(opening.start() if opening else start, found[-1].end(), dice))
    edges = [0, *(edge for run in found_runs for edge in run[:2]), len(text)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if stray := _ANNOUNCED.search(text, start, end):
            raise BadInput("statblock.no_dice", line=line_at(text, stray.end()))
    return found_runs


def labels(text: str, start: int, end: int, section: str, seen: Collection[str]) -> list[Label]:
    """The labels in that stretch, which begins in `section`. Most count only the first time."""
    found_labels, taken = [], set(seen) | {"attributes"}
    for found in _LABEL.finditer(text, start, end):
        kind = meaning("labels", found[1])
        if kind and (kind in _REPEATED or kind not in taken) and _is_label(found, kind, section):
            kind = "gear" if kind == "belongings" else kind
            found_labels.append(Label(kind, found.start(), found.end(), found["aside"] or ""))
            taken.add(kind)
            section = kind
    return found_labels


def _is_label(found: re.Match[str], kind: str, section: str) -> bool:
    text, has_colon = found.string, bool(found["colon"])
    lead = before(text, found.start())
    is_glued = lead[-1:].isalpha()
    if lead.rfind("(") > lead.rfind(")") or (is_glued and not (has_colon and found[1].istitle())):
        return False
    in_abilities = section == "abilities"
    starts_line = not (lead if in_abilities else lead.replace(BULLET, "")).strip()
    if kind in _NUMBERS:
        is_set_off = starts_line or section not in _PROSE or (has_colon and not in_abilities)
        has_value = has_colon or bool(_NUMBER.match(text, found.end()))
        return has_value and (is_set_off or bool(_NEXT_FIGURE.match(text, found.end())))
    if kind in ("other", "armor"):
        return has_colon and not in_abilities
    stands_alone = not text[found.end() : found.end() + _NEAR].partition("\n")[0].strip()
    is_singular = found[1].lower() in ("weapon", "оружие", "edge")
    if found["aside"] and is_singular and not (has_colon and starts_line):
        return False
    if kind == "belongings":
        follows_value = not in_abilities and lead.rstrip()[-1:] in (*".;)0123456789",)
        is_heading = starts_line and stands_alone and not found[1].islower()
        return is_heading or (has_colon and (starts_line or follows_value))
    # A list's label is a plural. "Weapon:" also ends the edge in "Trademark Weapon: axe".
    if has_colon:
        return (
            starts_line
            or found[1].lower() not in ("weapon", "weapons", "оружие", "edge")
            or (lead.rstrip()[-1:] in ".;)0123456789")
        )
    if stands_alone or not section or in_abilities:
        return starts_line and stands_alone
    follows_value = section not in _PROSE and lead.rstrip()[-1:] in ".,;)0123456789"
    return starts_line or follows_value
