"""Themes, motion, banners and the header, by keys."""

import pytest

from saves.campaigns.sample import create_sample, town_sample
from saves.play.session import Session
from tests.support.keys import playing
from tui.launch import make_app
from tui.widgets.charset import Charset
from tui.widgets.palettes import LIGHT, TERMINAL
from tui.widgets.theme import colours_of


@pytest.fixture
def save(tmp_path):
    create_sample(path := tmp_path / "sample.warband", "en").close()
    return path


def paper(app):
    return next(iter(app.canvas.render_line(5))).style.bgcolor


async def looks_of(save, seat=None):
    async with playing(make_app(save, "en", seat=seat)) as player:
        return player.app.theme, player.app.motion


async def test_a_theme_is_tried_on_and_kept_only_by_enter(save):
    async with playing(make_app(save, "en")) as player:
        before = paper(player.app)
        await player.press("M down down space")
        assert paper(player.app) == colours_of(LIGHT).style("plain").bgcolor
        await player.press("escape")
        assert (paper(player.app), player.app.motion) == (before, False)
        await player.press("h escape W M down space enter")
    assert await looks_of(save) == ("dark", True)


async def test_a_seat_keeps_its_own_looks(save):
    async with playing(make_app(save, "en", seat="Lantern")) as player:
        await player.press("escape M end enter")
    assert await looks_of(save, "Lantern") == ("terminal", False)
    assert await looks_of(save, "Rats") == await looks_of(save) == ("lantern", False)


async def test_a_terminal_of_sixteen_colours_keeps_its_own_and_is_told_why(save):
    async with playing(make_app(save, "en")) as player:
        player.app.colour_count = 16
        await player.press("M")
        assert player.app.colours.named == colours_of(TERMINAL).named
        assert "reports 16 colours" in player.text


async def test_a_banner_follows_its_warband_into_the_header_and_the_battle(save):
    async with playing(make_app(save, "en")) as player:
        app = player.app
        await player.press("W k right")
        assert "The Ash Street Rats has this colour now." in player.text
        await player.press("right right down left enter")
        assert "raises a new banner: hammers, violet." in player.text
        await player.press("escape")
        assert player.text.startswith(" ⚒ The Lantern Watch")
        assert "band4" in app.canvas.lines[0][1].role.split()
        await player.press("2 f enter")
        assert app.colours.style("side1").color == app.colours.style("band4").color
        app.charset = Charset(ascii=True)
        await player.press("W")
        assert "X The Lantern Watch" in player.text


async def test_a_seat_changes_only_its_own_banner(save):
    async with playing(make_app(save, "en", seat="Lantern")) as player:
        await player.press("escape W k left enter down k")
        assert player.app.notice.error
    with Session.open(save) as session:
        assert [band.colour for band in session.campaign.warbands] == ["silver", ""]


async def test_a_banner_is_chosen_at_founding(save):
    async with playing(make_app(save, "en")) as player:
        await player.press("W n")
        await player.type("Kites")
        assert "☾ Kites" in player.text
        await player.press("tab k right tab right enter enter")
        band = player.app.shelf.desk.band
        assert (band.name, band.colour, band.sign) == ("Kites", "violet", "dagger")


@pytest.mark.parametrize(("language", "coins"), [("en", "crowns"), ("ru", "крон")])
async def test_the_header_has_every_tab_at_any_width(tmp_path, language, coins):
    town_sample(path := tmp_path / "town.warband", language).close()
    async with playing(make_app(path, language)) as player:
        for width, height in ((60, 20), (70, 21), (80, 24), (160, 48)):
            await player.resize(width, height)
            for key in "137":
                await player.press(key)
                top, tabs = player.text.split("\n")[:2]
                assert coins in top
                assert f"[{key} " in tabs
                assert all(f"{n} " in tabs for n in range(1, 9))
                assert ".." not in top + tabs
                assert player.footer.split()[-2] == "?"
        assert tabs.endswith(player.app.shelf.desk.campaign.name)
