"""T1, T6, T7: trait rolls, with the one reroll that each may have."""

from collections.abc import Callable
from typing import NamedTuple

from domain.core.dice import Mods, aside, mod, total
from domain.core.say import Say, say
from domain.core.table import Chance, Gain, Odds, shown
from domain.town import odds, telling
from domain.town.book import trait_name
from domain.town.die import die_name, plus_of, sides_of
from domain.town.fight import Fight
from domain.town.figures import wound_penalty
from domain.town.odds import RAISE, WILD_DIE
from domain.town.unit import TownUnit

TWO_ACTIONS = -2


class Test(NamedTuple):
    """A trait roll before it is made. The roll, its odds and its explanation all come from this.

    `stakes` is what a failure, a success and each raise are worth to him, in fighters. It stops
    where a better roll would gain nothing, which is also where rerolls stop being offered.
    """

    unit: TownUnit
    about: Say
    trait: str
    die: int
    wild: bool
    mods: Mods
    target: int = 4
    stakes: tuple[float, ...] = (0.0, 0.25)
    cannot_fail: bool = False
    dice: int = 1  # Frenzy rolls two trait dice with one Wild Die.
    chart: Callable[["Test"], Odds] | None = None  # Its outcomes, if they have names of their own.
    is_attack: bool = False  # It is told as a hit or a miss.
    meets_parry: bool = False

    def chance_of(self, level: int) -> float:
        """Of at least a success (1), a raise (2), and so on."""
        target = self.target + RAISE * (level - 1)
        if not self.cannot_fail:
            return odds.succeeds(self.die, self.wild, total(self.mods), target)
        return odds.reaches(self.die, self.wild, total(self.mods), target) if level > 1 else 1.0

    def expected(self) -> float:
        gains = enumerate(zip(self.stakes, self.stakes[1:], strict=False), 1)
        return self.stakes[0] + sum([self.chance_of(n) * (b - a) for n, (a, b) in gains])

    def odds(self) -> Odds:
        if self.chart:
            return self.chart(self)
        fumble = 0.0 if self.cannot_fail else odds.critical_failure(self.die, self.wild)
        raised = self.chance_of(2) if len(self.stakes) > 2 else 0.0
        return outcome_odds(odds.TraitOdds(self.chance_of(1), raised, fumble))

    def explained(self) -> Say:
        return say(
            "town.test_wild" if self.wild else "town.test",
            trait=trait_name(self.trait),
            die=die_name(self.die),
            mods=aside(self.mods),
            goal=self.target,
        )


class Roll(NamedTuple):
    total: int
    natural: int  # The first face of the trait die.
    is_critical: bool
    level: int  # 0 for a failure, 1 for a success, and one more for each raise.

    @property
    def succeeded(self) -> bool:
        return self.level >= 1

    @property
    def raised(self) -> bool:
        return self.level >= 2


def outcome_odds(chances: odds.TraitOdds) -> Odds:
    found = (
        Chance(say("town.result.critical"), chances.critical_failure),
        Chance(say("town.result.failure"), 1 - chances.success - chances.critical_failure),
        Chance(say("town.result.success"), chances.success - chances.raised),
        Chance(say("town.result.raise"), chances.raised),
    )
    return tuple([one for one in found if one.chance > 1e-12])


def trait_test(
    fight: Fight, unit: TownUnit, trait: str, about: Say, mods: Mods = (), *, wounds: bool = True
) -> Test:
    fight.ground.size_up(unit, trait)
    own = fight.effects(unit, trait)
    if wounds and unit.wounds:
        own += wound_penalty(unit.wounds, fight.effects_of(unit))
    return Test(unit, about, trait, unit.sheet.die(trait), fight.tier(unit).wild_die, mods + own)


def action_mods(fight: Fight, unit: TownUnit, target: TownUnit | None = None) -> Mods:
    """What counts on any roll that is one of his actions."""
    mods: Mods = ()
    if unit.declared > 1 and not (unit.both_weapons and fight.amount(unit, "two_weapons")):
        mods += (mod(TWO_ACTIONS, "town.mod.two_actions"),)
    if unit.held_by:
        mods += (mod(fight.figures.held, "town.mod.held"),)
    if target and any(one.against == target.id for one in unit.conditions):
        mods += (mod(fight.figures.test_of_will, "town.condition.upper_hand"),)
    return mods


def use_upper_hand(unit: TownUnit, target: TownUnit) -> None:
    unit.conditions = tuple([one for one in unit.conditions if one.against != target.id])


