"""Reading a scene, and playing it through the same orders as the app."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from data.packs.stock import RULE_SETS
from data.reading.faults import item, located, one_of, parse_toml, validated
from data.reading.text_files import read_text
from data.scenes.schema import Scene, SceneFighter
from data.scenes.staging import mustered, set_stage
from data.scenes.table import SceneTable
from data.words.vocabulary import spellings, vocabulary
from data.words.voice import Voice
from domain.core.say import BadInput, Refusal, Say, fold
from domain.core.table import Event, Question
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle
from domain.state.campaign import Campaign
from domain.typed_orders import parse_line


@dataclass(frozen=True)
class Performance:
    """A scene as it stands after its last order, or before the one that was refused."""

    scene: Scene[SceneFighter]
    rules: Rules
    campaign: Campaign
    battle: Battle
    logs: tuple[tuple[Event, ...], ...] = ()  # One for each order played.
    questions: tuple[Question, ...] = ()
    dice_left: int = 0
    refusal: Say | None = None

    @property
    def refused(self) -> int:
        """The number of the order that was refused, or 0."""
        return len(self.logs) + 1 if self.refusal else 0

    def summary(self) -> dict[str, object]:
        """The result, as `play --json` prints it."""
        battle = self.battle.copy()
        for unit in battle.units:
            unit.fighter = self.campaign.fighter(unit.id)
        return {
            "fighters": {unit.name: self._described(battle, unit) for unit in battle.units},
            **self.scene.totals(battle),
            "winner": battle.winner,
            "refused": self.refused,
            "dice_left": self.dice_left,
        }

    def _described(self, battle: Battle, unit: Any) -> dict[str, Any]:
        after = self.campaign.warband(unit.warband).aftermath
        fate = after.fate_of(unit.id) if after else None
        return {
            **self.rules.sheets.summary(unit.fighter),
            **self.rules.combat.unit_summary(battle, unit),
            "injury": (fate.injury or None) if fate else None,
        }


def play_file(path: Path, language: str = "en", seed: int = 0) -> Performance:
    text = read_text(path)
    with located(str(path)):
        return play_scene(parse_toml(text), language, seed)


def play_scene(tables: Mapping[str, object], language: str = "en", seed: int = 0) -> Performance:
    """Raises `BadInput` for a scene that cannot be played. The language names the two sides."""
    with located("rules"):
        rule_set = one_of(str(tables.get("rules", RULE_SETS[0])), RULE_SETS)
    scene = validated(_adapter(rule_set), tables)
    voice = Voice(language)
    stage = set_stage(scene, (voice("scene.side", side=1), voice("scene.side", side=2)))
    table = SceneTable(seed, scene.dice, scene.offers, _accepted(scene, stage.campaign))
    words = vocabulary(stage.rules.pack)
    so_far = Performance(scene, *stage, dice_left=len(scene.dice or ()))
    for index, line in enumerate(scene.orders):
        campaign, table.events = so_far.campaign, []
        try:
            with located(item("orders", index, line)):
                for order in parse_line(line, campaign, stage.rules, words):
                    campaign = order.resolve(campaign, stage.rules, table)
        except Refusal as refused:
            return replace(so_far, refusal=refused.why)
        so_far = replace(
            so_far,
            campaign=campaign,
            battle=campaign.battle or mustered(scene, stage.rules, campaign),
            logs=(*so_far.logs, tuple(table.events)),
            questions=tuple(table.asked),
            dice_left=len(scene.dice or ()) - table.used,
        )
    return so_far


@cache
def _adapter(rule_set: str) -> TypeAdapter[Scene[SceneFighter]]:
    model: type[Scene[SceneFighter]] = import_module(f"data.scenes.{rule_set}").SCENE
    return TypeAdapter(model)


def _accepted(scene: Scene[SceneFighter], campaign: Campaign) -> list[tuple[str, int]]:
    fighters = {fold(one.name): one.id for one in campaign.fighters}
    offers = {word: key for key in scene.offers for word in spellings("scene", f"offer.{key}")}
    accepted = []
    for index, answer in enumerate(scene.answers):
        with located(item("answers", index, answer)):
            name, _, offer = " ".join(answer.split()).rpartition(" ")
            if not name:
                raise BadInput("scene.bad_answer")
            fighter = fighters[one_of(fold(name), fighters)]
            accepted.append((offers[one_of(offer.lower(), offers)], fighter))
    return accepted
