"""T9: each spell, plain and with each boost: its difficulty, its cost and what it does."""

import pytest

from tests.support.rolls import damage, goals, rollers
from tests.support.trials import (
    PACK,
    SURE,
    ally,
    cast,
    cast_refusal,
    caster,
    east,
    foe,
    modifier,
    struck,
)

HURT = {"tier": "wild", "wounds": 2}
SHAKEN = {"shaken": True}


def reach(target="Anna", **keys):
    """The furthest of the ranges in the rules at which it can be cast."""

    def furthest(words):
        def fits(steps):
            others = [ally(east(steps), **keys)] if target == "Anna" else []
            named = "Anna" if others else east(steps)
            why = cast_refusal(f"{words} at {named}", *others)
            assert why in (None, "out_of_range", "too_far")
            return not why

        return max(steps for steps in (6, 7, 12, 13, 24, 25) if fits(steps))

    return furthest


def harm(words):
    return damage(cast(f"{words} at Boris", foe("F2")))


def volley(words):
    return struck(cast(f"{words} at Boris, Gleb", foe("F2"), foe("F5", "Gleb")))


def under_template(words):
    cells = ("F5", "G6", "H5", "F3", "H6", "I5")
    others = [foe(cell, f"On {cell}") for cell in cells]
    return [name[3:] for name in struck(cast(f"{words} at F5", ally("E5"), *others))[1:]]


def aimed(words, target="Anna"):
    return words if "+aura" in words or "+mass" in words else f"{words} at {target}"


def on_anna(key, **keys):
    return lambda words: cast(aimed(words), ally(**keys))["Anna"][key]


def on_all(key, **keys):
    """Mira herself, a friend, a foe at 6 steps and a foe at 7."""

    def figures(words):
        played = cast(words, ally(**keys), foe("G2", **keys), foe("H2", "Gleb", **keys))
        return [played[name][key] for name in ("Mira", "Anna", "Boris", "Gleb")]

    return figures


def drained(words):
    order = words if "+aura" in words else f"{words} at Boris"
    rival = caster("M2", "Boris", 2)
    return modifier(cast(order, rival, then=["end", "Boris: cast armor at Boris"]))


def shielded(words):
    return modifier(cast(aimed(words), ally(), foe(), then=["end", "Boris: attack Anna"]))


def raised(words):
    anna = cast(aimed(words), ally(tier="wild", wounds=3, status="stabilized"))["Anna"]
    return anna["status"], anna["wounds"], anna["shaken"]


def succored(words):
    """Whether she is still Shaken, and what stops her from acting."""
    shaken = cast(aimed(words), ally(**SHAKEN))["Anna"]["shaken"]
    return shaken, cast_refusal(aimed(words), ally(**SHAKEN), then=["Anna: defend"])


def succored_both(words):
    played = cast(f"{words} at Anna, Boris", ally(**SHAKEN), foe(**SHAKEN))
    return played["Anna"]["shaken"], played["Boris"]["shaken"]


def travelled(words):
    played = cast(f"{words} at E6", ally("B2"), foe("C2"))
    return [played[name]["at"] for name in ("Mira", "Anna", "Boris")]


def sent(words):
    played = cast(f"{words} at Anna, S14", ally("G2"))
    return played["Mira"]["at"], played["Anna"]["at"]


def longest_wall(words):
    cells = [f"{column}{row}" for column in "BC" for row in (1, 2, 3, 4, 5)]
    return max(
        n
        for n in (4, 5, 8, 9)
        if cast_refusal(f"{words} at {', '.join(cells[:n])}") != "too_many_targets"
    )


def dispelled(at):
    def kept(words):
        mages = caster(at, "Boris", 2), caster("B3", "Olga")
        wards = ["Olga: cast armor at Olga", "end", "Boris: cast armor at Boris", "end"]
        order = words if "+mass" in words else f"{words} at Boris"
        played = cast("bolt at Olga", *mages, then=[*wards, f"Mira: cast {order}"], dice=QUIET)
        assert rollers(played)[-1] == "Mira"
        return played["Boris"]["maintaining"], played["Olga"]["maintaining"]

    return kept


