"""The `Townsfolk` protocol for `town`: trait rolls (T1, T7) with no battle and no bennies."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from domain.core.dice import Mods, aside, mod, total
from domain.core.say import Say, say, term
from domain.core.table import Table, shown
from domain.ruleset.townsfolk import Harm, Level, Trial
from domain.state.battle import Deed
from domain.town import odds, scars
from domain.town.book import Book, trait_name
from domain.town.callings import ambitions, suitability
from domain.town.die import die_name, parse_die, plus_of, sides_of
from domain.town.rolls import level_of, outcome_odds
from domain.town.sheet import RANKS, Townsman, rank_of
from domain.town.unit import DYING, OUT

TARGET = 4
_LEVELS: tuple[Level, ...] = (0, 1, 2)
_RESULTS = ("failure", "success", "raise", "critical")  # The last is at -1.


class TownFolk:
    left_behind = (OUT, DYING)

    def __init__(self, book: Book) -> None:
        self.book = book

    def trial(self, fighter: Townsman, traits: Sequence[str], mods: Mods = ()) -> Trial:
        wild = self.is_hero(fighter)

        def with_trait(trait: str) -> Trial:
            die, own = fighter.sheet.die(trait), mods + self.book.traits(fighter).get(trait, ())
            chances = odds.trait_odds(die, wild, total(own))
            told = say(
                "streets.trial" if die else "streets.trial_unskilled",
                trait=trait_name(trait),
                die=die_name(die),
                mods=aside(own),
            )
            return Trial(trait, own, told, outcome_odds(chances), *chances)

        return max(map(with_trait, traits), key=lambda one: (one.success, one.raised))

    def roll(self, fighter: Townsman, trial: Trial, about: Say, table: Table) -> Level:
        die, throw = fighter.sheet.die(trial.trait), table.throw(fighter, about, trial.odds)
        faces = throw.acing(sides_of(die))
        wild = throw.acing(odds.WILD_DIE, "town.wild_die") if self.is_hero(fighter) else ()
        result = max(sum(faces), sum(wild)) + total(trial.mods) + plus_of(die)
        level = (
            -1
            if faces == (1,) and wild in ((), (1,))
            else _LEVELS[min(level_of(result, TARGET), 2)]
        )
        dice = [shown(sides_of(die), faces)]
        dice += [shown(odds.WILD_DIE, wild, "town.wild_shown")] if wild else []
        own = mod(plus_of(die), "town.mod.great_die" if die else "town.mod.unskilled")
        table.tell(
            "town.roll",
            fighter,
            why=about,
            trait=trait_name(trial.trait),
            dice=tuple(dice),
            mods=aside((own, *trial.mods)),
            total=(result,),
            goal=TARGET,
            chance=trial.success,
            result=(say(f"town.result.{_RESULTS[level]}"),),
            typed=throw.mark,
        )
        return -1 if level < 0 else _LEVELS[level]

    def is_hero(self, fighter: Townsman) -> bool:
        return self.book.pack.tiers[fighter.sheet.tier].wild_die

    def can_run_errands(self, fighter: Townsman) -> bool:
        return not self.book.amount(fighter, "natural_weapon")

    def ambitions(self, fighter: Townsman, *, leads: bool) -> Iterable[Deed]:
        return ambitions(self.book, fighter, leads=leads)

    def suits(self, before: Townsman, after: Townsman, *, leads: bool) -> float:
        return suitability(self.book, before, after, leads=leads)

    def wage(self, fighter: Townsman) -> int:
        figures = self.book.pack.town
        rank = RANKS.index(rank_of(fighter.xp))
        more = sum(figures.surcharges.get(one, 0) for one in fighter.sheet.abilities)
        return figures.wages.get(fighter.sheet.tier, 0) + rank * figures.rank_wage + more

    def sore(self, fighter: Townsman) -> Townsman:
        passing = (key for key, row in self.book.pack.injuries.items() if row.next_battle)
        return replace(fighter, sheet=replace(fighter.sheet, sore=next(passing, "")))

    def is_maiming(self, scars: Sequence[str]) -> bool:
        return any(scar.startswith("hindrances/") for scar in scars)

    def harms(self, fighter: Townsman) -> list[Harm]:
        return [
            Harm(scar, term(kind, what) if kind == "hindrances" else _weakened(what))
            for scar in self._harms(fighter)
            for kind, _, what in [scar.partition("/")]
        ]

    def cured(self, fighter: Townsman, harm: str) -> Townsman:
        kind, _, what = harm.partition("/")
        sheet = fighter.sheet
        if kind == "weakened" and what not in sheet.weakened:
            sheet = replace(sheet, weakened=(*sheet.weakened, what))
        taken = [harm, f"injuries/{self._harms(fighter)[harm]}"]
        return replace(fighter, sheet=scars.applied(sheet, taken, undo=True, is_fresh=False))

    def _harms(self, fighter: Townsman) -> dict[str, str]:
        """Each as a scar, with the injury that left it. What he was born with is none."""
        sheet, profile = fighter.sheet, self.book.pack.profiles.get(fighter.profile)
        born = (
            {str(key): parse_die(die) for key, die in profile.attributes.items()} if profile else {}
        )
        found = {}
        for key in sheet.injuries:
            row = self.book.pack.injuries[key]
            for one in row.hindrances:
                if one in sheet.hindrances and not (profile and one in profile.hindrances):
                    found[f"hindrances/{one}"] = key
            for name in row.weakens:
                # Format 1 did not note which it was, but his profile may show it.
                is_lower = profile and sheet.die(name) < born.get(name, 6) and not sheet.weakened
                if name in sheet.weakened or is_lower:
                    found[f"weakened/{name}"] = key
        return found


def _weakened(attribute: str) -> Say:
    return say("streets.weakened", trait=trait_name(attribute))
