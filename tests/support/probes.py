"""Small scenes that each measure one thing about a fighter who has the given keys."""

from tests.support.rolls import damage, rollers, totals
from tests.support.scenes import fighter
from tests.support.trials import SURE, ally, caster, foe, man, modifier, refusal, trial

BLOW, SHOT = "Anna: attack Boris", "Anna: shoot Boris"
ROLL = "town.roll"


def figure(key):
    return lambda **keys: trial([ally(**keys), foe()])["Anna"][key]


def roll(*orders, boris=(), dice=(), **usual):
    """The modifier of the last roll."""

    def probe(**keys):
        return modifier(trial([ally(**usual | keys), foe(**dict(boris))], *orders, dice=dice))

    return probe


def refused(*orders, **usual):
    return lambda **keys: refusal([ally(**usual | keys), foe()], *orders)


def bennies(**keys):
    return trial([ally(tier="wild", **keys), foe()]).battle.bennies[0]


def shot(weapon="bow", at="E2", order=SHOT):
    return roll(order, boris={"at": at}, gear=[weapon])


def shot_at(**keys):
    return modifier(trial([ally(gear=["bow"]), foe("E2", **keys)], SHOT))


def toughness_against(deed):
    def probe(**keys):
        played = trial([caster(gear=["bow"]), foe("E2", **keys)], f"Mira: {deed}", dice=[5])
        return damage(played)[0][1]

    return probe


def melee_damage(order=BLOW, **boris):
    return lambda **keys: damage(trial([ally(**keys), foe(**boris)], order, dice=[5]))[0][0]


def running(**keys):
    """Pace, and the sides of the running die."""
    played = trial([ally(**keys), foe("Z9")], "Anna: run B3")
    thrown = next(event for event in played.events if event.say.id == "core.plain_roll")
    return played["Anna"]["pace"], thrown.say.args["dice"][0].args["sides"]


def all_alone(**keys):
    played = trial([ally("M9"), fighter("Boris", "M10", 2, **keys)], "end", dice=[5])
    return totals(played)[:1]


def recovery(**keys):
    return modifier(trial([ally(), foe(shaken=True, **keys)], "end"))


def dying_roll(**keys):
    others = [foe("H2", "Gleb"), foe("H3", "Dana")]
    return modifier(trial([ally(), *others, foe(status="dying", wounds=1, **keys)], "end"))


def rage(**keys):
    """Parry, Toughness, and the roll and damage of a blow, after a wound and a failed Smarts."""
    orders = BLOW, "end", "Boris: attack Anna"
    smarts = [2, 2] if keys.get("edges") else []
    dice = [5, 5, 4, *smarts, 6, 5, 2, 6, 1, 2]
    played = trial([ally(gear=["axe"]), foe(tier="wild", **keys)], *orders, dice=dice)
    boris = played["Boris"]
    return boris["parry"], boris["toughness"], totals(played)[-1], damage(played)[-1][0]


def rerolled(**keys):
    return modifier(trial([ally(**keys), foe()], BLOW, bennies=[1, 0], answers=["Anna reroll"]))


def damage_rolls(**keys):
    keen = {"dice": [6, 5, 1, 1, 1], "bennies": [1, 0], "answers": ["Anna reroll"]}
    return [total for total, _ in damage(trial([ally(**keys), foe()], BLOW, **keen))]


def answers_to_two_misses(**keys):
    fighters = [ally(), man("Olga", "B9"), foe(**keys)]
    played = trial(fighters, BLOW, "Olga: move B3; attack Boris")
    return [n for who, n in zip(rollers(played), totals(played), strict=True) if who == "Boris"]


def first_strikes(**keys):
    fighters = [ally("A2"), man("Olga", "A3"), foe(**keys)]
    return rollers(trial(fighters, "Anna: move B2", "Olga: move B3")).count("Boris")


def leaving(**keys):
    fighters = [ally(**keys), foe(), foe("C3", "Gleb")]
    return rollers(trial(fighters, "Anna: move A2", dice=[4]))


def blows(order):
    """The total of each Fighting die in one action, or why it is refused."""

    def probe(**keys):
        fighters = [ally(**keys), foe()]
        if why := refusal(fighters, order):
            return why
        return next(e.say.args["total"] for e in trial(fighters, order).events if e.say.id == ROLL)

    return probe


def _led(leader, at="F2", **keys):
    """Boris at F2 is at the edge of the command radius of Gleb, who has the keys `leader`."""
    return [ally("E2"), foe("L2", "Gleb", **leader), foe(at, **keys)]


def led_recovery(at):
    return lambda **keys: modifier(trial(_led(keys, at, shaken=True), "end"))


def led_toughness(**keys):
    return trial(_led(keys))["Boris"]["toughness"]


def led_damage(**keys):
    return damage(trial(_led(keys), "end", "Boris: attack Anna", dice=[5]))[0][0]


def spotting(**keys):
    orders = "Anna: hide", "end", "Boris: spot Anna"
    return modifier(trial([ally("A1"), foe("D1", **keys)], *orders, dice=[4], map=[".%.."]))


def wills(**keys):
    return totals(trial([ally(**keys), foe(**keys)], "Anna: taunt Boris", dice=[4]))


def power_points(**keys):
    return trial([caster(**keys), foe()], "Mira: cast armor at Mira", dice=SURE)["Mira"][
        "power_points"
    ]


def powers_learnt(edges):
    """How many spells and prayers he knows after taking these edges in camp."""
    orders = [f"Anna: learn edge {edge}" for edge in edges]
    played = trial([ally(xp=10)], *orders, stage="camp")
    sheet = played.campaign.fighters[0].sheet
    return len(sheet.spells), len(sheet.prayers)


def behind_a_fence(**keys):
    return modifier(trial([ally("A1", gear=["bow"]), foe("D1", **keys)], SHOT, map=["..=."]))