def level_of(total: int, target: int) -> int:
    return max(0, (total - target) // RAISE + 1)


def roll(fight: Fight, test: Test) -> Roll:
    return roll_all(fight, test)[0]


def roll_all(fight: Fight, test: Test) -> list[Roll]:
    """One result for each trait die. T6: it is rerolled at most once, and the second stands."""
    rolls = _throw(fight, test)
    second = _second_try(fight, test, rolls)
    if test.trait == "vigor":
        test.unit.lose("botched_aid")
    return rolls if second is None else _throw(fight, second)


def _second_try(fight: Fight, test: Test, rolls: list[Roll]) -> Test | None:
    unit, table, battle = test.unit, fight.table, fight.battle
    faith = fight.amount(unit, "spirit_reroll") if test.trait == "spirit" else 0
    if faith < 0 and rolls[0].succeeded:
        table.tell("town.forced_reroll", unit)
        return test
    best = len(test.stakes) - 1
    if all(one.level >= best for one in rolls) or not (faith > 0 or battle.pool(unit.side)):
        return None
    has = sum(test.stakes[min(one.level, best)] for one in rolls)

    def takes(again: Test, message: str, offer: str = "reroll") -> bool:
        result, pool = _result(test, rolls[0]), battle.pool(unit.side)
        text = say(message, name=unit.name, why=test.about, result=result, pool=pool)
        return table.offer(
            offer,
            unit,
            text,
            again.odds(),
            worth=again.expected() * test.dice - has,
            dire=not any(one.succeeded for one in rolls),
            pool=None if faith > 0 else pool,
            gain=_gain(again, min(one.level for one in rolls)),
        )

    if faith > 0:
        if not takes(test, "town.ask.free_reroll"):
            return None
        table.tell("town.free_reroll", unit)
        return test
    # A soak was paid for with a benny too, and has the bonus already.
    bonus = tuple(one for one in fight.effects(unit, "benny_roll") if one not in test.mods)
    paid = test._replace(mods=test.mods + bonus)
    if not takes(paid, "town.ask.reroll"):
        return None
    battle.spend_benny(unit.side)
    table.tell("town.reroll", unit, pool=battle.pool(unit.side))
    return paid


def _gain(test: Test, level: int) -> Gain:
    """The least result that would be worth more to him than the one he has."""
    better = (n for n, stake in enumerate(test.stakes) if stake > test.stakes[level])
    wanted = next(better, level + 1)
    has_name = wanted <= 2 and (test.is_attack or not test.chart)
    name = _result(test, Roll(0, 0, False, wanted)) if has_name else say("intents.gain.better")
    return Gain(name, 0.0, test.chance_of(wanted))


def _throw(fight: Fight, test: Test) -> list[Roll]:
    table, sides = fight.table, sides_of(test.die)
    throw = table.throw(test.unit, test.about, test.odds() if table.typed else ())
    traits = [throw.acing(sides) for _ in range(test.dice)]
    wild = throw.acing(WILD_DIE, "town.wild_die") if test.wild else ()
    weakest = min(range(test.dice), key=lambda place: sum(traits[place]))
    bonus = total(test.mods) + plus_of(test.die)
    rolls = []
    for place, faces in enumerate(traits):
        result = max(sum(faces), sum(wild) if place == weakest else 0) + bonus
        critical = faces == (1,) and wild in ((), (1,)) and not test.cannot_fail
        level = 0 if critical else max(level_of(result, test.target), int(test.cannot_fail))
        rolls.append(Roll(result, faces[0], critical, level))
    dice = [shown(sides, faces) for faces in traits]
    if wild:
        dice.append(shown(WILD_DIE, wild, "town.wild_shown"))
    own = mod(plus_of(test.die), "town.mod.great_die" if test.die else "town.mod.unskilled")
    table.tell(
        "town.roll",
        test.unit,
        why=telling.doing(test.unit.name, test.about),
        trait=trait_name(test.trait),
        dice=tuple(dice),
        mods=aside((own, *test.mods)),
        total=tuple([one.total for one in rolls]),
        goal=test.target,
        chance=test.chance_of(1),
        result=tuple([_result(test, one) for one in rolls]),
        typed=throw.mark,
        verb=1,  # In older journals, and for an errand, `why` is a noun.
        parry=int(test.meets_parry),
    )
    return rolls


def _result(test: Test, roll: Roll) -> Say:
    levels = ("miss", "hit", "raised_hit") if test.is_attack else ("failure", "success", "raise")
    plain = "critical" if roll.is_critical else levels[min(roll.level, 2)]
    return say(f"town.result.{plain}")


def opposed_chances(actor: Test, other: Test) -> odds.TraitOdds:
    return odds.opposed_odds(
        (actor.die, actor.wild, total(actor.mods)), (other.die, other.wild, total(other.mods))
    )


def opposed(fight: Fight, actor: Test, other: Test) -> Roll:
    """T1: the actor rolls first, and needs 4 and more than the other's total; 4 more is a raise."""
    mine = roll(fight, actor._replace(stakes=(0.0, 0.1, 0.2, 0.25)))
    if not mine.succeeded:
        return mine
    theirs = roll(fight, other._replace(target=mine.total))
    if theirs.is_critical:
        return mine
    lead = mine.total - theirs.total
    return mine._replace(level=(lead > 0) + (lead >= RAISE))
