"""At a real table the app cannot see the field, so it asks, with the likely answer ready."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from domain.core.say import Say, say, verbatim
from domain.core.table import NO, YES, Policy, Question, Table
from domain.ruleset.views import Preview
from domain.state.battle import Battle, Unit

U = TypeVar("U", bound=Unit)


@contextmanager
def answering(table: Table, answers: Mapping[str, str] | Policy) -> Iterator[None]:
    """Meanwhile these answers come before any other. A mapping gives them by a question's id."""
    usual = table.policy

    def answer(question: Question) -> str | None:
        given = answers(question) if callable(answers) else answers.get(question.id)
        return usual(question) if given is None and usual else given

    table.policy = answer
    try:
        yield
    finally:
        table.policy = usual


class Umpire:
    """A `topic` is asked once in an order, and its last answer is the next likely one."""

    def __init__(self, battle: Battle, table: Table) -> None:
        self.battle = battle
        self.table = table

    def yes(self, topic: str, who: Unit, text: Say, *, likely: bool = False) -> bool:
        choices = ((YES, say("core.yes")), (NO, say("core.no")))
        return self.choice(topic, who, text, choices, YES if likely else NO) == YES

    def choice(
        self, topic: str, who: Unit, text: Say, choices: Sequence[tuple[str, Say]], likely: str = ""
    ) -> str:
        question = Question("table", "choice", text, who.warband, who.id, tuple(choices))
        last = self.battle.heard.get(topic)
        return self._ask(
            topic, question, last if last in dict(choices) else likely or choices[0][0]
        )

    def number(self, topic: str, who: Unit, text: Say, likely: int, low: int, high: int) -> int:
        if low == high:
            return low
        question = Question("table", "number", text, who.warband, who.id, low=low, high=high)
        last = int(self.battle.heard.get(topic, likely))
        return int(self._ask(topic, question, str(max(low, min(last, high)))))

    def several(
        self,
        topic: str,
        who: Unit,
        text: Say,
        among: Sequence[U],
        likely: Sequence[U] = (),
        most: int = 0,
    ) -> list[U]:
        """Fighters move between orders, so here the last answer is no guide."""
        if not among:
            return []
        choices = tuple((str(one.id), verbatim(one.name)) for one in among)
        question = Question(
            "table",
            "many",
            text,
            who.warband,
            who.id,
            choices,
            high=min(most or len(among), len(among)),
        )
        default = ",".join(str(one.id) for one in likely)
        picked = self._ask(topic, question, default, remember=False).split(",")
        return [one for one in among if str(one.id) in picked]

    def like_the_last(self, what: str, unit: Unit) -> str:
        """A topic about one fighter, whose likely answer is what was last said of a comrade."""
        topic = f"{what}/of/{unit.id}"
        said = [
            answer for key, answer in self.battle.heard.items() if key.startswith(f"{what}/of/")
        ]
        if said and topic not in self.battle.heard:
            self.battle.heard = self.battle.heard | {topic: said[-1]}
        return topic

    def confirm(self, who: Unit, preview: Preview) -> None:
        """Answers have changed the odds that were shown, so show them again before the roll."""
        if self.table.heard and preview.odds and not self.table.typed:
            text = say("battle.table.ready", name=who.name, lines=preview.lines)
            go = (("roll", say("battle.table.roll")),)
            self.table.ask(
                Question(
                    "ready", "choice", text, who.warband, who.id, go, "roll", odds=preview.odds
                )
            )

    def _ask(self, topic: str, question: Question, likely: str, *, remember: bool = True) -> str:
        heard = self.table.heard
        if topic not in heard:
            heard[topic] = self.table.ask(replace(question, default=likely))
            if remember:
                self.battle.heard = self.battle.heard | {topic: heard[topic]}
        return heard[topic]
