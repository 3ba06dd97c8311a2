"""The referee's corrections to a battle that is over: its open aftermath, or its result."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from domain.core.say import Arg, Refusal, say
from domain.core.table import Table
from domain.league.records import ELSEWHERE, OPPOSITE, account_of, record_of
from domain.orders.amending import reviewed, side_amended
from domain.orders.corrections import Correction, count_field
from domain.orders.warbands import MOST_COINS
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Field
from domain.state.campaign import Aftermath, Campaign, Fate, Result
from domain.state.fighter import clean_name, kept_name
from domain.state.pack import OUTCOMES
from domain.state.record import STRANGER, Party

_OUTCOMES = tuple((outcome, say(f"camp.outcome.{outcome}")) for outcome in OUTCOMES)


def _records(campaign: Campaign, battle: int) -> dict[int, Aftermath | Result]:
    """What each warband has of one battle: an aftermath while that is open, then a result."""
    found: dict[int, Aftermath | Result] = {
        one.warband: one for one in campaign.results if one.battle == battle and one.season
    }
    for band in campaign.warbands:
        if band.aftermath and band.aftermath.battle == battle:
            found[band.id] = band.aftermath
    return found


def _rewritten(
    campaign: Campaign, rules: Rules, warband: int, new: Aftermath | Result, table: Table
) -> Campaign:
    """An amendment of one side alone."""
    record = record_of(campaign, table.filed_under)
    if isinstance(new, Result):
        kept = account_of(campaign, new.battle, warband)
        blank = Aftermath(battle=new.battle, outcome=new.outcome, fates=(), mission=new.mission)
        new = replace(kept or blank, outcome=new.outcome, opponent=new.opponent)
    campaign = side_amended(campaign, rules, warband, new, table)
    sides = [replace(s, outcome=new.outcome) if s.warband == warband else s for s in record.sides]
    if len(record.warbands) == 1 and record.kind != "forfeit":
        rating = next((side.rating for side in sides if not side.warband), 0)
        stranger = Party(STRANGER, OPPOSITE[new.outcome], name=new.opponent, rating=rating)
        sides = [*(side for side in sides if side.warband), stranger]
    return campaign.with_record(replace(record, sides=tuple(sides)))


def _open_aftermath(campaign: Campaign, warband: int) -> Aftermath:
    after = campaign.warband(warband).aftermath
    if after is None:
        raise Refusal("corrections.no.aftermath")
    return after


@dataclass(frozen=True)
class OutcomeCorrection(Correction):
    """An enemy of the campaign gets the opposite outcome, unless its own is given too."""

    @abstractmethod
    def record(self, campaign: Campaign) -> Aftermath | Result: ...

    def _enemies(self, campaign: Campaign) -> dict[int, Aftermath | Result]:
        records = _records(campaign, self.record(campaign).battle)
        return {band: one for band, one in records.items() if band != self.warband}

    def fields(self, campaign: Campaign, rules: Rules) -> tuple[Field, ...]:
        own = self.record(campaign)
        return (
            Field("outcome", say("corrections.outcome"), "choice", own.outcome, _OUTCOMES),
            *(
                Field("theirs", say("corrections.theirs"), "choice", one.outcome, _OUTCOMES)
                for one in self._enemies(campaign).values()
            ),
            Field("opponent", say("corrections.opponent"), "text", own.opponent or "-"),
        )

    def correct(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        own, values = self.record(campaign), self.values
        outcome, table.filed_under = values.get("outcome", own.outcome), own.battle
        for band, one in self._enemies(campaign).items():
            follows = one.outcome if outcome == own.outcome else OPPOSITE[outcome]
            theirs = replace(one, outcome=values.get("theirs", follows))
            campaign = _rewritten(campaign, rules, band, theirs, table)
        typed = values.get("opponent", own.opponent).strip()
        clean = kept_name if typed == own.opponent else clean_name
        opponent = "" if typed in ("", "-") else clean(typed)
        new = replace(own, outcome=outcome, opponent=opponent)
        campaign = _rewritten(campaign, rules, self.warband, self._counted(new), table)
        return reviewed(campaign, record_of(campaign, own.battle), table)

    def _counted(self, new: Aftermath | Result) -> Aftermath | Result:
        counts = {key: self.values[key] for key in ("loot", "underdog") if key in self.values}
        return replace(new, **counts)

    def journal(self, campaign: Campaign, table: Table, changes: tuple[Arg, ...]) -> None:
        table.announce(
            "corrections.done.result",
            self.warband,
            battle=self.record(campaign).battle,
            warband=campaign.warband(self.warband).name,
            changes=changes,
            reason=self.why,
        )


@dataclass(frozen=True)
class CorrectResult(OutcomeCorrection):
    """An amendment of a finished battle's outcome: see `AmendBattle`, which can change the rest."""

    result: int

    def concerns(self, campaign: Campaign) -> set[int]:
        return {self.warband, *(one.warband for one in campaign.results if one.id == self.result)}

    def record(self, campaign: Campaign) -> Result:
        for one in campaign.results_of(self.warband):
            if one.id == self.result and one.season != ELSEWHERE:
                return one
        raise Refusal("corrections.no.result")


@dataclass(frozen=True)
class CorrectAftermath(OutcomeCorrection):
    def record(self, campaign: Campaign) -> Aftermath:
        return _open_aftermath(campaign, self.warband)

    def fields(self, campaign: Campaign, rules: Rules) -> tuple[Field, ...]:
        after = self.record(campaign)
        loot = count_field("loot", after.loot)._replace(high=max(MOST_COINS, after.loot))
        return *super().fields(campaign, rules), loot, count_field("underdog", after.underdog)


@dataclass(frozen=True)
class CorrectFate(Correction):
    """An injury that has been rolled is read again, with the same dice."""

    fighter: int

    def _fate(self, campaign: Campaign) -> Fate:
        fate = _open_aftermath(campaign, self.warband).fate_of(self.fighter)
        if fate is None:
            raise Refusal("battle.not_here")
        return fate

    def fields(self, campaign: Campaign, rules: Rules) -> tuple[Field, ...]:
        fate, endings = self._fate(campaign), tuple(rules.careers.endings.items())
        return (
            Field("ended", say("corrections.ended"), "choice", fate.ended, endings),
            count_field("kills", fate.kills),
            count_field("objective_xp", fate.objective_xp),
        )

    def correct(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        after, old = _open_aftermath(campaign, self.warband), self._fate(campaign)
        new, table.filed_under = replace(old, **self.values), after.battle
        new = new if new.kills == old.kills else replace(new, spoils=None)
        return side_amended(campaign, rules, self.warband, after.with_fate(new), table)

    def journal(self, campaign: Campaign, table: Table, changes: tuple[Arg, ...]) -> None:
        table.record(
            "corrections.done.fate",
            campaign.fighter(self.fighter),
            battle=_open_aftermath(campaign, self.warband).battle,
            changes=changes,
            reason=self.why,
        )
