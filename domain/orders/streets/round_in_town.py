"""C3, C7 and C8: the round's event, and the yield and upkeep that close a warband's round."""

from dataclasses import dataclass, replace

from domain.core.dice import named, total
from domain.core.say import BadInput, Refusal, say, term, worded
from domain.core.table import Table
from domain.orders.camp import in_camp, pay, stash
from domain.orders.engine import CampOrder
from domain.orders.streets.outing import Outing
from domain.ruleset.protocol import Rules
from domain.ruleset.townsfolk import SUCCEEDED
from domain.state.aftermath import Aftermath
from domain.state.campaign import Campaign
from domain.streets import parts
from domain.streets.districts import amount, as_of, held_by, yields
from domain.streets.errands import best_at, is_done, outing
from domain.streets.story import event_of
from domain.streets.upkeep import income, payroll, upkeep


def abroad(campaign: Campaign, warband: int, table: Table) -> Aftermath:
    band = in_camp(campaign, warband)
    if (account := outing(campaign, warband)) is None:
        raise Refusal("streets.no.round_over", warband=band.name)
    table.filed_under = account.battle
    return account


@dataclass(frozen=True)
class MeetEvent(CampOrder):
    course: int = 0  # Its place among the event's courses.

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        parts.require(campaign, parts.EVENTS)
        account = abroad(campaign, self.warband, table)
        if is_done(account, "event") or not event_of(campaign, rules.pack, self.warband):
            raise Refusal("streets.no.event")
        return _meet(Outing(campaign, rules, self.warband, table, "event"), account, self.course)


def _meet(out: Outing, account: Aftermath, place: int) -> Campaign:
    rules, table, band = out.rules, out.table, out.band
    key = event_of(out.campaign, rules.pack, band.id)
    event, why = rules.pack.events[key], term("events", key)
    if not 0 <= place < max(len(event.courses), 1):
        raise BadInput("core.bad_number", answer=place + 1, low=1, high=max(len(event.courses), 1))
    table.announce("streets.event", band.id, warband=band.name, event=why, text=worded(event.text))
    out.note(kind="done", what=key, amount=place)
    himself = next(
        iter(sorted(out.at_home, key=lambda f: (not f.is_fit, f.id != band.leader))), None
    )
    if himself is None:
        return out.noted(account.battle)
    with table.keyed(f"event/{account.dice}"):
        out.windfall(event.gives, himself, why)
        for course in event.courses[place : place + 1]:
            if course.cost > max(out.band.treasury, 0):
                raise Refusal("camp.too_poor", price=course.cost, treasury=out.band.treasury)
            out.coins(-course.cost, why)
            went_well = not course.trait
            if course.trait and (best := best_at(out.campaign, rules, band.id, course.trait)):
                himself = best[0]
                went_well = rules.townsfolk.roll(*best, why, table) >= SUCCEEDED
            told = worded(course.told if went_well else course.told_failing)
            table.announce("streets.course", band.id, course=worded(course.name), told=told)
            out.windfall(course.gives if went_well else course.fails, himself, why)
    return out.noted(account.battle)


@dataclass(frozen=True)
class CloseBooks(CampOrder):
    """Yield and upkeep. An event not yet met takes its default, and the errands left lapse."""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        abroad(campaign, self.warband, table)
        return desert(
            close_round(campaign, rules, self.warband, table, gently=False),
            rules,
            self.warband,
            table,
        )


def close_round(
    campaign: Campaign, rules: Rules, warband: int, table: Table, *, gently: bool = True
) -> Campaign:
    """`gently` as its next battle begins, which nothing here may keep anyone out of."""
    if (account := outing(campaign, warband)) is None:
        return campaign
    next_battle, table.filed_under = table.filed_under, account.battle
    if not is_done(account, "event") and event_of(campaign, rules.pack, warband):
        out = Outing(campaign, rules, warband, table, "event")
        out.is_gentle = gently
        campaign = _meet(out, account, 0)
    campaign = keep_books(campaign, rules, warband, account.battle, table)
    table.filed_under = next_battle
    return campaign.with_warband(replace(campaign.warband(warband), abroad=0))


