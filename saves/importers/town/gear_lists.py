"""Splits a list of gear, in which one weapon may have commas of its own."""

import re

from domain.ruleset.protocol import Rules
from saves.importers.markup import one_line
from saves.importers.town.described import described, has_damage, is_attack_line, is_figures
from saves.importers.town.gear_names import loosely
from saves.importers.town.lists import LIST_END, TRIM, completes, is_something, pieces
from saves.importers.town.names import identify

_JOINED = re.compile(r"[()\[\]]|\n|\s(?:and|&|with|plus|и)\s|(?<=\)) (?!or |или |либо )(?=[^\W\d])")
_EITHER = re.compile(r"[()\[\]]|\s(?:or|или|либо)\s|^(?:or|или|либо)\s|(?<=\)) ?/", re.I)
_LEADING = re.compile(r"^(?:and|и)\s", re.I)
_KIND_OF = re.compile(r"[A-ZА-Я](?:\w{2,20}(?:ing|ed|[ыио]й|ая|ое)|reat|eavy|ight)")
_LONGEST_LINE = 200


def _outside_brackets(text: str, marks: re.Pattern[str]) -> list[str]:
    """The parts, and between each two the mark that parts them."""
    parts, depth, start = [], 0, 0
    for mark in marks.finditer(text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth:
            parts += [text[start : mark.start()], mark[0]]
            start = mark.end()
    return [*parts, text[start:]]


def alternatives(item: str) -> list[str]:
    """Each side of "long sword or battle axe"."""
    parts = [part.strip(TRIM) for part in _outside_brackets(item, _EITHER)[::2]]
    return [part for part in parts if part] or [item]


def _is_gear(text: str, rules: Rules) -> bool:
    one = described(text)
    return bool(one.damage or loosely(one.name, rules, one.has_bonus))


def gear_of(text: str, rules: Rules) -> tuple[list[str], str]:
    lines = text.strip().split("\n")
    is_column = not text.partition("\n")[0].strip() and not any(
        line.rstrip().endswith(",") for line in lines
    )
    text, rest = text.strip(), ""
    for end in LIST_END.finditer(text):
        # "Musket: 2d8" is no new label, and a blank line before a weapon no end.
        line = text[end.end() : end.end() + _LONGEST_LINE].partition("\n")[0]
        name, colon, _ = line.partition(":")
        if not (is_attack_line(line) or (colon and loosely(name, rules))):
            text, rest = text[: end.start()], text[end.end() :]
            break
    items: list[list[str]] = []
    for piece in pieces(text):
        for item in _gear_apart(_LEADING.sub("", piece), is_column, rules):
            last = ", ".join(items[-1][:2]) if items else ""
            if last and (is_figures(item) or _is_kind_of(last, item, rules)):
                items[-1].append(item)
            elif item.strip():
                items.append([item.strip()])
    joined = (one_line(", ".join(parts)).strip(TRIM) for parts in items)
    return list(filter(is_something, joined)), rest


def _is_kind_of(first: str, second: str, rules: Rules) -> bool:
    """Whether the comma is inside a weapon's name, as in "Knife, Skinning (Str+d4)"."""
    if not second or any(mark in first for mark in "(:,"):
        return False
    if completes(first, second, "gear", rules):
        return True
    name = described(second).name
    is_adjective = _KIND_OF.fullmatch(name) and not loosely(name, rules)
    return bool(is_adjective and has_damage(second) and identify("gear", first, rules))


def _gear_apart(piece: str, is_column: bool, rules: Rules) -> list[str]:
    """A line break is a wrap, and "and" part of a name, unless gear stands beside it."""
    first, *parts = _outside_brackets(re.sub(r"(?<=\w)-\n", "-", piece), _JOINED)
    items = [[first]]
    for mark, part in zip(parts[::2], parts[1::2], strict=True):
        last = "".join(items[-1][-3:])
        is_wrap = mark == "\n" and (
            part.lstrip().startswith("(") or _is_one_name(last, part, is_column, rules)
        )
        if mark.strip() == "with":
            is_apart = _is_gear(part, rules) and _is_gear(last, rules)
        elif mark == " ":
            is_apart = has_damage(part) and _is_gear(last, rules) and not is_figures(part)
        elif mark == "\n":
            is_next = _is_gear(part, rules) and not part.lstrip()[:1].islower()
            is_apart = is_column or is_next or _is_gear(last, rules)
        else:
            is_prose = has_damage(last) and not last.rstrip().endswith(")")
            is_apart = _is_gear(part, rules) or (_is_gear(last, rules) and not is_prose)
        if is_apart and not is_wrap:
            items.append([part])
        else:
            items[-1] += [mark, part]
    return ["".join(item) for item in items]


def _is_one_name(above: str, below: str, is_column: bool, rules: Rules) -> bool:
    """Whether a name is wrapped, as "Long" over "Sword" or "rusty" over "axe"."""
    last_word = "".join(above.split()[-1:])
    if last_word in ("or", "или", "of", "a", "the"):
        return True
    if _is_gear(above, rules):
        joined = identify("gear", f"{above} {below}", rules)
        return bool(joined) and not has_damage(above) and not identify("gear", below, rules)
    return not is_column and bool(identify("gear", f"{last_word} {described(below).name}", rules))
