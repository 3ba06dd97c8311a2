"""Makes a fighter of a printed character. What the pack has no place for goes to his notes."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, cast

from data.words.voice import Voice
from domain.core.say import Say, printable, say
from domain.ruleset.protocol import Rules
from domain.state.fighter import LONGEST_NAME, LONGEST_NOTES, Fighter, clean_notes
from domain.town.die import die_name
from domain.town.form import MOST_XP
from domain.town.pack import TownPack
from domain.town.sheet import (
    ATTRIBUTES,
    RANKS,
    XP_PER_POINT,
    XP_PER_RANK,
    Adjustment,
    Sheet,
    Townsman,
)
from saves.importers.found import Found, Unknown, numbered
from saves.importers.spelling import bare, key
from saves.importers.town.arming import Thing, from_ability
from saves.importers.town.names import any_of, by_id, identify, meaning
from saves.importers.town.outfit import Outfit
from saves.importers.town.printed import Printed, Trait

_ARMOR = re.compile(
    rf"(?:natural |природная )?(?:{any_of('labels', 'armor')})[ :(]*\+(\d\d?)", re.I
)
_ARCANE = re.compile(rf"(?:{any_of('words', 'arcane')})\b", re.I)
_RUSSIAN = re.compile("[а-я]")
_CALLINGS = {"prayer": "priest", "magic": "mage"}
_MOST_NAMED = 8
_LONGEST_NAMED = 40


def with_points_spent(fighter: Townsman, spent: bool) -> Townsman:
    """With every point that his experience has earned either spent or still to spend."""
    points = fighter.xp // XP_PER_POINT if spent else 0
    return replace(fighter, sheet=replace(fighter.sheet, spent=points))


def enlist(characters: Iterable[Printed], rules: Rules) -> Found:
    fighters, warnings, unknown = [], [], []
    for number, printed in numbered(characters):
        recruit = _Recruit(printed, rules, number)
        fighters.append(recruit.fighter())
        warnings += recruit.warnings
        unknown.append(tuple(dict.fromkeys(recruit.unknown)))
    return Found(tuple(fighters), tuple(warnings), tuple(unknown))


def _experience(printed: Printed) -> int:
    """Ranks are shorter here than elsewhere, so advances never lift him past a printed rank."""
    if printed.xp is not None:
        return min(printed.xp, MOST_XP)
    earned = min(printed.advances * XP_PER_POINT, MOST_XP)
    if not printed.rank:
        return earned
    least = RANKS.index(printed.rank) * XP_PER_RANK
    most = MOST_XP if printed.rank == RANKS[-1] else least + XP_PER_RANK - XP_PER_POINT
    return max(least, min(earned, most))


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def _shown(name: str, trait: Trait) -> str:
    return f"{name} {die_name(trait.die)}" + (f"{trait.bonus:+}" if trait.bonus else "")


class _Recruit:
    def __init__(self, printed: Printed, rules: Rules, number: int) -> None:
        self.printed, self.rules = printed, rules
        self.pack = cast(TownPack, rules.pack)
        self.warnings: list[Say] = []
        self.left: dict[str, list[str]] = {}
        self.unknown: list[Unknown] = []
        self.attacks: list[tuple[str, Thing]] = []  # Found among his abilities.
        # Notes are the player's own text, so they follow the language of his source.
        sample = " ".join([printed.name, *(name for name, _ in printed.skills[:3])])
        self.voice = Voice("ru" if _RUSSIAN.search(sample.lower()) else "en")
        name = _one_line(printed.name)
        self.name = name[:LONGEST_NAME].strip() or self.voice("statblock.nameless", n=number)
        if not name:
            self._warn("unnamed", n=number)
        elif len(name) > LONGEST_NAME:
            self._leave("details", name)
        if printed.glyph:
            self._warn("glyph", letter=printed.glyph)
        if printed.lowest:
            self._warn("lowest", list=tuple(printed.lowest[:_MOST_NAMED]))
        for heading in ("details", "passing"):
            for text in getattr(printed, heading):
                self._leave(heading, text)

    def fighter(self) -> Townsman:
        fighter = Fighter(name=self.name, sheet=self._sheet(), xp=_experience(self.printed))
        fighter = self._adjusted(self._equipped(fighter))
        return with_points_spent(replace(fighter, notes=self._notes()), spent=True)

    def _warn(self, message: str, **args: Any) -> None:
        self.warnings.append(say(f"statblock.{message}", name=self.name, **args))

    def _leave(self, heading: str, text: str) -> None:
        self.left.setdefault(heading, []).append(_one_line(text))

    def _not_understood(self, heading: str, text: str, table: str = "") -> None:
        self._leave(heading, text)
        self.unknown.append(Unknown(table or heading, _one_line(text)))

    def _identify(self, kind: str, word: str) -> str | None:
        slug = self.printed.ids.get(word)
        return identify(kind, word, self.rules) or (by_id(kind, slug, self.rules) if slug else None)

    def _known(self, word: str, *kinds: str) -> tuple[str, str]:
        """Its kind and id, or two empty strings. Whatever is said beyond the name is kept."""
        for kind in kinds:
            if entry := self._identify(kind, word):
                if any(mark in word for mark in "([:") or any(map(str.isdigit, word)):
                    self._leave("details", word)
                return kind, entry
        return "", ""

    def _sheet(self) -> Sheet:
        printed = self.printed
        for name, trait in printed.attributes.items():
            if trait.bonus:
                self._leave("details", _shown(self.voice(f"town.attribute.{name}"), trait))
        skills = self._skills()
        lists = self._qualities(skills)
        prays = "prayer" in skills or "priest" in lists["edges"]
        casts = "magic" in skills or "mage" in lists["edges"]
        kinds = ("prayers",) if prays and not casts else ("spells", "prayers")
        for word in printed.powers:
            kind, entry = self._known(word, *kinds)
            if entry:
                lists[kind].append(entry)
            else:
                self._not_understood("powers", word, kinds[0])
        once: dict[str, Any] = {kind: tuple(dict.fromkeys(ids)) for kind, ids in lists.items()}
        once["edges"] = self._edges(lists["edges"])
        return Sheet(
            tier=printed.tier,
            attributes={name: printed.attributes[name].die for name in ATTRIBUTES},
            skills=skills,
            **once,
        )

    def _skills(self) -> dict[str, int]:
        skills: dict[str, int] = {}
        # A skill under its own name comes before one that only stands in for it.
        own = self.pack.skills
        names = {key(word) for row in own.values() for word in (row.name.en, row.name.ru)}
        second: dict[str, int] = {}
        for name, trait in sorted(self.printed.skills, key=lambda one: key(one[0]) not in names):
            entry = self._identify("skills", name)
            if trait == Trait(4, -2) and (entry or meaning("titles", name) == "unskilled"):
                continue  # That is how anyone rolls a skill that he lacks.
            slug = self.printed.ids.get(name, "")
            also = meaning("second_skills", bare(name)) or meaning("second_skills", slug)
            if also in own:
                second.setdefault(also, trait.die)
            if not entry:
                self._leave("skills", _shown(name, trait))
                self.unknown.append(Unknown("skills", _one_line(name)))
                continue
            if entry in skills:
                self._leave("details", _shown(name, trait))
                continue
            skills[entry] = trait.die
            if trait.bonus or bare(name) != name:
                self._leave("details", _shown(name, trait))
        return skills | {entry: die for entry, die in second.items() if entry not in skills}

    def _calling(self, skills: dict[str, int]) -> str:
        """An arcane background of any name is known by the skill that it works by."""
        callings = [edge for skill, edge in _CALLINGS.items() if skill in skills]
        return callings[0] if len(callings) == 1 and callings[0] in self.pack.edges else ""

    def _qualities(self, skills: dict[str, int]) -> dict[str, list[str]]:
        kinds = ("edges", "abilities", "hindrances")
        lists: dict[str, list[str]] = {kind: [] for kind in (*kinds, "spells", "prayers")}
        for listed in kinds:
            for word in getattr(self.printed, listed):
                kind, entry = self._known(word, listed, *kinds)
                if not entry and (armor := _ARMOR.match(word)):
                    kind, entry = self._natural_armor(word, int(armor[1]))
                is_arcane = _ARCANE.match(word) or _ARCANE.match(self.printed.ids.get(word, ""))
                if not entry and is_arcane and (calling := self._calling(skills)):
                    kind, entry = "edges", calling
                    self._leave("details", word)
                if entry:
                    lists[kind].append(entry)
                elif meaning("tiers", word.partition(":")[0]):
                    self._leave("details", word)
                elif not self._is_attack(word):
                    self._not_understood(listed, word)
        return lists

    def _is_attack(self, word: str) -> bool:
        thing = from_ability(word, self.printed.attributes["strength"].die, self.rules)
        if thing.kind or thing.own:
            self.attacks.append((word, thing))
        return bool(thing.kind or thing.own)

    def _natural_armor(self, word: str, amount: int) -> tuple[str, str]:
        entry = "heavy_natural_armor" if amount > 1 else "natural_armor"
        if not amount or not self.rules.pack.entry("abilities", entry):
            return "", ""
        if amount > 2:
            self.printed.figures.setdefault("armor", amount)
        if not _ARMOR.fullmatch(word):
            self._leave("details", word)
        return "abilities", entry

    def _edges(self, listed: list[str]) -> tuple[str, ...]:
        """Books list an improved edge alone; a sheet also has the one that it improves."""
        table = self.pack.edges
        edges: list[str] = []
        for edge in listed:
            for one in filter(None, (table[edge].improves, edge)):
                if one not in edges or (one == edge and table[one].taken != "once"):
                    edges.append(one)
        return tuple(edges)

    def _equipped(self, fighter: Townsman) -> Townsman:
        outfit = Outfit(fighter, self.printed.ids, self.rules)
        for word in self.printed.gear:
            outfit.take_listed(word)
        for word, thing in self.attacks:
            outfit.take(word, thing)
        for word in outfit.unknown:
            self._not_understood("gear", word)
        for word in (*outfit.stowed, *self.printed.stowed):
            self._leave("stowed", word)
        for word in outfit.details:
            self._leave("details", word)
        return outfit.fighter

    def _adjusted(self, fighter: Townsman) -> Townsman:
        printed = self.printed.figures
        # Armour first, as Toughness includes it. Pace twice: the least Pace may hide a shortfall.
        changes: dict[str, int] = {}
        has = self.rules.sheets.summary(fighter)
        for figure in ("armor", "toughness", "parry", "pace", "pace"):
            if change := printed.get(figure, has[figure]) - has[figure]:
                changes[figure] = changes.get(figure, 0) + change
                named = tuple(Adjustment(*pair) for pair in changes.items())
                fighter = replace(fighter, sheet=replace(fighter.sheet, adjustments=named))
                has = self.rules.sheets.summary(fighter)
        if missing := [one for one in ("pace", "parry", "toughness") if one not in printed]:
            self._warn("computed", list=tuple(say(f"statblock.figure.{one}") for one in missing))
        return fighter

    def _notes(self) -> str:
        lines = [line for line in map(_one_line, self.printed.remarks) if line]
        if lines:
            self._warn("remarks")
        for heading, words in self.left.items():
            title = say(f"statblock.heading.{heading}")
            lines.append(f"{self.voice(title)}: {'; '.join(words)}")
            named = [word.partition(": ")[0][:_LONGEST_NAMED] for word in words[:_MOST_NAMED]]
            self._warn(
                "noted",
                heading=title,
                list=(*named, *(["..."] if len(words) > _MOST_NAMED else [])),
            )
        notes = "\n".join(lines)
        if len(notes) > LONGEST_NOTES:
            self._warn("notes_cut", most=LONGEST_NOTES)
        return clean_notes(notes[:LONGEST_NOTES])
