"""The season's games: its rounds as they were paired, and its battles as they went on record."""

from functools import partial
from typing import NamedTuple

from domain.core.say import Say, say, term
from domain.league.records import all_records, state_of, verdict
from domain.league.rounds import Game, games, rounds_of
from domain.orders.rounds import Postpone
from domain.state.record import BattleRecord, Pairing
from domain.streets.parts import DISTRICTS
from domain.streets.stakes import yet_to_choose
from tui.actions import Command
from tui.screens.league.season_sections import OfSeason, Viewed
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import Column, box, fill, rule, table
from tui.widgets.lines import Cell, Line, Span, line, wrap

_ROLES = {"proposed": "warn", "disputed": "bad", "postponed": "warn", "live": "good", "void": "dim"}
_ABOUT_LINES = 2


def _with_stake(told: Say, battle: BattleRecord | Pairing) -> Say:
    district, mission = term("districts", battle.district), term("missions", battle.mission)
    return say("town_map.with_stake", told=told, district=district, mission=mission)


class _Listing(OfSeason):
    """A table, and under it what the row at the cursor has no room for."""

    columns: tuple[tuple[str, bool], ...] = ()  # Each one's message, and whether it stretches.
    empty = ""

    def __init__(self, viewed: Viewed) -> None:
        super().__init__(viewed)
        self.cursor = Cursor(self.count)

    def count(self) -> int:
        raise NotImplementedError

    def cells(self) -> list[list[Cell]]:
        raise NotImplementedError

    def about(self) -> Say:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Line]:
        voice, inner, room = self.desk.app.voice, width - 4, height - 4 - _ABOUT_LINES
        if not self.count():
            return box(wrap(voice(self.empty), inner), width, height)
        columns = [Column(voice(title), flex=flex) for title, flex in self.columns]
        heading, *rows = self.desk.cached(
            (self.columns, self.viewed.season.number, inner),
            lambda: table(columns, self.cells(), inner - 2),
        )
        listed = [marked(rows[n], inner, n == self.cursor.index) for n in self.cursor.window(room)]
        about = wrap(voice(self.about()), inner)
        inside = [line("  ", heading), *fill(listed, room), rule(inner), *about]
        return box(inside, width, height, note=self.cursor.hint)

    def told(self, record: BattleRecord) -> Say:
        campaign = self.desk.campaign
        state = say(f"league.state.{state_of(campaign, record)}")
        sides = verdict(campaign, record.sides)
        told = say("rounds.battle", battle=record.id, state=state, sides=sides)
        return _with_stake(told, record) if record.district and record.mission else told


class Battles(_Listing):
    """Every record, the latest first."""

    empty = "season.nothing_played"
    columns = (
        ("season.column.battle", False),
        ("rounds.column.round", False),
        ("rounds.column.sides", True),
        ("season.column.mission", False),
        ("rounds.column.state", False),
    )

    @property
    def _records(self) -> list[BattleRecord]:
        campaign, season = self.desk.campaign, self.viewed.season.number
        return self.desk.cached(
            ("records", season),
            lambda: [one for one in reversed(all_records(campaign)) if one.season == season],
        )

    def count(self) -> int:
        return len(self._records)

    def cells(self) -> list[list[Cell]]:
        return [self._row(record) for record in self._records]

    def _row(self, record: BattleRecord) -> list[Cell]:
        voice, campaign = self.desk.app.voice, self.desk.campaign
        state = state_of(campaign, record)
        where = {"forfeit": "season.forfeit", "table": "league.at_table"}
        elsewhere = Span(voice(where.get(record.kind, "season.elsewhere")), "dim")
        shown = voice("rounds.state.motion" if record.motion else f"league.state.{state}")
        return [
            str(record.id),
            str(record.round or "-"),
            ", ".join(map(voice, verdict(campaign, record.sides))),
            voice(term("missions", record.mission)) if record.mission else elsewhere,
            Span(shown, "warn" if record.motion else _ROLES.get(state, "plain")),
        ]

    def about(self) -> Say:
        return self.told(self._records[self.cursor.index])

    def commands(self) -> list[Command]:
        if not self.count():
            return []
        opened = partial(self.desk.open, "record", self._records[self.cursor.index].id)
        return [Command("open", opened), *self.cursor.commands()]


