"""A fighter in words and in JSON, in camp and in battle."""

import re
from collections.abc import Iterator, Sequence

from domain.combat import objectives
from domain.core.dice import mod, total
from domain.core.say import Arg, Say, say, term
from domain.doors.book import Book, calling_name, written_bands
from domain.doors.fight import Fight
from domain.doors.layout import FACINGS
from domain.doors.sheet import ABILITIES, CREATURES, Delver
from domain.doors.unit import DEAD, UNCONSCIOUS, DoorsBattle, DoorsUnit
from domain.ruleset.views import Card, Figure, Glance, Progress, Score

_FACING_BADGES = dict(zip(FACINGS, ">.v,<`^'", strict=True))
# How readily a narrow grid spares each ability.
_SPARE = dict(zip(ABILITIES, (1, 4, 4, 1, 2, 5), strict=True))


def earned_level(book: Book, fighter: Delver) -> int:
    """The level that his experience is enough for."""
    sheet = fighter.sheet
    if sheet.is_creature:
        return sheet.level
    levels = book.pack.classes[sheet.calling].levels
    return max(sheet.level, sum(level.xp <= fighter.xp for level in levels))


def _headline(book: Book, fighter: Delver) -> tuple[Say, ...]:
    sheet = fighter.sheet
    if sheet.is_creature:
        return calling_name(sheet.calling), say(
            "doors.card.hit_dice", dice=str(book.hit_dice(sheet))
        )
    hireling = (say("doors.card.hireling"),) * sheet.tests_morale
    return calling_name(sheet.calling), say("doors.card.level", level=sheet.level), *hireling


def _stats(fighter: Delver) -> tuple[tuple[Say, Arg], ...]:
    names = () if fighter.sheet.is_creature else ABILITIES
    return tuple((say(f"doors.short.{name}"), fighter.sheet.abilities[name]) for name in names)


def _figures(book: Book, fighter: Delver, kinds: Sequence[str]) -> tuple[Figure, ...]:
    return (
        Figure(say("doors.figure.armor_class"), book.armor_class(fighter.sheet, kinds), True),
        Figure(say("doors.figure.move"), book.move(fighter.sheet, kinds)),
    )


def _lines(book: Book, fighter: Delver, kinds: Sequence[str]) -> Iterator[Say]:
    sheet = fighter.sheet
    yield say(
        "doors.card.fighting",
        attack=book.attack_bonus(sheet),
        damage=sheet.damage or book.figures.damage,
        times=f" x{sheet.attacks}" * (sheet.attacks > 1),
        save=book.level(sheet).save,
    )
    if sheet.ranges:
        yield say("doors.card.missile", bands=written_bands(sheet.ranges))
    if sheet.morale:
        yield say("doors.card.morale", morale=sheet.morale)
    if kinds:
        yield say("doors.card.gear", list=tuple(term("gear", kind) for kind in kinds))
    if sheet.off_hand:
        yield say("doors.card.off_hand", weapon=term("gear", sheet.off_hand))
    if sheet.rides:
        yield say("doors.card.rides")
    for title in ("hero", "fearless", "terror", "keen"):
        if book.has_reached(sheet, title):
            yield say(f"doors.title.{title}")


def _progress(book: Book, fighter: Delver) -> Progress | None:
    if fighter.sheet.is_creature:
        return None
    levels, level = book.pack.classes[fighter.sheet.calling].levels, earned_level(book, fighter)
    if level > fighter.sheet.level:
        return Progress(1, 1, say("doors_camp.level_due", xp=fighter.xp, level=level))
    if level >= len(levels):
        return None
    floor, goal = levels[level - 1].xp, levels[level].xp
    text = say("doors.card.progress", xp=fighter.xp, needed=goal - fighter.xp, level=level + 1)
    return Progress(max(0, fighter.xp - floor), goal - floor, text)


def _scores(book: Book, fighter: Delver, figures: Sequence[Figure]) -> Iterator[Score]:
    sheet, dice = fighter.sheet, book.hit_dice(fighter.sheet)
    title, place = say("doors.column.class"), [*book.pack.classes, *CREATURES].index(sheet.calling)
    yield Score(title, title, calling_name(sheet.calling), -place, "kind", 3)
    level, rank = (str(dice), dice.rank) if sheet.is_creature else (str(sheet.level), sheet.level)
    yield Score(say("doors.column.level"), say("roster.figure.level"), level, rank, "level")
    for name, spare in _SPARE.items():
        score = None if sheet.is_creature else sheet.abilities[name]
        heading, title = say(f"doors.short.{name}"), say(f"doors.ability.{name}")
        yield Score(heading, title, score or "", score, "abilities", spare)
    headings = ("doors.column.life", "doors.column.armor", "roster.column.move")
    for short, figure in zip(headings, figures, strict=True):
        value = -figure.value if figure.is_better_low else figure.value
        yield Score(say(short), figure.label, figure.value, value, "figures")
    attack, save = book.attack_bonus(sheet), book.level(sheet).save
    heading, title = say("roster.column.attack"), say("roster.figure.attack")
    yield Score(heading, title, f"{attack:+}", attack, "figures", 6)
    yield Score(say("roster.column.save"), say("roster.figure.save"), save, -save, "figures", 7)


