"""What all the referee's corrections share, and the corrections of a fighter and a stash."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from domain.combat import objectives
from domain.core.say import Arg, BadInput, Refusal, say, term
from domain.core.table import Table
from domain.league.records import account_of, record_of
from domain.orders.amending import reviewed
from domain.orders.camp import MOST_FIGHTERS, free_name, refit, stash
from domain.orders.engine import Giver, Order
from domain.orders.fighting import conclude
from domain.orders.reckoning import Reckoning
from domain.orders.roster import form_changes
from domain.ruleset.forms import MOST_COUNTED, YES_NO, filled, yes_no
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Field
from domain.state.battle import Battle, Unit
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter, Item, clean_name

SHEET = "sheet."  # Keeps the rule set's field ids apart from the shared ones.
_MOST_OF_A_KIND = 4


@dataclass(frozen=True)
class Correction(Order):
    """New `values` for some of its `fields`. What they leave out stays, or follows from them."""

    given_by: ClassVar[Giver] = "corrector"
    is_correction: ClassVar[bool] = True

    values: dict[str, Any]
    reason: str

    def concerns(self, campaign: Campaign) -> set[int]:
        return {self.warband, *campaign.owners(getattr(self, "fighter", 0))}

    @abstractmethod
    def fields(self, campaign: Campaign, rules: Rules) -> tuple[Field, ...]:
        """What can be corrected, as it stands."""

    @abstractmethod
    def correct(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        """The campaign with the values, which have been checked against the fields."""

    @abstractmethod
    def journal(self, campaign: Campaign, table: Table, changes: tuple[Arg, ...]) -> None: ...

    @property
    def why(self) -> str:
        if not self.reason.strip():
            raise BadInput("camp.needs_reason")
        return clean_name(self.reason)

    def tried(
        self, campaign: Campaign, rules: Rules, table: Table
    ) -> tuple[Campaign, tuple[Arg, ...]]:
        """The corrected campaign, and every field that differs as `old -> new`."""
        before = self.fields(campaign, rules)
        known = filled(before, self.values)
        for key in self.values:
            if key not in known:
                raise BadInput("camp.unknown", id=key)
        after = self.correct(campaign, rules, table)
        return after, form_changes(before, self.fields(after, rules))

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        if campaign.live_battle and self.warband in campaign.live_battle.warbands:
            table.filed_under = campaign.live_battle.number
        after, changes = self.tried(campaign, rules, table)
        if not changes:
            raise Refusal("camp.no_change")
        self.journal(after, table, changes)
        battle = after.live_battle
        if battle is None or battle is campaign.battle:
            return after
        table.battle, table.filed_under = battle, battle.number
        objectives.review(battle, battle.mission_in(rules.pack), table)
        return conclude(after, battle, rules, table) if battle.is_over else after


def settle_unit(
    battle: Battle, unit: Unit, values: Mapping[str, object], rules: Rules, table: Table
) -> None:
    rules.combat.correct_unit(battle, unit, values, table)
    if battle.phase == "deploy" and not unit.is_standing:
        raise Refusal("corrections.no.deploying")


@dataclass(frozen=True)
class CorrectFighter(Correction):
    """Anyone, living or dead, and a bare side's stranger too. In a battle his unit follows."""

    fighter: int

    def _unit(self, campaign: Campaign) -> Unit | None:
        units = campaign.live_battle.units if campaign.live_battle else []
        return next((unit for unit in units if unit.id == self.fighter), None)

    def _is_stranger(self, campaign: Campaign) -> bool:
        battle, unit = campaign.live_battle, self._unit(campaign)
        return bool(battle and unit and battle.side(unit.side).is_bare)

    def subject(self, campaign: Campaign) -> Fighter:
        unit = self._unit(campaign)
        if unit and self._is_stranger(campaign):
            return unit.fighter
        return campaign.fighter(self.fighter)

    def fields(self, campaign: Campaign, rules: Rules) -> tuple[Field, ...]:
        fighter = self.subject(campaign)
        kinds = tuple((kind, term("gear", kind)) for kind in rules.pack.gear)
        most = max(_MOST_OF_A_KIND, len(fighter.gear))
        return (
            Field("name", say("corrections.name"), "text", fighter.name),
            Field("gear", say("corrections.gear"), "many", fighter.kinds, kinds, high=most),
            *(() if self._is_stranger(campaign) else _career_fields(fighter)),
            Field("sheet", say("corrections.sheet"), "heading"),
            *(one._replace(id=SHEET + one.id) for one in rules.sheets.form(fighter)),
        )

    def correct(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        values = self.values
        was_dead = self.subject(campaign).dead
        if was_dead and values.get("dead") == "no":
            campaign = _revived(campaign, rules, self.subject(campaign), table)
        old = self.subject(campaign)
        written = {k.removeprefix(SHEET): v for k, v in values.items() if k.startswith(SHEET)}
        new = rules.sheets.from_form(written | {"reason": self.reason.strip()}, old)
        if (name := values.get("name", old.name)) != old.name:
            new = new.called(clean_name(name))
        campaign, new = _equip(campaign, rules, new, tuple(values.get("gear", old.kinds)), was_dead)
        is_stranger = self._is_stranger(campaign)
        if not is_stranger:
            campaign = self._put_back(campaign, rules, old, new, table)
            new = campaign.fighter(new.id)
        if campaign.live_battle is None or self._unit(campaign) is None:
            return campaign
        battle = campaign.live_battle.copy()
        unit = battle.unit(new.id)
        unit.fighter = new
        if is_stranger:
            unit.known += tuple(key for key in written if key not in unit.known)
        settle_unit(battle, unit, {}, rules, table)
        return replace(campaign, battle=battle)

    def _put_back(
        self, campaign: Campaign, rules: Rules, old: Fighter, new: Fighter, table: Table
    ) -> Campaign:
        values = self.values
        counts = {k: values[k] for k in ("absent", "battles", "kills", "died_in") if k in values}
        new = replace(new, dead=values.get("dead", yes_no(old.dead)) == "yes", **counts)
        if new.dead:
            if not old.dead and "died_in" not in values:
                battle = campaign.live_battle if self._unit(campaign) else None
                new = replace(new, died_in=battle.number if battle else campaign.latest_battle)
            return _lay_to_rest(campaign, new, table)
        if old.dead and len(campaign.roster(new.warband)) >= MOST_FIGHTERS:
            raise Refusal("camp.roster_full", most=MOST_FIGHTERS)
        others = campaign.with_fighter(replace(old, dead=True))
        new = replace(new.called(free_name(others, new.warband, new.name)), died_in=0)
        return refit(campaign, rules, new, table)

    def journal(self, campaign: Campaign, table: Table, changes: tuple[Arg, ...]) -> None:
        fighter = self.subject(campaign)
        table.record("corrections.done.fighter", fighter, changes=changes, reason=self.why)


@dataclass(frozen=True)
class CorrectStash(Correction):
    """What stays is the same item. What is added costs nothing, and what is taken pays nothing."""

    def fields(self, campaign: Campaign, rules: Rules) -> tuple[Field, ...]:
        held = tuple(item.kind for item in campaign.warband(self.warband).stash)
        kinds = tuple((kind, term("gear", kind)) for kind in rules.pack.gear)
        most = max(MOST_FIGHTERS, len(held))
        return (Field("stash", say("corrections.stash"), "many", held, kinds, high=most),)

    def correct(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = campaign.warband(self.warband)
        items, lacking = _sorted_out(band.stash, self.values.get("stash"))
        for kind in lacking:
            campaign, item_id = campaign.new_id()
            items += (Item(item_id, kind),)
        return campaign.with_warband(replace(band, stash=items))

    def journal(self, campaign: Campaign, table: Table, changes: tuple[Arg, ...]) -> None:
        name = campaign.warband(self.warband).name
        table.announce(
            "corrections.done.stash", self.warband, warband=name, changes=changes, reason=self.why
        )


def _sorted_out(
    items: tuple[Item, ...], kinds: tuple[str, ...] | None
) -> tuple[tuple[Item, ...], list[str]]:
    """The items that are of those kinds, and the kinds that are still lacking."""
    if kinds is None:
        return items, []
    wanted, kept = Counter(kinds), []
    for own in items:
        if wanted[own.kind]:
            wanted[own.kind] -= 1
            kept.append(own)
    return tuple(kept), list(wanted.elements())


def count_field(key: str, value: int) -> Field:
    return Field(key, say(f"corrections.{key}"), "number", value, high=max(MOST_COUNTED, value))


def _career_fields(fighter: Fighter) -> tuple[Field, ...]:
    return (
        Field("dead", say("corrections.dead"), "choice", yes_no(fighter.dead), YES_NO),
        count_field("died_in", fighter.died_in),
        count_field("absent", fighter.absent),
        count_field("battles", fighter.battles),
        count_field("kills", fighter.kills),
    )


def _equip(
    campaign: Campaign, rules: Rules, fighter: Fighter, kinds: tuple[str, ...], was_dead: bool
) -> tuple[Campaign, Fighter]:
    """What he keeps stays the same item, in its place. What he is given costs nothing.

    One who was dead takes what he can from the stash, where his own gear may lie.
    """
    kept, lacking = _sorted_out(fighter.gear, kinds)
    fighter = replace(fighter, gear=kept)
    for kind in lacking:
        if refused := rules.sheets.gear_refusal(fighter, kind):
            raise Refusal(refused.id, **refused.args)
        stashed = campaign.warband(fighter.warband).stash if was_dead else ()
        if item := next((one for one in stashed if one.kind == kind), None):
            rest = tuple(one for one in stashed if one is not item)
            campaign = campaign.with_warband(replace(campaign.warband(fighter.warband), stash=rest))
        else:
            campaign, item_id = campaign.new_id()
            item = Item(item_id, kind)
        fighter = replace(fighter, gear=(*fighter.gear, item))
    return campaign, fighter


def _revived(campaign: Campaign, rules: Rules, fighter: Fighter, table: Table) -> Campaign:
    """L2: as if he had lived through the battle, with its XP, his gear and his place as leader."""
    if len(campaign.roster(fighter.warband)) >= MOST_FIGHTERS:
        raise Refusal("camp.roster_full", most=MOST_FIGHTERS)
    account = account_of(campaign, fighter.died_in, fighter.warband)
    if account is None or not account.toll_of(fighter.id).died:
        return campaign
    if (fate := account.fate_of(fighter.id)) and not fate.injury:
        # No roll killed him, but the way that he ended the battle.
        account = account.with_fate(replace(fate, ended=next(iter(rules.careers.endings))))
    reckoning = Reckoning(campaign, rules, account.battle, fighter.warband, table)
    campaign = reckoning.amend(account, spare=fighter.id)
    return reviewed(campaign, record_of(campaign, account.battle), table)


def _lay_to_rest(campaign: Campaign, fighter: Fighter, table: Table) -> Campaign:
    """The dead neither lead nor carry anything."""
    band = campaign.warband(fighter.warband)
    if band.leader == fighter.id:
        campaign = campaign.with_warband(replace(band, leader=0))
    if fighter.gear:
        table.tell("camp.gear_kept", fighter)
    return stash(campaign, band.id, fighter.gear).with_fighter(replace(fighter, gear=()))
