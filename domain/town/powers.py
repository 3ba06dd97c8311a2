"""T9: a spell or prayer with its boosts applied."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from domain.combat.verbs import AT_CELL, AT_UNIT
from domain.core.say import Refusal, Say, term, worded
from domain.ruleset.views import Aim
from domain.state.battle import Deed
from domain.town.book import Book
from domain.town.pack import Power

Kind = Literal["spells", "prayers"]
KINDS: dict[str, Kind] = {"cast": "spells", "pray": "prayers"}
_REPLACED = ("range", "damage", "amount", "effects", "spread", "revives")


class Casting(NamedTuple):
    kind: Kind
    id: str
    power: Power  # As boosted.
    boosts: int
    edges: tuple[str, ...]  # Those chosen for a gift.
    trapping: str = ""  # Named for this casting, in place of that on his sheet.

    @property
    def name(self) -> Say:
        return term(self.kind, self.id)

    @property
    def skill(self) -> str:
        return "magic" if self.kind == "spells" else "prayer"

    @property
    def cost(self) -> int:
        return 1 + self.boosts if self.kind == "spells" else 0

    @property
    def aim(self) -> Aim:
        power = self.power
        if power.does == "wall":
            return Aim(AT_CELL.slots * power.amount, 1)
        if power.does == "teleport" and power.range and not power.spread:
            return Aim(("unit", "cell"), 2)
        if power.does in ("blast", "fly", "teleport"):
            return AT_CELL
        return Aim() if power.spread or not power.range else Aim(AT_UNIT.slots * power.targets, 1)


def powers_of(book: Book, kind: Kind) -> dict[str, Power]:
    return book.pack.spells if kind == "spells" else book.pack.prayers


def combat_edges(book: Book) -> list[str]:
    return [key for key, edge in book.pack.edges.items() if edge.combat]


def all_trappings(book: Book, kind: Kind) -> dict[str, Say]:
    powers = powers_of(book, kind).values()
    return {key: worded(name) for power in powers for key, name in power.trappings.items()}


def boosted(book: Book, deed: Deed) -> Casting:
    kind = KINDS[deed.verb]
    power = powers_of(book, kind).get(deed.what)
    if power is None:
        raise Refusal(f"town.no.which_{kind}")
    edges = combat_edges(book) if power.does == "gift" else []
    looks = list(dict.fromkeys(word for word in deed.mods if word in power.trappings))
    if len(looks) > 1:
        raise Refusal("town.no.two_trappings")
    chosen = [word for word in deed.mods if word not in edges and word not in looks]
    changes: dict[str, Any] = {"targets": power.targets}
    times, add = 1, 0
    for word in chosen:
        boost = power.boosts.get(word)
        if boost is None and word in all_trappings(book, kind):
            name = all_trappings(book, kind)[word]
            raise Refusal("town.no.such_trapping", trapping=name, power=term(kind, deed.what))
        if boost is None:
            raise Refusal("town.no.such_boost", boost=word)
        if chosen.count(word) > boost.most:
            raise Refusal("town.no.boost_limit", boost=worded(boost.name), most=boost.most)
        for rival in boost.not_with:
            if rival in chosen:
                other = worded(power.boosts[rival].name)
                raise Refusal("town.no.boosts_clash", boost=worded(boost.name), other=other)
        times, add = times * boost.times, add + boost.add
        changes |= {
            key: getattr(boost, key) for key in _REPLACED if getattr(boost, key) is not None
        }
        changes["targets"] += boost.more_targets
    if book.options["boost_order"] == "add_first":
        changes["difficulty"] = (power.difficulty + add) * times
    else:
        changes["difficulty"] = power.difficulty * times + add
    gifts = tuple(dict.fromkeys(word for word in deed.mods if word in edges))
    as_boosted = replace(power, **changes) if chosen else power
    return Casting(kind, deed.what, as_boosted, len(chosen), gifts, "".join(looks))