def keep_books(
    campaign: Campaign, rules: Rules, warband: int, battle: int, table: Table
) -> Campaign:
    out, pack = Outing(campaign, rules, warband, table, "yield"), rules.pack
    # Noted apart, since an amendment may change who held what as of this moment.
    leaned_on = [one.what for one in out.band.favours if one.kind == "lean"]
    due = total(yields(pack, held_by(campaign, pack, warband), leaned_on))
    out.note(kind="done", amount=due, what=" ".join([str(as_of(campaign, warband)), *leaned_on]))
    coins = income(campaign, rules, warband)
    out.coins(total(coins), say("streets.why.yield", parts=named(coins)))
    used = [replace(f, amount=f.amount - 1) if f.kind == "lean" else f for f in out.band.favours]
    favours = tuple(one for one in used if one.kind != "lean" or one.amount)
    out.campaign = out.campaign.with_warband(replace(out.band, favours=favours))
    out.source = "upkeep"
    out.heal(amount(campaign, pack, warband, "heals"))
    fit = sorted((one for one in out.at_home if one.is_fit), key=lambda one: one.xp)
    if fit and (xp := amount(campaign, pack, warband, "xp")):
        out.xp(fit[0].id, xp, say("streets.why.practice"))
    _pay_wages(out)
    _count_captivity(out)
    table.announce(
        "streets.books_closed", warband, warband=out.band.name, treasury=out.band.treasury
    )
    return out.noted(battle)


def _pay_wages(out: Outing) -> None:
    wages = payroll(out.campaign, out.rules, out.warband)
    saved = sum(wage for _, wage in wages) - total(upkeep(out.campaign, out.rules, out.warband))
    purse, spent, unpaid = max(out.band.treasury, 0) + saved, 0, []
    for fighter, wage in wages:
        is_paid = spent + wage <= purse
        spent += wage if is_paid else 0
        unpaid += [] if is_paid else [fighter.name]
        out.change(replace(fighter, unpaid=0 if is_paid else fighter.unpaid + 1))
    out.coins(-max(spent - saved, 0), say("streets.why.upkeep"))
    if unpaid:
        out.table.announce("streets.unpaid", out.warband, names=tuple(unpaid))


def _count_captivity(out: Outing) -> None:
    for captive in [one for one in out.campaign.roster(out.warband) if one.held_by]:
        if captive.held_for < out.rules.pack.town.escapes_after:
            out.change(replace(captive, held_for=captive.held_for + 1))
            continue
        out.free(captive.id, with_gear=False)
        out.table.record("streets.escapes", captive)
        out.nickname(captive.id, {"escaped": 1})


def desert(campaign: Campaign, rules: Rules, warband: int, table: Table) -> Campaign:
    """One who has gone unpaid too long leaves, and his gear stays. The leader never does."""
    leader, most = campaign.warband(warband).leader, rules.pack.town.leaves_after
    for one in campaign.roster(warband) if parts.UPKEEP in campaign.town else ():
        if one.unpaid >= most and one.id != leader and not one.held_by:
            table.record("streets.deserts", one)
            campaign = stash(campaign, warband, one.gear)
            campaign = replace(
                campaign, fighters=tuple(f for f in campaign.fighters if f is not one)
            )
    return campaign


@dataclass(frozen=True)
class Build(CampOrder):
    room: str

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        parts.require(campaign, parts.UPKEEP)
        band, name = in_camp(campaign, self.warband), term("rooms", self.room)
        if self.room not in rules.pack.rooms:
            raise BadInput("camp.unknown", id=self.room)
        if self.room in band.rooms:
            raise Refusal("streets.no.built", room=name)
        campaign = campaign.with_warband(replace(band, rooms=(*band.rooms, self.room)))
        price = rules.pack.rooms[self.room].price
        return pay(campaign, band.id, -price, table, "streets.built", warband=band.name, room=name)
