"""D10, and the `Careers` protocol for `doors`: the dead stay dead, and the living gain levels."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from domain.core.dice import Dice, Mods, mod, total
from domain.core.say import Refusal, Say, say
from domain.core.table import Table, quiet_table
from domain.doors import odds
from domain.doors.book import Book, bonus_per_hit_die
from domain.doors.describe import earned_level
from domain.doors.sheet import HORSE, Delver, Sheet
from domain.doors.unit import DEAD, FLED, RIDDEN, UNCONSCIOUS
from domain.ruleset.views import Advance, Chart, Syntax
from domain.state.battle import ACTIVE, Deed
from domain.state.campaign import Aftermath, Fate


def roll_hit_points(book: Book, fighter: Delver, table: Table) -> int:
    """D1: the plus is added once, and Constitution counts for each die."""
    dice = book.hit_dice(fighter.sheet)
    rolled = table.roll(fighter, say("doors.why.hit_points", dice=str(dice)), *dice.sides)
    count = len(dice.sides)
    return max(count, rolled + dice.plus + count * bonus_per_hit_die(fighter.sheet))


def hit_point_chances(book: Book, sheet: Sheet) -> dict[int, float]:
    """Of each result of `roll_hit_points`."""
    dice, chances = book.hit_dice(sheet), defaultdict[int, float](float)
    count = len(dice.sides)
    spread = odds.totals(Dice(dice.sides, dice.plus + count * bonus_per_hit_die(sheet)))
    for rolled, chance in spread.items():
        chances[max(count, rolled)] += chance
    return chances


def is_lost(fate: Fate, after: Aftermath) -> bool:
    return fate.ended == DEAD or (fate.ended == UNCONSCIOUS and after.outcome == "lost")


class DoorsCareers:
    endings: Mapping[str, Say] = {
        status: say(f"doors.status.{status}")
        for status in (ACTIVE, DEAD, UNCONSCIOUS, FLED, RIDDEN)
    }
    grammar: Mapping[str, Syntax] = {"level_up": Syntax()}
    downed = (DEAD, UNCONSCIOUS)
    has_injuries = False
    kills_name = say("doors.column.defeated")

    def __init__(self, book: Book) -> None:
        self.book = book

    def endings_of(self, fighter: Delver) -> list[str]:
        if fighter.sheet.calling == HORSE:
            return [RIDDEN, DEAD]
        return [ending for ending in self.endings if ending != RIDDEN]

    def rest(self, fighter: Delver, fate: Fate | None, after: Aftermath) -> Delver:
        return replace(fighter, dead=True) if fate and is_lost(fate, after) else fighter

    def injury_chart(self, fighter: Delver, fate: Fate, after: Aftermath) -> Chart | None:
        return None

    def death_chance(self, fighter: Delver, fate: Fate, after: Aftermath) -> float:
        return float(is_lost(fate, after))

    def injure(
        self, fighter: Delver, fate: Fate, after: Aftermath, table: Table
    ) -> tuple[Delver, str]:
        raise Refusal("camp.no_injury_roll", name=fighter.name)

    def scars(self, before: Delver, after: Delver) -> tuple[str, ...]:
        return ()

    def scarred(
        self, fighter: Delver, scars: Sequence[str], *, undo: bool, is_fresh: bool
    ) -> Delver:
        return fighter

    def awards(self, fighter: Delver, fate: Fate, after: Aftermath) -> Mods:
        """Survivors share the XP for hit dice and gold. A report gives hit dice as its kills."""
        if is_lost(fate, after) or fate.ended == RIDDEN or fighter.sheet.calling == HORSE:
            return ()
        pack = self.book.pack
        mission = pack.missions.get(after.mission)
        rates = pack.awards | (mission.awards if mission else {})
        shares = sum(not is_lost(one, after) and one.ended != RIDDEN for one in after.fates)
        halves = sum(2 * one.kills if one.spoils is None else one.spoils for one in after.fates)
        step, has_won = self._step(fighter), after.outcome == "won"
        parts = [
            mod(rates["hit_die"] * halves // (2 * shares), "doors.award.hit_dice", shares=shares),
            mod(rates["gold"] * after.loot // shares, "doors.award.gold", shares=shares),
            mod(rates["objective"] * fate.objective_xp, "doors.award.objectives"),
            mod(step * rates.get("survival", 0) // 100, "dungeon.award.survival"),
            mod(step * rates.get("victory", 0) // 100 * has_won, "dungeon.award.victory"),
        ]
        parts.append(
            mod(min(0, self._room(fighter, total(parts)) - total(parts)), "doors.award.cap")
        )
        return tuple(part for part in parts if part.value)

    def _step(self, fighter: Delver) -> int:
        """The XP from the level that he has earned to the next. Some awards are a share of it."""
        if fighter.sheet.is_creature:
            return 0
        levels = self.book.pack.classes[fighter.sheet.calling].levels
        ahead = levels[earned_level(self.book, fighter) - 1 :]
        return ahead[1].xp - ahead[0].xp if len(ahead) > 1 else 0

    def _room(self, fighter: Delver, offered: int) -> int:
        """Nobody gains more than one level per battle: he stops 1 XP short of the second."""
        if fighter.sheet.is_creature:
            return offered
        levels = self.book.pack.classes[fighter.sheet.calling].levels
        beyond = levels[earned_level(self.book, fighter) + 1 :]
        return beyond[0].xp - 1 - fighter.xp if beyond else offered

    def points(self, fighter: Delver) -> int:
        return max(earned_level(self.book, fighter) - fighter.sheet.level, 0)

    def is_overdrawn(self, fighter: Delver) -> bool:
        return earned_level(self.book, fighter) < fighter.sheet.level

    def advances(self, fighter: Delver) -> list[Advance]:
        label = say("doors.advance.level", level=fighter.sheet.level + 1)
        offer = Advance(
            Deed("level_up"), say("doors.advance.group"), label, None, say("doors.advance.note")
        )
        try:
            self.advance(fighter, offer.deed, quiet_table())
        except Refusal as refused:
            return [offer._replace(refusal=refused.why)]
        return [offer._replace(outlook=tuple(self._outlook(fighter.sheet)))]

    def _outlook(self, sheet: Sheet) -> Iterator[Say]:
        book, risen = self.book, replace(sheet, level=sheet.level + 1)
        was, now = book.level(sheet), book.level(risen)
        for what in ("hit_dice", "attack", "save"):
            if (old := getattr(was, what)) != (new := getattr(now, what)):
                yield say(f"doors_camp.rises.{what}", old=old, new=new)
        spread, least = hit_point_chances(book, risen), sheet.hit_points
        chance = sum(p for rolled, p in spread.items() if rolled > least)
        low, high = (max(least, end(spread)) for end in (min, max))
        yield say("doors_camp.rises.hit_points", old=least, low=low, high=high, chance=chance)

    def advance(self, fighter: Delver, deed: Deed, table: Table) -> Delver:
        """Hit points are rolled anew at each level, and never go down."""
        if deed.verb != "level_up":
            raise Refusal("doors.no.such_deed", verb=deed.verb)
        if fighter.sheet.is_creature:
            raise Refusal("doors.no.levels", name=fighter.name)
        if not self.points(fighter):
            raise Refusal("doors.no.experience", name=fighter.name)
        risen = replace(fighter, sheet=replace(fighter.sheet, level=fighter.sheet.level + 1))
        hit_points = max(fighter.sheet.hit_points, roll_hit_points(self.book, risen, table))
        table.record("doors.gains_level", fighter, level=risen.sheet.level, hit_points=hit_points)
        return replace(risen, sheet=replace(risen.sheet, hit_points=hit_points))
