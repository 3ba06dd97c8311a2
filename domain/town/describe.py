"""A fighter's sheet in words and in JSON."""

from collections.abc import Iterator, Sequence

from domain.core.dice import Mods, total
from domain.core.say import Arg, Say, say, term
from domain.ruleset.views import Card, Figure, Glance, Progress, Score
from domain.town import figures
from domain.town.armoury import weapon_term
from domain.town.book import Book, trait_name
from domain.town.build import flags
from domain.town.die import die_name
from domain.town.effects import edges_in_force
from domain.town.own_weapons import OwnWeapon
from domain.town.sheet import ATTRIBUTES, TIERS, XP_PER_POINT, Townsman, rank_of, unspent_points

# The grid's attributes and skills, each with how readily a narrow one spares it.
_ATTRIBUTES = dict(zip(ATTRIBUTES, (2, 4, 3, 2, 2), strict=True))
_SKILLS = {"fighting": 0, "shooting": 0, "throwing": 8, "notice": 8, "healing": 9}


def rank_name(xp: int) -> Say:
    return say(f"town.rank.{rank_of(xp)}")


def effect_lines(book: Book, effects: dict[str, int]) -> tuple[Say, ...]:
    return tuple(
        say("effects.trait", trait=trait_name(effect), n=value)
        if effect in ATTRIBUTES or effect in book.pack.skills
        else say(f"effects.{effect}", n=value)
        for effect, value in effects.items()
    )


def three_figures(pace: Mods, parry: Mods, toughness: Mods) -> tuple[Figure, ...]:
    return (
        Figure(say("town.figure.pace"), pace),
        Figure(say("town.figure.parry"), parry),
        Figure(say("town.figure.toughness"), toughness),
    )


def attribute_dice(fighter: Townsman) -> tuple[tuple[Say, Arg], ...]:
    dice = fighter.sheet.attributes
    return tuple((say(f"town.short.{name}"), die_name(dice[name])) for name in ATTRIBUTES)


def _listed(label: str, kind: str, ids: Sequence[str]) -> Iterator[Say]:
    if ids:
        yield say(f"town.card.{label}", list=tuple(term(kind, one) for one in ids))


def sheet_lines(book: Book, fighter: Townsman) -> Iterator[Say]:
    sheet = fighter.sheet
    if sheet.skills:
        skills = tuple(
            say("town.trait_die", trait=trait_name(skill), die=die_name(sheet.skills[skill]))
            for skill in book.pack.skills
            if skill in sheet.skills
        )
        yield say("town.card.skills", list=skills)
    for own in sheet.arms:
        yield say("arms.card", weapon=own.name, damage=(own.damage, *_properties(own)))
    yield from _listed("gear", "gear", fighter.kinds)
    yield from _listed("edges", "edges", edges_in_force(book.pack, sheet.edges))
    for kind in ("hindrances", "abilities", "spells", "prayers"):
        yield from _listed(kind, kind, getattr(sheet, kind))
    yield from _listed(
        "injuries", "injuries", [*sheet.injuries, *([sheet.sore] if sheet.sore else [])]
    )


def _tracks(book: Book, fighter: Townsman) -> tuple[tuple[Say, int], ...]:
    boxes = {
        "shaken": 1,
        "wounds": book.pack.tiers[fighter.sheet.tier].falls_at,
        "power": figures.power_points(book, fighter),
    }
    return tuple((say(f"exports.track.{name}"), count) for name, count in boxes.items() if count)


