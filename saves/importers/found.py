"""What reading a file has found."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from domain.core.say import BadInput, Say, fold, say
from domain.state.fighter import Fighter

MOST_FIGHTERS = 1000
# The tables in which a reader looks for a word of each kind.
TABLES = {
    "edges": ("edges", "abilities"),
    "hindrances": ("hindrances",),
    "abilities": ("abilities", "edges", "hindrances"),
    "spells": ("spells", "prayers"),
    "prayers": ("prayers", "spells"),
    "skills": ("skills",),
    "gear": ("gear",),
}
_MOST_NAMED, _LONGEST_TOLD = 12, 50
T = TypeVar("T")


@dataclass(frozen=True)
class Unknown:
    """Something of one fighter's that was not understood, in the file's own words.

    `kind` is the pack's table that it was looked for in: `edges`, `hindrances`, `abilities`,
    `spells`, `prayers`, `skills` or `gear`. It is `other` for what no entry could stand for.
    """

    kind: str
    text: str

    @property
    def told(self) -> Say:
        kind = self.kind if self.kind in TABLES else "other"
        text = self.text if len(self.text) <= _LONGEST_TOLD else self.text[:_LONGEST_TOLD] + "..."
        return say(f"matching.kind.{kind}", text=text)


@dataclass(frozen=True)
class Found:
    """Fighters who have no ids yet. What could not be used is in their notes, with a warning."""

    fighters: tuple[Fighter, ...]
    warnings: tuple[Say, ...] = ()
    unknown: tuple[tuple[Unknown, ...], ...] = ()  # Of each fighter, in their order.

    def unknown_of(self, index: int) -> tuple[Unknown, ...]:
        return self.unknown[index] if index < len(self.unknown) else ()

    def only(self, indexes: Collection[int]) -> "Found":
        """Those fighters, without the warnings about the others."""
        kept = sorted(indexes)
        gone = {one.name for one in self.fighters} - {self.fighters[n].name for n in kept}
        return replace(
            self,
            fighters=tuple(self.fighters[n] for n in kept),
            warnings=tuple(one for one in self.warnings if one.args.get("name") not in gone),
            unknown=tuple(map(self.unknown_of, kept)),
        )

    def named(self, word: str) -> list[int]:
        """Those of that name in any case or, failing that, of the one name that has it in it."""
        names, typed = [fold(one.name) for one in self.fighters], fold(word.strip())
        for fits in (str.__eq__, str.startswith, str.__contains__):
            found = [n for n, name in enumerate(names) if typed and fits(name, typed)]
            if len({names[n] for n in found}) > 1:
                known = tuple(self.fighters[n].name for n in found[:_MOST_NAMED])
                raise BadInput("matching.which_fighter", word=word, known=known)
            if found:
                return found
        raise BadInput("matching.no_fighter", word=word)


def numbered(entries: Iterable[T]) -> Iterator[tuple[int, T]]:
    """Counts a file's fighters from 1, and stops a file of too many before all are worked out."""
    for number, entry in enumerate(entries, 1):
        if number > MOST_FIGHTERS:
            raise BadInput("imports.too_many", most=MOST_FIGHTERS)
        yield number, entry
