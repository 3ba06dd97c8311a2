"""Reads a weapon's name and printed figures from one item of a list."""

import re
from functools import lru_cache
from typing import NamedTuple

from saves.importers.markup import BULLET, one_line
from saves.importers.town.names import any_of

_LONGEST = 400
_LETTER = r"[^\W\d_]"
_STRENGTH = rf"@?(?:{any_of('attributes', 'strength')})\.?"
_DIE = r"\d{0,2}[dkкд]\d{1,2}(?!\d)"
_OTHER_BONUS = rf" ?(?:{any_of('figures', 'ap', 'parry')})(?! ?:? ?[+-]?\d)"  # "Str+d6 +1 Parry".
_MORE = rf" ?[+-] ?(?:{_DIE}|\d{{1,2}}(?![\d/]|{_OTHER_BONUS}))"


def _word(*entries: str) -> str:
    return rf"(?<!{_LETTER})(?:{any_of('figures', *entries)})(?!{_LETTER})"


# A lone die is a skill or a least Strength, and a lone "Str" a mere word, unless called damage.
_DAMAGE = re.compile(
    rf"(?<![\w+@])(?:{_STRENGTH}(?:{_MORE}){{1,4}}|{_DIE} ?\+ ?{_STRENGTH}(?!\w)"
    rf"|(?:1-|3/2/)?(?=\d){_DIE}(?:{_MORE}){{0,3}}|{_DIE} ?\+ ?{_DIE}(?:{_MORE})?)"
    rf"|(?:(?<=[(:])|{_word('damage')}:?) ?(?P<alone>{_STRENGTH})(?= ?(?:[,;)]|$))"
    rf"|{_word('damage')}:? ?(?P<die>{_DIE}(?:{_MORE}){{0,3}})",
    re.I,
)
_RANGE = re.compile(r"(?<![\d/])(\d{1,3})[\"″]? ?/ ?(\d{1,3})[\"″]? ?/ ?(\d{1,4})(?![\ddкд/])")
_AP = re.compile(rf"{_word('ap')}[ :+]{{0,3}}(\d\d?)|(\d\d?) ?{_word('ap')}", re.I)
_REACH = re.compile(rf"{_word('reach')}(?:[ :+]{{0,3}}(\d)|(?= ?(?:[,;.)]|$)))", re.I)
_RELOAD = re.compile(
    rf"{_word('reload')}[ :]{{0,2}}(\d)|(\d) (?:\w{{1,12}} ){{1,2}}{_word('reload')}", re.I
)
_TWO_HANDS = re.compile(_word("two_hands"), re.I)
_BONUS = re.compile(r"\+ ?\d")
_SKILL = re.compile(_word("shooting", "throwing"), re.I)
_ANY_WORD = _word("damage", "range", "ap", "reach", "reload", "parry", "two_hands", "other")
_FIGURE = re.compile(rf"{_ANY_WORD}|[+-]\d{{1,2}}|(?<!\w)\d{{0,2}}[dkкд]\d|[\d\W]", re.I)
_COUNTED = re.compile(
    rf" (?!{_ANY_WORD}|{_word('after_dice', 'shooting', 'throwing')}){_LETTER}", re.I
)
_NAME_END = re.compile(
    rf":| [—–-] |[—–]|(?<!\w){_DIE}|{_word('damage', 'range')}|{_RANGE.pattern}", re.I
)
_ASIDE = re.compile(r"[(\[][^()\[\]]{0,200}[)\]]?")
_TRIM = " .,;:—–-(["


class Described(NamedTuple):
    """A figure that is not printed is empty or None."""

    name: str
    damage: str = ""
    range: tuple[int, int, int] | None = None
    reach: int | None = None
    ap: int | None = None
    reload: int | None = None
    two_hands: bool = False
    skill: str = ""
    has_bonus: bool = False  # As armour and shields have.
    lead: str = ""  # What is said between the name and the damage.

    @property
    def opens_with_damage(self) -> bool:
        return bool(self.damage) and is_figures(f"{self.lead} 0".replace("(", " "))


