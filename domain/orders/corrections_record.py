"""The referee's corrections to a battle that is over: its open aftermath, or its result."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from domain.core.say import Arg, Refusal, say
from domain.core.table import Table
from domain.league.season import restated
from domain.orders.corrections import Correction, count_field
from domain.orders.warbands import MOST_COINS
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Field
from domain.state.battle import other
from domain.state.campaign import Aftermath, Campaign, Fate, Result
from domain.state.fighter import clean_name, kept_name
from domain.state.pack import OUTCOMES, Outcome

_OPPOSITE: dict[Outcome, Outcome] = {"won": "lost", "drawn": "drawn", "lost": "won"}
_OUTCOMES = tuple((outcome, say(f"camp.outcome.{outcome}")) for outcome in OUTCOMES)


def _records(campaign: Campaign, battle: int) -> dict[int, Aftermath | Result]:
    """What each warband has of one battle: an aftermath while that is open, then a result."""
    found: dict[int, Aftermath | Result] = {
        one.warband: one for one in campaign.results if one.battle == battle
    }
    for band in campaign.warbands:
        if band.aftermath and band.aftermath.battle == battle:
            found[band.id] = band.aftermath
    return found


def _rewritten(campaign: Campaign, warband: int, new: Aftermath | Result, table: Table) -> Campaign:
    if isinstance(new, Aftermath):
        return campaign.with_warband(replace(campaign.warband(warband), aftermath=new))
    results = tuple(new if one.id == new.id else one for one in campaign.results)
    seasons = []
    for was in campaign.seasons:
        now = restated(was, results) if was.number == new.season else was
        if {row.warband for row in was.champions} != {row.warband for row in now.champions}:
            names = tuple(row.name for row in now.champions)
            table.tell("corrections.new_champion", season=now.number, names=names)
        seasons.append(now)
    return replace(campaign, results=results, seasons=tuple(seasons))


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
        outcome = values.get("outcome", own.outcome)
        for band, one in self._enemies(campaign).items():
            follows = one.outcome if outcome == own.outcome else _OPPOSITE[outcome]
            theirs = replace(one, outcome=values.get("theirs", follows))
            campaign = _rewritten(campaign, band, theirs, table)
        typed = values.get("opponent", own.opponent).strip()
        clean = kept_name if typed == own.opponent else clean_name
        opponent = "" if typed in ("", "-") else clean(typed)
        new = replace(own, outcome=outcome, opponent=opponent)
        return self._with_winner(_rewritten(campaign, self.warband, new, table), new)

    def _with_winner(self, campaign: Campaign, own: Aftermath | Result) -> Campaign:
        """The finished battle stays in view until its aftermath is done, and must agree."""
        if not campaign.battle or campaign.live_battle or campaign.battle.number != own.battle:
            return campaign
        battle = campaign.battle.copy()
        side = 1 if battle.side(1).warband == self.warband else 2
        battle.winner = {"won": side, "drawn": 0, "lost": other(side)}[own.outcome]
        return replace(campaign, battle=battle)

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
    """The standings follow, of an ended season too. Experience and coins stay as they were paid."""

    result: int

    def concerns(self, campaign: Campaign) -> set[int]:
        return {self.warband, *(one.warband for one in campaign.results if one.id == self.result)}

    def record(self, campaign: Campaign) -> Result:
        for one in campaign.results_of(self.warband):
            if one.id == self.result:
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

    def correct(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        campaign = super().correct(campaign, rules, table)
        counts = {key: self.values[key] for key in ("loot", "underdog") if key in self.values}
        return _rewritten(campaign, self.warband, replace(self.record(campaign), **counts), table)


@dataclass(frozen=True)
class CorrectFate(Correction):
    """An injury that has been rolled stays rolled, so that none is ever suffered twice."""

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
        new, fighter = replace(old, **self.values), campaign.fighter(self.fighter)
        if old.injury and new.ended != old.ended:
            table.tell("corrections.injury_stands", fighter)
        # His career has counted this battle's kills since the aftermath opened.
        kills = max(0, fighter.kills + new.kills - old.kills)
        campaign = campaign.with_fighter(replace(fighter, kills=kills))
        fates = tuple(new if one is old else one for one in after.fates)
        return _rewritten(campaign, self.warband, replace(after, fates=fates), table)

    def journal(self, campaign: Campaign, table: Table, changes: tuple[Arg, ...]) -> None:
        table.record(
            "corrections.done.fate",
            campaign.fighter(self.fighter),
            battle=_open_aftermath(campaign, self.warband).battle,
            changes=changes,
            reason=self.why,
        )
