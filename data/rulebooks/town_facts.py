"""The figures of the entries of the town between battles, for the rule book."""

from collections.abc import Iterator, Mapping

from domain.core.say import Say, say, term, worded
from domain.state.pack import Entry, Pack
from domain.state.town_tables import (
    Course,
    District,
    Errand,
    Find,
    Nickname,
    Room,
    Surgery,
    Temper,
    TownEvent,
    Windfall,
)
from domain.streets.perks import ERRANDS


def town_facts(pack: Pack, entry: Entry) -> tuple[Say, ...]:
    return tuple(_facts(pack, entry))


def _facts(pack: Pack, entry: Entry) -> Iterator[Say]:
    match entry:
        case District():
            yield from _district(entry)
        case Errand():
            yield say("rulebook.town.rolls", list=tuple(_trait(pack, one) for one in entry.traits))
            if entry.modifier:
                yield say("rulebook.town.modifier", n=entry.modifier)
        case Find():
            yield from _windfall(entry.gives) or (say("rulebook.town.nothing"),)
            if entry.needs:
                yield say("rulebook.town.needs", trait=_trait(pack, entry.needs))
        case TownEvent():
            yield from _event(pack, entry)
        case Room():
            yield say("rulebook.fact.price", coins=entry.price)
            yield from _perks(entry.perks)
        case Surgery():
            yield from _surgery(pack, entry)
        case Nickname():
            yield _deed(entry)
        case Temper():
            yield say("rulebook.town.ransom", n=entry.ransom)
            yield say("rulebook.town.pays", n=entry.pays)
            if entry.covets:
                yield say("rulebook.town.covets")


def _trait(pack: Pack, trait: str) -> Say:
    return term("skills", trait) if pack.entry("skills", trait) else say(f"town.attribute.{trait}")


def _district(district: District) -> Iterator[Say]:
    yield say("rulebook.town.yields", coins=district.coins)
    yield from _perks(district.perks)
    if district.recruit:
        yield say("rulebook.town.recruit", who=term("profiles", district.recruit))
    yield say("rulebook.town.missions", list=tuple(term("missions", m) for m in district.missions))
    if streets := tuple(term("districts", one) for one in district.streets):
        yield say("rulebook.town.streets", list=streets)


def _perks(perks: Mapping[str, int]) -> Iterator[Say]:
    for perk, n in perks.items():
        if perk in ERRANDS:
            yield say("rulebook.perk.errand", errand=term("errands", perk), n=n)
        else:
            yield say(f"rulebook.perk.{perk}", n=n)


def _windfall(windfall: Windfall) -> tuple[Say, ...]:
    told = tuple(
        say(f"rulebook.gives.{key}", n=term("gear", value) if key in ("gear", "sale") else value)
        for key, value in vars(windfall).items()
        if value and key != "who"
    )
    return told if windfall.who == "himself" else (*told, say(f"rulebook.who.{windfall.who}"))


def _deed(nickname: Nickname) -> Say:
    if nickname.deed in ERRANDS:
        return say("rulebook.deed.errand", errand=term("errands", nickname.deed))
    return say(f"rulebook.deed.{nickname.deed}", n=nickname.count)


def _event(pack: Pack, event: TownEvent) -> Iterator[Say]:
    yield from _windfall(event.gives)
    for one in event.courses:
        yield say("rulebook.town.course", name=worded(one.name), list=tuple(_course(pack, one)))


def _course(pack: Pack, course: Course) -> Iterator[Say]:
    if course.cost:
        yield say("rulebook.town.cost", coins=course.cost)
    if course.trait:
        yield say("rulebook.town.needs", trait=_trait(pack, course.trait))
    yield from _windfall(course.gives) or (say("rulebook.town.nothing"),)
    if fails := _windfall(course.fails):
        yield say("rulebook.town.fails", list=fails)


def _surgery(pack: Pack, row: Surgery) -> Iterator[Say]:
    *others, last = pack.surgery.values()
    if others and row is last:
        yield say("rulebook.town.from", n=others[-1].high + 1)
    else:
        yield say("rulebook.town.up_to", n=row.high)
    if row.dies or row.cures:
        yield say("rulebook.town.dies" if row.dies else "rulebook.town.cures")
    if row.misses:
        yield say("rulebook.gives.misses", n=row.misses)
