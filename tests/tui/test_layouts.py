"""What a larger screen adds to the league's and the town's pages, and what a narrow one keeps."""

import pytest

from domain.orders.engine import refusal
from domain.orders.season import EndSeason
from saves.campaigns.sample import create_sample
from tests.support.aftermath import ODD_NAMES, camp, found, opened, report, row_of
from tests.support.keys import playing
from tests.support.midseason import ABROAD, IN_CAMP, midseason_save
from tests.support.seasons import fight
from tui.launch import make_app
from tui.widgets.lines import line, text_of, width_of
from tui.widgets.panels import Panel, stack

SECTIONS = ("standings", "round", "battles", "cross", "chart", "honours")


@pytest.fixture
def app(tmp_path):
    return make_app(midseason_save(tmp_path), "en")


def go(player, tab, section="", place=IN_CAMP):
    desk = player.app.shelf.desk
    desk.view(desk.campaign.warbands[place].id)
    player.app.attempt(lambda: desk.show(tab, section))


def test_a_stack_cuts_a_list_but_leaves_out_a_picture_that_does_not_fit():
    rows = [line(str(n)) for n in range(8)]
    panels = [Panel("empty", []), Panel("map", rows, is_whole=True), Panel("list", rows)]
    drawn = list(map(text_of, stack(panels, 12, 6)))
    assert ["list" in drawn[0], drawn[4], ".." in drawn[5]] == [True, "│ 3        │", True]
    assert len(stack(panels, 12, 30)) == 30
    assert stack(panels, 12, 4) == []


async def test_the_side_follows_the_cursor(app):
    async with playing(app, (120, 36)) as player:
        go(player, "journal")
        assert "╭ Battle 11 live" in player.text
        await player.press("l")
        assert "Came in" in player.text
        await player.press("a")
        for _ in range(20):
            if "Ustin" in player.selected:
                break
            await player.press("up")
        for title in ("Battle 10", "T12", "† Ustin"):
            assert f"╭ {title} " in player.text
        go(player, "season", "standings")
        await player.press("down")
        assert "Battles of ♜ The Ash Street Rats" in player.text
        go(player, "season", "round")
        assert "574 rating 602" in row_of(player, " rating ")
        await player.press("down")
        assert "╭ Battle 10 " in player.text
        await player.press("enter")
        assert "The Unburied: Lost" in row_of(player, "The Shuttered College: Won")


async def test_a_narrow_screen_keeps_the_districts_and_the_evenings_story(app):
    async with playing(app, (60, 20)) as player:
        go(player, "town", "map")
        desk = app.shelf.desk
        for district in desk.rules.pack.districts.values():
            assert all(word in player.text for word in district.name.in_language("en").split())
        go(player, "town", "evening", ABROAD)
        await player.press("enter")
        assert app.notice
        await player.press("i")
        assert "After battle 10" in player.text
        assert "A comet" in player.text


@pytest.mark.parametrize("rules", ["town", "doors"])
async def test_no_page_outgrows_its_room_at_the_edges_of_the_layouts(tmp_path, rules):
    session = create_sample(tmp_path / "s.warband", "ru", rules, opponent="")
    found(session, ODD_NAMES[2], ())
    async with opened(session, "", "ru") as player:
        desk = player.app.shelf.desk
        for tab, section in (("battle", ""), ("journal", ""), *(("season", s) for s in SECTIONS)):
            desk.show(tab, section)
            for width, height in ((60, 15), (71, 40), (72, 15), (116, 15), (156, 43), (250, 70)):
                body = player.app.page.body(width, height)
                assert len(body) == height, (section or tab, width)
                assert max(map(width_of, body)) == width, (section or tab, width)


@pytest.mark.parametrize("stage", ["nothing played", "aftermath", "in camp"])
async def test_the_footer_knows_if_the_season_can_end_without_ending_it(
    tmp_path, monkeypatch, stage
):
    session = camp(tmp_path, ("Anna",))
    if stage == "aftermath":
        report(session, "won", "active")
    elif stage == "in camp":
        fight(session, session.campaign.warbands[0].id)
    expected = refusal(EndSeason(0), session.campaign, session.rules)
    monkeypatch.setattr(EndSeason, "resolve", lambda *_: pytest.fail("It was played."))
    async with opened(session, "7") as player:
        ending = next(one for one in player.app.commands() if one.action == "end_season")
        assert ending.refusal == expected