def _number(pattern: re.Pattern[str], text: str) -> int | None:
    found = pattern.search(text)
    return int(found[found.lastindex] if found.lastindex else 1) if found else None


def _damage_in(text: str) -> re.Match[str] | None:
    for found in _DAMAGE.finditer(text):
        is_plain_dice = found[0][0].isdigit() and found[0][-1].isdigit()
        if not (is_plain_dice and _COUNTED.match(text, found.end())) or _RANGE.search(text):
            return found
    return None


def _written(found: re.Match[str]) -> str:
    """Damage as a sheet writes it. Of a scatter gun's dice, those at middle range count."""
    text = "".join((found["alone"] or found["die"] or found[0]).lower().split())
    text, strength = re.subn(rf"\+?{_STRENGTH}", "", text)
    text = re.sub(r"^(?:1-3|3/2/1)(?=d)", "2", re.sub("[kкд]", "d", text))
    text = re.sub(r"[+-]0$", "", text)
    if not strength:
        return text
    return "Str" + re.sub(r"\+1d", "+d", text if text[:1] in "+-" else f"+{text}")


def _name_end(text: str, damage: re.Match[str] | None) -> int:
    """Brackets without figures belong to the name, as in "Carbine (.50) (2d8)"."""
    ends = [found.start() for found in (_NAME_END.search(text, 1), damage) if found]
    end = min(ends, default=len(text))
    for aside in _ASIDE.finditer(text, 1):
        if aside.start() < end < aside.end():
            return aside.start()
    return end


def described(item: str) -> Described:
    return _described(one_line(item[:_LONGEST]))


@lru_cache(maxsize=256)
def _described(text: str) -> Described:
    damage = _damage_in(text)
    end = _name_end(text, damage)
    figures, bands = text[end:], _RANGE.search(text)
    skill = _SKILL.search(figures)
    is_shot = skill and re.fullmatch(any_of("figures", "shooting"), skill[0], re.I)
    return Described(
        name=text[:end].strip(_TRIM),
        damage=_written(damage) if damage else "",
        range=(int(bands[1]), int(bands[2]), int(bands[3])) if bands else None,
        reach=_number(_REACH, figures),
        ap=_number(_AP, figures),
        reload=_number(_RELOAD, figures),
        two_hands=bool(_TWO_HANDS.search(figures)),
        skill=("shooting" if is_shot else "throwing") if skill else "",
        has_bonus=bool(_BONUS.search(text)),
        lead=text[end : damage.start()] if damage else "",
    )


def has_damage(text: str) -> bool:
    return bool(_damage_in(text[:_LONGEST]))


def is_figures(text: str) -> bool:
    """Whether it has figures and no name, like "AP 2" or "2 actions to reload"."""
    text = one_line(text[:_LONGEST])
    if _RELOAD.match(text) or _TWO_HANDS.fullmatch(text):
        return True
    rest = _FIGURE.sub("", _ASIDE.sub("", _DAMAGE.sub("", text)))
    return not rest and any(map(str.isalnum, text))


def is_attack_line(line: str) -> bool:
    """A short name with damage right after it."""
    if not has_damage(line):
        return False
    one = described(line.strip(_TRIM + BULLET))
    return 0 < len(one.name.split()) <= 4 and one.name[0].isupper() and one.opens_with_damage


def listed(name: str, damage: str, bands: str, notes: str = "", **numbers: int) -> str:
    """A program's weapon, written as a stat block would print it."""
    damage = re.sub(r"(?<=\d)x=?|\[[^\[\]]{0,30}\]|[()]", "", damage[:60]).strip()
    if not damage.strip("-—0 "):
        return name
    bands = found[0] if (found := _RANGE.search(bands[:60])) else ""
    named = (f"{label} {value}" for label, value in numbers.items() if value > 0)
    return f"{name} ({', '.join(filter(None, (f'Damage {damage}', bands, *named, notes[:100])))})"
