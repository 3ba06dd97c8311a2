"""How a fighter would take up a piece of gear, and what that would change for him."""

from dataclasses import replace
from typing import NamedTuple

from domain.core.say import Arg, Say
from domain.ruleset.kit import Kit, kit_of
from domain.ruleset.protocol import Rules
from domain.state.fighter import Fighter, Item


class Change(NamedTuple):
    label: Say
    old: Arg
    new: Arg
    gain: int  # 1 for the better, -1 for the worse, 0 for neither.

    @property
    def is_news(self) -> bool:
        return self.old != self.new


class Effect(NamedTuple):
    figures: tuple[Change, ...] = ()  # His main ones, changed or not, and any other that changes.
    drawbacks: tuple[Say, ...] = ()  # The new ones.

    @property
    def changes(self) -> list[Change]:
        return [one for one in self.figures if one.is_news]


class Fitting(NamedTuple):
    after: Fighter  # With the piece in use.
    effect: Effect = Effect()
    refusal: Say | None = None
    instead: Item | None = None  # What goes to the stash to make room.
    in_hand: bool = False  # It takes the place of his first weapon of its kind.
    is_spare: bool = False  # It would only be worse than that, so he keeps it behind.


def effect_of(rules: Rules, before: Fighter, after: Fighter) -> Effect:
    return _between(kit_of(rules, before), kit_of(rules, after))


def fitting(rules: Rules, fighter: Fighter, kind: str) -> Fitting:
    instead, bare = None, fighter
    if why := rules.sheets.gear_refusal(fighter, kind):
        if (instead := _in_the_way(rules, fighter, kind)) is None:
            return Fitting(fighter, refusal=why)
        bare = _without(fighter, instead)
    item = Item(0, kind)
    behind, ahead = replace(bare, gear=(*bare.gear, item)), replace(bare, gear=(item, *bare.gear))
    now, carried, wielded = (kit_of(rules, one) for one in (fighter, behind, ahead))
    if not _between(carried, wielded).changes:
        return Fitting(behind, _between(now, carried), None, instead)
    is_better = any(one.gain > 0 for one in _between(carried, wielded).changes)
    if not is_better and any(one.gain > 0 for one in _between(now, carried).changes):
        # Such as a swordsman's first bow: he has the use of it, and keeps his shield up.
        return Fitting(behind, _between(now, carried), None, instead)
    return Fitting(ahead, _between(now, wielded), None, instead, is_better, not is_better)


def _without(fighter: Fighter, item: Item) -> Fighter:
    return replace(fighter, gear=tuple(one for one in fighter.gear if one is not item))


def _in_the_way(rules: Rules, fighter: Fighter, kind: str) -> Item | None:
    """The cheapest thing without which he could take it."""
    others = (one for one in fighter.gear if one.kind != kind)
    freeing = [one for one in others if not rules.sheets.gear_refusal(_without(fighter, one), kind)]
    return min(freeing, key=lambda one: rules.pack.gear[one.kind].price, default=None)


def _between(before: Kit, after: Kit) -> Effect:
    figures = []
    for old, new in zip(before.measures, after.measures, strict=True):
        if old.shown != new.shown or (new.shown != "" and not new.is_minor):
            rise = (new.worth or 0) - (old.worth or 0)
            figures.append(Change(new.label, old.shown, new.shown, (rise > 0) - (rise < 0)))
    new_drawbacks = (one for one in after.drawbacks if one not in before.drawbacks)
    return Effect(tuple(figures), tuple(new_drawbacks))