def _scores(book: Book, fighter: Townsman, derived: Sequence[Figure]) -> Iterator[Score]:
    sheet = fighter.sheet

    def trait(name: str, heading: Say, group: str, spare: int) -> Score:
        die = sheet.die(name)
        shown = die_name(die) if die else ""
        return Score(heading, trait_name(name), shown, die or None, group, spare)

    tier, rank = say("town.column.tier"), say("town.column.rank")
    yield Score(tier, tier, say(f"town.short.{sheet.tier}"), TIERS.index(sheet.tier), "kind", 5)
    yield Score(rank, rank, rank_name(fighter.xp), fighter.xp, "kind", 9)
    for name, spare in _ATTRIBUTES.items():
        yield trait(name, say(f"town.short.{name}"), "attributes", spare)
    for name, spare in _SKILLS.items():
        if name in book.pack.skills:
            yield trait(name, say(f"roster.column.{name}"), "skills", spare)
    for name, figure in zip(("pace", "parry", "toughness"), derived, strict=True):
        heading, value = say(f"roster.column.{name}"), figure.value
        yield Score(heading, figure.label, value, value, "figures", int(name == "pace"))


def _glance(book: Book, fighter: Townsman, derived: Sequence[Figure]) -> Glance:
    """The dagger that everyone has for nothing does not make him armed."""
    sheet = fighter.sheet
    return Glance(
        scores=tuple(_scores(book, fighter, derived)),
        arms=tuple(
            weapon_term(kind)
            for kind in book.carried(fighter)
            if book.gear(fighter)[kind].is_weapon
        ),
        harms=tuple(term("injuries", one) for one in (*sheet.injuries, sheet.sore) if one),
        needs_arms=not book.amount(fighter, "natural_weapon"),
        can_have_goal=True,
    )


def card(book: Book, fighter: Townsman) -> Card:
    sheet, effects = fighter.sheet, figures.at_rest(book, fighter)
    done = fighter.xp % XP_PER_POINT
    points = unspent_points(fighter)
    derived = three_figures(
        figures.pace(book, effects),
        figures.parry(sheet, effects),
        figures.toughness(sheet, effects),
    )
    return Card(
        headline=(
            term("tiers", sheet.tier),
            rank_name(fighter.xp),
            *([say("town.card.points", points=points)] if points else []),
        ),
        stats=attribute_dice(fighter),
        figures=derived,
        lines=tuple(sheet_lines(book, fighter)),
        progress=Progress(
            done, XP_PER_POINT, say("town.card.progress", xp=fighter.xp, needed=XP_PER_POINT - done)
        ),
        warnings=flags(book, fighter),
        tracks=_tracks(book, fighter),
        glance=_glance(book, fighter, derived),
    )


def summary(book: Book, fighter: Townsman) -> dict[str, object]:
    sheet, effects = fighter.sheet, figures.at_rest(book, fighter)
    return {
        "name": fighter.name,
        "tier": sheet.tier,
        "xp": fighter.xp,
        "rank": rank_of(fighter.xp),
        "points": unspent_points(fighter),
        "attributes": {name: die_name(sheet.attributes[name]) for name in ATTRIBUTES},
        "skills": {name: die_name(die) for name, die in sheet.skills.items()},
        **{
            kind: list(getattr(sheet, kind))
            for kind in ("edges", "hindrances", "abilities", "spells", "prayers")
        },
        "gear": list(fighter.kinds),
        "pace": total(figures.pace(book, effects)),
        "parry": total(figures.parry(sheet, effects)),
        "toughness": total(figures.toughness(sheet, effects)),
        "armor": total(effects("armor")),
        "attacks": list(_attacks(book, fighter)),
    }


def _properties(own: OwnWeapon) -> Iterator[Arg]:
    if own.range:
        yield "/".join(map(str, own.range))
    for figure in ("ap", "reach", "reload"):
        if value := getattr(own, figure):
            yield say(f"town.gear.{figure}", n=value)
    if own.two_hands:
        yield say("town.gear.two_hands")


def _attacks(book: Book, fighter: Townsman) -> Iterator[dict[str, object]]:
    for own in fighter.sheet.arms:
        yield {"name": own.name, "damage": own.damage}
    for kind in fighter.kinds:
        if (gear := book.pack.gear[kind]).is_weapon:
            yield {"name": gear.name.in_language("en"), "damage": gear.damage or f"Str+d{gear.die}"}
