"""No page writes to the terminal unless something has happened."""

import pytest

from domain.orders.fighting import StartBattle
from saves.campaigns.sample import create_sample
from tests.support.keys import playing
from tui.launch import make_app
from tui.screens.shell.places import TABS

LEAVING = ("quit", "language", "back", "undo", "redo", "typed_dice")
TYPED_IN = {"Ask", "Form", "NotesPage", "Pick"}


class Watcher:
    """Follows every key two deep, and waits on each kind of page that it has not seen before."""

    def __init__(self, player, monkeypatch):
        self.player, self.app = player, player.app
        self.seen, self.followed, self.frames = set(), set(), []
        monkeypatch.setattr(self.app, "_display", lambda screen, frame: self.frames.append(frame))

    async def explore(self, depth):
        desk, pages = self.app.shelf.desk, list(self.app.pages)
        await self.wait()
        for command in self.app.commands() if depth else []:
            if command.refusal or command.action in LEAVING or command.action.startswith("tab_"):
                continue
            if not command.keys or (way := (command.action, len(pages))) in self.followed:
                continue
            self.followed.add(way)
            before = desk.campaign
            await self.player.press(command.keys[0])
            if self.app.shelf.desk is desk and len(self.app.pages) > len(pages):
                await self.explore(depth - 1)
            if self.app.shelf.desk is not desk:
                return
            while desk.session.pending or (desk.campaign != before and desk.session.can_undo):
                desk.undo()
            self.app.restack(pages)

    async def wait(self):
        if (page := type(self.app.page).__name__) in self.seen:
            return
        self.seen.add(page)
        self.app.redraw()
        await self.player.pilot.pause()
        self.frames.clear()
        self.player.tick()
        await self.player.pilot.pause()
        assert not any(self.frames), page
        nodes = [self.app, *self.app.screen.walk_children(with_self=True)]
        timers = [timer for node in nodes for timer in node._timers]
        running = [t for t in timers if t._task and not t._task.done() and t._active.is_set()]
        assert [timer for timer in running if timer is not self.app.screen._update_timer] == [], (
            page
        )


@pytest.mark.parametrize("in_battle", [False, True])
async def test_every_page_is_silent(in_battle, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with create_sample(tmp_path / "idle.warband", "en", opponent="") as session:
        if in_battle:
            bands = [band.id for band in session.campaign.warbands]
            mission = next(iter(session.rules.pack.missions))
            session.give(StartBattle(*bands, mission), unattended=True)
    async with playing(make_app(session.path, "en")) as player:
        watcher = Watcher(player, monkeypatch)
        for tab in ["battle"] if in_battle else TABS:
            player.app.shelf.desk.show(tab)
            await watcher.explore(depth=1 if in_battle else 2)
    assert watcher.seen >= ({"BattleScreen"} if in_battle else TYPED_IN)
