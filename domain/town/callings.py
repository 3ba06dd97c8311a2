"""Which advances suit whom, and the worth of effects that no figure on a card shows."""

from collections.abc import Iterator

from domain.state.battle import Deed
from domain.town.advances import is_below_attribute
from domain.town.book import Book
from domain.town.sheet import Townsman

# On the scale of `Appraiser.gain`, where a step of Fighting is about 0.35.
_WORTH = {
    "anyone": {"recover": 0.22, "shot_at": -0.2, "morale": 0.08},
    "brawler": {
        "frenzy": 0.55,
        "frenzy_roll": 0.5,
        "first_strike": 0.45,
        "counterattack": 0.4,
        "counterattack_roll": 0.3,
        "sweep": 0.25,
    },
    "shooter": {"still_shot": 0.5, "extraction": 0.2, "quick_draw": 0.1},
    "caster": {"power_points": 0.4, "extraction": 0.2},
    "hero": {"bennies": 0.35, "wound_relief": 0.35, "benny_roll": 0.3, "dying_relief": 0.2},
    "leader": {
        "command_recover": 0.45,
        "command_toughness": 0.6,
        "command_melee_damage": 0.55,
        "command_radius": 0.2,
    },
}
_SHOWN = ("parry", "toughness")
_SKILLS = {"brawler": ("fighting",), "shooter": ("shooting",), "caster": ("magic", "fighting")}
_ATTRIBUTES = ("strength", "vigor")


def suitability(book: Book, before: Townsman, after: Townsman, *, leads: bool) -> float:
    if after.sheet.edges == before.sheet.edges:
        return 0
    return sum(
        abs(worth)
        for calling in _callings(book, before, leads)
        for effect, worth in _WORTH[calling].items()
        if (book.amount(after, effect) - book.amount(before, effect)) * worth > 0
    )


def ambitions(book: Book, fighter: Townsman, *, leads: bool) -> Iterator[Deed]:
    """The advances that one of his calling would think of, whether or not he may take them."""
    sheet, callings = fighter.sheet, _callings(book, fighter, leads)
    cheap = [
        skill
        for skill, die in sheet.skills.items()
        if die < 12 and is_below_attribute(book, sheet, skill)
    ]
    for skill in (one for one in sheet.skills if one in _SKILLS[callings[0]]):
        partners = [one for one in cheap if one != skill and skill in cheap]
        yield Deed("improve_skill", skill, mods=tuple(partners[:1]))
    yield from (Deed("improve_attribute", name) for name in _ATTRIBUTES)
    wanted = {*_SHOWN, *(effect for calling in callings for effect in _WORTH[calling])}
    for key, edge in book.pack.edges.items():
        if not wanted.isdisjoint(edge.effects):
            yield Deed("learn_edge", key)
    yield Deed("promote")


def _callings(book: Book, fighter: Townsman, leads: bool) -> list[str]:
    sheet = fighter.sheet
    own = "shooter" if sheet.die("shooting") > sheet.die("fighting") else "brawler"
    if book.amount(fighter, "mage") or book.amount(fighter, "priest"):
        own = "caster"
    return [own, "anyone", *["hero"] * book.pack.tiers[sheet.tier].wild_die, *["leader"] * leads]
