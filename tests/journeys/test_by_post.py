import json
from functools import partial

import pytest

from data.words.vocabulary import vocabulary
from domain.typed_orders.turn import read_turn
from saves.campaigns.sample import create_sample
from saves.play.session import Session
from saves.play.typed_turn import Turn, unplayed
from tests.support.journeys import started
from tests.support.post import a_turn, opening
from tui.cli import main


@pytest.fixture
def save(tmp_path, language):
    path = tmp_path / "post.warband"
    create_sample(path, language, seed=3, opponent="").close()
    return path


def look(save):
    with Session.open(save, read_only=True) as session:
        return session


@pytest.fixture
def post(save, language, tmp_path, capsys):
    def run(lines, *options, status=0):
        file = tmp_path / "turn.txt"
        file.write_text("\n".join(lines), encoding="utf-8")
        assert (
            main(["--save", str(save), "--lang", language, "orders", str(file), *options]) == status
        ), capsys.readouterr().err
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_battle_from_order_files(save, post, language, capsys):
    before = look(save).campaign.battles_played
    post([opening(look(save), language), "rerolls: on a failure, keep 1", "end"])
    last = look(save).campaign.battle.of_side(2)
    post([f"{last[0].name}: deploy {last[1].at}", "прочность: всегда", "конец"])
    assert look(save).campaign.battle.unit(last[0].id).at == last[1].at
    events = []
    while (session := look(save)).campaign.live_battle:
        orders = ["retreat"] if session.campaign.battle.round > 5 else a_turn(session, language)
        result = json.loads(post(orders, "--json"))
        events += [event["id"] for event in result["events"]]
    assert {"town.reroll", "post.declined", "battle.won"} <= set(events)
    assert main(["--save", str(save), "--lang", language, "report"]) == 0
    assert capsys.readouterr().out == result["report"]
    assert post(["injury", "награды"], "--format", "bbcode").startswith("[list]")
    campaign = look(save).campaign
    assert (campaign.battles_played, campaign.battle) == (before + 1, None)


@pytest.mark.parametrize("language", ["en"])
def test_a_mistake_plays_nothing(save, post):
    start, revision = opening(look(save), "en"), look(save).revision
    assert 'turn.txt: Line 2, "ned"' in post([start, "ned"], status=2)
    assert "must deploy first" in post([start, "retreat"], status=1)
    assert look(save).revision == revision


@pytest.mark.parametrize("language", ["en"])
def test_a_line_made_impossible_is_skipped_and_a_dropped_turn_is_kept(save):
    with Session.open(save) as session:
        text = f"{opening(session, 'en')}\nend\nend\nretreat"
        lines = read_turn(text, session.campaign, session.rules, vocabulary(session.rules.pack))

        def give_and_drop(order):
            session.give(order, unattended=True)
            raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            Turn(session, lines).play(give_and_drop)
    with Session.open(save) as session:
        assert unplayed(session) == ["end", "end", "retreat"]
        turn = Turn(session, [lines[3], lines[1]])
        turn.play(partial(session.give, unattended=True))
        assert [line.event.say.id for line in turn.log] == ["post.skipped", "battle.deployed"]
        assert unplayed(session) == []


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_a_battle_through_the_order_line(save, language):
    async with started(language, save) as user:
        player = user.player

        async def order(text):
            await player.type(text)
            await player.press("enter")
            await user.take_likely_answers()

        await player.press(":")
        await order(opening(user.session, language))
        await order("end")
        await player.press("up enter")
        assert user.campaign.battle.phase == "fight"
        name = user.campaign.battle.standing(user.campaign.battle.turn)[0].name
        await player.type(name[:-1].lower())
        await player.press("tab")
        assert f": {name}:" in user.text
        await player.press("escape /")
        await player.type(player.app.voice("keys.standing"))
        await player.press("enter enter enter down enter")
        assert any(side.instructions for side in user.campaign.battle.sides)
        asked = 0
        await player.press(":")
        while user.campaign.live_battle and user.campaign.battle.round < 5:
            before = user.campaign.battle.turn
            await player.paste("\n".join(a_turn(user.session, language)))
            await player.press("tab")
            asked += bool(user.session.pending)
            await user.take_likely_answers()
            assert not user.campaign.live_battle or user.campaign.battle.turn != before, user.text
        assert asked
        await player.press("escape P enter")
        assert "[list]" in user.text
        await player.press("escape :")
        for text in ("retreat",) * bool(user.campaign.live_battle) + ("injury", "award"):
            await order(text)
        assert user.campaign.battle is None


@pytest.mark.parametrize("language", ["en"])
async def test_every_fault_is_listed_by_the_command_and_in_the_box(save, post, capsys, tmp_path):
    post([opening(look(save), "en"), "end", "end"])
    first, second = (unit.name for unit in look(save).campaign.battle.standing(1)[:2])
    lines = [f"{first} atacks", f"{second}: move Z99", "end"]
    assert [row.split(",")[0][-6:] for row in post(lines, status=2).splitlines()] == [
        "Line 1",
        "Line 2",
    ]
    assert main(["--save", str(save), "orders", str(tmp_path / "turn.txt"), "--json"]) == 2
    errors = json.loads(capsys.readouterr().out)["errors"]
    assert [(one["line"], one["kind"]) for one in errors] == [(1, "unreadable"), (2, "illegal")]
    assert all(one["suggestion"] for one in errors)
    async with started("en", save) as user:
        await user.player.press(":")
        await user.player.paste("\n".join(lines))
        assert "Line 1" in user.text
        assert "Line 2" in user.text
