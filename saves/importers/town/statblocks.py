"""Reads Savage Worlds stat blocks, in English or Russian, however they were pasted."""

import re
from collections.abc import Iterator

from domain.core.say import BadInput, say
from domain.ruleset.protocol import Rules
from domain.state.fighter import LONGEST_NOTES
from saves.importers.markup import BULLET, line_at, one_line, plain
from saves.importers.town.described import is_attack_line
from saves.importers.town.gear_lists import gear_of
from saves.importers.town.headings import Heading, heading, subtitle_rank, tier_in
from saves.importers.town.labels import FIGURES, Label, Run, checked_die, labels, runs
from saves.importers.town.lists import abilities_of, items_of
from saves.importers.town.names import any_of, identify, meaning
from saves.importers.town.printed import DIE, LARGEST_FIGURE, Printed, trait_of

_LISTS = {"edges": "edges", "hindrances": "hindrances", "powers": "spells"}
_BODY = ("skills", *FIGURES, *_LISTS, "gear", "abilities")
_TRIM = " ,;:—–-" + BULLET
_SKILL_DIE = re.compile(
    rf"[()]|((?<![^\W\d_])(?=1?[dkкд] ?\d){DIE}|(?<![\w+-]){DIE}(?= ?(?:[,;.\n]|\Z)))"
    r"(\s?\([^()]{0,60}\))?",
    re.I,
)
_FIGURE = re.compile(r"\s{0,9}(\d{1,9})[\"″”]?(?:\s{0,2}\(\s?\+?(\d\d?)\s?[^\d()]{0,12}\))?")
_RANK = re.compile(rf"\b(?:{any_of('ranks')})\b", re.I)
_BARE_SKILL = re.compile(
    rf"([^\W\d_][^\d:]{{1,40}}?)[ :.—–-]{{1,9}}((?=1?[dkкд]){DIE})( ?\([^()]{{0,60}}\))?", re.I
)
# A picture font's own character, which opens a paragraph. Word's bullets are of that kind too.
_PICTURE = re.compile(r"(\A|\n\r?\n)(?![\uf0b7\uf0a7])[\ue000-\uf8ff] ?(?=[^\n:.]{1,60}\n)")
_AFTER_SKILLS = re.compile(r"\n[ \v]?\n(?!•)")


def characters(source: str, rules: Rules) -> Iterator[Printed]:
    text = plain(_with_stars(source))
    found = runs(text)
    if not found:
        raise BadInput("statblock.none")
    title = heading(text, 0, found[0].start, rules)
    first = labels(text, 0, found[0].start, "", ())
    if body := next((label for label in first if label.kind in _BODY), None):
        title = heading(text, 0, body.start, rules)
    start = 0
    for run, following in zip(found, [*found[1:], None], strict=True):
        early = labels(text, title.end, run.start, "", ())
        seen = {label.kind for label in early}
        after = _next_title(text, run, following, seen, rules)
        later = labels(text, run.end, after.start, "attributes", seen)
        block = _Block(text, rules, Printed(title.name, title.tier or "extra", run.attributes))
        block.printed.glyph = title.glyph
        block.remark(text[start : title.start])
        block.has_skills = "skills" in seen or any(one.kind == "skills" for one in later)
        block.read(title.end, run.start, early)
        block.read(run.end, after.start, later)
        yield block.printed
        title, start = after, after.start


def _with_stars(source: str) -> str:
    """A picture before a name marks a Wild Card, unless the text also uses it as a bullet."""
    bullets = set(re.findall(r"([\ue000-\uf8ff])[^\n:\ue000-\uf8ff]{1,40}:", source))
    return _PICTURE.sub(lambda one: one[0] if bullets & set(one[0]) else f"{one[1]}★ ", source)


def _next_title(
    text: str, run: Run, following: Run | None, seen: set[str], rules: Rules
) -> Heading:
    """It lies after this block's last label, and before any label of the next block."""
    if following is None:
        return Heading(len(text), len(text))
    own = labels(text, run.end, following.start, "attributes", seen)
    start = max((label.end for label in own if label.kind in _BODY), default=run.end)
    return heading(text, start, following.start, rules)


