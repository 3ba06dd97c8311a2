"""Setting a scene up: a campaign of two warbands, with the battle in the position described."""

from dataclasses import replace
from typing import NamedTuple

from data.packs.stock import make_rules, stock_pack
from data.reading.faults import item, located, one_of
from data.scenes.schema import MOST_ROWS, Scene, SceneFighter
from domain.core.grid import cell_named
from domain.core.say import BadInput, Words, fold
from domain.core.table import quiet_table
from domain.orders.aftermath import open_aftermath
from domain.orders.camp import take_in
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Side, Unit
from domain.state.campaign import Aftermath, Campaign, Fate, Warband
from domain.state.fighter import clean_name
from domain.state.pack import Board, Map, Mission, Pack

MISSION = "scene"
OPEN_GROUND = ("." * 26,) * 20
SIDES = (1, 2)  # Also the ids of their warbands.


class Stage(NamedTuple):
    """In camp the campaign has no battle, and `battle` only serves to describe the fighters."""

    rules: Rules
    campaign: Campaign
    battle: Battle


def set_stage(scene: Scene[SceneFighter], side_names: tuple[str, str]) -> Stage:
    """Raises `BadInput`, with the place in the scene."""
    rules = _rules(scene)
    campaign = _campaign(scene, rules, side_names)
    battle = mustered(scene, rules, campaign)
    if scene.winner and scene.stage != "aftermath":
        raise BadInput("scene.winner_too_soon")
    if scene.stage == "aftermath":
        battle.phase, battle.winner = "over", scene.winner
        campaign = _after(campaign, rules, battle)
    elif scene.stage == "battle":
        for side in SIDES:
            if not battle.of_side(side):
                raise BadInput("scene.empty_side", side=side)
        campaign = replace(campaign, battle=battle)
    return Stage(rules, campaign, battle)


def mustered(scene: Scene[SceneFighter], rules: Rules, campaign: Campaign) -> Battle:
    """The campaign's fighters as they are now, in the scene's opening position."""
    first, second = (
        Side(warband=band.id, name=band.name, leader=band.leader) for band in campaign.warbands
    )
    battle = rules.combat.muster(1, MISSION, (first, second), campaign.fighters)
    battle.phase = "fight"
    for index, (entry, fighter) in enumerate(zip(scene.fighters, campaign.fighters, strict=False)):
        with located(item("fighters", index, entry.name)):
            unit = battle.unit(fighter.id)
            entry.pose(unit)
            if scene.stage == "battle":
                _place(entry, unit, battle, rules.board(MISSION))
    scene.prepare(battle)
    return battle


def _rules(scene: Scene[SceneFighter]) -> Rules:
    pack = stock_pack(scene.rules)
    name = Words(scene.title)
    chart = Map(name=name, rows=_checked_rows(scene.map, pack) if scene.map else OPEN_GROUND)
    mission = Mission(name=name, map=MISSION, zones=((), ()))
    pack = replace(
        pack, maps=pack.maps | {MISSION: chart}, missions=pack.missions | {MISSION: mission}
    )
    options = {}
    with located("options"):
        for key, value in scene.options.items():
            option = pack.options[one_of(key, pack.options)]
            word = ("on" if value else "off") if isinstance(value, bool) else str(value)
            with located(key):
                options[key] = one_of(word, option.values)
    return make_rules(pack, options)


def _checked_rows(rows: list[str], pack: Pack) -> tuple[str, ...]:
    for index, row in enumerate(rows):
        with located(item("map", index)):
            if not 1 <= len(row) <= MOST_ROWS:
                raise BadInput("scene.bad_width", most=MOST_ROWS)
            if len(row) != len(rows[0]):
                raise BadInput("scene.ragged", cells=len(row), first=len(rows[0]))
            for symbol in row:
                if symbol not in pack.legend:
                    raise BadInput("scene.bad_symbol", symbol=symbol, known=tuple(pack.legend))
    return tuple(rows)


def _campaign(scene: Scene[SceneFighter], rules: Rules, side_names: tuple[str, str]) -> Campaign:
    campaign = Campaign(
        name=scene.title,
        rules=scene.rules,
        options=dict(rules.options),
        last_id=len(SIDES),
        warbands=tuple(Warband(id=side, name=side_names[side - 1]) for side in SIDES),
    )
    for index, entry in enumerate(scene.fighters):
        with located(item("fighters", index, entry.name)):
            name = clean_name(entry.name)
            if any(fold(one.name) == fold(name) for one in campaign.fighters):
                raise BadInput("scene.name_taken")
            campaign, _ = take_in(campaign, entry.side, entry.recruit(rules))
    return campaign


def _place(entry: SceneFighter, unit: Unit, battle: Battle, board: Board) -> None:
    if entry.at is None:
        if entry.is_on_map:
            raise BadInput("files.missing_key", key="at")
        return
    with located("at"):
        cell = cell_named(entry.at)
        if cell is None:
            raise BadInput("orders.not_a_cell", word=entry.at)
        if cell not in board.terrain:
            raise BadInput("scene.off_map", cell=str(cell), last=str(max(board.terrain)))
        if not board.terrain[cell].climbable:
            raise BadInput("scene.in_wall", cell=str(cell))
        if unit.is_standing and (holder := battle.standing_at(cell)):
            raise BadInput("scene.cell_taken", cell=str(cell), name=holder.name)
    if entry.is_on_map:
        unit.at = cell


def _after(campaign: Campaign, rules: Rules, battle: Battle) -> Campaign:
    campaign = replace(campaign, battle=battle, battles_played=battle.number)
    for side in SIDES:
        fates = tuple(Fate(unit.id, unit.status) for unit in battle.of_side(side))
        after = Aftermath(battle=battle.number, outcome=battle.outcome(side), fates=fates)
        campaign = open_aftermath(campaign, rules, side, after, quiet_table())
    return campaign
