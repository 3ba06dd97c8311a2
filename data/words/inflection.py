"""Finds out what an argument of a message names, and so its gender and its cases."""

from collections.abc import Callable
from typing import NamedTuple

from data.words.declension import forms_of, gender_without_dictionary
from data.words.genders import english_number
from data.words.grammar import CASES, Grammar
from domain.core.say import BEARER, Arg, Bearer, Say, Words, printable

_PEOPLE = ("profiles:", "nicknames:", "classes:", "tiers:")
# Arguments that are never fighters, whether or not the campaign knows the name.
_WARBAND_FIELDS = ("warband", "opponent", "captor")
_GEAR_FIELDS = ("item", "weapon")


class Named(NamedTuple):
    text: str
    person: bool | None  # None if only the text can tell.
    gender: str = ""
    cases: tuple[str, ...] = ()
    tail: str = ""  # What follows the name, and does not decline.
    is_proper: bool = False

    def gender_in(self, language: str) -> str:
        if self.gender:
            return self.gender
        if language == "ru":
            return forms_of(self.text, person=self.person).gender
        if self.person or (self.person is None and not self.text.startswith("The ")):
            return gender_without_dictionary(self.text)
        return english_number(self.text)

    def in_case(self, case: str) -> str:
        place = CASES.index(case)
        if place < len(self.cases) and self.cases[place]:
            return printable(self.cases[place])
        return forms_of(self.text, person=self.person, gender=self.gender).cases[place]


def named(arg: Arg, text: str, field: str, names: Callable[[str, str], Words | None]) -> Named:
    """`text` is the argument as it is shown, and `field` its name in the message."""
    if isinstance(arg, Say) and ":" in arg.id:
        person = arg.id.startswith(_PEOPLE)
        # "Агафья Щеколда" is a profile too, and keeps her capital.
        is_proper = person and any(word.istitle() for word in text.split()[1:])
        return Named(text, person, is_proper=is_proper)
    is_own = isinstance(arg, str) or (isinstance(arg, Say) and arg.id == "core.verbatim")
    if field in _WARBAND_FIELDS or field in _GEAR_FIELDS:
        return Named(text, False, is_proper=is_own and field in _WARBAND_FIELDS)
    inner = arg.args.values() if isinstance(arg, Say) else (arg,)
    for name in (one for one in inner if isinstance(one, str) and one and text.startswith(one)):
        bearer, tail = names(BEARER, name), text[len(name) :]
        is_term = isinstance(arg, Say) and arg.id == "core.worded"
        if isinstance(bearer, Bearer) and not tail[:1].isalnum() and not is_term:
            gender = bearer.gender if bearer.gender in ("m", "f") else ""
            return Named(name, bearer.is_fighter, gender, bearer.cases, tail, is_proper=True)
    return Named(text, None if is_own else False)


def inflected(items: list[Named], grammar: Grammar, language: str) -> str:
    if grammar.choices:
        return grammar.chosen(items[0].gender_in(language) if len(items) == 1 else "pl")

    def shown(one: Named) -> str:
        text = one.in_case(grammar.case) if grammar.case and language == "ru" else one.text
        return grammar.of_each(text + one.tail, is_proper=one.is_proper)

    text = (" " if "space" in grammar.flags else ", ").join(map(shown, items))
    is_plural = "'s" in grammar.flags and any(one.gender_in("en") == "pl" for one in items[-1:])
    return grammar.of_all(text, plural=is_plural)
