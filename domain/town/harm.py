"""T4, T5: damage, soaking, wounds, and falling."""

from typing import NamedTuple

from domain.combat import objectives
from domain.combat.sums import added
from domain.core.dice import Dice, Mods, aside, mod, total
from domain.core.say import Say, say, term
from domain.core.table import Chance, Gain, Odds, shown
from domain.state.battle import ACTIVE
from domain.town.fight import Fight
from domain.town.ground import MapGround
from domain.town.odds import RAISE, AttackOdds, damage_odds
from domain.town.placing import nearest_free
from domain.town.rolls import Test, roll, trait_test
from domain.town.unit import DYING, OUT, STABILIZED, UNTIL_USED, Condition, TownUnit

CASUALTY_RADIUS = 3
# What a fighter's states are worth to his enemy, as parts of bringing him down.
SHAKEN_WORTH, FINISHING_WORTH = 0.25, 0.12


class Blow(NamedTuple):
    """Damage about to be rolled against one target."""

    by: TownUnit
    target: TownUnit
    about: Say
    dice: Dice
    mods: Mods = ()
    ap: int = 0
    stopped_by: str = ""  # A further kind of armour that counts against it.

    @property
    def damage(self) -> Dice:
        return Dice(self.dice.sides, self.dice.plus + total(self.mods))


def toughness_against(fight: Fight, blow: Blow) -> int:
    fight.ground.size_up(blow.target, "toughness")
    further = fight.amount(blow.target, blow.stopped_by) if blow.stopped_by else 0
    pierced = min(blow.ap, max(fight.amount(blow.target, "armor") + further, 0)) if blow.ap else 0
    return total(fight.toughness(blow.target)) + further - pierced


def is_reeling(unit: TownUnit) -> bool:
    return unit.shaken or unit.is_downed


def wounds_to_fall(fight: Fight, unit: TownUnit) -> int:
    return 1 if unit.is_downed else max(1, fight.tier(unit).falls_at - unit.wounds)


def harm_worth(fight: Fight, target: TownUnit, chances: AttackOdds) -> float:
    """What those chances are worth against him: 1 would be to bring him down for certain."""
    wounded = chances[3:]
    if target.is_downed:
        return FINISHING_WORTH * sum(wounded)
    left = wounds_to_fall(fight, target)
    shaken = 0.0 if target.shaken else SHAKEN_WORTH / left
    return chances.shaken * shaken + sum(
        [chance * min(1.0, shaken + wounds / left) for wounds, chance in enumerate(wounded, 1)]
    )


def harm_odds(fight: Fight, target: TownUnit, chances: AttackOdds) -> Odds:
    """The chances in words that matter for this target, before any benny is spent."""
    left = wounds_to_fall(fight, target)
    found = (
        Chance(say("town.odds.miss"), chances.miss),
        Chance(say("town.odds.no_effect"), chances.no_effect),
        Chance(say("town.odds.shaken"), chances.shaken),
        Chance(say("town.odds.wounded"), sum(chances[3 : 2 + left])),
        Chance(
            say("town.odds.out" if target.is_downed else "town.odds.falls"),
            sum(chances[2 + left :]),
        ),
    )
    return tuple([one for one in found if one.chance > 1e-12])


def strike(fight: Fight, blow: Blow) -> None:
    """Roll the damage and apply it."""
    target = blow.target
    toughness = toughness_against(fight, blow)
    chances = damage_odds(blow.damage, toughness, is_reeling(target))
    over = _roll_damage(fight, blow, toughness, chances) - toughness
    if _rerolls_damage(fight, blow, over, chances):
        over = _roll_damage(fight, blow, toughness, chances) - toughness
    suffer(fight, target, over, blow.by)


def suffer(fight: Fight, target: TownUnit, over: int, by: TownUnit) -> None:
    """Take damage that is `over` his Toughness by so much."""
    if over < 0:
        fight.table.tell("town.unharmed", target)
    elif wounds := _wounds(target, over):
        wound(fight, target, wounds, by)
    else:
        shake(fight, target)


