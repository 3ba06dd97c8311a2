"""Setting up a battle at a real table, and ending it by the players' call."""

from domain.core.say import Say, say
from domain.league import seats
from domain.orders.camp import MOST_FIGHTERS
from domain.orders.engine import foresee
from domain.orders.tabletop import DARKEST, MOST_LOOT, MOST_ROUNDS, CallBattle, StartAtTable
from domain.state.battle import Battle
from tui.actions import Command
from tui.screens.battle.fixtures import games_to_play
from tui.screens.battle.readiness import opponents, paired_mission, start_label, unready
from tui.screens.battle.stake import mission_choices, stake_note
from tui.screens.shell.open_campaign import Desk
from tui.widgets.fields import Field, Number, Select, Text, Toggle
from tui.widgets.form import Form, Values
from tui.widgets.lines import Line
from tui.widgets.names import said
from tui.widgets.pick import Choice

_BARE = 0


def _word(key: str) -> Say:
    return say(f"field.table.{key}")


class TablePage(Form):
    def __init__(
        self, desk: Desk, enemy: int = 0, district: str = "", tracked: bool = False
    ) -> None:
        self.desk, self._district, self._tracked = desk, district, tracked
        enemies = [Choice(_word("bare"), _BARE), *opponents(desk)]
        starters = [Choice(_word(f"first{side}"), side) for side in (1, 2)]
        lights = [Choice(_word("daylight"), 0)]
        lights += [Choice(f"{n}", n) for n in range(-1, DARKEST - 1, -1)]
        count = len(desk.campaign.fielded(desk.warband))
        ready = {one.value for one in enemies if not one.refusal}
        paired = enemy or next((other for other, _ in games_to_play(desk) if other in ready), _BARE)
        self._enemy = Select("enemy", say("field.muster.opponent"), enemies, paired)
        self._bare: list[Field] = [
            Text("opponent", _word("name"), desk.app.voice(_word("strangers"))),
            Number("count", _word("count"), count, 1, MOST_FIGHTERS),
        ]
        self._terms: list[Field] = [
            *(
                [Select("first", _word("first"), starters)]
                if not desk.rules.combat.rolls_initiative
                else []
            ),
            Number("rounds", _word("rounds"), StartAtTable.rounds, 1, MOST_ROUNDS),
        ]
        if not tracked:
            hint = _word("darkness_hint")
            self._terms.append(Select("darkness", _word("darkness"), lights, hint=hint))
        if not (tracked or (desk.session.seat and seats.lacks(desk.campaign, seats.TYPED_DICE))):
            typed = Toggle("typed", _word("typed"), desk.session.typed_dice, _word("typed_hint"))
            self._terms.append(typed)
        missions = [Choice(say("record.menu.no_mission"), ""), *mission_choices(desk)]
        likely, hint = desk.rules.pack.likely_mission, _word("mission_hint")
        self._mission = Select("mission", say("record.form.mission"), missions, likely, hint)
        title = say("keys.battle_tracker" if tracked else "keys.battle_table")
        start = say("field.muster.start")
        super().__init__(desk.app, title, self._wanted(), self._start, self._about, start)

    @property
    def unsaved(self) -> bool:
        return False

    def _wanted(self) -> list[Field]:
        """A warband of the campaign has its own name and count, and a round's game its mission."""
        enemy = self._enemy.read()
        bare = self._bare if enemy == _BARE else []
        mission = [] if paired_mission(self.desk, enemy) else [self._mission]
        return [self._enemy, *bare, *self._terms, *mission]

    def commands(self) -> list[Command]:
        start, *rest = super().commands()
        return [start._replace(label=start_label(self.desk, self._enemy.read())), *rest]

    def draw(self, width: int, height: int) -> list[Line]:
        self.rows = self.fields = self._wanted()
        return super().draw(width, height)

    def _about(self, values: Values, width: int) -> list[Line]:
        enemy = _word("about_bare" if values["enemy"] == _BARE else "about_warband")
        stake = stake_note(self.desk, values["enemy"], "", self._district)
        rows = [*said(self.voice, stake, width, "title"), []] if stake else []
        return [
            *rows,
            *said(self.voice, say("tracker.about") if self._tracked else _word("about"), width),
            [],
            *said(self.voice, enemy, width),
        ]

    def _start(self, values: Values) -> None:
        desk = self.desk
        terms = {key: value for key, value in values.items() if key != "typed"}
        terms.setdefault("mission", paired_mission(desk, values["enemy"]))
        order = StartAtTable(desk.warband, district=self._district, tracked=self._tracked, **terms)
        seat = desk.session.seat
        meant = order.as_given_from(seat, desk.campaign) if seat else order
        foresee(meant, desk.campaign, desk.rules)  # A refused battle leaves the dice as they were.
        if "typed" in values:
            desk.session.typed_dice = values["typed"]
        desk.give(order)


def call_form(desk: Desk, battle: Battle) -> Form:
    winners: list[Choice[int]] = [Choice(side.name, n) for n, side in enumerate(battle.sides, 1)]
    fields = [
        Select("winner", _word("winner"), [*winners, Choice(say("field.result.drawn"), 0)]),
        Number("loot", _word("loot"), 0, 0, MOST_LOOT, _word("loot_hint")),
    ]

    def call(values: Values) -> None:
        desk.give(CallBattle(desk.warband, values["winner"], values["loot"]))

    label = say("keys.call_battle")
    return Form(desk.app, label, fields, call, submit_label=label)


def table_refusal(desk: Desk) -> Say | None:
    """A released name."""
    is_busy = desk.campaign.is_fighting(desk.warband)
    return say("battle.already_on") if is_busy else unready(desk, desk.warband)
