"""Reads a Foundry VTT actor of the SWADE system, in the `system` layout or the older `data` one.

An export holds what was typed in. Foundry applies active effects and works out Parry and
Toughness only when it shows the sheet, so the same is done here.
"""

import re
from collections.abc import Iterator

from domain.core.say import Arg, say
from domain.ruleset.protocol import Rules
from domain.town.sheet import ATTRIBUTES, RANKS
from saves.importers.town.described import listed
from saves.importers.town.loose import (
    amount,
    at,
    checked_trait,
    keep_figure,
    number,
    prose,
    rows,
    words,
)
from saves.importers.town.names import by_id, identify, meaning
from saves.importers.town.printed import Printed, Trait

_MODES = {2: "add", 3: "downgrade", 4: "upgrade", 5: "override"}
_LISTS = {"edge": "edges", "hindrance": "hindrances", "ability": "abilities", "power": "powers"}
_GEAR = ("weapon", "armor", "shield", "gear", "consumable")
_STORED, _CARRIED = 0, 1
_DURATIONS = ("rounds", "turns", "seconds", "value")
_BRACKETED = re.compile(r"\((\d\d?)\)")
_ABOUT = ("species.name", "archetype", "biography.value", "appearance", "goals", "notes")


def _system(document: object) -> object:
    return at(document, "system") or at(document, "data")


def is_actor(data: object) -> bool:
    attributes = at(_system(data), "attributes")
    return isinstance(attributes, dict) and any(at(attributes, f"{one}.die") for one in ATTRIBUTES)


def _is_equipped(item: object) -> bool:
    status = number(_system(item), "equipStatus")
    return bool(at(_system(item), "equipped")) if status is None else status > _CARRIED


def _is_passing(effect: object) -> bool:
    """It has a duration, or is a state such as Prone."""
    lasts = any(amount(effect, f"duration.{unit}") > 0 for unit in _DURATIONS)
    return lasts or bool(at(effect, "statuses") or at(effect, "flags.core.statusId"))


def _effects(data: object) -> Iterator[object]:
    """Older versions copy an item's effects to its owner; they must not count twice."""
    own = rows(data, "effects")
    copied = {words(effect, "origin").rpartition(".")[2] for effect in own} - {""}
    yield from own
    for item in rows(data, "items"):
        kind = item.get("type")
        is_idle = kind in ("power", "consumable") or (kind in _GEAR and not _is_equipped(item))
        if not is_idle and words(item, "_id") not in copied:
            yield from (one for one in rows(item, "effects") if one.get("transfer", True))


def _with_figures(name: str, system: object, kind: str) -> str:
    if kind != "weapon":
        bonus = amount(system, "armor") or amount(system, "parry")
        return f"{name} (+{bonus})" if bonus > 0 else name
    skill = words(system, "actions.trait") or words(system, "actions.skill")
    notes = ", ".join(filter(None, (prose(system, "notes"), skill)))
    bands, ap = words(system, "range"), amount(system, "ap")
    return listed(name, words(system, "damage"), bands, notes, AP=ap)


