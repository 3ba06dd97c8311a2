"""T12: the five ways to spend a point, and promotion."""

from collections.abc import Sequence
from dataclasses import replace

from domain.core.say import Refusal, Say, say, term
from domain.core.table import Question, Table
from domain.state.battle import Deed
from domain.town.armoury import weapon_term
from domain.town.book import Book, trait_name
from domain.town.build import edge_refusal
from domain.town.die import die_name
from domain.town.sheet import ATTRIBUTES, TIERS, Sheet, Townsman, rank_of, unspent_points

PROMOTION_COST = 3


def cost_of(deed: Deed) -> int:
    return PROMOTION_COST if deed.verb == "promote" else 1


def advance(book: Book, fighter: Townsman, deed: Deed, table: Table) -> Townsman:
    if deed.verb not in _WAYS:
        raise Refusal("town.no.such_deed", verb=deed.verb)
    cost = cost_of(deed)
    if unspent_points(fighter) < cost:
        raise Refusal("town.no.points", cost=cost, points=unspent_points(fighter))
    sheet = _WAYS[deed.verb](book, fighter, deed, table)
    return replace(fighter, sheet=replace(sheet, spent=sheet.spent + cost))


def is_below_attribute(book: Book, sheet: Sheet, skill: str) -> bool:
    return sheet.skills[skill] < sheet.attributes[book.pack.skills[skill].attribute]


def _stepped(fighter: Townsman, trait: str, table: Table) -> int:
    die = fighter.sheet.die(trait)
    if die >= 12:
        raise Refusal("town.no.above_d12", trait=trait_name(trait))
    table.record("town.improves", fighter, trait=trait_name(trait), die=die_name(die + 2))
    return die + 2


def _once_per_rank(fighter: Townsman, what: str) -> Sheet:
    sheet, rank = fighter.sheet, rank_of(fighter.xp)
    if f"{rank}/{what}" in sheet.taken_this_rank:
        raise Refusal("town.no.once_per_rank", rank=say(f"town.rank.{rank}"))
    return replace(sheet, taken_this_rank=(*sheet.taken_this_rank, f"{rank}/{what}"))


def _improve_skill(book: Book, fighter: Townsman, deed: Deed, table: Table) -> Sheet:
    sheet, skills = fighter.sheet, (deed.what, *deed.mods)
    if len(skills) > 2 or len(set(skills)) < len(skills):
        raise Refusal("town.no.two_different_skills")
    for skill in skills:
        if skill not in sheet.skills:
            raise Refusal("town.no.lacks_skill", name=fighter.name, trait=trait_name(skill))
        if len(skills) == 2 and not is_below_attribute(book, sheet, skill):
            raise Refusal("town.no.whole_point", trait=trait_name(skill))
    raised = {skill: _stepped(fighter, skill, table) for skill in skills}
    if len(skills) == 1 and is_below_attribute(book, sheet, deed.what):
        table.tell("town.half_a_point", fighter)
    return replace(sheet, skills=sheet.skills | raised)


def _learn_skill(book: Book, fighter: Townsman, deed: Deed, table: Table) -> Sheet:
    sheet = fighter.sheet
    if deed.what not in book.pack.skills:
        raise Refusal("camp.unknown", id=deed.what)
    if deed.what in sheet.skills:
        raise Refusal("town.no.has_skill", name=fighter.name, trait=trait_name(deed.what))
    table.record("town.learns_skill", fighter, trait=trait_name(deed.what))
    return replace(sheet, skills=sheet.skills | {deed.what: 4})


def _improve_attribute(book: Book, fighter: Townsman, deed: Deed, table: Table) -> Sheet:
    if deed.what not in ATTRIBUTES:
        raise Refusal("camp.unknown", id=deed.what)
    sheet = _once_per_rank(fighter, "attribute")
    raised = {deed.what: _stepped(fighter, deed.what, table)}
    return replace(sheet, attributes=sheet.attributes | raised)