def _wounds(target: TownUnit, over: int) -> int:
    return max(over // RAISE, int(is_reeling(target))) if over >= 0 else 0


def _roll_damage(fight: Fight, blow: Blow, toughness: int, chances: AttackOdds) -> int:
    table = fight.table
    odds = harm_odds(fight, blow.target, chances) if table.typed else ()
    throw = table.throw(blow.by, say("town.why.damage", why=blow.about), odds, is_damage=True)
    dice = tuple([shown(sides, throw.acing(sides)) for sides in blow.dice.sides])
    damage = sum(throw.faces) + blow.damage.plus
    table.tell(
        "town.damage",
        blow.target,
        why=blow.about,
        dice=added(dice),
        mods=aside((mod(blow.dice.plus, "town.mod.weapon"), *blow.mods)),
        total=damage,
        toughness=toughness,
        typed=throw.mark,
    )
    return damage


def _rerolls_damage(fight: Fight, blow: Blow, over: int, chances: AttackOdds) -> bool:
    by, target, battle = blow.by, blow.target, fight.battle
    if by.side == target.side or not battle.pool(by.side) or not fight.amount(by, "damage_reroll"):
        return False
    wounds, left = _wounds(target, over), wounds_to_fall(fight, target)
    if wounds >= left:
        return False
    worth = harm_worth(fight, target, chances) - (wounds + SHAKEN_WORTH * (over >= 0)) / left
    text = say("town.ask.damage_reroll", name=by.name, pool=battle.pool(by.side))
    odds, pool = harm_odds(fight, target, chances), battle.pool(by.side)
    better = say("intents.gain.worse_wound" if wounds else "intents.gain.wound")
    worse = chances[3 + wounds :]  # The odds tell no more than three wounds apart.
    gain = Gain(better, 0.0, sum(worse)) if worse else None
    if not fight.table.offer(
        "reroll", by, text, odds, worth=worth, dire=over < 0, pool=pool, gain=gain
    ):
        return False
    battle.spend_benny(by.side)
    fight.table.tell("town.reroll", by, pool=battle.pool(by.side))
    return True


def shake(fight: Fight, unit: TownUnit) -> None:
    """Make him Shaken, never wounded."""
    if unit.is_standing:
        unit.shaken = True
        fight.table.tell("town.shaken", unit)
        end_powers(fight, unit)


def wound(fight: Fight, unit: TownUnit, wounds: int, by: TownUnit, *, shakes: bool = True) -> None:
    wounds -= _soak(fight, unit, wounds)
    if wounds <= 0:
        unit.shaken = False
        fight.table.tell("town.soaked", unit)
    elif unit.is_downed:
        if _any_fall_alarms(fight):  # Otherwise any death does, and `take_out` sees to it.
            _alarm_allies(fight, unit)
        take_out(fight, unit)
    elif wounds >= wounds_to_fall(fight, unit):
        _fall(fight, unit, by)
    else:
        unit.wounds += wounds
        fight.table.tell("town.wounded", unit, wounds=wounds, total=unit.wounds)
        if shakes:
            shake(fight, unit)
        _check_rage(fight, unit)


def _soak(fight: Fight, unit: TownUnit, wounds: int) -> int:
    """Returns how many wounds are cancelled. The new ones give no penalty to this roll."""
    battle = fight.battle
    if not fight.book.is_on("soak") or not battle.pool(unit.side):
        return 0
    left = wounds_to_fall(fight, unit)
    scale = FINISHING_WORTH if unit.is_downed else 1.0

    def chart(test: Test) -> Odds:
        unhurt = test.chance_of(wounds)
        on_his_feet = test.chance_of(wounds - left + 1) if wounds >= left else 1.0
        found = (
            Chance(say("town.odds.out" if unit.is_downed else "town.odds.falls"), 1 - on_his_feet),
            Chance(say("town.odds.wounded"), on_his_feet - unhurt),
            Chance(say("town.odds.unhurt"), unhurt),
        )
        return tuple(one for one in found if one.chance > 1e-12)

    test = trait_test(fight, unit, "vigor", say("town.why.soak"), fight.effects(unit, "benny_roll"))
    stakes = tuple(-scale * min(1.0, (wounds - soaked) / left) for soaked in range(wounds + 1))
    test = test._replace(stakes=stakes, chart=chart)
    text = say("town.ask.soak", name=unit.name, wounds=wounds, pool=battle.pool(unit.side))
    worth, pool = test.expected() - stakes[0], battle.pool(unit.side)
    if wounds >= left:
        saved = say("intents.gain.stays" if unit.is_downed else "intents.gain.stands")
        gain = Gain(saved, 0.0, test.chance_of(wounds - left + 1))
    else:
        gain = Gain(say("town.odds.unhurt"), 0.0, test.chance_of(wounds))
    if not fight.table.offer(
        "soak", unit, text, test.odds(), worth=worth, dire=wounds >= left, pool=pool, gain=gain
    ):
        return 0
    battle.spend_benny(unit.side)
    fight.table.tell("town.soaks", unit, pool=battle.pool(unit.side))
    return roll(fight, test).level


def _check_rage(fight: Fight, unit: TownUnit) -> None:
    if unit.has("rage") or not fight.amount(unit, "berserk"):
        return
    test = trait_test(fight, unit, "smarts", say("town.why.berserk"))
    if not roll(fight, test._replace(stakes=(0.0, 0.0))).succeeded:
        unit.gain(Condition("rage", fight.figures.rage, UNTIL_USED))
        fight.table.tell("town.rages", unit)


def _fall(fight: Fight, unit: TownUnit, by: TownUnit) -> None:
    unit.wounds = fight.tier(unit).falls_at
    unit.status, unit.posture = DYING, "prone"
    fight.table.record("town.falls" if by is unit else "town.felled", unit, by)
    if by.side != unit.side:
        unit.felled_by = by.id
        if unit.id not in by.brought_down:
            by.brought_down += (unit.id,)
            by.kills += 1
    if _any_fall_alarms(fight):
        _alarm_allies(fight, unit)
    leave_the_fight(fight, unit)


def _any_fall_alarms(fight: Fight) -> bool:
    """A campaign's own copy of the pack may be older than the option."""
    return fight.book.options.get("casualty_on_fall", "on") == "on"


def _alarm_allies(fight: Fight, fallen: TownUnit) -> None:
    allies = [ally for ally in fight.battle.standing(fallen.side) if not ally.saw_a_fall]
    for ally in fight.ground.near(fallen, CASUALTY_RADIUS, allies, "casualty"):
        ally.saw_a_fall = True


def leave_the_fight(fight: Fight, unit: TownUnit) -> None:
    """All that ends when he falls or flees."""
    unit.shaken = unit.panicked = unit.saw_a_fall = False
    unit.conditions, unit.guard = (), None
    break_holds(fight, unit)
    end_powers(fight, unit)
    objectives.drop(fight.battle, unit, fight.table)


def break_holds(fight: Fight, unit: TownUnit) -> None:
    for one in fight.battle.units:
        if one.held_by and unit.id in (one.id, one.held_by):
            one.held_by = 0
            fight.table.tell("town.is_free", one)


def end_powers(fight: Fight, unit: TownUnit) -> None:
    """T9: what he keeps up ends when he is Shaken or falls."""
    if ended := fight.battle.kept_by(unit):
        fight.battle.kept = tuple(one for one in fight.battle.kept if one not in ended)
        powers = tuple(term(one.kind, one.power) for one in ended)
        fight.table.tell("town.powers_end", unit, powers=powers)


def take_out(fight: Fight, unit: TownUnit) -> None:
    if not _any_fall_alarms(fight):
        _alarm_allies(fight, unit)
    unit.status, unit.at = OUT, None
    fight.table.tell("town.is_out", unit)


def stabilize(fight: Fight, unit: TownUnit) -> None:
    unit.status = STABILIZED
    fight.table.tell("town.stabilized", unit)


def revive(fight: Fight, unit: TownUnit) -> None:
    """He is active again with one wound, Shaken and still prone."""
    if isinstance(fight.ground, MapGround) and unit.at:
        unit.at = nearest_free(fight, unit, unit.at)  # Someone may stand where he lay.
    unit.status, unit.wounds, unit.shaken = ACTIVE, 1, True
    fight.table.record("town.revived", unit)


def needs_raise_to_act(fight: Fight) -> bool:
    return fight.book.options["shaken"] == "raise_to_act"


def recover(fight: Fight, unit: TownUnit, with_raise: bool) -> None:
    unit.shaken = False
    unit.dazed = needs_raise_to_act(fight) and not with_raise and fight.battle.turn == unit.side
    fight.table.tell("town.recovers_dazed" if unit.dazed else "town.recovers", unit)
