"""The season's games: its rounds as they were paired, and its battles as they went on record."""

from functools import partial
from typing import NamedTuple

from domain.core.say import Say, say, term
from domain.league.records import state_of, verdict
from domain.league.rounds import Game, games, rounds_of
from domain.orders.rounds import Postpone
from domain.state.record import BattleRecord, Pairing
from domain.streets.parts import DISTRICTS
from domain.streets.stakes import yet_to_choose
from tui.actions import Command
from tui.screens.league.season_sections import OfSeason, Viewed, about_lines
from tui.screens.shell.battle_panels import (
    battle_panel,
    line_up_panel,
    match_panel,
    meetings_panel,
    milestones_panel,
    sides_line,
)
from tui.screens.shell.league_panels import (
    STATE_ROLES,
    flagged,
    own_battles_panel,
    records_of,
    score,
)
from tui.screens.shell.replay_key import replay_command
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import Column, box, fill, rule, table
from tui.widgets.lines import Cell, Line, Span, line, wrap
from tui.widgets.panels import NARROW, Panel, above, side_width, stack, striped, with_side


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

    def panels(self, width: int) -> list[Panel]:
        """On the row at the cursor."""
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Line]:
        needed = max(self.count(), 1) + 4 + about_lines(width)
        if side_width(width) and self.count():
            main = partial(above, self._list, needed, self._standings)
            return with_side(main, self._details, width, height)
        return above(
            self._list, needed, self._details if self.count() else self._standings, width, height
        )

    def _details(self, width: int, height: int) -> list[Line]:
        key = (self.columns, "details", self.viewed.season.number, self.cursor.index, width)
        return stack(self.desk.cached(key, lambda: self.panels(width - 4)), width, height)

    def _standings(self, width: int, height: int) -> list[Line]:
        return stack([self.viewed.table(width - 4)], width, height)

    def _of_record(self, width: int, record: BattleRecord) -> list[Panel]:
        desk, present = self.desk, {band.id for band in self.desk.campaign.warbands}
        panels = [battle_panel(desk, width, record)]
        if len(record.warbands) == 2 and present.issuperset(record.warbands):
            panels.append(meetings_panel(desk, width, (record.warbands[0], record.warbands[1])))
        return [*panels, milestones_panel(desk, width, record.id)]

    def _table(self, width: int) -> list[Line]:
        """A narrow one leaves out what the battle is for, which is the last column but one."""
        voice = self.desk.app.voice
        columns = [Column(title and voice(title), flex=flex) for title, flex in self.columns]
        cells = self.cells()
        if width + 6 < NARROW:
            columns, cells = columns[:-2] + columns[-1:], [row[:-2] + row[-1:] for row in cells]
        heading, *rows = table(columns, cells, width)
        return [heading, *striped(rows, width)]

    def _list(self, width: int, height: int) -> list[Line]:
        voice, inner, room = self.desk.app.voice, width - 4, height - 4 - about_lines(width)
        if not self.count():
            return box(wrap(voice(self.empty), inner), width, height)
        heading, *rows = self.desk.cached(
            (self.columns, self.viewed.season.number, inner), lambda: self._table(inner - 2)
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
        return records_of(self.desk, self.viewed.season.number)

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
            Span(str(record.id), "figure"),
            Span(str(record.round or "-"), "dim"),
            sides_line(self.desk, record),
            voice(term("missions", record.mission)) if record.mission else elsewhere,
            Span(shown, "warn" if record.motion else STATE_ROLES.get(state, "dim")),
        ]

    def about(self) -> Say:
        return self.told(self._records[self.cursor.index])

    def panels(self, width: int) -> list[Panel]:
        return self._of_record(width, self._records[self.cursor.index])

    def commands(self) -> list[Command]:
        if not self.count():
            return []
        record = self._records[self.cursor.index]
        opened = Command("open", partial(self.desk.open, "record", record.id))
        return [opened, replay_command(self.desk, record), *self.cursor.commands()]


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
            ("", False),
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

    def _names(self, entry: _Entry) -> list[Line]:
        names = {row.warband: row.name for row in self.viewed.season.standings}
        return [flagged(self.desk.campaign, band, names.get(band, "")) for band in entry.warbands]

    def count(self) -> int:
        return len(self._entries)

    def cells(self) -> list[list[Cell]]:
        return [self._row(entry) for entry in self._entries]

    def _row(self, entry: _Entry) -> list[Cell]:
        voice, game, state = self.desk.app.voice, entry.game, entry.state
        a, b, *_ = *self._names(entry), line()
        if game and game.record and game.record.stage == "disputed":
            state = "disputed"
        mission = self._fought_for(game) if game else ""
        shown = Span(voice(f"rounds.state.{state}"), STATE_ROLES.get(state, "dim"))
        return [
            Span(str(entry.round), "figure"),
            a,
            score(self.desk, game) if game else "",
            b,
            mission,
            shown,
        ]

    def _fought_for(self, game: Game) -> Span:
        """Its district, which says more than its mission."""
        voice, district = self.desk.app.voice, (game.record or game.pairing).district
        if district:
            return Span(voice(term("districts", district)))
        is_open = not (game.record or self.viewed.is_past)
        if is_open and yet_to_choose(self.desk.campaign, self.desk.rules, game):
            return Span(voice("town_map.unchosen"), "dim")
        return Span(voice(term("missions", game.pairing.mission)))

    def panels(self, width: int) -> list[Panel]:
        desk, entry = self.desk, self._entries[self.cursor.index]
        if entry.game and entry.game.record:
            return self._of_record(width, entry.game.record)
        present = {band.id for band in desk.campaign.warbands}
        if entry.game is None or self.viewed.is_past or not present.issuperset(entry.warbands):
            return [own_battles_panel(desk, width, entry.warbands[0], self.viewed.season.number)]
        pair = entry.game.pairing.warbands
        line_ups = (line_up_panel(desk, width, band) for band in pair)
        return [match_panel(desk, width, pair), meetings_panel(desk, width, pair), *line_ups]

    def about(self) -> Say:
        entry = self._entries[self.cursor.index]
        if entry.game and entry.game.record:
            return self.told(entry.game.record)
        if entry.game and (pairing := entry.game.pairing).district:
            return _with_stake(say(f"rounds.about.{entry.state}"), pairing)
        told, game = say(f"rounds.about.{entry.state}"), entry.game
        if game and self.desk.app.size.width < NARROW:  # The table has left it out.
            return say("overview.with_stake", stake=self._fought_for(game).text, told=told)
        return told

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
            *([replay_command(self.desk, game.record)] if game.record else []),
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
