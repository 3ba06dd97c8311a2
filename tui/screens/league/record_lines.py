"""A battle's record as lines to read: how it stands, and each side with its fighters' fates."""

from collections.abc import Sequence

from data.words.voice import Voice
from domain.core.say import Say, say, term
from domain.league.records import account_of, as_reported, name_of, state_of, verdict
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Aftermath, Fate
from domain.state.campaign import Campaign
from domain.state.record import BattleRecord, Party
from tui.screens.shell.league_panels import OUTCOME_ROLES, flagged
from tui.widgets.layout import Column, beside, rule, table
from tui.widgets.lines import Cell, Line, Span, clip, line, styled
from tui.widgets.names import said
from tui.widgets.panels import NARROW, striped

_HALF, _GAP = 54, 3


class RecordLines:
    def __init__(self, voice: Voice, campaign: Campaign, rules: Rules, width: int) -> None:
        self.voice, self.campaign, self.rules, self.width = voice, campaign, rules, width
        self._fighters = {one.id: one for one in campaign.fighters}

    def whole(self, record: BattleRecord) -> list[Line]:
        rows = [*self._said(self._heading(record), "info"), *self._standing(record)]
        rows += self.sides(record)
        if record.motion and record.motion.sides:
            rows += [[], *self._said(say("record.as_amended"), "warn")]
            for side in record.motion.sides:
                rows += self._side(side, None, "")
        return rows

    def sides(self, record: BattleRecord) -> list[Line]:
        """Two abreast, where there is room."""
        sides = as_reported(self.campaign, record)
        if self.width < 2 * _HALF + _GAP or len(sides) < 2:
            return [row for side in sides for row in self._accounted(record, side)]
        half = RecordLines(self.voice, self.campaign, self.rules, (self.width - _GAP) // 2)
        blocks = [(half._accounted(record, side), half.width) for side in sides]
        pairs = (blocks[n : n + 2] for n in range(0, len(blocks), 2))
        return [row for pair in pairs for row in beside(*pair, gap=_GAP)]

    def _accounted(self, record: BattleRecord, side: Party) -> list[Line]:
        has_account = record.stage == "decided" and side.warband
        after = account_of(self.campaign, record.id, side.warband) if has_account else None
        word = "confirmed" if side.confirmed else "unconfirmed"
        is_asked = side.warband and record.stage != "void"
        rows = self._side(side, after, self.voice(f"record.{word}") if is_asked else "")
        if has_account and after is None:
            rows += self._said(say("record.not_kept"), "dim")
        return rows

    def _said(self, message: Say, role: str = "plain") -> list[Line]:
        return said(self.voice, message, self.width, role)

    def _heading(self, record: BattleRecord) -> Say:
        parts = [say("record.state", state=say(f"league.state.{state_of(self.campaign, record)}"))]
        parts.append(say("record.season", season=record.season))
        parts += [say("record.round", round=record.round)] if record.round else []
        parts.append(say(f"record.kind.{record.kind}"))
        if record.mission:
            parts.append(say("record.mission", mission=term("missions", record.mission)))
        if record.district:
            parts.append(say("town_map.of_record", district=term("districts", record.district)))
        return say("record.heading", parts=tuple(parts))

    def _standing(self, record: BattleRecord) -> list[Line]:
        rows = self._said(say("record.allies")) if record.allies else []
        if record.is_open and (author := record.side_of(record.author)):
            rows += self._said(say("record.author", warband=name_of(self.campaign, author)))
        if record.is_open and (terms := record.terms):
            starter = name_of(self.campaign, record.sides[terms.first - 1])
            rows += self._said(say("record.terms", rounds=terms.rounds, darkness=terms.darkness))
            if not self.rules.combat.rolls_initiative:
                rows += self._said(say("record.starts", warband=starter))
        if record.reason:
            why = "record.disputed" if record.stage == "disputed" else "record.reason"
            rows += self._said(say(why, reason=record.reason), "warn")
        if motion := record.motion:
            names = {s.warband: name_of(self.campaign, s) for s in (*record.sides, *motion.sides)}
            people = (band.id for band in self.campaign.warbands if not band.computer)
            owing = [band for band in people if band in names and band not in motion.agreed]
            moved = say(
                "league.moves_to_amend" if motion.sides else "league.moves_to_void",
                who=names.get(motion.agreed[0], ""),
                battle=record.id,
                sides=verdict(self.campaign, motion.sides),
                names=tuple(names[band] for band in owing),
            )
            rows += self._said(moved, "warn")
            if motion.reason:
                rows += self._said(say("record.reason", reason=motion.reason), "warn")
        return rows

    def _side(self, side: Party, after: Aftermath | None, word: str) -> list[Line]:
        voice = self.voice
        name = name_of(self.campaign, side) or voice("record.stranger")
        title = clip(styled(flagged(self.campaign, side.warband, name), "title"), self.width // 2)
        if side.outcome:
            title += line(
                ": ", Span(voice(f"aftermath.outcome.{side.outcome}"), OUTCOME_ROLES[side.outcome])
            )
        if word:
            title += line("  ", Span(word, "dim" if side.confirmed else "warn"))
        rows = [[], rule(self.width, title)]
        if not side.warband and side.rating:
            rows += self._said(say("record.rating", rating=side.rating))
        # Until the award nothing has been paid, and what would be depends on the injuries.
        owing = [band.aftermath for band in self.campaign.warbands]
        paid = after if after and not any(after is one for one in owing) else None
        rows += self._fates(side.fates, paid) if side.fates else []
        coins = [say("record.loot", coins=side.loot)] if side.loot else []
        if after and after.underdog:
            coins.append(say("record.underdog", steps=after.underdog))
        if after:
            coins.append(say("record.paid", coins=after.coins) if paid else say("record.unpaid"))
        return rows + (self._said(say("record.heading", parts=tuple(coins))) if coins else [])

    def _fates(self, fates: Sequence[Fate], paid: Aftermath | None) -> list[Line]:
        voice, careers = self.voice, self.rules.careers
        columns = [
            Column(voice("aftermath.column.name"), flex=True),
            Column(voice("aftermath.column.ended")),
            Column(voice(careers.kills_name), align="right"),
            Column(voice("aftermath.column.objective"), align="right"),
            Column(voice("aftermath.column.earns") if paid else "", align="right"),
            Column(voice("aftermath.column.roll") if any(f.injury for f in fates) else ""),
        ]
        gap = 1 if self.width < NARROW else 2
        heading, *rows = table(columns, [self._fate(one, paid) for one in fates], self.width, gap)
        return [heading, *striped(rows, self.width)]

    def _fate(self, fate: Fate, paid: Aftermath | None) -> list[Cell]:
        voice, fighter = self.voice, self._fighters.get(fate.fighter)
        endings = self.rules.careers.endings
        is_unhurt = fate.ended == next(iter(endings))
        toll = paid.toll_of(fate.fighter) if paid else None
        return [
            fighter.name if fighter else Span(voice("record.gone"), "dim"),
            Span(
                voice.value(endings.get(fate.ended, fate.ended)), "plain" if is_unhurt else "warn"
            ),
            *(
                Span(str(n), "figure") if n else Span("-", "dim")
                for n in (fate.kills, fate.objective_xp)
            ),
            Span(f"{toll.awarded + toll.injury_xp:+}", "good") if toll else "",
            Span(voice(term("injuries", fate.injury)), "bad") if fate.injury else "",
        ]