class _Block:
    def __init__(self, text: str, rules: Rules, printed: Printed) -> None:
        self.text, self.rules, self.printed = text, rules, printed
        self.has_skills = True  # Under a label, so that none are looked for elsewhere.

    def read(self, start: int, end: int, found: list[Label]) -> None:
        ends = [*(label.start for label in found), end]
        self.remark(self.text[start : ends[0]])
        for label, stop in zip(found, ends[1:], strict=True):
            # No list is longer than this. What follows is prose, and is kept as such.
            cut = min(stop, label.end + LONGEST_NOTES)
            if label.aside:
                self.printed.details.append(self.text[label.start : label.end].strip(_TRIM))
            self._section(label, cut)
            self.remark(self.text[cut:stop])

    def remark(self, text: str) -> None:
        """Keeps free text. A short line in it may give his tier, rank, skills or an attack."""
        kept = []
        for line in self._without_skills(text[: 2 * LONGEST_NOTES].split("\n")):
            words = one_line(line).strip(_TRIM + ".")
            if not words:
                continue
            rank = subtitle_rank(words)
            if len(words.split()) <= 4 or rank is not None:
                self.printed.tier = tier_in(words) or self.printed.tier
                self.printed.rank = self.printed.rank or rank or ""
            if is_attack_line(words):
                self.printed.abilities += abilities_of(words)
            elif not meaning("tiers", words):
                kept.append(line)
        if any(map(str.isalnum, remark := one_line(" ".join(kept)).strip(_TRIM))):
            self.printed.remarks.append(remark)

    def _without_skills(self, lines: list[str]) -> list[str]:
        """Takes lines of nothing but names and dice for skills, if the pack knows one of them."""
        if self.has_skills:
            return lines
        skills, others = [], []
        for line in lines:
            pieces = (one_line(piece).strip(_TRIM + ".") for piece in re.split("[,;]", line))
            found = [_BARE_SKILL.fullmatch(piece) for piece in pieces if piece]
            read = [
                (one[1] + (one[3] or ""), trait)
                for one in found
                if one and len(one[1].split()) <= 4 and (trait := trait_of(one[2]))
            ]
            if len(read) == len(found) and not is_attack_line(line):
                skills += read
            else:
                others.append(line)
        if not any(identify("skills", name, self.rules) for name, _ in skills):
            return lines
        self.printed.skills += skills
        return others

    def _section(self, label: Label, end: int) -> None:
        kind, value = label.kind, self.text[label.end : end]
        number = _FIGURE.match(value.replace("+", " ", 1) if kind == "armor" else value)
        if kind == "skills":
            self._skills(label.end, end)
        elif kind in FIGURES:
            self._figure(label, end, number)
        elif kind == "abilities":
            self._abilities(value)
        elif kind == "gear" or (kind == "armor" and not number):
            items, rest = gear_of(value, self.rules)
            self.printed.gear += items
            self.remark(rest)
        elif kind in _LISTS:
            items, rest = items_of(value, _LISTS[kind], self.rules)
            getattr(self.printed, kind).extend(items)
            self.remark(rest)
        else:
            self._career(kind, value, int(number[1]) if number else None)
            if any(map(str.isalnum, value)):
                self.remark(self.text[label.start : end])

    def _career(self, kind: str, value: str, number: int | None) -> None:
        if kind == "rank" and (rank := _RANK.search(value)):
            self.printed.rank = meaning("ranks", rank[0])
        elif kind == "xp":
            self.printed.xp = number
        elif kind == "advances":
            self.printed.advances = number or 0
        elif kind == "armor" and number:
            self.printed.figures.setdefault("armor", min(number, LARGEST_FIGURE))

    def _abilities(self, value: str) -> None:
        for ability in abilities_of(value):
            if tier := meaning("tiers", ability.partition(":")[0]):
                self.printed.tier = tier
            self.printed.abilities.append(ability)

    def _skills(self, start: int, end: int) -> None:
        """Each die closes a skill, so commas and line breaks may fall anywhere."""
        text, depth, opened = self.text, 0, start
        for found in _SKILL_DIE.finditer(text, start, end):
            if not found[1]:
                depth = max(0, depth + (1 if found[0] == "(" else -1))
            elif not depth:
                lead = text[start : found.start()]
                if start > opened and _AFTER_SKILLS.search(lead):
                    break
                name = one_line(lead.replace("-\n", "")).strip(_TRIM + ".")
                if "(" not in name:
                    without_die, _, name = name.rpartition(", ")
                    self.remark(without_die)
                trait = checked_die(text, found, 1)
                self.printed.skills.append((one_line(f"{name} {found[2] or ''}"), trait))
                start = found.end()
        if meaning("titles", text[start:end]) != "nothing":
            self.remark(text[start:end].lstrip("."))

    def _figure(self, label: Label, end: int, number: re.Match[str] | None) -> None:
        value = self.text[label.end : end]
        if number and int(number[1]) <= LARGEST_FIGURE:
            self.printed.figures[label.kind] = int(number[1])
            is_armor = label.kind == "toughness" and number[2]
            if is_armor:
                self.printed.figures["armor"] = int(number[2])
            rest = value[number.end(0 if is_armor else 1) :]
            is_aside = rest.lstrip(' "').startswith(("(", "[", "/", "+", "-"))
            self.remark(self.text[label.start : end] if is_aside else rest.lstrip("."))
            return
        word = one_line(value.strip().partition("\n")[0])[:30].strip(" ,;.")
        if not (word.startswith(("-", "—", "–")) or meaning("titles", word) == "nothing"):
            raise BadInput(
                "statblock.bad_figure",
                line=line_at(self.text, label.start),
                figure=say(f"statblock.figure.{label.kind}"),
                text=word,
                most=LARGEST_FIGURE,
            )
        self.remark(self.text[label.start : end])