class _Actor:
    def __init__(self, data: object, rules: Rules) -> None:
        self.system, self.items, self.rules = _system(data), rows(data, "items"), rules
        is_wild = at(data, "type") == "character" or at(self.system, "wildcard")
        self.printed = Printed(words(data, "name"), "wild" if is_wild else "extra")
        self.changes: dict[str, list[object]] = {}
        for effect in _effects(data):
            if at(effect, "disabled"):
                continue
            if _is_passing(effect):
                self.printed.passing.append(words(effect, "name") or words(effect, "label") or "?")
                continue
            for change in rows(effect, "changes") or rows(effect, "system.changes"):
                path = words(change, "key").partition(".")[2]
                self.changes.setdefault(path, []).append(change)

    def changed(self, value: int, *paths: str) -> int:
        for change in (one for path in paths for one in self.changes.get(path, ())):
            by = amount(change, "value")
            mode = words(change, "type") or _MODES.get(amount(change, "mode"), "")
            results = {"add": value + by, "subtract": value - by, "override": by}
            value = (results | {"upgrade": max(value, by), "downgrade": min(value, by)}).get(
                mode, value
            )
        return value

    def value(self, path: str) -> int:
        return self.changed(amount(self.system, path), path)

    def worn(self, kind: str) -> list[object]:
        return [_system(one) for one in self.items if one.get("type") == kind and _is_equipped(one)]

    def trait(self, name: Arg, sides: int, plus: int) -> Trait:
        if sides > 12 and not sides % 2:  # Each step past d12 is +1.
            sides, plus = 12, plus + (sides - 12) // 2
        return checked_trait(self.printed, name, f"d{sides}" + (f"{plus:+}" if plus else ""))

    def read_attributes(self) -> None:
        for name in ATTRIBUTES:
            die = f"attributes.{name}.die"
            sides, plus = self.value(f"{die}.sides"), amount(self.system, f"{die}.modifier")
            if amount(self.system, f"{die}.sides") > 0:
                sides = max(sides, 1)  # Injuries may take a die down to nothing.
            self.printed.attributes[name] = self.trait(say(f"town.attribute.{name}"), sides, plus)

    def read_items(self) -> None:
        printed = self.printed
        for item in sorted(self.items, key=lambda item: not _is_equipped(item)):
            name, kind, system = words(item, "name").strip(), words(item, "type"), _system(item)
            if not name:
                continue
            if (swid := words(system, "swid")) not in ("", "none"):
                printed.ids[name] = swid
            if kind == "skill":
                die = amount(system, "die.sides"), amount(system, "die.modifier")
                printed.skills.append((name, self.trait(name[:60], *die)))
            elif kind in _LISTS:
                text = prose(system, "description") if kind == "ability" else ""
                line = f"{name}: {text}" if text else name
                printed.ids[line] = printed.ids.get(name, "")
                getattr(printed, _LISTS[kind]).append(line)
            elif kind in _GEAR:
                is_off = kind in ("armor", "shield") and not _is_equipped(item)
                is_off = is_off or number(system, "equipStatus") == _STORED
                count = amount(system, "quantity")
                line = _with_figures(name + f" x{count}" * (count > 1), system, kind)
                printed.ids[line] = printed.ids.get(name, "")
                (printed.stowed if is_off else printed.gear).append(line)
            else:
                printed.remarks.append(name)

    def pace(self) -> int | None:
        base = words(self.system, "pace.base") or "ground"
        paths = (f"pace.{base}", "pace.ground", "stats.speed.value")
        given = [found for path in paths if (found := number(self.system, path)) is not None]
        return max(0, self.changed(given[0], "pace", *dict.fromkeys(paths))) if given else None

    def is_worked_out(self, figure: str) -> bool:
        is_typed = amount(self.system, f"stats.{figure}.value") > 0
        return bool(at(self.system, f"details.autoCalc{figure.title()}")) or not is_typed

    def skill(self, name: str) -> str | None:
        swid = self.printed.ids.get(name, "")
        return identify("skills", name, self.rules) or by_id("skills", swid, self.rules)

    def parry(self) -> int:
        if not self.is_worked_out("parry"):
            return self.value("stats.parry.value")
        dice = [trait for name, trait in self.printed.skills if self.skill(name) == "fighting"]
        die = dice[0].die if dice and dice[0] != Trait(4, -2) else 0
        shield = max((amount(one, "parry") for one in self.worn("shield")), default=0)
        weapons = sum(amount(one, "parry") for one in self.worn("weapon"))
        base = 2 + die // 2 + shield + weapons + self.value("stats.parry.modifier")
        return max(0, self.changed(base, "stats.parry.value"))

    def toughness_and_armor(self) -> tuple[int, int]:
        if not self.is_worked_out("toughness"):
            typed = _BRACKETED.search(words(self.system, "stats.toughness.value"))
            armor = int(typed[1]) if typed else self.value("stats.toughness.armor")
            return self.value("stats.toughness.value"), armor
        torso = [one for one in self.worn("armor") if at(one, "locations.torso") is not False]
        natural = [amount(one, "armor") for one in torso if at(one, "isNaturalArmor")]
        layers = [amount(one, "armor") for one in torso if not at(one, "isNaturalArmor")]
        best, second, *_ = sorted([*layers, 0, 0], reverse=True)
        armor = max(0, self.changed(sum(natural) + best + second // 2, "stats.toughness.armor"))
        body = 2 + self.printed.attributes["vigor"].die // 2 + self.value("stats.size")
        body += self.value("stats.toughness.modifier")
        body += sum(amount(one, "toughness") for one in torso)
        return max(1, self.changed(body, "stats.toughness.value")) + armor, armor

    def read_career(self) -> None:
        printed, advances = self.printed, at(self.system, "advances")
        taken = [one for one in rows(advances, "list") if not one.get("planned")]
        if taken and words(advances, "mode") != "legacy":
            # The stored rank is stale in this mode. Foundry counts four advances to a rank.
            printed.advances = len(taken)
            printed.rank = RANKS[min(len(taken) // 4, len(RANKS) - 1)]
        else:
            printed.advances = max(0, amount(advances, "value"))
            printed.rank = meaning("ranks", words(advances, "rank"))


def character(data: object, rules: Rules) -> Printed:
    actor = _Actor(data, rules)
    printed = actor.printed
    printed.remarks += [prose(actor.system, f"details.{path}") for path in _ABOUT]
    actor.read_attributes()
    actor.read_items()
    actor.read_career()
    toughness, armor = actor.toughness_and_armor()
    figures = {"pace": actor.pace(), "parry": actor.parry(), "toughness": toughness, "armor": armor}
    for figure, value in figures.items():
        keep_figure(printed, figure, value)
    return printed
