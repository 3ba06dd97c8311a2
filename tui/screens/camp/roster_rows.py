"""The roster's rows: what stands out in each fighter, and which of them are shown in what order."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from data.words.voice import Voice
from domain.core.say import Say, fold, say
from domain.ruleset.views import Card, Score
from domain.state.fighter import Fighter

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

# What can stand out in a fighter, the gravest first, with its role on the screen.
STATES = {
    "captive": "error",
    "absent": "bad",
    "benched": "info",
    "unarmed": "warn",
    "injured": "bad",
    "unpaid": "warn",
    "points": "good",
}
NAME, XP, ARMS = "name", "xp", "arms"  # The columns that every rule set has.
Key = str | int  # A column: one of those, or the index of a score.


class Row(NamedTuple):
    fighter: Fighter
    card: Card
    points: int
    leads: bool

    @property
    def scores(self) -> tuple[Score, ...]:
        return self.card.glance.scores

    @property
    def states(self) -> list[str]:
        fighter, glance = self.fighter, self.card.glance
        holds = {
            "captive": fighter.held_by,
            "absent": fighter.absent,
            "unarmed": glance.needs_arms and not glance.arms,
            "injured": glance.harms,
            "benched": fighter.benched,
            "unpaid": fighter.unpaid,
            "points": self.points,
        }
        return [state for state in STATES if holds[state]]


def rows_of(desk: "Desk") -> list[Row]:
    """The warband in view, in its own order."""

    def made() -> list[Row]:
        rules, leader = desk.rules, desk.band.leader
        return [
            Row(one, rules.sheets.card(one), rules.careers.points(one), one.id == leader)
            for one in desk.campaign.listed(desk.warband)
        ]

    return desk.cached("roster rows", made)


def column_names(row: Row) -> dict[Key, Say]:
    scores: dict[Key, Say] = {n: score.name for n, score in enumerate(row.scores)}
    last: dict[Key, Say] = {XP: say("roster.figure.xp"), ARMS: say("roster.column.arms")}
    return {NAME: say("roster.name"), **scores, **last}


@dataclass(frozen=True)
class Sieve:
    """A filter and a sorting. They change what is shown, and nothing in the campaign."""

    text: str = ""
    state: str = ""
    sort: Key | None = None
    is_reversed: bool = False  # Otherwise the best come first, and words go by the alphabet.

    @property
    def narrows(self) -> bool:
        return bool(self.text or self.state)

    def sifted(self, rows: list[Row], voice: Voice) -> list[Row]:
        kept = [row for row in rows if not self.state or self.state in row.states]
        if words := fold(self.text).split():
            texts = ((row, _searched(row, voice)) for row in kept)
            kept = [row for row, text in texts if all(word in text for word in words)]
        if self.sort is None:
            return kept
        return sorted(kept, key=_ranking(self.sort, voice), reverse=self.is_reversed)


def _searched(row: Row, voice: Voice) -> str:
    states = (say(f"roster.mark.{state}", count=row.fighter.absent) for state in row.states)
    return fold(voice.value((row.fighter.name, *row.card.headline, *row.card.lines, *states)))


def _ranking(key: Key, voice: Voice) -> Callable[[Row], tuple[bool, float, str]]:
    """Those who lack the figure come last, and "Guard 2" comes before "Guard 10"."""

    def by_words(text: str) -> tuple[bool, float, str]:
        return not text, 0, " ".join(w.zfill(9) if w.isdecimal() else w for w in fold(text).split())

    def rank(row: Row) -> tuple[bool, float, str]:
        if isinstance(key, int):
            value = row.scores[key].value
            return value is None, -(value or 0), ""
        if key == XP:
            return False, -row.fighter.xp, ""
        return by_words(row.fighter.name if key == NAME else voice.value(row.card.glance.arms))

    return rank