def _promote(book: Book, fighter: Townsman, deed: Deed, table: Table) -> Sheet:
    if fighter.sheet.tier == TIERS[-1]:
        raise Refusal("town.no.top_tier", name=fighter.name)
    tier = TIERS[TIERS.index(fighter.sheet.tier) + 1]
    table.record("town.promoted", fighter, tier=term("tiers", tier))
    return replace(fighter.sheet, tier=tier)


def _learn_edge(book: Book, fighter: Townsman, deed: Deed, table: Table) -> Sheet:
    edge, sheet = book.pack.edges.get(deed.what), fighter.sheet
    if edge is None:
        raise Refusal("camp.unknown", id=deed.what)
    if deed.what in sheet.edges and edge.taken == "once":
        raise Refusal("town.no.has_edge", edge=term("edges", deed.what))
    if why := edge_refusal(book, fighter, deed.what):
        raise Refusal(why.id, **why.args)
    if edge.taken == "once_per_rank":
        sheet = _once_per_rank(fighter, deed.what)
    table.record("town.learns_edge", fighter, edge=term("edges", deed.what))
    sheet = replace(sheet, edges=(*sheet.edges, deed.what))
    if "trademark" in edge.effects and not sheet.trademark:
        weapons = [(kind, weapon_term(kind)) for kind in book.weapons(fighter)]
        sheet = replace(sheet, trademark="".join(_choose(fighter, weapons, 1, deed, table)))
    return _learn_powers(book, replace(fighter, sheet=sheet), deed, table)


def _learn_powers(book: Book, fighter: Townsman, deed: Deed, table: Table) -> Sheet:
    """T13: spells and prayers are chosen when the edge is taken."""
    sheet, effects, pack = fighter.sheet, book.pack.edges[deed.what].effects, book.pack
    more = effects.get("powers", 0)
    count = more + book.figures.spells_known * ("mage" in effects)
    count += book.figures.prayers_known * ("priest" in effects)
    if not count:
        return sheet
    open_to_him = [
        (key, term(kind, key))
        for kind, calling in (("spells", "mage"), ("prayers", "priest"))
        if calling in effects or (more and book.amount(fighter, calling))
        for key in getattr(pack, kind)
        if key not in getattr(sheet, kind)
    ]
    if not open_to_him:
        raise Refusal("town.no.knows_all", name=fighter.name)
    chosen = _choose(fighter, open_to_him, count, deed, table)
    table.record(
        "town.learns_powers", fighter, list=tuple(dict(open_to_him)[key] for key in chosen)
    )
    return replace(
        sheet,
        spells=sheet.spells + tuple(key for key in chosen if key in pack.spells),
        prayers=sheet.prayers + tuple(key for key in chosen if key not in pack.spells),
    )


def _choose(
    fighter: Townsman, choices: Sequence[tuple[str, Say]], count: int, deed: Deed, table: Table
) -> list[str]:
    """What a typed order has named already is not asked again."""
    keys = [key for key, _ in choices]
    count = min(count, len(keys))
    if deed.mods:
        if len(deed.mods) != count or len(set(deed.mods) & set(keys)) != count:
            raise Refusal("town.no.choose", count=count, list=tuple(name for _, name in choices))
        return list(deed.mods)
    if count == len(keys):
        return keys
    question = Question(
        "edge_choice",
        "many" if count > 1 else "choice",
        say("town.ask.edge_choice", name=fighter.name, edge=term("edges", deed.what), count=count),
        fighter.warband,
        fighter.id,
        tuple(choices),
        ",".join(keys[:count]),
        low=count,
        high=count,
    )
    return table.ask(question).split(",")


_WAYS = {
    "improve_skill": _improve_skill,
    "improve_attribute": _improve_attribute,
    "learn_skill": _learn_skill,
    "learn_edge": _learn_edge,
    "promote": _promote,
}
