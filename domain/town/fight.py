"""What every battle rule is handed: the book, the battle, its ground and the table."""

from domain.combat.umpire import Umpire
from domain.core.dice import Mod, Mods, mod, total
from domain.core.say import Refusal, term
from domain.core.table import Table
from domain.town import figures
from domain.town.book import Book
from domain.town.figures import EffectsOf
from domain.town.ground import Ground, MapGround
from domain.town.pack import Tier, TownGear
from domain.town.tabletop_ground import TableGround
from domain.town.unit import Kept, TownBattle, TownUnit

DOWNED_PARRY = -4
_COMMANDED = {effect: f"command_{effect}" for effect in ("recover", "toughness", "melee_damage")}


class Fight:
    def __init__(self, book: Book, battle: TownBattle, table: Table) -> None:
        self.book = book
        self.pack = book.pack
        self.figures = book.figures
        self.battle = battle
        self.table = table
        self.mission = battle.mission_in(book.pack)
        self.umpire = Umpire(battle, table)
        self.ground: Ground = (
            TableGround(book, battle, self.umpire)
            if battle.is_at_table
            else MapGround(book, battle, book.landscape(self.mission.map))
        )

    @property
    def map(self) -> MapGround:
        """For the rules that move fighters from cell to cell."""
        if not isinstance(self.ground, MapGround):
            raise Refusal("town.no.map")
        return self.ground

    def tier(self, unit: TownUnit) -> Tier:
        return self.pack.tiers[unit.sheet.tier]

    def present(self) -> list[TownUnit]:
        return [unit for unit in self.battle.units if unit.is_present]

    def effects(self, unit: TownUnit, effect: str) -> Mods:
        """Every source of one effect on him: his own, passing ones, spells, and his leader."""
        kept = self.battle.kept
        gifts = self._gifts(unit) if kept else ()
        found = self.book.traits(unit.fighter, unit.weapon, gifts).get(effect, ())
        for condition in unit.conditions:
            if effect in condition.effects:
                found += (mod(condition.effects[effect], f"town.condition.{condition.id}"),)
        if kept:
            for one in self.strongest(unit, [one for one in kept if effect in one.effects]):
                value = -one.effects[effect] if one.botched else one.effects[effect]
                found += (Mod(value, term(one.kind, one.power)),)
        if effect in _COMMANDED:
            found += self._from_leader(unit, _COMMANDED[effect])
        return found

    def effects_of(self, unit: TownUnit) -> EffectsOf:
        return lambda effect: self.effects(unit, effect)

    def amount(self, unit: TownUnit, effect: str) -> int:
        found = self.effects(unit, effect)
        return total(found) if found else 0

    def strongest(self, unit: TownUnit, among: list[Kept]) -> list[Kept]:
        """T9: those that affect him. The same spell does not stack with itself."""
        best: dict[tuple[str, bool], Kept] = {}
        for one in among:
            rival = best.get((one.power, one.botched))
            if (rival is None or one.strength > rival.strength) and self._affects(one, unit):
                best[one.power, one.botched] = one
        return list(best.values())

    def _affects(self, kept: Kept, unit: TownUnit) -> bool:
        if not kept.aura:
            return unit.id in kept.targets
        caster = self.battle.unit(kept.caster)
        if kept.allies_only and caster.side != unit.side:
            return False
        return caster is unit or self.ground.is_within(unit, caster, kept.aura, "aura")

    def _gifts(self, unit: TownUnit) -> tuple[str, ...]:
        given = [one for one in self.battle.kept if one.edges]
        return (
            tuple(edge for one in self.strongest(unit, given) for edge in one.edges)
            if given
            else ()
        )

    def leader_of(self, unit: TownUnit) -> TownUnit | None:
        """T8: his leader, if that is another fighter who is standing and not panicking."""
        leader = self.battle.unit(self.battle.side(unit.side).leader)
        return leader if leader is not unit and leader.is_standing and not leader.panicked else None

    def command_radius(self, leader: TownUnit) -> int:
        return leader.sheet.attributes["smarts"] * (1 + self.amount(leader, "command_radius"))

    def is_commanded(self, unit: TownUnit, leader: TownUnit) -> bool:
        return self.ground.is_within(unit, leader, self.command_radius(leader), "command")

    def _from_leader(self, unit: TownUnit, effect: str) -> Mods:
        leader = self.leader_of(unit)
        given = self.effects(leader, effect) if leader else ()
        return given if leader and given and self.is_commanded(unit, leader) else ()

    def parry(self, unit: TownUnit) -> Mods:
        parts = figures.parry(unit.sheet, self.effects_of(unit))
        if unit.is_downed:
            return (*parts, mod(DOWNED_PARRY, f"town.status.{unit.status}"))
        if unit.posture == "prone":
            parts += (mod(self.figures.prone, "town.posture.prone"),)
        if unit.guard is not None and unit.guard > total(parts):
            parts += (mod(unit.guard - total(parts), "deeds.full_defence"),)
        return parts

    def toughness(self, unit: TownUnit) -> Mods:
        return figures.toughness(unit.sheet, self.effects_of(unit))

    def pace(self, unit: TownUnit) -> Mods:
        return figures.pace(self.book, self.effects_of(unit), unit.wounds)

    def in_hand(self, unit: TownUnit) -> TownGear | None:
        return self.book.gear(unit.fighter)[unit.weapon] if unit.weapon else None

    def off_hand(self, unit: TownUnit) -> str:
        """T10: a second one-handed melee weapon is in his other hand, if nothing else is."""
        held = self.in_hand(unit)
        rest = list(self.book.carried(unit.fighter))
        if held is None or held.two_hands or self.amount(unit, "one_handed"):
            return ""
        if unit.weapon in rest:
            rest.remove(unit.weapon)
        gear = self.book.gear(unit.fighter)
        if any(gear[kind].kind == "shield" for kind in rest):
            return ""
        return next((k for k in rest if gear[k].kind == "melee" and not gear[k].two_hands), "")

    def is_armed(self, unit: TownUnit) -> bool:
        """With something to fight and parry with: a bow in the hands is not that."""
        held = self.in_hand(unit)
        return held is None or held.kind == "melee" or bool(self.off_hand(unit))
