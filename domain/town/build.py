"""T11, T13: what a fighter may be built from. One beyond these limits is flagged, not refused."""

from domain.core.say import Say, say, term
from domain.town.book import Book, trait_name
from domain.town.die import parse_die
from domain.town.sheet import RANKS, Sheet, Townsman, rank_of


def steps_above_d4(die: int) -> int:
    return (min(die, 12) - 4) // 2 + max(die - 12, 0)


def attribute_steps(sheet: Sheet) -> int:
    return sum(map(steps_above_d4, sheet.attributes.values()))


def skill_points(book: Book, sheet: Sheet) -> int:
    """A step costs 1 up to the skill's attribute, and 2 above it."""
    points = 0
    for skill, die in sheet.skills.items():
        linked = steps_above_d4(sheet.attributes[book.pack.skills[skill].attribute])
        points += 1 + steps_above_d4(die) + max(0, steps_above_d4(die) - linked)
    return points


def edge_refusal(book: Book, fighter: Townsman, key: str) -> Say | None:
    """Which of the edge's requirements he does not meet."""
    edge, sheet = book.pack.edges[key], fighter.sheet
    if RANKS.index(rank_of(fighter.xp)) < RANKS.index(edge.rank):
        return say("town.no.rank", rank=say(f"town.rank.{edge.rank}"))

    def lacking(needs: dict[str, str]) -> tuple[Say, ...]:
        return tuple(
            say("town.trait_die", trait=trait_name(trait), die=die)
            for trait, die in needs.items()
            if sheet.die(trait) < parse_die(die)
        )

    if missing := lacking(edge.needs):
        return say("town.no.needs", list=missing)
    if edge.needs_one and len(missing := lacking(edge.needs_one)) == len(edge.needs_one):
        return say("town.no.needs_one", list=missing)
    for earlier in (edge.after, ((edge.improves,) if edge.improves else ())):
        if earlier and not any(one in sheet.edges for one in earlier):
            message = "town.no.needs_one" if earlier[1:] else "town.no.needs"
            return say(message, list=tuple(term("edges", one) for one in earlier))
    return None


def flags(book: Book, fighter: Townsman) -> tuple[Say, ...]:
    """Each point that he has spent may have bought one attribute step, or two skill points."""
    if fighter.profile:
        return ()
    sheet, figures = fighter.sheet, book.figures
    steps, points = attribute_steps(sheet), skill_points(book, sheet)
    extra_steps = max(0, steps - figures.attribute_steps)
    extra_points = max(0, points - figures.skill_points)
    found = []
    if extra_steps + (extra_points + 1) // 2 > sheet.spent:
        found.append(
            say(
                "town.flag.beyond_limits",
                steps=steps,
                most_steps=figures.attribute_steps,
                points=points,
                most_points=figures.skill_points,
            )
        )
    unmet = tuple(term("edges", key) for key in sheet.edges if edge_refusal(book, fighter, key))
    if unmet and not sheet.injuries:
        found.append(say("town.flag.edges", list=unmet))
    return tuple(found)
