"""Scenes of `doors`. Unless told otherwise Anna and Boris have a sword and hit each other on 10."""

from tests.support import scenes
from tests.support.scenes import fighter

PLAIN = 10  # Attack bonus +1 and armour class 9.
NEXT_ROUND = ("end", "end")
SIDE_1_FIRST = [6, 1]
CORRIDOR = ["#" * 20, *["." * 20] * 3, "#" * 20]
FIELD = ["." * 80] * 3


def anna(at="B2", **keys):
    return fighter("Anna", at, **keys)


def boris(at="C2", **keys):
    return fighter("Boris", at, 2, **keys)


def reserve(side=2, **keys):
    """Someone far off, who keeps his side in the battle."""
    return fighter(*(("Yuri", "A20"), ("Gleb", "Z20"))[side - 1], side, **keys)


def horse(side=1, **keys):
    usual = {"class": "horse", "hit_dice": "2", "armor_class": 7, "move": 24}
    return fighter(("Ash", "Bay")[side - 1], None, side, **usual | keys)


def monster(hit_dice, **keys):
    return {"class": "monster", "hit_dice": hit_dice, **keys}


def ground(**cells):
    """An open map with something in a few cells: `ground(B2="/")`."""
    return [
        "".join(cells.get(f"{column}{row}", ".") for column in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
        for row in range(1, 21)
    ]


def play(fighters, *orders, **keys):
    return scenes.play(fighters, *orders, rules="doors", **keys)


def refusal(fighters, *orders, **keys):
    """Why the last order is refused."""
    return play(fighters, *orders, refused=len(orders), **keys).refusal.id.rpartition(".")[2]


def rolls(played):
    """Who rolled to hit, and what it came to."""
    found = [event.say.args for event in played.events if event.say.id == "doors.attack"]
    return [(args["name"], args["total"]) for args in found]


def modifier(fighters, *orders, before=(), **keys):
    """How much better than a plain attack the last one is. It rolls a 1."""
    return rolls(play(fighters, *orders, dice=[*before, 1], **keys))[-1][1] - 1 - PLAIN
