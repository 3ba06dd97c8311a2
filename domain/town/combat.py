"""The `Combat` protocol for `town`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from domain.combat import objectives
from domain.combat.verbs import Plan, Verb, VerbalCombat
from domain.core.grid import Cell, cells_apart
from domain.core.say import Refusal, Say, say, term, worded
from domain.core.table import Table
from domain.ruleset.views import Card, Field, Mark, Offer, Preview, StandingOffer, Syntax
from domain.state.battle import Battle, Deed, Side
from domain.town import corrections, describe_unit, figures, go, morale, placing, turn, workings
from domain.town.book import Book, trait_name
from domain.town.deeds import (
    TABLE_VERBS,
    VERBS,
    casting,
    contests,
    moving,
    striking,
    tabletop,
    verbs_in,
)
from domain.town.fight import Fight
from domain.town.powers import KINDS, all_trappings, boosted, combat_edges, powers_of
from domain.town.sense import makes_sense
from domain.town.sheet import Townsman
from domain.town.unit import TownBattle, TownUnit


class TownCombat(VerbalCombat[Fight]):
    rolls_initiative = False

    def __init__(self, book: Book) -> None:
        self.book = book

    def fight(self, battle: TownBattle, table: Table) -> Fight:
        return Fight(self.book, battle, table)

    def verbs(self, battle: TownBattle) -> Mapping[str, Verb[Fight, TownUnit]]:
        return verbs_in(battle)

    def plan(self, fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
        if fight.battle.is_at_table:
            return tabletop.hedged(fight, lambda: go.plan(fight, unit, deed))
        return go.plan(fight, unit, deed)

    @cached_property
    def grammar(self) -> Mapping[str, Syntax]:
        book = self.book
        what: dict[str, dict[str, Say]] = {
            "draw": {
                key: term("gear", key) for key, one in book.pack.gear.items() if one.is_weapon
            },
            "trick": {trait: trait_name(trait) for trait in contests.TRICKS},
            "two": {"weapons": say("town.weapons")},
        }
        mods = {
            verb: {style: say(f"town.style.{style}") for style in styles}
            for verb, styles in striking.STYLES.items()
        }
        for verb, kind in KINDS.items():
            powers = powers_of(book, kind)
            what[verb] = {key: term(kind, key) for key in powers}
            mods[verb] = {edge: term("edges", edge) for edge in combat_edges(book)} | {
                word: worded(one.name) for p in powers.values() for word, one in p.boosts.items()
            }
            mods[verb] |= all_trappings(book, kind)
        what["release"] = what["cast"] | what["pray"]
        return {
            key: Syntax(
                what.get(key, {}),
                mods.get(key, {}),
                verb.typed_slots,
            )
            for key, verb in (TABLE_VERBS | VERBS).items()
        }

    @property
    def standing_offers(self) -> Mapping[str, StandingOffer]:
        paid = StandingOffer(can_be_dire=True, has_pool=True)
        return {"reroll": paid, "soak": paid, "morale": StandingOffer()}

    def offers(self, battle: Battle, unit: object) -> list[Offer]:
        fight, seen = self.view(battle, unit)
        return [one for one in super().offers(battle, unit) if makes_sense(fight, seen, one)]

    def muster(
        self, number: int, mission: str, sides: tuple[Side, Side], fighters: Sequence[Townsman]
    ) -> TownBattle:
        """T6: a side's bennies go into one fresh pool; an underdog has one more for each step."""
        book = self.book
        units = [
            TownUnit(
                fighter=fighter,
                side=1 if fighter.warband == sides[0].warband else 2,
                weapon=book.ready_weapon(fighter),
                power_points=figures.power_points(book, fighter),
            )
            for fighter in fighters
        ]
        first, second = (
            side.underdog
            + side.bennies
            + sum(figures.bennies(book, f) for f in fighters if f.warband == side.warband)
            for side in sides
        )
        return TownBattle(
            number=number, mission=mission, sides=sides, units=units, bennies=(first, second)
        )

    def begin(self, battle: TownBattle, table: Table) -> None:
        fight = self.fight(battle, table)
        turn.start_turn(fight, battle.first or fight.mission.first)

    def declare(
        self, battle: TownBattle, unit: TownUnit, deeds: Sequence[Deed], table: Table
    ) -> None:
        go.declare(self.fight(battle, table), unit, deeds)

    def perform(self, battle: TownBattle, unit: TownUnit, deed: Deed, table: Table) -> None:
        go.perform(self.fight(battle, table), unit, deed)

    def end_turn(self, battle: TownBattle, table: Table) -> None:
        turn.end_turn(self.fight(battle, table))

    def sketch(self, fight: Fight, unit: TownUnit, deed: Deed) -> Preview:
        if deed.verb in KINDS:
            with suppress(Refusal):
                chosen = boosted(self.book, deed)
                return casting.sketch(
                    fight, unit, chosen, casting.casting_test(fight, unit, chosen, [])
                )
        return Preview()

    def reach(self, battle: TownBattle, unit: TownUnit, deed: Deed) -> frozenset[Cell]:
        fight, _ = self.view(battle)
        if unit.at is None:
            return frozenset()
        if deed.verb == "climb":
            return frozenset(moving.climbable(fight, unit))
        if deed.verb in ("move", "run"):
            found = placing.routes(fight, unit, moving.budget(fight, unit, deed.verb))
            return frozenset(placing.destinations(fight, unit, found))
        if deed.verb in KINDS:
            with suppress(Refusal):
                return self._spell_reach(fight, unit, deed)
        return frozenset()

    def _spell_reach(self, fight: Fight, unit: TownUnit, deed: Deed) -> frozenset[Cell]:
        chosen = boosted(self.book, deed)
        if chosen.power.does == "fly":
            found = workings.flight_routes(fight, unit, chosen)
            return frozenset(placing.destinations(fight, unit, found))
        sent = (
            workings.traveller(fight, unit, chosen, deed)
            if chosen.power.does == "teleport"
            else None
        )
        if sent is None or sent.at is None:
            return frozenset()
        near = (
            c for c in fight.map.landscape.size if cells_apart(c, sent.at) <= chosen.power.amount
        )
        return frozenset(cell for cell in near if placing.is_free(fight, sent, cell)) - {sent.at}

    def marks(self, battle: TownBattle) -> Mapping[Cell, Mark]:
        fight, _ = self.view(battle)
        found: dict[Cell, Mark] = {}
        for kept in battle.kept:
            centre = battle.unit(kept.caster).at
            if kept.aura and centre:
                mark = Mark("~", say("town.aura", power=term(kept.kind, kept.power)))
                found |= dict.fromkeys(workings.cells_within(fight, centre, kept.aura), mark)
        found |= objectives.marks(battle, fight.mission)
        for kept in battle.kept:
            found |= dict.fromkeys(kept.cells, Mark("&", term(kept.kind, kept.power), solid=True))
        return found

    def tally(self, battle: TownBattle) -> tuple[Say, ...]:
        fight, _ = self.view(battle)
        (lost_a, of_a), (lost_b, of_b) = (morale.losses(fight, side) for side in (1, 2))
        return (
            say("town.tally.bennies", a=battle.pool(1), b=battle.pool(2)),
            say("town.tally.down", a=f"{lost_a}/{of_a}", b=f"{lost_b}/{of_b}"),
        )

    def badge(self, battle: TownBattle, unit: TownUnit) -> str:
        return describe_unit.badge(*self.view(battle, unit))

    @property
    def legend(self) -> Say:
        return say("town.legend")

    def unit_card(self, battle: TownBattle, unit: TownUnit) -> Card:
        return describe_unit.unit_card(*self.view(battle, unit))

    def unit_summary(self, battle: TownBattle, unit: TownUnit) -> dict[str, object]:
        return describe_unit.unit_summary(*self.view(battle, unit))

    def unit_form(self, battle: TownBattle, unit: TownUnit) -> tuple[Field, ...]:
        return corrections.unit_form(*self.view(battle, unit))

    def correct_unit(
        self, battle: TownBattle, unit: TownUnit, values: Mapping[str, object], table: Table
    ) -> None:
        corrections.correct_unit(self.fight(battle, table), unit, values)

    def bring_in(self, battle: TownBattle, fighter: Townsman) -> TownUnit:
        (unit,) = self.muster(battle.number, battle.mission, battle.sides, [fighter]).units
        corrections.shift_pool(battle, unit.side, figures.bennies(self.book, fighter))
        return unit

    def strike_off(self, battle: TownBattle, unit: TownUnit, table: Table) -> None:
        corrections.strike_off(self.fight(battle, table), unit)

    def battle_form(self, battle: TownBattle) -> tuple[Field, ...]:
        return corrections.battle_form(battle)

    def correct_battle(
        self, battle: TownBattle, values: Mapping[str, object], table: Table
    ) -> None:
        corrections.correct_battle(battle, values)
