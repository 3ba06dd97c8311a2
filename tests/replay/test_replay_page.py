"""A replay as a player meets it: by keys, and on the command line."""

import json

import pytest

from saves.play.replays import replay_of
from tests.support.keys import playing
from tui.cli import main
from tui.launch import make_app
from tui.widgets.lines import width_of


@pytest.mark.parametrize(
    ("fought", "language"), [("town", "ru"), ("doors", "en")], indirect=["fought"]
)
async def test_the_page_steps_through_the_turns_and_to_each_turning_point(fought, language):
    replay = replay_of(fought, 1)
    async with playing(make_app(fought.path, language, None, None)) as player:
        app = player.app
        app.attempt(lambda: app.shelf.desk.open("record", 1))
        await player.press("w right right left")
        page = app.screen
        assert page.at == 1
        assert app.voice(replay.heading(replay.turns[1])) in player.text
        for point in (*replay.turning_points, replay.turning_points[0]):
            await player.press("t")
            assert (page.at, page.point) == (point.turn, point)
        for keys in ("end down i", "l", "l home i"):
            await player.press(keys)
            for size in ((40, 12), (80, 24), (120, 30), (210, 60)):
                rows = page.draw(*size)
                assert len(rows) <= size[1] and max(map(width_of, rows)) <= size[0]


def test_the_command_gives_a_seat_one_round_as_json(fought, capsys):
    seat = fought.campaign.warbands[0].name
    assert (
        main(
            [
                "--save",
                str(fought.path),
                "--as",
                seat,
                "battle",
                "replay",
                "1",
                "--round",
                "1",
                "--json",
            ]
        )
        == 0
    )
    turns = json.loads(capsys.readouterr().out)["turns"]
    assert {(turn["round"], turn["side"]) for turn in turns} == {(1, 1), (1, 2)}
    assert {"name", "side", "at", "status"} <= turns[0]["fighters"][0].keys()


def test_the_command_prints_a_map_after_each_turn(fought, capsys):
    command = ["--save", str(fought.path), "battle", "replay", "1"]
    assert main(command) == 0
    assert capsys.readouterr().out.count("A B C D") == len(replay_of(fought, 1).turns)
    assert main([*command, "--round", "99"]) == 1
    assert "has no round 99" in capsys.readouterr().err
