"""What a pack entry does, told from its figures, so that the two cannot disagree."""

from domain.core.say import Say, say, term, verbatim, worded
from domain.town.book import Book, trait_name
from domain.town.describe import effect_lines
from domain.town.pack import Edge, Power, PowerBoost, Quality, Row, Skill, Tier, TownGear


def explain(book: Book, kind: str, entry: str) -> tuple[Say, ...]:
    match found := book.pack.entry(kind, entry):
        case TownGear():
            return (*_gear(found), *effect_lines(book, found.effects))
        case Edge():
            return (*effect_lines(book, found.effects), *_requirements(found))
        case Quality():
            return effect_lines(book, found.effects)
        case Power():
            return _power(found)
        case Row():
            return _row(found)
        case Skill():
            return (say("explain.linked", trait=trait_name(found.attribute)),)
        case Tier():
            return _holding(
                (True, say("explain.falls_at", n=found.falls_at)),
                (found.wild_die, say("town.wild_die")),
                (found.bennies, say("effects.bennies", n=found.bennies)),
                (found.injury, say("effects.injury", n=found.injury)),
            )
    return ()


def _holding(*facts: tuple[object, Say]) -> tuple[Say, ...]:
    return tuple(fact for holds, fact in facts if holds)


def _gear(gear: TownGear) -> tuple[Say, ...]:
    ranges = "/".join(map(str, gear.range or ()))
    return _holding(
        (gear.range, say("town.gear.range", skill=trait_name(gear.skill), range=ranges)),
        (gear.die, say("town.gear.die", die=gear.die)),
        (gear.damage, verbatim(gear.damage)),
        (gear.ap, say("town.gear.ap", n=gear.ap)),
        (gear.reach, say("town.gear.reach", n=gear.reach)),
        (gear.reload, say("town.gear.reload", n=gear.reload)),
        (gear.strength, say("town.gear.strength", die=gear.strength)),
        (gear.two_hands, say("town.gear.two_hands")),
        (gear.ignores_shields, say("town.gear.ignores_shields")),
        (gear.point_blank, say("town.gear.point_blank")),
    )


def _requirements(edge: Edge) -> tuple[Say, ...]:
    def dice(traits: dict[str, str]) -> list[Say]:
        return [say("town.trait_die", trait=trait_name(t), die=die) for t, die in traits.items()]

    needs = (
        *_holding((edge.rank != "novice", say(f"town.rank.{edge.rank}"))),
        *dice(edge.needs),
        *_any_of(dice(edge.needs_one)),
        *_any_of([term("edges", one) for one in edge.after]),
        *_holding((edge.improves, term("edges", edge.improves))),
    )
    return _holding(
        (needs, say("explain.needs", list=needs)),
        (edge.taken != "once", say(f"explain.taken.{edge.taken}")),
    )


def _any_of(choices: list[Say]) -> tuple[Say, ...]:
    if len(choices) < 2:
        return tuple(choices)
    return (say("explain.either", one=tuple(choices[:-1]), other=choices[-1]),)


def _power(power: Power) -> tuple[Say, ...]:
    boosts = tuple(_boost(boost) for boost in power.boosts.values())
    return _holding(
        (True, say("explain.difficulty", n=power.difficulty)),
        (power.range, say("explain.range", n=power.range)),
        (not power.range, say("explain.self")),
        (True, say("explain.kept" if power.is_kept else "explain.instant")),
        (boosts, say("explain.boosts", list=boosts)),
    )


def _boost(boost: PowerBoost) -> Say:
    cost = " ".join(
        ([f"x{boost.times}"] if boost.times != 1 else [])
        + ([f"{boost.add:+}"] if boost.add else [])
    )
    gives = _holding(
        (boost.range, say("explain.range", n=boost.range or 0)),
        (boost.damage, verbatim(boost.damage or "")),
        (boost.most > 1, say("explain.most", n=boost.most)),
    )
    aside = say("core.aside", parts=gives) if gives else ""
    return say("explain.boost", boost=worded(boost.name), cost=cost or "+0", gives=aside)


def _row(row: Row) -> tuple[Say, ...]:
    if row.low is None:
        return () if row.high is None else (say("explain.up_to", n=row.high),)
    if row.high is None:
        return (say("explain.at_least", n=row.low),)
    span = f"{row.low}-{row.high}" if row.low != row.high else str(row.low)
    return (say("explain.rolled", span=span),)
