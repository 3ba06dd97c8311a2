"""C5: running an errand."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from domain.core.say import BadInput, Refusal, say, term, worded
from domain.core.table import Question, Table
from domain.orders.camp import member
from domain.orders.engine import CampOrder, Order
from domain.orders.streets.outing import Outing
from domain.orders.streets.round_in_town import CloseBooks, MeetEvent, abroad
from domain.ruleset.protocol import Rules
from domain.ruleset.townsfolk import BOTCHED, FAILED, RAISED, SUCCEEDED
from domain.state.aftermath import Favour
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.streets import parts
from domain.streets.districts import as_of
from domain.streets.errands import Option, best_at, likely, options, pupils, runners
from domain.streets.trade import WHOLE
from domain.streets.windfalls import described, find_worth
from domain.warband.dues import Due


@dataclass(frozen=True)
class RunErrand(CampOrder):
    """With no `errand`, the likely one; with no `target`, its first."""

    fighter: int
    errand: str = ""
    target: str = ""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        parts.require(campaign, parts.ERRANDS)
        account, fighter = (
            abroad(campaign, self.warband, table),
            member(campaign, self.warband, self.fighter),
        )
        if all(one.id != fighter.id for one in runners(campaign, rules, self.warband)):
            raise Refusal("streets.no.runner", name=fighter.name)
        option = self._option(campaign, rules, fighter)
        out = Outing(campaign, rules, self.warband, table, option.errand, fighter.id)
        about = term("errands", option.errand)
        if option.target:
            about = say("streets.errand_at", errand=about, target=option.name)
        # His own stream: neither the order of errands nor an undo buys another roll.
        with table.keyed(f"errand/{account.dice}/{fighter.id}"):
            level = rules.townsfolk.roll(fighter, option.trial, about, table)
            out.note(
                kind="done", amount=level, what="" if rules.townsfolk.is_hero(fighter) else "extra"
            )
            if level == FAILED:
                table.tell(f"streets.in_vain.{option.errand}", fighter)
            else:
                _OUTCOMES[option.errand](out, fighter, option.target, level)
        if level == RAISED:
            out.nickname(fighter.id, {option.errand: 1})
        return out.noted(account.battle)

    def _option(self, campaign: Campaign, rules: Rules, fighter: Fighter) -> Option:
        if not self.errand:
            if found := likely(campaign, rules, fighter):
                return found
            raise Refusal("streets.no.runner", name=fighter.name)
        own = [one for one in options(campaign, rules, fighter) if one.errand == self.errand]
        if not own:
            raise BadInput("camp.unknown", id=self.errand)
        if why := own[0].refusal:
            raise Refusal(why.id, **why.args)
        for one in own:
            if self.target in ("", one.target):
                return one
        known = tuple(one.name for one in own if one.target)
        raise Refusal(
            "streets.no.such_target", errand=term("errands", self.errand), known=known or "-"
        )


def taking(step: Due, warband: int) -> Order:
    """The default order for one of `town_steps`."""
    if step.kind == "errand":
        return RunErrand(warband, step.fighter)
    return MeetEvent(warband) if step.kind == "event" else CloseBooks(warband)


def _search(out: Outing, fighter: Fighter, _target: str, level: int) -> None:
    if level == BOTCHED:
        out.sore(fighter.id)
        return
    finds, table = list(out.rules.pack.finds), out.table
    drawn = dict.fromkeys(
        finds[out.draw(fighter, say("streets.why.find"), len(finds))] for _ in range(level)
    )
    key = max(drawn, key=lambda one: find_worth(out.campaign, out.rules, fighter.warband, one))
    if len(drawn) > 1:
        choices = tuple(
            (one, described(out.campaign, out.rules, fighter.warband, one)) for one in drawn
        )
        text = say("streets.ask.find", name=fighter.name)
        key = table.ask(Question("find", "choice", text, fighter.warband, fighter.id, choices, key))
    find, name = out.rules.pack.finds[key], term("finds", key)
    table.tell("streets.finds", fighter, find=name, text=worded(find.text))
    best = best_at(out.campaign, out.rules, fighter.warband, find.needs) if find.needs else None
    if best and out.rules.townsfolk.roll(*best, name, table) < SUCCEEDED:
        table.tell("streets.out_of_reach", best[0], find=name)
    else:
        out.windfall(find.gives, fighter, name)


def _seek(out: Outing, fighter: Fighter, target: str, level: int) -> None:
    if level == BOTCHED:
        why = say("streets.why.robbed", name=fighter.name)
        out.coins(-out.table.roll(fighter, say("streets.why.thieves"), 6), why)
    else:
        out.sale(target, out.rules.pack.town.bargain if level == RAISED else WHOLE)


def _tend(out: Outing, _fighter: Fighter, target: str, level: int) -> None:
    out.absence(int(target), -level)


def _scout(out: Outing, _fighter: Fighter, _target: str, level: int) -> None:
    out.favour(Favour("scouted", "", level))
    told = {
        BOTCHED: "streets.spotted",
        SUCCEEDED: "streets.scouted",
        RAISED: "streets.scouted_well",
    }
    out.table.announce(told[level], out.warband, warband=out.band.name)


def _drill(out: Outing, fighter: Fighter, target: str, level: int) -> None:
    if level == BOTCHED:
        out.sore(fighter.id)
        return
    others = [one.id for one in pupils(out.campaign, fighter) if one.id != int(target)]
    for pupil in [int(target), *others][:level]:
        out.xp(pupil, 1, say("streets.why.drill", name=fighter.name))


def _lean(out: Outing, _fighter: Fighter, target: str, level: int) -> None:
    name, band = term("districts", target), out.band
    if level != BOTCHED:
        out.favour(Favour("lean", target, level))
        out.table.announce("streets.leaned_on", band.id, district=name, count=level)
        return
    lost = (target, out.campaign.season, as_of(out.campaign, band.id))
    out.campaign = out.campaign.with_warband(replace(band, unheld=(*band.unheld, lost)))
    out.note(kind="unheld", what=target, amount=lost[2])
    out.table.announce("streets.rises", band.id, district=name, warband=band.name)


def _recruit(out: Outing, fighter: Fighter, _target: str, level: int) -> None:
    if level == BOTCHED:
        out.favour(Favour("no_hiring"))
        out.table.announce("streets.shunned", out.warband, warband=out.band.name)
    else:
        out.hireling(fighter, WHOLE // level)


def _rescue(out: Outing, fighter: Fighter, target: str, level: int) -> None:
    captive = out.campaign.fighter(int(target))
    if level == BOTCHED:
        out.capture(fighter.id, captive.held_by)
        return
    out.free(captive.id, with_gear=level == RAISED)
    out.table.record(
        "streets.rescues" if level == RAISED else "streets.rescues_bare", fighter, captive
    )


_OUTCOMES: dict[str, Callable[[Outing, Fighter, str, int], None]] = {
    "search": _search,
    "seek": _seek,
    "tend": _tend,
    "scout": _scout,
    "drill": _drill,
    "lean": _lean,
    "recruit": _recruit,
    "rescue": _rescue,
}
