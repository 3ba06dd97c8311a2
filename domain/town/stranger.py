"""A fighter of a side that is only a count. His sheet is filled in as rules come to need it."""

from dataclasses import replace
from typing import Any

from domain.combat.umpire import Umpire
from domain.core.dice import total
from domain.core.say import say, term, verbatim
from domain.state.fighter import Item
from domain.town import figures
from domain.town.book import Book, trait_name
from domain.town.die import DICE, die_name
from domain.town.sheet import ATTRIBUTES, Adjustment, Townsman
from domain.town.unit import TownUnit

_FIGURES = {"parry": figures.parry, "toughness": figures.toughness}
_USUAL_FIGURE, _HIGHEST_FIGURE = 5, 40
_USUAL_WEAPONS = {"melee": "short_sword", "ranged": "bow"}


class Stranger:
    def __init__(self, book: Book, umpire: Umpire, unit: TownUnit) -> None:
        self.book = book
        self.umpire = umpire
        self.unit = unit

    def size_up(self, what: str) -> None:
        if what in _USUAL_WEAPONS:
            self._arm(what)
        elif what not in self.unit.known:
            (self._learn_figure if what in _FIGURES else self._learn_die)(what)
            self.unit.known += (what,)

    def _figure(self, fighter: Townsman, figure: str) -> int:
        return total(_FIGURES[figure](fighter.sheet, figures.at_rest(self.book, fighter)))

    def _adjusted(self, fighter: Townsman, figure: str, value: int) -> Townsman:
        rest = tuple(one for one in fighter.sheet.adjustments if one.effect != figure)
        plain = replace(fighter, sheet=replace(fighter.sheet, adjustments=rest))
        change = Adjustment(figure, value - self._figure(plain, figure))
        return replace(plain, sheet=replace(plain.sheet, adjustments=(*rest, change)))

    def _learn_figure(self, figure: str) -> None:
        unit = self.unit
        text = say("town.table.figure", name=unit.name, figure=say(f"town.figure.{figure}"))
        topic = self.umpire.like_the_last(figure, unit)
        told = self.umpire.number(topic, unit, text, _USUAL_FIGURE, 0, _HIGHEST_FIGURE)
        unit.fighter = self._adjusted(unit.fighter, figure, told)

    def _learn_die(self, trait: str) -> None:
        unit = self.unit
        dice = [(str(die), verbatim(die_name(die))) for die in DICE]
        text = say("town.table.figure", name=unit.name, figure=trait_name(trait))
        die = int(self.umpire.choice(self.umpire.like_the_last(trait, unit), unit, text, dice, "6"))
        kind = "attributes" if trait in ATTRIBUTES else "skills"
        changed: dict[str, Any] = {kind: getattr(unit.sheet, kind) | {trait: die}}
        self._become(replace(unit.fighter, sheet=replace(unit.sheet, **changed)))

    def _arm(self, kind: str) -> None:
        """He is taken to have in hand whatever the deed needs."""
        unit, gear = self.unit, self.book.pack.gear
        weapon = next((one for one in unit.fighter.kinds if gear[one].kind == kind), "")
        choices = [(key, term("gear", key)) for key, one in gear.items() if one.kind == kind]
        if choices and not weapon:
            text = say("town.table.weapon", name=unit.name)
            likely = _USUAL_WEAPONS[kind] if _USUAL_WEAPONS[kind] in gear else ""
            topic = self.umpire.like_the_last(kind, unit)
            weapon = self.umpire.choice(topic, unit, text, choices, likely)
            self._become(replace(unit.fighter, gear=(*unit.fighter.gear, Item(0, weapon))))
        unit.weapon = weapon
        if weapon and gear[weapon].die:
            self.size_up("strength")

    def _become(self, changed: Townsman) -> None:
        """A Parry or Toughness that has been typed stays as it was typed."""
        for figure in _FIGURES:
            if figure in self.unit.known:
                changed = self._adjusted(changed, figure, self._figure(self.unit.fighter, figure))
        self.unit.fighter = changed
