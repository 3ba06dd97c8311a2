from contextlib import asynccontextmanager

import pytest

from domain.core.say import Words
from domain.state.pack import Terrain
from tests.bench.positions import on_the_largest_map
from tests.support.keys import playing
from tests.support.scenes import anna, boris, fighter
from tests.support.skirmish import Skirmish
from tui.launch import make_app
from tui.screens.battle import map_view
from tui.screens.battle.fairness import FairnessForm
from tui.screens.battle.muster import MusterPage
from tui.screens.battle.position import Position
from tui.screens.battle.scenery import Scale, terrain_role
from tui.screens.battle.tokens import map_token
from tui.widgets.lines import text_of, width_of


@pytest.fixture
def on_board(tmp_path):
    @asynccontextmanager
    async def opened(rules="town", language="en", size=(80, 24)):
        on_the_largest_map(tmp_path / "save", rules)
        async with playing(make_app(tmp_path / "save", language), size) as player:
            yield player

    return opened


def map_of(player):
    return [row.partition("│")[0] for row in player.text.split("\n")[1:18]]


def pane_of(player):
    return " ".join(" ".join(row.partition("│")[2] for row in player.text.split("\n")).split())


def test_a_token_keeps_its_most_pressing_signs_as_the_cell_shrinks():
    game = Skirmish(anna(tier="wild", wounds=2), fighter("Yuri", "B4"), boris("Z9", gear=["bow"]))
    game.unit("Anna").shaken = game.unit("Anna").done = True
    position = Position(game.rules, game.battle)
    scales = (Scale(2, 1), Scale(3, 1), Scale(4, 2))
    tokens = [map_token(position, game.unit("Anna"), scale).text for scale in scales]
    assert tokens == ["A!", "A!√", "A@! 2/3√"]
    assert map_token(position, game.unit("Boris")).text == "b@"
    assert map_token(position, game.unit("Yuri"), is_marked=True).text == "Y+"


def test_terrain_takes_its_colour_from_its_name_or_else_its_size():
    kinds = {"deep water": "medium", "pulpit": "low", "campfire": "medium", "lawn": "none"}
    roles = [
        terrain_role("o", Terrain(name=Words(name), size=size)) for name, size in kinds.items()
    ]
    assert roles == ["water", "wall", "fire", "ground"]


@pytest.mark.parametrize(("size", "drawn"), [((60, 15), (55, 15)), ((120, 45), (107, 41))])
def test_the_map_is_drawn_as_large_as_fits(size, drawn):
    game = Skirmish(anna(), boris())
    position = Position(game.rules, game.battle)
    scale, at = map_view.largest_scale(position.board, *size), game.unit("Anna").at
    rows = map_view.Window().draw(
        position.board, map_view.pieces(position, scale), at, *size, scale
    )
    assert (max(map(width_of, rows)), len(rows)) == drawn
    assert any("A@" in text_of(row) for row in rows)


async def test_each_overlay_shows_without_colour_and_lifts_again(on_board):
    async with on_board() as player:
        assert all(
            u.name[:6] in pane_of(player) for u in player.app.page.desk.campaign.battle.units
        )
        await player.press("up up up up")
        assert "low, cover -4, half pace" in pane_of(player)
        bare = map_of(player)
        told = {
            "D": "Within a walk",
            "Y": "In sight:",
            "!": "Dunya shot 50%",
            "K": "Marta commands within 6 steps",
            "N": "Nobody would have to test",
        }
        for key, words in told.items():
            await player.press(key)
            assert words in pane_of(player)
            assert map_of(player) != bare
        await player.press("N")
        assert map_of(player) == bare
        await player.press("Q")
        assert "building: very high, blocks sight, impassable" in player.text


async def test_doors_has_only_the_overlays_that_mean_something_there(on_board):
    async with on_board("doors", "ru", (60, 20)) as player:
        before = player.text
        await player.press("K N")
        assert map_of(player)[:12] == [row.partition("│")[0] for row in before.split("\n")[1:13]]
        await player.press("!")
        assert "%" in pane_of(player)
        await player.resize(200, 60)
        await player.press("!")
        assert "даёт укрытие" in player.text


async def test_an_order_of_intent_is_drawn_before_it_is_given(on_board):
    async with on_board() as player:
        await player.press("y")
        assert "M*" in "".join(map_of(player))


@pytest.mark.parametrize("page", [MusterPage, FairnessForm])
async def test_a_narrow_window_has_one_column_with_every_field(on_board, page):
    async with on_board(size=(60, 20)) as player:
        player.app.open(form := page(player.app.page.desk))
        player.app.redraw()
        assert "╮╭" not in player.text
        assert all(player.app.voice(field.label) in player.text for field in form.fields)
