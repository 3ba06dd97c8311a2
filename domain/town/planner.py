"""The shortest way to an edge, a die or a tier, found by trying the real advances."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import combinations, count
from typing import NamedTuple

from domain.core.say import BadInput, Refusal, Say, say, term
from domain.core.table import quiet_table
from domain.ruleset.counsel import Step, Way
from domain.state.battle import Deed
from domain.town import advances
from domain.town.book import Book, trait_name
from domain.town.die import DICE, die_name, parse_die
from domain.town.sheet import ATTRIBUTES, RANKS, TIERS, XP_PER_POINT, XP_PER_RANK, Sheet, Townsman


class Target(NamedTuple):
    """A goal, read: an edge or a tier, or a trait with its die."""

    kind: str
    id: str
    die: int = 0

    @property
    def name(self) -> Say:
        if self.kind == "trait":
            return say("town.trait_die", trait=trait_name(self.id), die=die_name(self.die))
        return term(self.kind, self.id)


def target_of(book: Book, goal: str) -> Target:
    trait, has_die, die = goal.partition(":")
    if has_die and (trait in ATTRIBUTES or trait in book.pack.skills):
        return Target("trait", trait, parse_die(die))
    if goal in book.pack.edges:
        return Target("edges", goal)
    if goal in TIERS:
        return Target("tiers", goal)
    raise BadInput("advances.unknown_goal", goal=goal)


def has_reached(book: Book, sheet: Sheet, target: Target) -> bool:
    """An edge that can be taken again is never reached: as a goal it means one more."""
    if target.kind == "trait":
        return sheet.die(target.id) >= target.die
    if target.kind == "tiers":
        return TIERS.index(sheet.tier) >= TIERS.index(target.id)
    return target.id in sheet.edges and book.pack.edges[target.id].taken == "once"


def earlier_edges(book: Book, key: str) -> tuple[str, ...]:
    edge = book.pack.edges[key]
    return (*edge.after, *filter(None, [edge.improves]))


def _wanted(book: Book, sheet: Sheet, target: Target) -> tuple[list[str], dict[str, int]]:
    """The edges that could bring him nearer, and the die up to which each trait could."""
    if target.kind != "edges":
        return [], {target.id: target.die} if target.die else {}
    edges, dice = [target.id], dict[str, int]()
    for key in edges:
        edge = book.pack.edges[key]
        for trait, die in (*edge.needs.items(), *edge.needs_one.items()):
            dice[trait] = max(dice.get(trait, 0), parse_die(die))
        edges += [one for one in earlier_edges(book, key) if one not in (*edges, *sheet.edges)]
    skills = [trait for trait in dice if trait not in ATTRIBUTES]
    for skill in skills if skills[1:] else ():  # Below their attributes, two rise for one point.
        linked = book.pack.skills[skill].attribute
        dice[linked] = max(dice.get(linked, 0), dice[skill])
    return edges, dice


def _deeds(sheet: Sheet, target: Target, edges: list[str], dice: dict[str, int]) -> Iterator[Deed]:
    low = [trait for trait, die in dice.items() if sheet.die(trait) < die]
    known = [trait for trait in low if trait in sheet.skills]
    yield from (Deed("improve_skill", one, mods=(other,)) for one, other in combinations(known, 2))
    for trait in low:
        verb = "improve_skill" if trait in known else "learn_skill"
        yield Deed("improve_attribute" if trait in ATTRIBUTES else verb, trait)
    yield from (Deed("learn_edge", k) for k in edges if k == target.id or k not in sheet.edges)
    if target.kind == "tiers":
        yield Deed("promote")


def _earliest(book: Book, fighter: Townsman, deed: Deed) -> Townsman:
    """Him after the deed, at the least XP that allows it. Only a new rank allows anything new."""
    paid = max(fighter.xp, (fighter.sheet.spent + advances.cost_of(deed)) * XP_PER_POINT)
    *sooner, last = paid, *range(XP_PER_RANK * (paid // XP_PER_RANK + 1), _TOP_XP + 1, XP_PER_RANK)
    for xp in sooner:
        try:
            return advances.advance(book, replace(fighter, xp=xp), deed, quiet_table())
        except Refusal:
            continue
    return advances.advance(book, replace(fighter, xp=last), deed, quiet_table())


_TOP_XP = XP_PER_RANK * (len(RANKS) - 1)


def plan(book: Book, fighter: Townsman, goal: str) -> Way:
    target = target_of(book, goal)
    if has_reached(book, fighter.sheet, target):
        return Way(fighter.xp, ())
    if target.die > DICE[-1]:
        raise Refusal("town.no.above_d12", trait=trait_name(target.id))
    edges, dice = _wanted(book, fighter.sheet, target)
    order, seen = count(), set[Hashable]()
    queue = [(fighter.xp, fighter.sheet.spent, next(order), fighter, tuple[Step, ...]())]
    obstacles: dict[str, Say] = {}
    while queue:
        xp, spent, _, him, steps = heappop(queue)
        sheet = him.sheet
        is_taken = target.kind == "edges" and steps and steps[-1].deed.what == target.id
        if is_taken or has_reached(book, sheet, target):
            return Way(xp, steps)
        taken = frozenset(sheet.edges), frozenset(sheet.taken_this_rank)
        if (state := (spent, sheet.tier, taken, *map(sheet.die, dice))) in seen:
            continue
        seen.add(state)
        for deed in _deeds(sheet, target, edges, dice):
            try:
                then = _earliest(book, him, deed)
            except Refusal as refused:
                obstacles[deed.what] = refused.why
                continue
            step = Step(deed, then.xp, step_name(sheet, deed))
            heappush(queue, (then.xp, then.sheet.spent, next(order), then, (*steps, step)))
    capped = any(trait in obstacles for trait in ATTRIBUTES)
    why = say("advances.too_few_ranks") if capped else obstacles[target.id]
    raise Refusal("advances.no_way", name=fighter.name, goal=target.name, why=why)


def step_name(sheet: Sheet, deed: Deed) -> Say:
    if deed.verb == "promote":
        return term("tiers", next_tier(sheet))
    if deed.verb == "learn_edge":
        return term("edges", deed.what)
    dice = (Target("trait", one, next_die(sheet, one)).name for one in (deed.what, *deed.mods))
    return say("advances.together", list=tuple(dice))


def next_tier(sheet: Sheet) -> str:
    return TIERS[min(TIERS.index(sheet.tier) + 1, len(TIERS) - 1)]


def next_die(sheet: Sheet, trait: str) -> int:
    return next((die for die in DICE if die > sheet.die(trait)), sheet.die(trait))