def _glance(book: Book, fighter: Delver, figures: Sequence[Figure]) -> Glance:
    weapons = (kind for kind in fighter.kinds if book.pack.gear[kind].kind == "weapon")
    return Glance(
        scores=tuple(_scores(book, fighter, figures)),
        arms=tuple(term("gear", kind) for kind in weapons),
        needs_arms=not (fighter.sheet.is_creature or fighter.sheet.ranges),
    )


def card(book: Book, fighter: Delver) -> Card:
    sheet, dice = fighter.sheet, str(book.hit_dice(fighter.sheet))
    life = Figure(
        say("doors.figure.hit_points"), (mod(sheet.hit_points, "doors_camp.rolled_on", dice=dice),)
    )
    figures = (life, *_figures(book, fighter, fighter.kinds))
    return Card(
        headline=_headline(book, fighter),
        stats=_stats(fighter),
        figures=figures,
        lines=tuple(_lines(book, fighter, fighter.kinds)),
        progress=_progress(book, fighter),
        tracks=((life.label, sheet.hit_points),),
        glance=_glance(book, fighter, figures),
    )


def summary(book: Book, fighter: Delver) -> dict[str, object]:
    sheet = fighter.sheet
    return {
        "name": fighter.name,
        "class": sheet.calling,
        "level": sheet.level,
        "xp": fighter.xp,
        "hit_dice": str(book.hit_dice(sheet)),
        "hit_points": sheet.hit_points,
        "armor_class": total(book.armor_class(sheet, fighter.kinds)),
        "move": total(book.move(sheet, fighter.kinds)),
        "abilities": dict(sheet.abilities),
        "gear": list(fighter.kinds),
        "attacks": sheet.attacks,
        "damage": re.sub(r"(?<!\d)d", "1d", str(book.damage(sheet))),
        "morale": sheet.morale,
        "range": written_bands(sheet.ranges) or None,
    }


def conditions(battle: DoorsBattle, unit: DoorsUnit) -> list[str]:
    holding = {
        "prone": unit.prone and unit.status != DEAD,
        "stunned": unit.stunned,
        "invisible": unit.invisible,
        "fatigued": unit.fatigued,
        "parrying": unit.parrying,
        "disarmed": unit.dropped and not unit.weapon,
        "held": battle.holders_of(unit),
        "holding": unit.holding,
    }
    return [condition for condition, holds in holding.items() if holds]


def badge(battle: DoorsBattle, unit: DoorsUnit) -> str:
    states = (
        (unit.status == DEAD, "x"),
        (unit.status == UNCONSCIOUS, "z"),
        (not unit.is_standing, " "),
        (unit.stunned, "!"),
        (unit.holding or battle.holders_of(unit), "&"),
        (unit.prone, "_"),
    )
    return next((mark for holds, mark in states if holds), _FACING_BADGES[unit.facing])


def _state(fight: Fight, unit: DoorsUnit) -> Iterator[Say]:
    if not unit.is_standing:
        yield say(f"doors.status.{unit.status}")
        return
    if fight.battle.side(unit.side).is_bare and "hit_points" not in unit.known:
        yield say("doors_camp.life_unknown")
    else:
        yield say("doors.card.life", left=unit.hit_points, of=unit.sheet.hit_points)
    more = {
        "mounted": unit.mount,
        "wavering": unit.wavering,
        "waiting": unit.waiting,
        "carrying": objectives.is_carrying(fight.battle, unit),
    }
    for state in (*conditions(fight.battle, unit), *(key for key, holds in more.items() if holds)):
        yield say(f"doors.condition.{state}")


def _in_battle(fight: Fight, unit: DoorsUnit) -> Iterator[Say]:
    battle = fight.battle
    if not unit.is_standing:
        return
    if unit.side == battle.turn and battle.phase == "fight" and not unit.done:
        cells = 0 if unit.attacked else fight.half_cells_left(unit) // 2
        yield say("doors.card.spent" if unit.acted else "doors.card.left", cells=cells)
    if unit.at:
        way, feet = say(f"doors.facing.{unit.facing}"), fight.map.layout.height(unit.at)
        yield say("doors.card.facing_high" if feet else "doors.card.facing", way=way, feet=feet)
    if unit.weapon:
        is_empty = fight.pack.gear[unit.weapon].heavy and not unit.loaded
        yield say(
            "doors.card.unloaded" if is_empty else "doors.card.in_hand",
            weapon=term("gear", unit.weapon),
        )
    if unit.mount:
        horse = battle.unit(unit.mount)
        yield say("doors.card.mount", name=horse.name, left=horse.hit_points, move=fight.move(unit))


def unit_card(fight: Fight, unit: DoorsUnit) -> Card:
    book, state = fight.book, tuple(_state(fight, unit))
    return Card(
        headline=(*_headline(book, unit.fighter)[:2], *state),
        state=state,
        stats=(),
        figures=_figures(book, unit.fighter, unit.kinds),
        lines=(*_in_battle(fight, unit), *_lines(book, unit.fighter, unit.kinds)),
    )


def unit_summary(fight: Fight, unit: DoorsUnit) -> dict[str, object]:
    return summary(fight.book, unit.fighter) | {
        "at": str(unit.at) if unit.at else None,
        "status": unit.status,
        "facing": unit.facing,
        "hit_points": unit.hit_points,
        "armor_class": total(fight.book.armor_class(unit.sheet, unit.kinds)),
        "move": fight.move(unit),
        "gear": unit.kinds,
        "conditions": conditions(fight.battle, unit),
    }
