"""A fighter's gender, and his name in the Russian cases."""

from typing import TYPE_CHECKING

from data.words.declension import forms_of, gender_without_dictionary
from data.words.grammar import CASES
from data.words.voice import Voice
from domain.core.say import BEARER, Bearer, say
from domain.orders.name_forms import GENDERS, SetNameForms
from domain.state.fighter import LONGEST_NAME
from tui.widgets.fields import Field, Select, Text
from tui.widgets.form import Form, Values
from tui.widgets.lines import Line, Span, line, wrap
from tui.widgets.pick import Choice

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


class NameForms(Form):
    """English has no cases, so there it asks only for the gender, and keeps the rest."""

    def __init__(self, desk: "Desk", fighter_id: int) -> None:
        self.desk = desk
        self.fighter = fighter = desk.campaign.fighter(fighter_id)
        self.declines = desk.app.voice.language == "ru"
        self.guessed_gender = (
            forms_of(fighter.name, person=True).gender
            if self.declines
            else gender_without_dictionary(fighter.name)
        )
        self._filled_for = fighter.gender if fighter.gender in GENDERS else self.guessed_gender
        genders = [Choice(say(f"names.gender.{one}"), one) for one in GENDERS]
        hint = say("names.gender_hint")
        self.gender = Select("gender", say("names.gender_label"), genders, self._filled_for, hint)
        own = dict(zip(CASES, fighter.cases, strict=False))
        hint = say("names.case_hint")
        self.cases = [
            Text(case, say(f"names.case.{case}"), own.get(case) or guess, LONGEST_NAME, hint)
            for case, guess in self._guesses(self._filled_for).items()
        ]
        fields: list[Field] = [self.gender, *self.cases]
        title = say("names.title", name=fighter.name)
        super().__init__(desk.app, title, fields, self._keep, self._samples)

    def _guesses(self, gender: str) -> dict[str, str]:
        if not self.declines:
            return {}
        forms = forms_of(self.fighter.name, person=True, gender=gender)
        return dict(zip(CASES, forms.cases, strict=True))

    def values(self) -> Values:
        """The forms that the player has not corrected follow the gender."""
        if (gender := self.gender.read()) != self._filled_for:
            old, new = self._guesses(self._filled_for), self._guesses(gender)
            for field in self.cases:
                if field.read() == old[field.key]:
                    field.editor.set(new[field.key], selected=True)
            self._filled_for = gender
        return super().values()

    def _corrected(self, values: Values) -> tuple[str, ...]:
        """A guess is not kept, so that a better one in a later release takes its place."""
        if not self.declines:
            return self.fighter.cases
        guesses = self._guesses(values["gender"]).items()
        cases = tuple("" if values[case] == guess else values[case] for case, guess in guesses)
        return cases if any(cases) else ()

    def _keep(self, values: Values) -> None:
        if self.touched(values):
            fighter, cases = self.fighter, self._corrected(values)
            self.desk.give(SetNameForms(fighter.warband, fighter.id, values["gender"], cases))

    def _samples(self, values: Values, width: int) -> list[Line]:
        name = self.fighter.name
        bearer = Bearer(name, name, True, values["gender"], self._corrected(values))
        voice = Voice(self.voice.language, lambda kind, _: bearer if kind == BEARER else None)
        rows = [line(Span(voice("names.samples"), "title")), line("")]
        for field in self.fields:
            sample = voice(f"names.sample.{field.key}", name=name)
            rows += wrap(Span(sample, "key" if field is self.field else "plain"), width)
        return rows


def edit_name_forms(desk: "Desk", fighter_id: int) -> None:
    desk.app.open(NameForms(desk, fighter_id))
