"""Splits what follows a label into its items."""

import re

from domain.ruleset.protocol import Rules
from saves.importers.markup import BULLET, one_line
from saves.importers.town.described import described, has_damage, is_figures
from saves.importers.town.gear_names import loosely
from saves.importers.town.names import identify, meaning

_BREAK = re.compile(rf"[()\[\],;{BULLET}]|(?<!\b[Ii]mp)\.(?=\s|\Z)")
_OWN_LINE = r"\n(?=\x1d?[^\W\d_a-zа-я][^\n:.,;]{0,40}:)"
_LIST_END = re.compile(rf"\n[ \v]?\n(?!\s{{0,4}}{BULLET})|(?<!,)(?<!, ){_OWN_LINE}")
_ABILITY = re.compile(rf"{BULLET}|{_OWN_LINE}|\n[ \v]?\n|(?<=[.;]) (?=[A-ZА-Я][^\n:.,;]{{0,25}}:)")
_AND = re.compile(r"\n| and | и ")
_JOINED = re.compile(r"[()\[\]]|\n|\s(?:and|&|with|plus|и)\s")
_EITHER = re.compile(r"[()\[\]]|\s(?:or|или|либо)\s|^(?:or|или|либо)\s|(?<=\)) ?/", re.I)
_LEADING = re.compile(r"^(?:and|и)\s", re.I)
_KIND_OF = re.compile(r"[A-ZА-Я](?:\w{2,20}(?:ing|ed|[ыио]й|ая|ое)|reat|eavy|ight)")
_BRACKETS = re.compile(r"\([^()]{0,400}\)")
_LONGEST_LINE = 200
_TRIM = " .,;:—–-"


def _is_something(item: str) -> bool:
    return bool(item) and meaning("titles", item) != "nothing"


def _split(text: str) -> list[str]:
    """At punctuation outside brackets. A bullet also closes a bracket that was left open."""
    items, depth, start = [], 0, 0
    for mark in _BREAK.finditer(text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth or mark[0] == BULLET:
            items.append(text[start : mark.start()])
            depth, start = 0, mark.end()
    return [item.strip() for item in (*items, text[start:]) if item.strip()]


def items_of(text: str, kind: str, rules: Rules) -> tuple[list[str], str]:
    """A list of things of that kind, and the text that follows it."""
    if kind == "gear":
        return _gear_of(text, rules)
    text = text.strip()
    end = _LIST_END.search(text)
    listed, rest = (text[: end.start()], text[end.end() :]) if end else (text, "")
    items: list[str] = []
    for item in _split(listed):
        if items and _completes(items[-1], item, kind, rules):
            items[-1] += f", {item}"
        else:
            items += _apart(item, kind, rules)
    return [item for one in items if _is_something(item := one_line(one).strip(_TRIM))], rest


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
    parts = [part.strip(_TRIM) for part in _outside_brackets(item, _EITHER)[::2]]
    return [part for part in parts if part] or [item]


def _is_gear(text: str, rules: Rules) -> bool:
    one = described(text)
    return bool(one.damage or loosely(one.name, rules, one.has_bonus))


def _gear_of(text: str, rules: Rules) -> tuple[list[str], str]:
    lines = text.strip().split("\n")
    is_column = not text.partition("\n")[0].strip() and not any(
        line.rstrip().endswith(",") for line in lines
    )
    text, rest = text.strip(), ""
    for end in _LIST_END.finditer(text):
        # "Musket: 2d8" is no new label, and a blank line before a weapon no end.
        line = text[end.end() : end.end() + _LONGEST_LINE].partition("\n")[0]
        name, colon, _ = line.partition(":")
        if not (is_attack_line(line) or (colon and loosely(name, rules))):
            text, rest = text[: end.start()], text[end.end() :]
            break
    items: list[list[str]] = []
    for piece in _split(text):
        for item in _gear_apart(_LEADING.sub("", piece), is_column, rules):
            last = ", ".join(items[-1][:2]) if items else ""
            if last and (is_figures(item) or _is_kind_of(last, item, rules)):
                items[-1].append(item)
            elif item.strip():
                items.append([item.strip()])
    joined = (one_line(", ".join(parts)).strip(_TRIM) for parts in items)
    return list(filter(_is_something, joined)), rest


def _is_kind_of(first: str, second: str, rules: Rules) -> bool:
    """Whether the comma is inside a weapon's name, as in "Knife, Skinning (Str+d4)"."""
    if not second or any(mark in first for mark in "(:,"):
        return False
    if _completes(first, second, "gear", rules):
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


def is_attack_line(line: str) -> bool:
    """A short name with damage right after it."""
    if not has_damage(line):
        return False
    one = described(line.strip(_TRIM + BULLET))
    is_close = is_figures(f"{one.lead} 0".replace("(", " "))
    return 0 < len(one.name.split()) <= 4 and one.name[0].isupper() and is_close


def _completes(first: str, second: str, kind: str, rules: Rules) -> bool:
    """Whether the comma is inside a name, as in "Crossbow, Light"."""
    if "(" in first or ":" in first or "," in first or not second[0].isalpha():
        return False
    return bool(identify(kind, f"{first}, {second}", rules)) and not identify(kind, second, rules)


def _apart(item: str, kind: str, rules: Rules) -> list[str]:
    """A line break is a wrap, and "and" part of a name, unless known things stand around it."""
    parts = _AND.split(item.replace("-\n", "-"))
    is_whole = all(part.count("(") == part.count(")") for part in parts)
    if len(parts) == 1 or not is_whole:
        return [item]
    if identify(kind, item, rules) and not identify(kind, parts[0], rules):
        return [item]
    is_list = not parts[1].lstrip().startswith("(")
    return parts if is_list and any(identify(kind, part, rules) for part in parts) else [item]


def abilities_of(text: str) -> list[str]:
    """Each is "Name: what it does", or one of a plain list of names."""
    items: list[str] = []
    for part in _ABILITY.split(text):
        for item in [part] if ":" in _BRACKETS.sub("", part) else _plain(part):
            if items and len(items[-1]) < _LONGEST_LINE and is_figures(item):
                items[-1] = f"{items[-1].rstrip(_TRIM)}, {item}"
            else:
                items.append(item)
    return [item for one in items if _is_something(item := one_line(one).strip(_TRIM))]


def _plain(part: str) -> list[str]:
    lines = part.strip().split("\n")
    if len(lines) > 1 and any(map(is_attack_line, lines)) and not any(map(_goes_on, lines)):
        return [item for line in lines for item in _plain(line)]
    name, dash, rest = re.sub(" [–-] ", " — ", part).partition(" — ")
    return [f"{name}: {rest}"] if dash else _split(part)


def _goes_on(line: str) -> bool:
    return not line.strip()[:1].isupper()