class _Entry(NamedTuple):
    round: int
    state: str  # Its game's, or `bye` or `absent`.
    warbands: tuple[int, ...]
    game: Game | None = None


class Rounds(_Listing):
    """The present round, then what earlier ones have left unplayed, and then the rest of them."""

    empty = "rounds.none"

    @property
    def columns(self) -> tuple[tuple[str, bool], ...]:  # type: ignore[override]
        has_districts = DISTRICTS in self.desk.campaign.town
        return (
            ("rounds.column.round", False),
            ("season.column.warband", True),
            ("season.column.opponent", True),
            ("town_map.column.stake" if has_districts else "season.column.mission", False),
            ("rounds.column.state", False),
        )

    @property
    def _entries(self) -> list[_Entry]:
        return self.desk.cached(("rounds", self.viewed.season.number), self._listed)

    def _listed(self) -> list[_Entry]:
        campaign, season = self.desk.campaign, self.viewed.season.number
        rounds = rounds_of(campaign, season)
        found = [
            _Entry(game.round.number, game.state, game.pairing.warbands, game)
            for game in games(campaign, season)
        ]
        for one in rounds:
            found += [_Entry(one.number, "bye", (one.bye,))] if one.bye else []
            found += [_Entry(one.number, "absent", (band,)) for band in one.absent]

        def is_past(entry: _Entry) -> bool:
            return entry.round < len(rounds) and not (entry.game and entry.state != "played")

        return sorted(found, key=lambda entry: (is_past(entry), -entry.round))

    def _names(self, entry: _Entry) -> list[str]:
        names = {row.warband: row.name for row in self.viewed.season.standings}
        return [names.get(band, "?") for band in entry.warbands]

    def count(self) -> int:
        return len(self._entries)

    def cells(self) -> list[list[Cell]]:
        return [self._row(entry) for entry in self._entries]

    def _row(self, entry: _Entry) -> list[Cell]:
        voice, game, state = self.desk.app.voice, entry.game, entry.state
        a, b, *_ = *self._names(entry), ""
        if game and game.record and game.record.stage == "disputed":
            state = "disputed"
        mission = self._fought_for(game) if game else ""
        shown = Span(voice(f"rounds.state.{state}"), _ROLES.get(state, "plain"))
        return [str(entry.round), a, b, mission, shown]

    def _fought_for(self, game: Game) -> Span:
        """Its district, which says more than its mission."""
        voice, district = self.desk.app.voice, (game.record or game.pairing).district
        if district:
            return Span(voice(term("districts", district)))
        is_open = not (game.record or self.viewed.is_past)
        if is_open and yet_to_choose(self.desk.campaign, self.desk.rules, game):
            return Span(voice("town_map.unchosen"), "dim")
        return Span(voice(term("missions", game.pairing.mission)))

    def about(self) -> Say:
        entry = self._entries[self.cursor.index]
        if entry.game and entry.game.record:
            return self.told(entry.game.record)
        if entry.game and (pairing := entry.game.pairing).district:
            return _with_stake(say(f"rounds.about.{entry.state}"), pairing)
        return say(f"rounds.about.{entry.state}")

    def commands(self) -> list[Command]:
        past = say("season.viewing_past") if self.viewed.is_past else None
        new = Command("new_round", partial(self.desk.open, "new_round"), past)
        game = self._entries[self.cursor.index].game if self.count() else None
        if game is None:
            return [new, *self.cursor.commands()]
        own, enemy = sorted(game.pairing.warbands, key=lambda band: band != self.desk.warband)
        order = Postpone(own, enemy, not game.pairing.postponed)
        return [
            Command("open", partial(self._open, game, own), None if game.record else past),
            new,
            Command(
                "postpone",
                partial(self.desk.give, order),
                past or self._why_not_postpone(game, order),
                say("rounds.back_on") if game.pairing.postponed else None,
            ),
            *self.cursor.commands(),
        ]

    def _why_not_postpone(self, game: Game, order: Postpone) -> Say | None:
        if not game.is_unplayed:
            return say("rounds.begun")
        if game.state == "postponed" and not game.pairing.postponed:
            return say("rounds.about.postponed")
        return self.desk.refusal(order)

    def _open(self, game: Game, own: int) -> None:
        if game.record:
            self.desk.open("record", game.record.id)
        else:
            self.desk.view(self.desk.session.seat or own)
            self.desk.show("battle")
