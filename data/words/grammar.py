"""What a catalogue may ask of a name after the colon, as in `{weapon:ins,lower}`."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

CASES = ("gen", "dat", "acc", "ins", "pre")
GENDERS = ("m", "f", "n", "pl")
_FLAGS = ("lower", "cap", "the", "'s", "space")


class Grammar(NamedTuple):
    case: str = ""
    flags: frozenset[str] = frozenset()
    choices: tuple[str, ...] = ()  # In the order of `GENDERS`.

    def chosen(self, gender: str) -> str:
        """The first form stands in for those that are not given."""
        place = GENDERS.index(gender)
        return self.choices[place if place < len(self.choices) else 0]

    def of_each(self, text: str, *, is_proper: bool) -> str:
        """What is done to every name of a list."""
        if "the" in self.flags:
            text = re.sub(r"^The(?= )", "the", text)
        if "lower" in self.flags and not (is_proper or text[1:2].isupper()):  # As in "XP".
            text = _with_first_letter(text, str.lower)
        return text

    def of_all(self, text: str, *, plural: bool) -> str:
        if "'s" in self.flags and text:
            text += "'" if plural and text.endswith("s") else "'s"
        return _with_first_letter(text, str.upper) if "cap" in self.flags else text


@cache
def grammar_of(spec: str) -> Grammar | None:
    """None for the format of a number, and for a spec that means nothing."""
    if "/" in spec:
        choices = tuple(spec.split("/"))
        return Grammar(choices=choices) if len(choices) <= len(GENDERS) else None
    words = spec.split(",")
    cases = [word for word in words if word in CASES]
    flags = frozenset(words).difference(cases)
    if cases[1:] or not flags.issubset(_FLAGS) or spec == "space":
        return None
    return Grammar(cases[0] if cases else "", flags)


def _with_first_letter(text: str, change: Callable[[str], str]) -> str:
    return re.sub(r"^([«\"“(]*)(\w)", lambda found: found[1] + change(found[2]), text)
