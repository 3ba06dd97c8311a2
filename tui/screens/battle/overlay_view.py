"""What each overlay lays on the map, and what it says in the pane."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from data.words.voice import Voice, percent
from domain.core.grid import Cell
from domain.core.say import Say, say
from domain.ruleset.lookout import Strike
from domain.state.battle import Unit, other
from tui.actions import KEYS
from tui.screens.battle.field import Field
from tui.screens.battle.map_view import Wash
from tui.screens.battle.position import Position
from tui.screens.battle.tokens import token
from tui.screens.parts.card import packed
from tui.widgets.lines import Line, Span, cells, clip, crop, fit, line, spread
from tui.widgets.names import said

WALK, RUN, DANGER, NEAR = (
    Span(":", "reach"),
    Span("'", "sight"),
    Span('"', "threat"),
    Span(":", "sight"),
)
VIEWS = {"open": Span(".", "sight"), "covered": Span("'", "sight"), "hidden": Span(" ", "plain")}
_SIGNS = {
    "reach": {"walk": WALK, "run": RUN},
    "sight": VIEWS,
    "threat": {"danger": DANGER},
    "command": {"commanded": NEAR},
    "alone": {"company": NEAR},
}
_ROOM_FOR_HOW = 40


class Overlay(NamedTuple):
    wash: Wash | None
    lit: dict[int, str]  # The fighters that it points out, each with a tint.
    rows: list[Line]


class Overlays:
    """Those of one position, in one language and for one width of pane."""

    def __init__(self, voice: Voice, position: Position, width: int) -> None:
        self.voice, self.position, self.width = voice, position, width
        self._made = lru_cache(maxsize=256)(self._make)
        self._zone = lru_cache(maxsize=64)(self._wash_of)
        self._said = lru_cache(maxsize=256)(self._sentence)
        self._row = lru_cache(maxsize=256)(self._strike_row)
        self._reach, self._danger = cache(self._reach_of), cache(self._danger_of)
        self._key, self._title = cache(self._key_of), cache(self._title_of)

    def shown(self, field: Field) -> Overlay | None:
        """For whoever stands under the cursor; else for the selected one, as if he stood there."""
        pointed = field.pointed
        unit = field.aiming.unit if field.aiming else field.unit
        if not field.aiming and pointed and pointed.is_standing:
            unit = pointed
        if not (field.overlay and unit.is_standing and unit.at) or self.position.battle.is_over:
            return None
        can_stand = self.position.survey(unit.id).can_stand(field.cursor)
        return self._made(field.overlay, unit.id, field.cursor if can_stand else unit.at)

    def _make(self, name: str, fighter: int, cell: Cell) -> Overlay:
        makers: dict[str, Callable[[Unit, Cell], Overlay]] = {
            "reach": self._where,
            "sight": self._sight,
            "threat": self._threat,
            "command": self._command,
            "alone": self._alone,
        }
        unit = self.position.units[fighter]
        made = makers[name](unit, cell)
        who = line(token(self.position, unit), " ", unit.name)
        head = [self._title(name), spread(who, Span(str(cell), "title"), self.width)]
        return made._replace(rows=[*head, *made.rows, *self._key(name, fighter)])

    def _title_of(self, name: str) -> Line:
        action = f"overlay_{name}"
        title, key = Span(self.voice(f"keys.{action}"), "heading"), KEYS[action][:1]
        return spread(title, Span("".join(key), "key"), self.width)

    def _key_of(self, name: str, fighter: int) -> list[Line]:
        signs = _SIGNS[name]
        if name == "reach" and not self.position.survey(fighter).reach().run:
            signs = {"walk": WALK}
        parts = [
            line(
                Span(sign.text.ljust(2), sign.role),
                " ",
                Span(self.voice(f"board.sign.{key}"), "dim"),
            )
            for key, sign in signs.items()
        ]
        return packed(parts, self.width)

    def _sentence(self, message: str, role: str = "plain", **args: str | int | float) -> list[Line]:
        return said(self.voice, say(f"board.{message}", **args), self.width, role)

    def _wash_of(self, zone: frozenset[Cell], shade: Span) -> Wash:
        return Wash(lambda cell: shade if cell in zone else None)

    def _reach_of(self, fighter: int) -> tuple[Wash, dict[Cell, float]]:
        walk, run = self.position.survey(fighter).reach()
        shades = dict.fromkeys(run, RUN) | dict.fromkeys(walk, WALK)
        return Wash(shades.get), dict(run)

    def _where(self, unit: Unit, cell: Cell) -> Overlay:
        wash, run = self._reach(unit.id)
        if cell == unit.at:
            is_now = any(unit is one for one in self.position.ready)
            rows = self._said("reach.now" if is_now else "reach.next")
        elif cell in run:
            rows = self._said("reach.run", "warn", chance=run[cell])
        elif wash.row(cell.y, cell.x, cell.x + 1)[0]:
            rows = self._said("reach.walk", "good")
        else:
            rows = self._said("reach.too_far", "bad")
        return Overlay(wash, {}, rows)

    def _strike_row(self, fighter: int, how: str, hits: float, fells: float, role: str) -> Line:
        unit, odds = self.position.units[fighter], f"{percent(hits):>5}{percent(fells):>5}"
        who = line(token(self.position, unit), " ", unit.name)
        room = self.width - len(odds)
        manner = min(room // 2, 12) if self.width >= _ROOM_FOR_HOW else 7
        return line(
            fit(crop(who, 0, room - manner - 1), room - manner - 1),
            " ",
            fit(Span(how, "dim"), manner),
            Span(odds, role),
        )

    def _strikes(
        self, strikes: list[Strike], role: str, whom: Callable[[Strike], int]
    ) -> list[Line]:
        voice = self.voice
        heading = f"{voice('board.column.hits'):>5}{voice('board.column.fells'):>5}"
        rows = [[Span(" " * (self.width - cells(heading)) + heading, "dim")]]
        for one in sorted(strikes, key=lambda strike: strike.danger, reverse=True):
            rows.append(self._row(whom(one), voice(one.how), one.hits, one.fells, role))
        return rows

    def _named(self, heading: Say, units: Iterable[Unit]) -> list[Line]:
        parts = [[token(self.position, unit)] for unit in units]
        return packed([line(self.voice(heading)), *parts], self.width, gap=1) if parts else []

    def _sight(self, unit: Unit, cell: Cell) -> Overlay:
        survey = self.position.survey(unit.id)
        view, strikes = survey.sight(cell), survey.strikes(cell)
        targets = {strike.target: "threat" for strike in strikes}
        enemies = self.position.battle.standing(other(unit.side))
        seen = [u for u in enemies if u.at and u.id not in targets and view(u.at) != "hidden"]
        if strikes:
            rows = self._strikes(strikes, "good", lambda strike: strike.target)
        else:
            rows = self._said("sight.no_target" if seen else "sight.nobody")
        rows = rows + self._named(say("board.sight.seen"), seen)
        return Overlay(Wash(lambda there: VIEWS[view(there)]), targets, rows)

    def _danger_of(self, fighter: int) -> Wash:
        return self._wash_of(self.position.survey(fighter).danger(), DANGER)

    def _threat(self, unit: Unit, cell: Cell) -> Overlay:
        strikes = self.position.survey(unit.id).threats(cell)
        if strikes:
            rows = self._strikes(strikes, "bad", lambda strike: strike.by)
        else:
            rows = self._said("threat.none", "good")
        return Overlay(self._danger(unit.id), {strike.by: "badge" for strike in strikes}, rows)

    def _command(self, unit: Unit, cell: Cell) -> Overlay:
        circle, battle = self.position.survey(unit.id).command(cell), self.position.battle
        if circle is None:
            return Overlay(None, {}, self._said("command.nobody", "bad"))
        leader = battle.side(unit.side).leader
        beyond = [u for u in battle.standing(unit.side) if u.id not in (leader, *circle.fighters)]
        name = self.position.units[leader].name
        rows = self._said("command.radius", name=name, steps=circle.steps)
        rows = rows + (
            self._named(say("board.command.beyond"), beyond) or self._said("command.all", "good")
        )
        return Overlay(self._zone(circle.cells, NEAR), {u.id: "threat" for u in beyond}, rows)

    def _alone(self, unit: Unit, cell: Cell) -> Overlay:
        circle = self.position.survey(unit.id).alone(cell)
        if circle is None:
            return Overlay(None, {}, [])
        lonely = [self.position.units[fighter] for fighter in circle.fighters]
        rows = self._said(
            "alone.some" if lonely else "alone.none",
            "bad" if lonely else "good",
            steps=circle.steps,
        )
        rows = rows + [clip(line(token(self.position, u), " ", u.name), self.width) for u in lonely]
        lit = dict.fromkeys(circle.fighters, "threat")
        return Overlay(self._zone(circle.cells, NEAR), lit, rows)
