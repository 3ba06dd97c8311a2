"""Six seats and a referee play three rounds, each in his own window and by keys alone."""

from collections import Counter
from contextlib import AsyncExitStack

from domain.league.records import state_of
from domain.league.rounds import games
from domain.league.season import standings
from saves.campaigns.check import check
from tests.support.club_windows import NAMES, catch_up, club, window


async def press(player, keys):
    catch_up(player)
    for key in keys.split():
        await player.press(key)
        assert not (player.app.notice and player.app.notice.error), player.text


async def open_from_inbox(player, words):
    await press(player, "1 0")
    assert words in player.selected, player.text
    await press(player, "enter")


async def close_pages(player):
    while len(player.app.pages) > 1:
        await press(player, "escape")


class League:
    def __init__(self, referee, seats):
        self.referee, self.seats = referee, seats

    def pairs(self, state):
        return [g.pairing.warbands for g in games(catch_up(self.referee)) if g.state == state]

    async def report_win(self, winner):
        """The form opens on his game of this round, or else on a postponed one."""
        await press(self.seats[winner], "2 r enter")

    async def confirm(self, loser):
        await open_from_inbox(self.seats[loser], "has reported")
        await press(self.seats[loser], "y y")
        await close_pages(self.seats[loser])

    async def take_awards(self, *bands):
        for band in bands:
            await open_from_inbox(self.seats[band], "After battle")
            await press(self.seats[band], "enter")
            assert catch_up(self.seats[band]).warband(band).aftermath is None

    async def play(self, winner, loser):
        await self.report_win(winner)
        await self.confirm(loser)
        await self.take_awards(winner, loser)


async def test_three_rounds_with_a_bye_a_dispute_a_postponement_and_an_amendment(tmp_path):
    with club(tmp_path) as session:
        path, bands = session.path, {band.id: band.name for band in session.campaign.warbands}
    async with AsyncExitStack() as windows:
        referee = await windows.enter_async_context(window(path))
        seats = {b: await windows.enter_async_context(window(path, n)) for b, n in bands.items()}
        league, points = League(referee, seats), Counter()

        # Round 1: the last warband is away, so another has a bye.
        await press(referee, "7 tab n enter end space enter")
        assert f"Absent: {NAMES[-1]}." in referee.text
        await press(referee, "enter")
        points[catch_up(referee).rounds[0].bye] += 1
        first = league.pairs("open")
        assert len(first) == 2
        for a, b in first:
            await league.play(a, b)
            points[a] += 3

        # Round 2: one game is played, one disputed, and one put off.
        await press(referee, "n enter enter enter")
        played, (author, objector), late = league.pairs("open")
        await league.play(*played)
        points[played[0]] += 3
        await league.report_win(author)
        await open_from_inbox(seats[objector], "has reported")
        await press(seats[objector], "d")
        await seats[objector].type("It was a draw")
        await press(seats[objector], "enter")
        await close_pages(seats[objector])
        await press(referee, "0")
        assert "is disputed: It was a draw" in referee.selected
        await press(referee, "escape")
        await open_from_inbox(seats[author], "is disputed")
        await press(seats[author], "a right enter y")
        await close_pages(seats[author])
        await league.confirm(objector)
        await league.take_awards(author, objector)
        points.update((author, objector))
        await press(seats[late[1]], "7 tab down down d")
        assert league.pairs("postponed") == [late]

        # Round 3 is Swiss, and the postponed game is played after it.
        await press(referee, "n down enter enter enter")
        for a, b in [*league.pairs("open"), late]:
            await league.play(a, b)
            points[a] += 3

        # The referee turns the season's first result round.
        await press(referee, "tab end enter a left enter y")
        await close_pages(referee)
        points.update({first[0][0]: -3, first[0][1]: 3})

        campaign, rules = catch_up(referee), referee.app.shelf.desk.rules
        table = standings(campaign, rules)
        assert {row.warband: row.points for row in table} == {b: points[b] for b in bands}
        assert [one.round for one in campaign.records] == [1, 1, 2, 2, 3, 3, 3, 2]
        assert {state_of(campaign, one) for one in campaign.records} == {"done"}
        await press(referee, "left left")
        assert table[0].name in referee.selected
        await press(seats[first[0][1]], "0")
        assert "Battle 1 is amended" in seats[first[0][1]].text
    assert check(path) == []
