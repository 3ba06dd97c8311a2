"""Splits what follows a label into its items."""

import re

from domain.ruleset.protocol import Rules
from saves.importers.markup import BULLET, one_line
from saves.importers.town.described import has_damage, is_attack_line, is_figures
from saves.importers.town.names import identify, meaning

_BREAK = re.compile(rf"[()\[\],;{BULLET}]|(?<!\b[Ii]mp)\.(?=\s|\Z)")
_OWN_LINE = r"\n(?=\x1d?[^\W\d_a-zа-я][^\n:.,;]{0,40}:)"
LIST_END = re.compile(rf"\n[ \v]?\n(?!\s{{0,4}}{BULLET})|(?<!,)(?<!, ){_OWN_LINE}")
_ABILITY = re.compile(rf"{BULLET}|{_OWN_LINE}|\n[ \v]?\n|(?<=[.;]) (?=[A-ZА-Я][^\n:.,;]{{0,25}}:)")
_AND = re.compile(r"\n| and | и ")
_SENTENCE = re.compile(r"(?<=[.;,])\s(?=[^\W\d_]{3,20}:? \(?\w{1,8} ?\+)")
_BRACKETS = re.compile(r"\([^()]{0,400}\)")
_LONGEST_LINE = 200
TRIM = " .,;:—–-"


def is_something(item: str) -> bool:
    return bool(item) and meaning("titles", item) != "nothing"


def pieces(text: str) -> list[str]:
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
    text = text.strip()
    end = LIST_END.search(text)
    listed, rest = (text[: end.start()], text[end.end() :]) if end else (text, "")
    items: list[str] = []
    for item in pieces(listed):
        if items and completes(items[-1], item, kind, rules):
            items[-1] += f", {item}"
        else:
            items += _apart(item, kind, rules)
    return [item for one in items if is_something(item := one_line(one).strip(TRIM))], rest


def completes(first: str, second: str, kind: str, rules: Rules) -> bool:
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
        for item in _attacks_apart(part) if ":" in _BRACKETS.sub("", part) else _plain(part):
            if items and len(items[-1]) < _LONGEST_LINE and is_figures(item):
                items[-1] = f"{items[-1].rstrip(TRIM)}, {item}"
            else:
                items.append(item)
    return [item for one in items if is_something(item := one_line(one).strip(TRIM))]


def _attacks_apart(part: str) -> list[str]:
    """In "Bite: Str+d6. Claws Str+d4." the second sentence is an attack of its own."""
    first, *sentences = _SENTENCE.split(part)
    items = [[first]]
    for sentence in sentences:
        if is_attack_line(sentence) and has_damage(items[-1][0]):
            items.append([])
        items[-1].append(sentence)
    return [" ".join(item) for item in items]


def _plain(part: str) -> list[str]:
    lines = part.strip().split("\n")
    if len(lines) > 1 and any(map(is_attack_line, lines)) and not any(map(_goes_on, lines)):
        return [item for line in lines for item in _plain(line)]
    name, dash, rest = re.sub(" [–-] ", " — ", part).partition(" — ")
    return [f"{name}: {rest}"] if dash else pieces(part)


def _goes_on(line: str) -> bool:
    return not line.strip()[:1].isupper()
