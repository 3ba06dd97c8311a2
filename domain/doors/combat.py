"""The `Combat` protocol for `doors`."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from domain.combat import objectives
from domain.combat.verbs import Plan, Verb, VerbalCombat
from domain.core.grid import Cell
from domain.core.say import Say, say, term
from domain.core.table import Table
from domain.doors import corrections, describe, doorways, go, melee, morale, placing, rounds
from domain.doors.book import Book
from domain.doors.deeds import VERBS, moving, shooting, striking
from domain.doors.fight import Fight
from domain.doors.layout import FACINGS
from domain.doors.sense import makes_sense
from domain.doors.sheet import HORSE, Delver
from domain.doors.unit import RIDDEN, DoorsBattle, DoorsUnit
from domain.ruleset.views import Card, Field, Mark, Offer, StandingOffer, Syntax
from domain.state.battle import Battle, Deed, Side, other

_OFFERS = (
    *("shield", "first_strike", "reaction", "throw", "parting_blow"),
    *("riposte", "counter", "step", "keep_hold", "second_shot"),
)


class DoorsCombat(VerbalCombat[Fight]):
    legend = say("doors.legend")
    rolls_initiative = True
    standing_offers: Mapping[str, StandingOffer] = {
        offer: StandingOffer(can_be_dire=offer == "shield") for offer in _OFFERS
    }

    def __init__(self, book: Book) -> None:
        self.book = book

    def fight(self, battle: DoorsBattle, table: Table) -> Fight:
        return Fight(self.book, battle, table)

    def verbs(self, battle: DoorsBattle) -> Mapping[str, Verb[Fight, DoorsUnit]]:
        return go.verbs_in(battle)

    def offers(self, battle: Battle, unit: object) -> list[Offer]:
        fight, seen = self.view(battle, unit)
        return [one for one in super().offers(battle, unit) if makes_sense(fight, seen, one)]

    def plan(self, fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
        return go.plan(fight, unit, deed)

    @cached_property
    def grammar(self) -> Mapping[str, Syntax]:
        gear = self.book.pack.gear
        what: dict[str, Mapping[str, Say]] = {
            "draw": {key: term("gear", key) for key, one in gear.items() if one.kind == "weapon"},
            "shoot": {key: term("gear", key) for key, one in gear.items() if one.ranges},
            "face": {way: say(f"doors.facing.{way}") for way in FACINGS},
        }
        styles = {
            "move": ("flee",),
            "shoot": shooting.STYLES,
            **dict.fromkeys(("attack", "charge"), striking.STYLES),
            **dict.fromkeys(("punch", "kick"), ("too_much",)),
        }
        return {
            key: Syntax(
                what.get(key, {}),
                {style: say(f"doors.style.{style}") for style in styles.get(key, ())},
                verb.typed_slots,
            )
            for key, verb in VERBS.items()
        }

    def muster(
        self, number: int, mission: str, sides: tuple[Side, Side], fighters: Sequence[Delver]
    ) -> DoorsBattle:
        """D9: those who ride take the warband's horses in roster order, except in a dungeon."""
        pack = self.book.pack
        terms = pack.missions.get(mission)
        twists = terms.twists if terms else {}
        units = []
        for fighter in fighters:
            side = 1 if fighter.warband == sides[0].warband else 2
            unit = DoorsUnit(
                fighter=fighter,
                side=side,
                hit_points=fighter.sheet.hit_points,
                facing="east" if side == 1 else "west",
                weapon=self.book.first_weapon(fighter),
                fatigued=side in twists.get("fatigued", ()),
                prone=side in twists.get("asleep", ()),
            )
            unit.status = RIDDEN if fighter.sheet.calling == HORSE else unit.status
            units.append(unit)
        battle = DoorsBattle(number=number, mission=mission, sides=sides, units=units)
        for side in (1, 2):
            self._saddle(battle, side, outdoors=not (terms and pack.maps[terms.map].dungeon))
        return battle

    def _saddle(self, battle: DoorsBattle, side: int, *, outdoors: bool) -> None:
        standing = battle.standing(side)
        if standing and all(unit.id != battle.side(side).leader for unit in standing):
            battle.side(side).leader = standing[0].id
        riders = [unit for unit in standing if unit.sheet.rides and not unit.prone and outdoors]
        horses = [unit for unit in battle.of_side(side) if unit.status == RIDDEN]
        for rider, horse in zip(riders, horses, strict=False):
            rider.mount = horse.id
        for unit in standing:
            usable = (
                kind
                for kind, gear in zip(unit.kinds, self.book.gear(unit.kinds), strict=True)
                if gear.kind == "weapon"
                and (outdoors or not gear.outdoors_only)
                and (unit.mount or not gear.riders_only)
            )
            unit.weapon = next(usable, unit.weapon)

    def begin(self, battle: DoorsBattle, table: Table) -> None:
        fight = self.fight(battle, table)
        objectives.review(battle, fight.mission, table)
        if battle.is_over:
            return
        for unit in battle.units:
            melee.turn_to(unit, battle.standing(other(unit.side))[0])
        rounds.start_round(fight)

    def declare(
        self, battle: DoorsBattle, unit: DoorsUnit, deeds: Sequence[Deed], table: Table
    ) -> None:
        """Nothing has to be declared ahead."""

    def perform(self, battle: DoorsBattle, unit: DoorsUnit, deed: Deed, table: Table) -> None:
        go.perform(self.fight(battle, table), unit, deed)

    def end_turn(self, battle: DoorsBattle, table: Table) -> None:
        rounds.end_turn(self.fight(battle, table))

    def reach(self, battle: DoorsBattle, unit: DoorsUnit, deed: Deed) -> frozenset[Cell]:
        fight, unit = self.view(battle, unit)
        if unit.at and deed.verb == "jump":
            return frozenset(moving.drops(fight, unit))
        if unit.at and deed.verb == "move":
            found = placing.routes(fight, unit, fight.half_cells_left(unit))
            return frozenset(placing.destinations(fight, unit, found))
        return frozenset()

    def marks(self, battle: DoorsBattle) -> Mapping[Cell, Mark]:
        fight, _ = self.view(battle)
        return objectives.marks(battle, fight.mission) | doorways.marks(fight)

    def tally(self, battle: DoorsBattle) -> tuple[Say, ...]:
        fight, _ = self.view(battle)
        a, b = (
            f"{sum(not unit.is_standing for unit in units)}/{len(units)}"
            for units in (morale.ranks(fight, side) for side in (1, 2))
        )
        stage = (say(f"doors.tally.{battle.stage}"),) if battle.phase == "fight" else ()
        return (*stage, say("doors.tally.down", a=a, b=b))

    def badge(self, battle: DoorsBattle, unit: DoorsUnit) -> str:
        return describe.badge(battle, unit)

    def unit_card(self, battle: DoorsBattle, unit: DoorsUnit) -> Card:
        return describe.unit_card(*self.view(battle, unit))

    def unit_summary(self, battle: DoorsBattle, unit: DoorsUnit) -> dict[str, object]:
        return describe.unit_summary(*self.view(battle, unit))

    def unit_form(self, battle: DoorsBattle, unit: DoorsUnit) -> tuple[Field, ...]:
        return corrections.unit_form(*self.view(battle, unit))

    def correct_unit(
        self, battle: DoorsBattle, unit: DoorsUnit, values: Mapping[str, object], table: Table
    ) -> None:
        corrections.correct_unit(self.fight(battle, table), unit, values)

    def bring_in(self, battle: DoorsBattle, fighter: Delver) -> DoorsUnit:
        sides = battle.copy().sides  # Mustering one alone would make him the leader.
        return self.muster(battle.number, battle.mission, sides, [fighter]).units[0]

    def strike_off(self, battle: DoorsBattle, unit: DoorsUnit, table: Table) -> None:
        corrections.strike_off(self.fight(battle, table), unit)

    def battle_form(self, battle: DoorsBattle) -> tuple[Field, ...]:
        return corrections.battle_form(battle)

    def correct_battle(
        self, battle: DoorsBattle, values: Mapping[str, object], table: Table
    ) -> None:
        corrections.correct_battle(battle, values)
