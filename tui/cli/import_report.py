"""What `warband import` prints: the fighters, what was not understood, and what came of it."""

from dataclasses import dataclass, field

from data.words.voice import Voice
from domain.core.say import Say, say
from domain.ruleset.protocol import Rules
from saves.importers.found import Found
from saves.importers.matches import candidates
from saves.importers.source import Source
from tui.cli.columns import columns
from tui.console import Console

_UNKNOWN = {
    f"statblock.heading.{one}"
    for one in ("skills", "edges", "hindrances", "abilities", "powers", "gear")
}


@dataclass
class Report:
    rules: Rules
    found: Found
    source: Source | None = None  # Unless its encoding was given.
    told: list[Say] = field(default_factory=list)

    def print(self, console: Console, as_json: bool) -> None:
        voice = Voice(console.language, self.rules.pack.name_of)
        spellings = self.source.spellings(self.found) if self.source else {}
        if as_json:
            warnings = [voice(warning) for warning in self.found.warnings]
            if self.source and self.source.is_close_guess:
                warnings.append(" ".join(map(str.strip, _guess(voice, spellings))))
            guess = [{"encoding": page, "names": names} for page, names in spellings.items()]
            console.print_json(
                {"fighters": self._fighters(), "warnings": warnings, "encodings": guess}
            )
            return
        warned = (f"! {voice(one)}" for one in self.found.warnings if not _is_of_unknown(one))
        notes = [*warned, *self._unknown(voice)]
        told = [*_guess(voice, spellings), *map(voice, self.told)]
        console.print([*self._table(voice), *notes, *told])

    def _fighters(self) -> list[dict[str, object]]:
        return [
            self.rules.sheets.summary(one)
            | {"notes": one.notes, "unknown": [vars(word) for word in self.found.unknown_of(n)]}
            for n, one in enumerate(self.found.fighters)
        ]

    def _table(self, voice: Voice) -> list[str]:
        sheets, fighters = self.rules.sheets, self.found.fighters
        headings = [voice("cli.show.name"), *map(voice, sheets.columns)]
        rows = [[voice.value(part) for part in (one.name, *sheets.row(one))] for one in fighters]
        return list(columns([headings, *rows]))

    def _unknown(self, voice: Voice) -> list[str]:
        lines = [
            "? " + voice("matching.unknown_of", name=one.name, list=tuple(u.told for u in own))
            for one, own in zip(self.found.fighters, self.found.unknown, strict=False)
            if own
        ]
        kinds = {one.kind for own in self.found.unknown for one in own}
        can_match = any(candidates(kind, self.rules) for kind in kinds)
        lines += [voice("matching.in_the_notes")] if lines else []
        return [*lines, voice("matching.how_to_match")] if can_match else lines


def _is_of_unknown(warning: Say) -> bool:
    """Whether it only repeats its fighter's `?` line."""
    heading = warning.args.get("heading")
    is_of_a_block = isinstance(heading, Say) and heading.id in _UNKNOWN
    return is_of_a_block or warning.id == "imports.unknown_item"


def _guess(voice: Voice, spellings: dict[str, str]) -> list[str]:
    if not spellings:
        return []
    (used, names), *others = spellings.items()
    told = say("matching.guessed", encoding=used, names=names)
    return [voice(told), *(f"  --encoding {page}: {spelt}" for page, spelt in others)]
