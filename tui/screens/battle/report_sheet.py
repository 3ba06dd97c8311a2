"""A report's draft beside the campaign: who can be in it, what it would pay, and its order."""

from dataclasses import replace
from typing import TYPE_CHECKING
from zlib import crc32

from domain.core.say import say
from domain.league.records import account_of, as_reported
from domain.league.rounds import game_between
from domain.orders.records import AmendBattle, ConfirmBattle
from domain.orders.reports import Report, aftermath_for
from domain.state.aftermath import Aftermath, Fate
from domain.state.fighter import Fighter
from domain.state.record import STRANGER, BattleRecord, Party
from domain.streets.parts import DISTRICTS
from domain.warband.economy import fighter_rating
from tui.screens.battle.fixtures import games_to_play
from tui.screens.battle.report_draft import STAYED_BEHIND, Draft, SideDraft
from tui.screens.battle.stake import stake_of
from tui.widgets.pick import Choice

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


class Sheet:
    """A new report; with `record`, its amendment; with `only` too, that side's own fates."""

    def __init__(self, desk: "Desk", record: BattleRecord | None, only: int) -> None:
        self.desk, self.record, self.only = desk, record, only
        self.reported = as_reported(desk.campaign, record) if record else ()
        self._warband = desk.warband
        self._key = f"amend/{record.id}/{only}" if record else f"report/{desk.warband}"
        self.fresh = self.new_draft()
        kept = Draft.from_text(desk.session.recall(self._key), self.new_draft())
        known = {STRANGER, *(b.id for b in desk.campaign.warbands), *self._was_there}
        is_sound = known.issuperset(side.warband for side in kept.sides)
        self.draft = kept if is_sound else self.new_draft()
        if self.draft.mission not in desk.rules.pack.missions:
            self.draft.mission = ""
        if self.draft.district not in self.districts:
            self.draft.district = ""

    @property
    def districts(self) -> list[str]:
        """Those that the form offers."""
        has_them = DISTRICTS in self.desk.campaign.town or (self.record and self.record.district)
        return list(self.desk.rules.pack.districts) if has_them else []

    @property
    def paired_district(self) -> str:
        """What a new report with this mission is for if it names no district."""
        own, enemy, *more = (side.warband for side in self.draft.sides)
        is_game = not self.record and not more and own == self.desk.warband
        return stake_of(self.desk, enemy, self.draft.mission) if is_game else ""

    @property
    def _was_there(self) -> dict[int, Party]:
        return {side.warband: side for side in self.reported if side.warband}

    def new_draft(self) -> Draft:
        campaign, own = self.desk.campaign, self._warband
        if record := self.record:
            sides = [_drafted(one) for one in sorted(self.reported, key=lambda s: not s.warband)]
            draft = Draft(0, sides, record.mission, record.allies, district=record.district)
            return replace(draft, follows=crc32(draft.as_text().encode()))
        # A report that waits to be confirmed has no result yet, but has used its draft up.
        sent = sum(one.id for one in campaign.records if one.author == own and one.kind == "report")
        follows = max((result.id for result in campaign.results_of(own)), default=0)
        draft = Draft(follows + (sent << 32), [SideDraft(own, "won"), SideDraft()])
        draft.mission = self.desk.rules.pack.likely_mission
        for enemy, game in games_to_play(self.desk)[:1]:
            draft.sides[1].warband, draft.mission = enemy, game.pairing.mission
            draft.district = stake_of(self.desk, enemy, draft.mission)
        return draft

    def keep(self) -> None:
        """Straight into the save, so that a dropped line loses nothing."""
        self.desk.session.remember(self._key, "" if self.is_fresh else self.draft.as_text())

    @property
    def is_fresh(self) -> bool:
        return self.draft == self.fresh

    def name_of(self, side: SideDraft) -> str:
        names = {band: one.name for band, one in self._was_there.items()}
        names |= {band.id: band.name for band in self.desk.campaign.warbands}
        return names.get(side.warband, side.name)

    def choices(self, side: SideDraft) -> list[Choice[int]]:
        """Those with whom a game is due come first."""
        due = {enemy: game.round.number for enemy, game in games_to_play(self.desk)[::-1]}
        bands = [*reversed(due), STRANGER, *self._was_there]
        bands += [band.id for band in self.desk.campaign.warbands if not band.retired]
        taken = {one.warband for one in self.draft.sides if one is not side} - {STRANGER}
        return [
            Choice(
                self.name_of(SideDraft(band)) or say("record.form.stranger"),
                band,
                say("record.form.this_round", round=due[band]) if band in due else "",
            )
            for band in dict.fromkeys([*bands, side.warband])
            if band not in taken
        ]

    def pick(self, side: SideDraft, warband: int) -> None:
        was = self._was_there.get(warband)
        if self.draft.district == self.paired_district:  # It belongs to the game that is left.
            self.draft.district = ""
        side.warband, side.fates = warband, (_drafted(was).fates if was else {}) | side.fates
        game = game_between(self.desk.campaign, [one.warband for one in self.draft.sides])
        if game and not self.record:
            self.draft.mission = game.pairing.mission
            self.draft.district = self.paired_district or self.draft.district

    def _account(self, warband: int) -> Aftermath | None:
        return account_of(self.desk.campaign, self.record.id, warband) if self.record else None

    def fighters(self, side: SideDraft) -> list[Fighter]:
        """Who could have fought: in a battle that is decided, as things stood then."""
        campaign, was = self.desk.campaign, self._was_there.get(side.warband)
        named = {fate.fighter for fate in was.fates} if was else set()
        own = [one for one in campaign.fighters if one.warband == side.warband]
        if not (was and self.record and self.record.stage == "decided"):
            return [one for one in own if (one.is_fit and not one.dead) or one.id in named]
        account = self._account(side.warband)
        named |= {toll.fighter for toll in account.tolls if not toll.sat_out} if account else set()
        return [one for one in own if one.id in named]

    def endings(self, side: SideDraft, fighter: Fighter) -> list[str]:
        was = self._was_there.get(side.warband)
        told = [fate.ended for fate in was.fates if fate.fighter == fighter.id] if was else []
        return list(dict.fromkeys([*self.desk.rules.careers.endings_of(fighter), *told]))

    def fate_of(self, side: SideDraft, fighter: Fighter) -> Fate:
        kept, endings = side.fates.get(fighter.id), self.endings(side, fighter)
        if kept and kept.ended in (*endings, STAYED_BEHIND):
            return kept
        stays = fighter.benched or side.warband in self._was_there
        return Fate(fighter.id, STAYED_BEHIND if stays else endings[0])

    def party(self, side: SideDraft) -> Party:
        if side.warband == STRANGER:
            return Party(STRANGER, side.outcome, name=side.name, rating=side.rating)
        listed = {one.id: self.fate_of(side, one) for one in self.fighters(side)}
        was = self._was_there.get(side.warband)
        # One who has since been dismissed has no row, and stays as he was reported.
        is_decided = self.record and self.record.stage == "decided"
        fates = ({fate.fighter: fate for fate in was.fates} if was and is_decided else {}) | listed
        fought = tuple(fate for fate in fates.values() if fate.ended != STAYED_BEHIND)
        return Party(side.warband, side.outcome, fought, side.loot, self.name_of(side))

    def forecast(self) -> list[tuple[Aftermath, int]]:
        """Each side's aftermath as it would open, and its rating."""
        campaign, rules = self.desk.campaign, self.desk.rules
        sides = tuple(map(self.party, self.draft.sides))
        accounts = filter(None, map(self._account, self._was_there))
        then = {toll.fighter: toll.worth for account in accounts for toll in account.tolls}
        fighters = {one.id: one for one in campaign.fighters}

        def worth(fate: Fate) -> int:
            if fate.fighter in then or fate.fighter not in fighters:
                return then.get(fate.fighter, 0)
            return self.desk.cached(
                ("worth", fate.fighter), lambda: fighter_rating(rules, fighters[fate.fighter])
            )

        allies, mission = self.draft.allies, self.draft.mission
        record = BattleRecord(
            id=0, stage="proposed", kind="report", sides=sides, allies=allies, mission=mission
        )
        return [
            (aftermath_for(campaign, rules, record, side, worth), sum(map(worth, side.fates)))
            for side in sides
        ]

    def order(self) -> Report | AmendBattle | ConfirmBattle:
        draft, speaker = self.draft, self.desk.session.seat
        sides = tuple(map(self.party, draft.sides))
        if self.record is None:
            return Report(speaker, sides, draft.mission, draft.allies, draft.district)
        if self.only:
            own = next(side for side in sides if side.warband == self.only)
            return ConfirmBattle(speaker, self.record.id, own.fates)
        terms = draft.mission, draft.allies, draft.reason
        return AmendBattle(speaker, self.record.id, sides, *terms, district=draft.district)


def _drafted(side: Party) -> SideDraft:
    fates = {f.fighter: Fate(f.fighter, f.ended, f.kills, f.objective_xp) for f in side.fates}
    name = "" if side.warband else side.name
    return SideDraft(side.warband, side.outcome or "lost", side.loot, name, side.rating, fates)
