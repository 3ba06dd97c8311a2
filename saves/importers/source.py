"""What a player gave to import, kept to be read again with a match or another encoding."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from data.reading.code_pages import Reading
from data.reading.text_files import guesses, opened
from domain.core.say import Say, printable, say
from domain.ruleset.protocol import Rules
from domain.state.campaign import Match
from saves.archives.archive import Archive
from saves.importers import reading
from saves.importers.found import Found
from saves.importers.matches import using

_SURE = 6.0  # The lead of one reading over the next, past which it is hardly ever the wrong one.
_SAMPLES = 3


@dataclass(frozen=True)
class Source:
    content: bytes | str  # A file's, or what was pasted.
    file: str = ""

    @classmethod
    def of_file(cls, path: Path) -> Self:
        with opened(path) as stream:
            return cls(reading.read_stream(stream), str(path))

    def read(
        self, rules: Rules, matches: Iterable[Match] = (), encoding: str = ""
    ) -> Found | Archive:
        with using(matches):
            if isinstance(self.content, str):
                return reading.read_pasted(self.content, rules)
            return reading.read(self.content, self.file, rules, encoding)

    @cached_property
    def guesses(self) -> list[Reading]:
        """The encodings that it could be in, the likeliest first. None, if there is no doubt."""
        raw = self.content
        return [] if isinstance(raw, str) or reading.is_workbook(raw) else guesses(raw)

    @property
    def is_close_guess(self) -> bool:
        rivals = (one for one in self.guesses if one.words != self.guesses[0].words)
        return any(one.cost - self.guesses[0].cost < _SURE for one in rivals)

    def spellings(self, found: Found, encoding: str = "") -> dict[str, str]:
        """A few names as each encoding spells them; other words, if the names are all ASCII."""
        names = [one.name for one in found.fighters if not one.name.isascii()][:_SAMPLES]
        spelt = {}
        for page, _, words in self.guesses:
            raw = (name.encode(encoding or self.guesses[0].encoding, "ignore") for name in names)
            shown = [name.decode(page, "replace") for name in raw] or words[:_SAMPLES]
            spelt[page] = printable(", ".join(shown))
        return spelt


def encoding_name(encoding: str) -> Say:
    return say(f"matching.encoding.{encoding.replace('-', '_')}")
