"""What an injury roll can do to one fighter, learnt by making it with each total of the dice."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from domain.core.dice import Dice, Generator
from domain.core.say import Say
from domain.core.table import Table, Throw, likely_answer
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Chart
from domain.state.aftermath import Aftermath, Fate
from domain.state.fighter import Fighter

Gravity = Literal["dead", "lasting", "absent", "passing", "well"]


class Prospect(NamedTuple):
    """A row of the injury table, as it stands for him."""

    injury: str
    name: Say
    chance: float
    totals: tuple[int, ...]  # Of the bare dice: his modifiers are reckoned in.
    detours: tuple[int, ...]  # Totals of another row, which end here if he cannot suffer that one.
    gravity: Gravity


class Outlook(NamedTuple):
    chart: Chart
    rows: tuple[Prospect, ...]

    @property
    def dice(self) -> Dice:
        return Dice.parse(self.chart.roll)

    def chance_of(self, gravity: Gravity) -> float:
        return sum(row.chance for row in self.rows if row.gravity == gravity)


def outlook(rules: Rules, fighter: Fighter, fate: Fate, after: Aftermath) -> Outlook | None:
    """None if he does not roll. An injury can change his chances, so his own is left out."""
    fighter = as_he_fell(rules, fighter, after) if fate.injury else fighter
    chart = rules.careers.injury_chart(fighter, fate, after)
    if chart is None:
        return None
    sides = Dice.parse(chart.roll).sides
    totals: dict[str, dict[int, None]] = {}
    suffered: dict[str, Fighter] = {}
    for total in range(len(sides), sum(sides) + 1):
        for hurt, injury in _results(rules, fighter, fate, after, _faces(sides, total)):
            totals.setdefault(injury, {})[total] = None
            suffered[injury] = hurt
    rows: list[Prospect] = []
    for name, chance in chart.odds:
        injury = name.id.partition(":")[2]
        taken = {total for row in rows for total in row.totals}
        own = tuple(total for total in totals.get(injury, ()) if total not in taken)
        detours = tuple(total for total in totals.get(injury, ()) if total in taken)
        gravity = _gravity(rules, fighter, suffered.get(injury), rows)
        rows.append(Prospect(injury, name, chance, own, detours, gravity))
    return Outlook(chart, tuple(rows))


def as_he_fell(rules: Rules, fighter: Fighter, after: Aftermath) -> Fighter:
    """Without what this battle's roll did to him."""
    toll = after.toll_of(fighter.id)
    whole = rules.careers.scarred(fighter, toll.scars, undo=True, is_fresh=True)
    return replace(whole, dead=False, absent=0)


def _gravity(rules: Rules, was: Fighter, now: Fighter | None, above: list[Prospect]) -> Gravity:
    """The table runs from the worst to the best, so a change below a full recovery is a gain."""
    if now is None:  # Out of his reach.
        return above[-1].gravity if above else "dead"
    if now.dead:
        return "dead"
    scars = rules.careers.scars(was, now)
    is_gain = any(row.gravity == "well" for row in above)
    if not is_gain and rules.careers.scarred(was, scars, undo=False, is_fresh=False) != was:
        return "lasting"
    if now.absent:
        return "absent"
    return "passing" if scars and not is_gain else "well"


def _faces(sides: tuple[int, ...], total: int) -> list[int]:
    faces: list[int] = []
    for place, die in enumerate(sides, 1):
        faces.append(min(die, total - sum(faces) - len(sides[place:])))
    return faces


def _results(
    rules: Rules, fighter: Fighter, fate: Fate, after: Aftermath, faces: list[int]
) -> Iterator[tuple[Fighter, str]]:
    """One, or one for each face of a further die that picks the harm."""
    first = _Loaded(faces, 1)
    yield rules.careers.injure(fighter, fate, after, first)
    for further in range(2, first.further_sides + 1):
        yield rules.careers.injure(fighter, fate, after, _Loaded(faces, further))


class _Loaded(Table):
    """Shows these faces, and after them `further` on any die."""

    def __init__(self, faces: list[int], further: int) -> None:
        super().__init__(Generator(0), policy=likely_answer)
        self.further_sides = 0
        self._faces, self._further = list(faces), further

    def face(self, throw: Throw, sides: int, label: str) -> int:
        if self._faces:
            return self._faces.pop(0)
        self.further_sides = max(self.further_sides, sides)
        return min(self._further, sides)