QUIET = (2, 2, *SURE * 3)
CASES = {
    "bolt": (4, harm, [(4, 5)]),
    "bolt +extra": (5, volley, ["Boris", "Gleb"]),
    "bolt +extra +extra": (6, harm, [(4, 5)] * 3),
    "bolt +damage": (6, harm, [(6, 5)]),
    "bolt +range": (8, reach(), 24),
    "blast": (6, under_template, ["F5", "G6"]),
    "blast +damage": (8, harm, [(6, 5)]),
    "blast +area": (8, under_template, ["F5", "G6", "H5", "F3"]),
    "blast +range": (12, reach("cell"), 24),
    "drain": (5, drained, -2),
    "drain +power": (7, drained, -4),
    "drain +range": (10, reach(), 24),
    "drain +aura": (10, drained, -2),
    "shield": (6, shielded, -2),
    "shield +range": (8, reach(), 12),
    "shield +power": (12, shielded, -4),
    "shield +aura": (12, shielded, -2),
    "armor": (4, on_anna("toughness"), 7),
    "armor +range": (6, reach(), 12),
    "armor +power": (8, on_anna("toughness"), 9),
    "armor +aura": (8, on_all("armor"), [2, 2, 2, 0]),
    "armor +aura +range": (10, on_all("armor"), [2, 2, 2, 2]),
    "heal": (4, on_anna("wounds", **HURT), 1),
    "heal +range": (6, reach(**HURT), 12),
    "heal +power": (8, on_anna("wounds", **HURT), 0),
    "heal +great": (12, raised, ("active", 1, True)),
    "heal +mass": (12, on_all("wounds", **HURT), [0, 1, 1, 2]),
    "warriors_gift +block": (4, on_anna("parry"), 6),
    "warriors_gift +block +range": (6, reach(), 12),
    "warriors_gift +dodge +improved_block +power": (8, on_anna("parry"), 7),
    "warriors_gift +block +aura": (8, on_all("parry"), [6, 6, 6, 5]),
    "succor": (3, succored, (False, "dazed")),
    "succor +extra": (4, succored_both, (False, False)),
    "succor +range": (5, reach(**SHAKEN), 12),
    "succor +power": (6, succored, (False, None)),
    "succor +mass": (6, on_all("shaken", **SHAKEN), [False, False, False, True]),
    "flight": (4, travelled, ["E6", "B2", "C2"]),
    "flight +power": (6, reach("cell"), 12),
    "flight +mass": (8, travelled, ["E6", "F6", "C2"]),
    "teleport": (6, travelled, ["E6", "B2", "C2"]),
    "teleport +range": (12, sent, ("A2", "S14")),
    "teleport +power": (12, reach("cell"), 24),
    "teleport +mass": (12, travelled, ["E6", "F6", "C2"]),
    "wall": (4, longest_wall, 4),
    "wall +range": (6, reach("cell"), 12),
    "wall +power": (8, longest_wall, 8),
    "speed": (4, on_anna("pace"), 12),
    "speed +range": (6, reach(), 12),
    "speed +power": (8, on_anna("pace"), 18),
    "speed +aura": (8, on_all("pace"), [12, 12, 12, 6]),
    "dispel": (4, dispelled("G2"), ([], ["armor"])),
    "dispel +range": (6, dispelled("M2"), ([], ["armor"])),
    "dispel +mass": (8, dispelled("G2"), ([], [])),
}


def boosts(words):
    spell, *rest = words.split(" +")
    return spell, [word for word in rest if word not in PACK.edges]


@pytest.mark.parametrize("words", CASES)
def test_its_effect(words):
    _, probe, expected = CASES[words]
    assert probe(words) == expected


@pytest.mark.parametrize("words", CASES)
def test_its_difficulty_and_cost(words):
    spell, chosen = boosts(words)
    target = {"succor": "Gleb"}.get(spell, "Boris")
    order = f"{words} at C4" if spell in ("flight", "teleport", "wall") else aimed(words, target)
    then = ["end", "Boris: cast speed at Boris", "end", f"Mira: cast {order}"]
    others = ally(**HURT), caster("D2", "Boris", 2, **HURT), foe("D3", "Gleb", **SHAKEN)
    played = cast("heal at Anna", *others, then=then, dice=[2, *SURE, 2, 2])
    assert goals(played)[-1] == CASES[words][0]
    assert played["Mira"]["power_points"] == 9 - 1 - len(chosen)


@pytest.mark.parametrize(
    ("words", "probe", "steps"),
    [
        *[(spell, reach(), 12) for spell in ("bolt", "drain")],
        *[(spell, reach("cell"), 12) for spell in ("blast", "teleport")],
        *[(spell, reach("cell"), 6) for spell in ("flight", "wall")],
        *[(spell, reach(), 6) for spell in ("shield", "armor", "speed", "warriors_gift +block")],
        ("heal", reach(**HURT), 6),
        ("succor", reach(**SHAKEN), 6),
    ],
)
def test_its_plain_range(words, probe, steps):
    assert probe(words) == steps


def test_every_spell_and_boost_of_the_pack_has_a_case():
    covered = {(spell, *chosen) for spell, chosen in map(boosts, CASES)}
    plain = {(spell,) for spell in PACK.spells}
    boosted = {(key, boost) for key, spell in PACK.spells.items() for boost in spell.boosts}
    assert (plain | boosted) - covered == set()
