"""Which edges suit whom, for effects that no figure on a fighter's card shows."""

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


def suitability(book: Book, before: Townsman, after: Townsman, *, leads: bool) -> float:
    sheet = before.sheet
    if after.sheet.edges == sheet.edges:
        return 0
    callings = ["anyone", "shooter" if sheet.die("shooting") > sheet.die("fighting") else "brawler"]
    if book.amount(before, "mage") or book.amount(before, "priest"):
        callings[1] = "caster"
    callings += ["hero"] if book.pack.tiers[sheet.tier].wild_die else []
    callings += ["leader"] if leads else []
    return sum(
        abs(worth)
        for calling in callings
        for effect, worth in _WORTH[calling].items()
        if (book.amount(after, effect) - book.amount(before, effect)) * worth > 0
    )
