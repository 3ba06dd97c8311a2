import asyncio
import multiprocessing
from contextlib import asynccontextmanager

import pytest

from saves.campaigns.sample import create_sample
from tests.support.journeys import started


@pytest.fixture
def sample(tmp_path):
    @asynccontextmanager
    async def opened(language="en"):
        create_sample(tmp_path / "s.warband", language, "town", 1).close()
        async with started(language, tmp_path / "s.warband") as player:
            await player.press("2")
            yield player

    return opened


async def test_a_run_ends_in_a_verdict_and_changes_nothing(sample):
    async with sample("ru") as player:
        app, before = player.player.app, (player.campaign, player.session.revision)
        await player.press("i tab tab tab 2 enter")
        await app.workers.wait_for_complete()
        assert "Готово: 2 боя." in player.text
        assert "Явного фаворита пока нет" in player.text
        assert player.campaign.fielded(player.desk.warband)[0].name in player.text
        assert (player.campaign, player.session.revision) == before


async def test_escape_stops_the_run_and_keeps_its_figures(sample):
    async with sample() as player:
        app = player.player.app
        await player.press("f i enter")
        while "Risk of death" not in player.text:
            assert app.page.is_fighting
            await asyncio.sleep(0.05)
        await player.press("escape")
        stopped = player.text
        assert "Stopped." in stopped
        assert "Risk of death" in stopped
        await app.workers.wait_for_complete()
        assert app.page.run.wait(60)
        assert (player.text, multiprocessing.active_children()) == (stopped, [])
        await player.press("escape")
        assert "Against" in player.text


async def test_quitting_ends_the_run(sample):
    async with sample() as player:
        await player.press("i enter")
        run = player.player.app.page.run
        await player.player.pilot.pause()
        await player.press("q")
    assert await asyncio.to_thread(run.wait, 60)
    assert run.is_cancelled


async def test_a_warband_cannot_be_weighed_against_itself(sample):
    async with sample() as player:
        await player.press("i tab right enter")
        assert player.player.app.refused.id == "battle.needs_two"
        assert "Against" in player.text
