"""The `Careers` protocol for `town`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from domain.core.dice import Mods, mod
from domain.core.say import Refusal, Say, say, term, worded
from domain.core.table import Table, quiet_table
from domain.ruleset.views import Advance, Chart, Syntax
from domain.state.battle import ACTIVE, Deed
from domain.state.campaign import Aftermath, Fate
from domain.town import advances, injuries
from domain.town.book import Book, trait_name
from domain.town.describe import effect_lines
from domain.town.die import die_name
from domain.town.scars import applied, scars_between
from domain.town.sheet import ATTRIBUTES, XP_PER_POINT, Townsman, unspent_points
from domain.town.unit import DYING, FLED, OUT, STABILIZED


class TownCareers:
    endings: Mapping[str, Say] = {
        status: say(f"town.status.{status}") for status in (ACTIVE, OUT, DYING, STABILIZED, FLED)
    }
    downed = (OUT, DYING, STABILIZED)
    has_injuries = True
    kills_name = say("aftermath.column.kills")

    def __init__(self, book: Book) -> None:
        self.book = book

    @cached_property
    def grammar(self) -> Mapping[str, Syntax]:
        pack = self.book.pack
        skills = {skill: trait_name(skill) for skill in pack.skills}
        choices = {
            key: term(kind, key)
            for kind in ("spells", "prayers", "gear")
            for key in getattr(pack, kind)
        }
        return {
            "improve_skill": Syntax(skills, skills),
            "improve_attribute": Syntax({name: trait_name(name) for name in ATTRIBUTES}),
            "learn_skill": Syntax(skills),
            "learn_edge": Syntax({edge: term("edges", edge) for edge in pack.edges}, choices),
            "promote": Syntax(),
        }

    def endings_of(self, fighter: Townsman) -> list[str]:
        return list(self.endings)

    def rest(self, fighter: Townsman, fate: Fate | None, after: Aftermath) -> Townsman:
        if not fighter.sheet.sore:
            return fighter
        return replace(fighter, sheet=replace(fighter.sheet, sore=""))

    def injury_chart(self, fighter: Townsman, fate: Fate, after: Aftermath) -> Chart | None:
        if fate.ended not in injuries.STATUS_MODIFIER:
            return None
        return injuries.chart(self.book, fighter, fate.ended, after.outcome == "lost")

    def death_chance(self, fighter: Townsman, fate: Fate, after: Aftermath) -> float:
        chart = self.injury_chart(fighter, fate, after)
        if chart is None:
            return 0.0
        fatal = [term("injuries", key) for key, row in self.book.pack.injuries.items() if row.dead]
        return sum(chance for outcome, chance in chart.odds if outcome in fatal)

    def injure(
        self, fighter: Townsman, fate: Fate, after: Aftermath, table: Table
    ) -> tuple[Townsman, str]:
        chart = injuries.chart(self.book, fighter, fate.ended, after.outcome == "lost")
        if fate.shift:
            chart = chart._replace(mods=(*chart.mods, mod(fate.shift, "league.as_he_was")))
        return injuries.roll_injury(self.book, fighter, chart, table)

    def scars(self, before: Townsman, after: Townsman) -> tuple[str, ...]:
        return scars_between(before.sheet, after.sheet)

    def scarred(
        self, fighter: Townsman, scars: Sequence[str], *, undo: bool, is_fresh: bool
    ) -> Townsman:
        return replace(fighter, sheet=applied(fighter.sheet, scars, undo=undo, is_fresh=is_fresh))

    def awards(self, fighter: Townsman, fate: Fate, after: Aftermath) -> Mods:
        """T12: the dead and the fled earn nothing."""
        if fighter.dead or fate.ended == FLED:
            return ()
        pack = self.book.pack
        mission = pack.missions.get(after.mission)
        rates = pack.awards | (mission.awards if mission else {})
        parts = (
            mod(rates["survival"], "town.award.survival"),
            mod(rates["victory"] * (after.outcome == "won"), "town.award.victory"),
            mod(rates["kill"] * fate.kills, "town.award.kills", count=fate.kills),
            mod(fate.objective_xp, "town.award.objectives"),
            mod(rates["underdog"] * (after.underdog > 0), "town.award.underdog"),
        )
        return tuple(part for part in parts if part.value)

    def points(self, fighter: Townsman) -> int:
        return unspent_points(fighter)

    def is_overdrawn(self, fighter: Townsman) -> bool:
        return fighter.xp < fighter.sheet.spent * XP_PER_POINT

    def advance(self, fighter: Townsman, deed: Deed, table: Table) -> Townsman:
        return advances.advance(self.book, fighter, deed, table)

    def advances(self, fighter: Townsman) -> list[Advance]:
        return [
            one._replace(refusal=self._refusal(fighter, one.deed)) for one in self._all(fighter)
        ]

    def _refusal(self, fighter: Townsman, deed: Deed) -> Say | None:
        try:
            self.advance(fighter, deed, quiet_table())
        except Refusal as refused:
            return refused.why
        return None

    def _all(self, fighter: Townsman) -> Iterator[Advance]:
        book, sheet = self.book, fighter.sheet

        def step(trait: str) -> Say:
            die = sheet.die(trait)
            new = die_name(die + 2 if die < 12 else die)
            return say("town.advance.step", trait=trait_name(trait), old=die_name(die), new=new)

        cheap = [
            skill
            for skill, die in sheet.skills.items()
            if die < 12 and advances.is_below_attribute(book, sheet, skill)
        ]
        for skill in sheet.skills:
            if skill not in cheap:
                yield Advance(
                    Deed("improve_skill", skill), say("town.advance.one_skill"), step(skill)
                )
        for skill in cheap:
            partners = tuple((other, step(other)) for other in cheap if other != skill)
            note = say("town.advance.pair" if partners else "town.advance.alone")
            group = say("town.advance.two_skills")
            yield Advance(Deed("improve_skill", skill), group, step(skill), None, note, partners)
        for name in ATTRIBUTES:
            yield Advance(
                Deed("improve_attribute", name), say("town.advance.attribute"), step(name)
            )
        for skill in book.pack.skills:
            if skill not in sheet.skills:
                label = say("town.trait_die", trait=trait_name(skill), die="d4")
                yield Advance(Deed("learn_skill", skill), say("town.advance.new_skill"), label)
        for key, edge in book.pack.edges.items():
            if key not in sheet.edges or edge.taken != "once":
                does = (
                    worded(edge.text)
                    if edge.text.en or edge.text.ru
                    else effect_lines(book, edge.effects)
                )
                yield Advance(
                    Deed("learn_edge", key),
                    say("town.advance.edge"),
                    term("edges", key),
                    None,
                    does,
                )
        note = say("town.advance.promotion_note")
        yield Advance(
            Deed("promote"), say("town.advance.promotion"), say("town.advance.promote"), None, note
        )
