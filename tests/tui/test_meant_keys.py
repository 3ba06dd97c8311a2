"""A key never does what the player did not mean."""

import pytest
from textual import events

from domain.orders.fighting import StartBattle
from domain.orders.roster import Edit
from saves.campaigns.sample import create_sample
from saves.play.session import Session
from tests.support.keys import playing
from tui.actions import KEYS, Key, key_of
from tui.app import DOUBLED_WITHIN
from tui.launch import make_app
from tui.terminal.keyboard import Keyboard
from tui.widgets.text_box import TextBox
from tui.widgets.text_field import TextField


@pytest.fixture
def save(tmp_path):
    create_sample(tmp_path / "keys.warband", "en", opponent="").close()
    return tmp_path / "keys.warband"


@pytest.fixture
def battle(save):
    with Session.open(save) as session:
        bands = [band.id for band in session.campaign.warbands]
        session.give(StartBattle(*bands, "street_fight"), unattended=True)
    return save


async def send(player, received):
    for event in Keyboard("utf-8").feed(received):
        await player.app.on_event(event)


@pytest.mark.parametrize("editor", [lambda text: TextField(text, selected=False), TextBox])
@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("alt+b", "Old Red-|Anna"),
        ("alt+b alt+b ctrl+left", "|Old Red-Anna"),
        ("ctrl+a alt+f alt+f", "Old Red|-Anna"),
        ("alt+backspace", "Old Red-|"),
        ("ctrl+w", "Old |"),
        ("ctrl+a alt+d ctrl+d", "|Red-Anna"),
        ("alt+b ctrl+u", "|Anna"),
        ("alt+b ctrl+b ctrl+k", "Old Red|"),
        ("ctrl+w ctrl+a ctrl+y ctrl+f", "Red-AnnaO|ld "),
        ("home ctrl+e", "Old Red-Anna|"),
    ],
)
def test_a_field_has_the_editing_keys_of_a_shell(editor, keys, result):
    field = editor("Old Red-Anna")
    for key in map(Key, keys.split()):
        assert field.wants(key)
        field.take(key)
    assert f"{field.text[: field.at]}|{field.text[field.at :]}" == result


@pytest.mark.parametrize("back_a_word", [b"\x1bb", "\x1bи".encode(), b"\x1b\x1b[D", b"\x1b[1;3D"])
async def test_alt_never_closes_a_field(save, back_a_word):
    async with playing(make_app(save, "en")) as player:
        await send(player, b"rRed Anna Grey\x1b\x7f" + back_a_word + b"\x1bxdu \r")
        assert player.app.shelf.desk.campaign.fighters[0].name == "Red du Anna"


async def test_escape_and_a_key_that_a_slow_line_joined_both_work_outside_a_field(save):
    async with playing(make_app(save, "en")) as player:
        await send(player, b"\r\x1b6")
        assert "[6 Journal]" in player.text


async def test_the_order_line_stays_open_until_escape(battle):
    async with playing(make_app(battle, "en")) as player:
        desk = player.app.shelf.desk
        await player.press("2 :")
        for text in ("end", "end"):
            await player.type(text)
            await player.press("enter")
        await player.type("Anya")
        assert ": Anya" in player.text
        assert desk.campaign.live_battle.phase == "fight"
        await player.press("escape")
        assert len(player.app.pages) == 1


async def test_the_order_line_answers_a_question_and_takes_no_name_for_an_answer(battle):
    async with playing(make_app(battle, "en")) as player:
        desk = player.app.shelf.desk
        await player.press("2 e e T :")
        unit = desk.campaign.battle.standing(desk.campaign.battle.turn)[0]
        await player.type(f"{unit.name}: run {unit.at._replace(x=unit.at.x + 7)}")
        await player.press("enter")
        asked = desk.session.pending
        await player.type("Anyuta")
        await player.press("enter")
        assert desk.session.pending is asked
        await player.press("ctrl+u 6 enter")
        assert desk.session.pending is None
        assert desk.campaign.battle.unit(unit.id).at.x == unit.at.x + 7
        assert type(player.app.page).__name__ == "OrderLine"


async def test_a_doubled_enter_rolls_no_injury(save):
    async with playing(make_app(save, "en")) as player:
        desk = player.app.shelf.desk
        await player.press("2 r down down down down space space")
        player.app.doubled_within = DOUBLED_WITHIN

        async def enter(at):
            event = events.Key("enter", None)
            event.time = at
            await player.app.on_event(event)
            return desk.band.aftermath.fates[0].injury

        assert [await enter(at) for at in (10, 10.1, 10.3)] == ["", "", ""]
        assert "Enter came twice" in player.text
        assert await enter(11)


async def test_enter_in_the_opponents_field_reports_nothing(save):
    async with playing(make_app(save, "en")) as player:
        await player.press("2 r down down R a t s enter")
        assert player.app.shelf.desk.band.aftermath is None
        assert "Rats" in player.text


async def test_the_keypad_moves_diagonally_on_the_map(battle):
    async with playing(make_app(battle, "en")) as player:
        await player.press("2 shift+right")
        field = player.app.page.view.field
        for key, step in [
            ("pagedown", (1, 1)),
            ("pageup", (1, -1)),
            ("end", (-1, 1)),
            ("home", (-1, -1)),
        ]:
            before = field.cursor
            await player.press(key)
            assert (field.cursor.x - before.x, field.cursor.y - before.y) == step


async def test_ctrl_z_suspends_neither_a_seat_nor_a_player_who_undoes_with_it(save, monkeypatch):
    async def suspensions(seat=None):
        app, asked = make_app(save, "en", seat=seat), []
        monkeypatch.setattr(app, "action_suspend_process", lambda: asked.append(True))
        async with playing(app):
            app.press(key_of("ctrl+z"))
        return len(asked)

    assert await suspensions() == 1
    assert await suspensions("The Lantern") == 0
    monkeypatch.setitem(KEYS, "undo", ("ctrl+z",))
    assert await suspensions() == 0


async def test_the_edit_form_writes_only_what_was_touched(save):
    async with playing(make_app(save, "en")) as player:
        desk = player.app.shelf.desk
        first = desk.campaign.fighters[0]
        await player.press("e")
        form = player.app.page
        form.cursor.index = [field.key for field in form.fields].index("sheet.xp")
        await player.press("right")
        with Session.open(save) as other:
            other.give(Edit(first.warband, first.id, {"smarts": "d12"}))
            theirs = other.campaign.fighters[0].sheet
        await player.press("enter enter")
        assert desk.campaign.fighters[0].xp == first.xp + 1
        assert desk.campaign.fighters[0].sheet == theirs != first.sheet


async def test_a_save_put_in_the_place_of_the_open_one_can_be_opened(save, tmp_path):
    async with playing(make_app(save, "en")) as player:
        Session.create(tmp_path / "other.warband", "Other").close()
        (tmp_path / "other.warband").replace(save)
        await player.press("b")
        assert player.app.notice.message.id == "saves.replaced"
        player.app.attempt(lambda: player.app.shelf.open(save))
        assert player.app.shelf.desk.campaign.name == "Other"
