"""What must hold in a `doors` pack, beyond what holds in any."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from data.house.checks import check_dice, check_loads, each, refer, require
from data.house.limits import COINS, Bounds, within
from data.house.streets import check_no_town
from data.reading.faults import item, located
from domain.core.say import BadInput
from domain.doors.form import MOST_XP, OWN_FIGURES
from domain.doors.hit_dice import HitDice
from domain.doors.pack import Bands, Calling, DoorsGear, DoorsPack, DoorsProfile
from domain.doors.sheet import ABILITIES, HORSE, MONSTER, Sheet
from domain.typed_orders.words import quoted

REPLACEABLE: tuple[str, ...] = ()
TWISTS = ("asleep", "fatigued", "shaky", "steady", "stubborn")
NUMBERS: dict[str, Bounds] = {
    **{key: (figures[0], figures[-1]) for key, figures in OWN_FIGURES.items()},
    **dict.fromkeys(("hero", "fearless", "terror", "keen", "length"), (0, 100)),
    **dict.fromkeys(("flees_at", "wavers_at", "widest_passage", "frontage"), (0, 20)),
    **dict.fromkeys(("awards", "loads", "weight"), (0, 10_000)),
    **dict.fromkeys(("attack", "range_bonus"), (-20, 20)),
    "xp": (0, MOST_XP),
    "hit_die_worth": COINS,
    "unarmored": (0, 12),
    "armor": (0, 10),
    "save": (1, 21),
    "level": (1, 100),
    "abilities": (3, 18),
    "attacks": (1, 10),
    "twists": (1, 2),
    **dict.fromkeys(("forces_held", "forces_spiked"), (1, 6)),
    "one_flees_in": (1, 100),
}
LONGEST_RANGE = 100
_OF_MISSILES = ("arcing", "thrown", "second_shot", "point_blank", "heavy")
_OF_WEAPONS = ("length", "ranges", "stops_charges", "off_hand", "unhorses", *_OF_MISSILES)


def arranged(pack: DoorsPack) -> DoorsPack:
    """Its ordered tables are lists, which a pack gives whole."""
    return pack


def check(pack: DoorsPack) -> None:
    check_no_town(pack)
    require("classes", (Sheet().calling,), pack.classes)
    for reserved in (MONSTER, HORSE):
        if reserved in pack.classes:
            with located("classes"):
                raise BadInput("house.reserved", id=reserved)
    each("classes", pack.classes, _calling)
    with located("figures"):
        _figures(pack)
    each("gear", pack.gear, _gear)
    each("profiles", pack.profiles, partial(_profile, pack))
    each("missions", pack.missions, lambda mission: refer("twists", mission.twists, TWISTS))
    check_loads(pack)


def _rises(numbers: Sequence[float]) -> bool:
    return all(low < high for low, high in pairwise(numbers))


def _rows(rows: Sequence[object]) -> None:
    if not rows:
        raise BadInput("house.not_empty")


def _hit_dice(key: str, texts: Sequence[str]) -> list[HitDice]:
    dice = []
    for index, text in enumerate(texts):
        with located(item(key, index)):
            dice.append(HitDice.parse(quoted(text)))
    return dice


def _calling(calling: Calling) -> None:
    _hit_dice("levels", [level.hit_dice for level in calling.levels])
    with located("levels"):
        _rows(calling.levels)
        if calling.levels[0].xp:
            raise BadInput("house.first_level")
        if not _rises([level.xp for level in calling.levels]):
            raise BadInput("house.rising", key="xp")


def _figures(pack: DoorsPack) -> None:
    figures = pack.figures
    if not figures.damage:
        raise BadInput("files.missing_key", key="damage")
    check_dice("damage", figures.damage)
    refer("monsters_save_as", figures.monsters_save_as, pack.classes)
    refer("door", figures.door or (), pack.legend)
    with located("loads"):
        _rows(figures.loads)
        if not _rises([pounds for pounds, _ in figures.loads]):
            raise BadInput("house.rising_loads")
        for _, move in figures.loads:
            within(move, NUMBERS["move"])
    rows = _hit_dice("monster_attacks", [row.up_to for row in figures.monster_attacks])
    with located("monster_attacks"):
        _rows(rows)
        if not _rises([row.rank for row in rows]):
            raise BadInput("house.rising", key="up_to")
    with located("wavers_at"):
        within(figures.wavers_at, (figures.flees_at, NUMBERS["wavers_at"][1]))


def _bands(key: str, bands: Bands | None) -> None:
    given = [inches for inches in bands or () if inches]
    if bands and not (given and _rises([0, *given]) and given[-1] <= LONGEST_RANGE):
        with located(key):
            raise BadInput("house.bands_order", most=LONGEST_RANGE)


def _gear(gear: DoorsGear) -> None:
    _bands("ranges", gear.ranges)
    _bands("arcing", gear.arcing)
    for key in filter(partial(getattr, gear), _OF_WEAPONS):
        if gear.kind != "weapon":
            raise BadInput("house.only_weapons", key=key)
        if key in _OF_MISSILES and not gear.ranges:
            raise BadInput("house.only_with", key=key, needed="ranges")
    if gear.stops_charges and not gear.thrown:
        raise BadInput("house.only_with", key="stops_charges", needed="thrown")
    if gear.kind == "weapon" and not (gear.length or gear.ranges):
        raise BadInput("house.length_or_ranges")


def _profile(pack: DoorsPack, profile: DoorsProfile) -> None:
    refer("calling", profile.calling, (*pack.classes, MONSTER, HORSE))
    refer("abilities", profile.abilities, ABILITIES)
    seconds = [key for key, gear in pack.gear.items() if gear.off_hand]
    refer("off_hand", profile.off_hand or (), seconds)
    check_dice("damage", profile.damage)
    calling = pack.classes.get(profile.calling)
    with located("level"):
        within(profile.level, (1, len(calling.levels) if calling else 1))
    with located("hit_dice"):
        if calling and profile.hit_dice:
            raise BadInput("doors.class_hit_dice")
        if profile.hit_dice:
            HitDice.parse(quoted(profile.hit_dice))
