"""How much better a change makes a fighter, judged through the protocol alone."""

from typing import NamedTuple

from domain.ruleset.protocol import Rules
from domain.state.battle import Deed, Side
from domain.state.fighter import Fighter

_SECOND_ARM = 0.3  # What the weaker of his melee and his shooting counts for.
_LEAST_ATTACK = 0.15  # So that doubling a feeble blow does not look like a triumph.
_LEAST_FIGURE = 6
_MOST_REMEMBERED = 20_000

Build = tuple[str, tuple[str, ...]]


class _Measure(NamedTuple):
    attack: float
    pace: int
    figures: dict[str, int]  # More is better.


class Appraiser:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._known: dict[Build, _Measure] = {}
        # Many fighters are built alike, and most stay so from one camp to the next.
        self.fittings: dict[tuple[Build, str], list[tuple[int | None, bool, float]]] = {}
        self.advances: dict[tuple[Build, int, bool, bool, bool], Deed | None] = {}

    @property
    def is_full(self) -> bool:
        return len(self._known) + len(self.fittings) > _MOST_REMEMBERED

    def gain(self, before: Fighter, after: Fighter) -> float:
        """The sum of the shares by which his threat and his figures grow."""
        old, new = self._measure(before), self._measure(after)
        figures = sum(
            (new.figures.get(name, value) - value) / max(abs(value), _LEAST_FIGURE)
            for name, value in old.figures.items()
        )
        # Pace is among the figures, but is worth less than staying alive.
        haste = (new.pace - old.pace) / max(old.pace, _LEAST_FIGURE)
        return (new.attack - old.attack) / max(old.attack, _LEAST_ATTACK) + figures - 0.7 * haste

    def attack(self, fighter: Fighter) -> float:
        return self._measure(fighter).attack

    def _measure(self, fighter: Fighter) -> _Measure:
        key = build_of(fighter)
        if key not in self._known:
            rules = self.rules
            sides = (
                Side(warband=fighter.warband, name="", leader=fighter.id),
                Side(warband=0, name="", leader=0),
            )
            battle = rules.combat.muster(0, next(iter(rules.pack.missions)), sides, [fighter])
            threat = rules.tactics.threat(battle, battle.units[0])
            weaker, stronger = sorted((threat.melee, threat.ranged))
            figures = {
                one.label.id: -one.value if one.is_better_low else one.value
                for one in rules.sheets.card(fighter).figures
            }
            self._known[key] = _Measure(stronger + _SECOND_ARM * weaker, threat.pace, figures)
        return self._known[key]


def build_of(fighter: Fighter) -> Build:
    return repr(fighter.sheet), fighter.kinds


_latest: list[Appraiser] = []


def appraiser_for(rules: Rules) -> Appraiser:
    """The same one while the rules are the same, so that it remembers."""
    judge = next((one for one in _latest if one.rules is rules and not one.is_full), None)
    _latest[:] = [judge := judge or Appraiser(rules)]
    return judge
