"""Setting up a battle to be fought here: the mission, the opponent and the side."""

from itertools import chain

from domain.core.say import say, term
from domain.league.rounds import game_between
from domain.orders.computer import PERSON, STRENGTH_IDS, strength_name
from domain.orders.fighting import StartBattle
from tui.actions import Command
from tui.screens.battle.briefing import briefing
from tui.screens.battle.fixtures import games_to_play
from tui.screens.battle.map_view import miniature
from tui.screens.battle.readiness import (
    muster_refusal,
    opponents,
    start_label,
    unready,
)
from tui.screens.battle.stake import mission_choices, stake_note
from tui.screens.shell.open_campaign import Desk
from tui.widgets.fields import Select
from tui.widgets.form import Form, Values
from tui.widgets.layout import beside, box
from tui.widgets.lines import Line, Span, wrap
from tui.widgets.pick import Choice

_FIELDS_HEIGHT, _TWO_COLUMNS = 6, 80


__all__ = ["MusterPage", "muster_refusal", "opponents", "unready"]  # Released from here.


def _players() -> list[Choice[str]]:
    computers = (
        Choice(say("computer.muster.computer", strength=strength_name(one)), one)
        for one in STRENGTH_IDS
    )
    return [Choice(say("computer.muster.person"), PERSON), *computers]


class MusterPage(Form):
    def __init__(self, desk: Desk, enemy: int = 0, district: str = "") -> None:
        """A battle for a `district` is fought on its own ground."""
        self.desk, self._district = desk, district
        missions = mission_choices(desk, (game.pairing.mission for _, game in games_to_play(desk)))
        if district:
            own = desk.rules.pack.districts[district].missions
            missions = [Choice(term("missions", key), key) for key in own]
        sides = [Choice(say(f"field.muster.side{side}"), side) for side in (1, 2)]
        enemies = opponents(desk)
        rivals = (
            e.value for e in enemies if not e.refusal and desk.campaign.warband(e.value).computer
        )
        ready = {one.value for one in enemies if not one.refusal}
        paired = (other for other, _ in games_to_play(desk) if other in ready)
        enemy = enemy or next(chain(paired, rivals), 0)
        self._side = Select("side", say("field.muster.side"), sides)
        self._mission = Select(
            "mission", say("field.muster.mission"), missions, desk.recall("mission")
        )
        self._player = Select("player", say("computer.muster.player"), _players())
        self._player_of = 0
        fields = [
            self._mission,
            Select("enemy", say("field.muster.opponent"), enemies, enemy),
            self._side,
            self._player,
        ]
        start = say("field.muster.start")
        super().__init__(desk.app, say("keys.battle_here"), fields, self._start, submit_label=start)

    @property
    def unsaved(self) -> bool:
        return False

    def settled(self) -> None:
        """Each opponent starts with whoever usually plays it, and with their game's mission."""
        if (enemy := self.values()["enemy"]) != self._player_of:
            self._player_of = enemy
            self._player.choose(self.desk.campaign.warband(enemy).computer)
            game = game_between(self.desk.campaign, (self.desk.warband, enemy))
            if game and any(one.value == game.pairing.mission for one in self._mission.choices):
                self._mission.choose(game.pairing.mission)
                if game.pairing.is_chosen:  # The rescuers, for one, have to be side 1.
                    self._side.choose(1 + game.pairing.warbands.index(self.desk.warband))

    def _order(self, values: Values) -> StartBattle:
        own, enemy, mission = self.desk.warband, values["enemy"], values["mission"]
        if values["side"] == 1:
            return StartBattle(own, enemy, mission, (PERSON, values["player"]), self._district)
        return StartBattle(enemy, own, mission, (values["player"], PERSON), self._district)

    def _start(self, values: Values) -> None:
        self.desk.remember("mission", values["mission"])
        self.desk.give(self._order(values))

    def commands(self) -> list[Command]:
        start, *rest = super().commands()
        start = start._replace(label=start_label(self.desk, self.values()["enemy"]))
        return [start, Command("battle_fair", self._weigh), *rest]

    def _weigh(self) -> None:
        from tui.screens.battle.fairness import FairnessForm

        values = self.values()
        self.app.open(FairnessForm(self.desk, values["mission"], values["enemy"]))

    def _briefing(self, order: StartBattle, width: int) -> list[Line]:
        desk, voice = self.desk, self.voice
        sides = [say("field.brief.side", side=side) for side in (1, 2)]
        seat = desk.session.seat
        why = desk.refusal(order.as_given_from(seat, desk.campaign) if seat else order)
        rows = wrap(Span("! " + voice(why), "bad"), width, indent=2) if why else []
        if stake := stake_note(desk, self.values()["enemy"], order.mission, self._district):
            rows += wrap(Span(voice(stake), "title"), width)
        return rows + briefing(voice, desk.rules.pack.missions[order.mission], sides, width)

    def draw(self, width: int, height: int) -> list[Line]:
        rules, order = self.desk.rules, self._order(self.values())
        board, mission = rules.board(order.mission), rules.pack.missions[order.mission]
        if width < _TWO_COLUMNS:
            story = box(self._briefing(order, width - 4), width, height - _FIELDS_HEIGHT)
            return [*self._fields_box(width, _FIELDS_HEIGHT), *story]
        right = min(max(board.width, 24) + 4, width * 2 // 5)
        left = width - right
        key = wrap(Span(self.voice("field.muster.key"), "dim"), right - 4)
        picture = miniature(board, mission, right - 4, height - 3 - len(key))
        story = box(self._briefing(order, left - 4), left, height - _FIELDS_HEIGHT)
        chart = box([*picture, [], *key], right, height, self.voice(term("maps", mission.map)))
        return beside(([*self._fields_box(left, _FIELDS_HEIGHT), *story], left), (chart, right))
