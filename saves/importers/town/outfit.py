"""Gives a fighter what is listed for him, and keeps account of what he could not be given."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from domain.ruleset.protocol import Rules
from domain.state.fighter import Item
from domain.town.own_weapons import MOST_ARMS, OwnWeapon
from domain.town.pack import TownPack
from domain.town.sheet import Townsman
from saves.importers.town.arming import Thing, from_gear, is_bare_hands
from saves.importers.town.gear_lists import alternatives
from saves.importers.town.names import identify


class Outfit:
    def __init__(self, fighter: Townsman, ids: Mapping[str, str], rules: Rules) -> None:
        self.fighter, self.ids, self.rules = fighter, ids, rules
        self.gear = cast(TownPack, rules.pack).gear
        self.unknown: list[str] = []
        self.stowed: list[str] = []
        self.details: list[str] = []

    def take_listed(self, text: str) -> None:
        """Of "sword or axe" he has the first. Of "sword or bow" he has both."""
        strength, uses = self.fighter.sheet.attributes["strength"], set()
        for word in [text] if text in self.ids else alternatives(text):
            if is_bare_hands(word):
                continue
            thing = from_gear(word, self.ids.get(word, ""), strength, self.rules)
            use = self._use(thing)
            if not use:
                self.unknown.append(word)
            elif use in uses:
                self.stowed.append(word)
            elif self.take(word, thing):
                uses.add(use)

    def take(self, word: str, thing: Thing) -> bool:
        is_taken = self._arm(thing.own) if thing.own else self._carry(thing.kind)
        if not is_taken:
            self.stowed.append(word)
            return False
        if thing.is_several and "two_fisted" in self.fighter.sheet.edges:
            gear = self.gear[thing.kind]
            if gear.kind == "melee" and not gear.two_hands:
                self._carry(thing.kind)
        says_more = any(mark in word for mark in "([:") or any(map(str.isdigit, word))
        if says_more or not identify("gear", word, self.rules):
            self.details.append(word)
        return True

    def _use(self, thing: Thing) -> str:
        if thing.own:
            return "ranged" if thing.own.range else "melee"
        return self.gear[thing.kind].kind if thing.kind else ""

    def _carry(self, kind: str) -> bool:
        if self.rules.sheets.gear_refusal(self.fighter, kind):
            return False
        self.fighter = replace(self.fighter, gear=(*self.fighter.gear, Item(0, kind)))
        return True

    def _arm(self, weapon: OwnWeapon) -> bool:
        sheet = self.fighter.sheet
        if weapon not in sheet.arms and len(sheet.arms) < MOST_ARMS:
            self.fighter = replace(self.fighter, sheet=replace(sheet, arms=(*sheet.arms, weapon)))
        return weapon in self.fighter.sheet.arms
