"""How the computer answers a question, at each of its strengths."""

from collections.abc import Callable

from domain.core.dice import Generator
from domain.core.table import NO, YES, Question

# What a benny is worth kept: dear when it is the last, cheap when there are many.
BENNY_PRICE, BENNY_PLENTY = 0.42, 4


def by_worth(question: Question) -> str:
    """A benny is spent where the exact odds say that it gains more than it is worth kept."""
    if {key for key, _ in question.choices} != {YES, NO} or not question.worth:
        return question.default
    price = BENNY_PRICE / (1 + question.pool / BENNY_PLENTY) if question.pool else 0.0
    return YES if question.worth > price else NO


def by_need(question: Question) -> str:
    if {key for key, _ in question.choices} != {YES, NO} or not question.pool:
        return question.default
    return YES if question.dire or question.id == "soak" else NO


def by_whim(question: Question, seed: int = 0) -> str:
    """The same question always gets the same answer, since an order may be run again."""
    if question.kind != "choice" or question.id == "morale":
        return question.default
    whim = Generator(seed, stream=f"{question.key}/{question.pool}/{question.worth}")
    return question.choices[whim.roll(len(question.choices)) - 1][0]


ANSWERS: dict[str, Callable[[Question], str]] = {
    "best": by_worth,
    "simple": by_need,
    "random": by_whim,
}
