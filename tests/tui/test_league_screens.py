"""The inbox, rounds, settings and undo of a club, by keys."""

import pytest

from domain.league.records import OPPOSITE
from domain.league.settings import points
from domain.orders.aftermath import Award
from domain.orders.fighting import EndTurn, StartBattle
from domain.orders.reports import Report
from domain.orders.roster import Rename
from domain.orders.warbands import AdjustTreasury
from domain.state.campaign import Fate
from domain.state.record import Party
from saves.play.session import Session
from tests.support.aftermath import row_of
from tests.support.club_windows import NAMES, catch_up, club, window


@pytest.fixture
def host(tmp_path):
    with club(tmp_path) as session:
        yield session


def ids(session):
    return [band.id for band in session.campaign.warbands]


def report(session, a, b, outcome="won", kills=0):
    def side(band, own, kills):
        return Party(band, own, (Fate(session.campaign.roster(band)[0].id, "active", kills),))

    session.give(Report(0, (side(a, outcome, kills), side(b, OPPOSITE[outcome], 0))))


def from_seat(host, name, act):
    with Session.open(host.path, seat=name) as seat:
        act(seat)
    host.refresh()


async def test_the_inbox_opens_once_on_what_others_did(host):
    async with window(host.path, "Ash") as ash:
        assert len(ash.app.pages) == 1
        await ash.press("down b")
    host.refresh()
    host.give(AdjustTreasury(ids(host)[0], 7, "a gift"))
    host.give(AdjustTreasury(ids(host)[1], 9, "not his"))
    async with window(host.path, "Ash") as ash:
        assert len(ash.app.page.news) == 1
        assert "a gift" in ash.selected
    async with window(host.path, "Ash") as ash:
        assert len(ash.app.pages) == 1


async def test_a_report_is_announced_counted_and_shown_to_the_referee(host):
    async with window(host.path, "Birch") as birch:
        from_seat(host, "Ash", lambda seat: report(seat, *ids(host)[:2]))
        catch_up(birch)
        assert "Ash has reported battle 1" in birch.text
        assert "Inbox: 1" in birch.text.split("\n")[0]
    async with window(host.path) as referee:
        assert "Birch to confirm or dispute the report of battle 1" in referee.selected
        await referee.press("enter")
        assert "State: proposed" in referee.text


async def test_another_battle_draws_nothing_and_refuses_no_key(host, monkeypatch):
    a, b = ids(host)[2:4]
    host.give(StartBattle(a, b, next(iter(host.rules.pack.missions))), unattended=True)
    async with window(host.path, "Ash") as ash:
        await ash.press("1 down")
        battle, drawn = host.campaign.battle, []
        host.give(EndTurn(battle.side(battle.turn).warband), unattended=True)
        with monkeypatch.context() as patch:
            patch.setattr(ash.app, "redraw", lambda: drawn.append(True))
            ash.app.shelf.poll()
        assert (drawn, ash.app.notice) == ([], None)
        await ash.press("b")
        assert catch_up(ash).roster(ids(host)[0])[1].benched


@pytest.mark.parametrize(
    ("keys", "is_renamed", "gift"), [("enter", True, 7), ("y", False, 7), ("end enter", True, 0)]
)
async def test_the_referee_chooses_whose_order_to_undo(host, keys, is_renamed, gift):
    own, other = host.campaign.warbands[:2]
    host.give(AdjustTreasury(other.id, 7, "gift"))
    from_seat(host, "Ash", lambda seat: seat.give(Rename(own.id, own.leader, "Zed")))
    async with window(host.path) as referee:
        await referee.press("u")
        assert "This is Ash's order" in referee.text
        await referee.press(keys)
        campaign = catch_up(referee)
    assert (campaign.fighter(own.leader).name == "Zed") == is_renamed
    assert campaign.warband(other.id).treasury == other.treasury + gift


async def test_a_round_by_hand_leaves_out_the_retired_and_can_be_rearranged(host):
    a, b, c, d, e, _ = ids(host)
    async with window(host.path) as referee:
        await referee.press("W end t escape 7")
        assert "(retired) Fir" in referee.text
        await referee.press("tab n end enter enter b end enter m end enter")
        assert "has the bye" in referee.text
        await referee.press("enter")
        (new,) = catch_up(referee).rounds
    assert e in new.pairings[0].warbands
    assert {new.bye, *new.pairings[0].warbands} == {a, b, e}
    assert {*new.pairings[1].warbands} == {c, d}
    assert (new.pairings[0].mission, new.absent) == (host.rules.pack.usual_missions[-1], ())


async def test_the_standings_explain_a_tie_and_sort(host):
    a, b, c, d, *_ = ids(host)
    report(host, a, b)
    report(host, c, d, kills=2)
    for band in (a, b, c, d):
        host.give(Award(band))
    async with window(host.path) as referee:
        await referee.press("7")
        assert "Cedar" in referee.selected
        assert "Level on points with Ash, and above it by enemies down" in referee.text
        await referee.press("o down enter")
        assert referee.selected.startswith("> 2 ☼ Ash")
        await referee.press("tab tab tab")
        assert row_of(referee, "Birch").startswith("2 ♜ Birch L \\ · ·")


async def test_settings_refuse_bad_numbers_and_seats(host):
    async with window(host.path) as referee:
        await referee.press("7 s enter x enter")
        assert referee.app.notice.message.id == "core.bad_number"
        await referee.press("ctrl+u 5 enter")
        assert points(catch_up(referee).options)["won"] == 5
    async with window(host.path, "Ash") as ash:
        await ash.press("7 s enter")
        assert ash.app.notice.message.id == "seats.referee_only"


@pytest.mark.parametrize(("rule_set", "language"), [("town", "ru"), ("doors", "en")])
async def test_a_long_league_scrolls(tmp_path, rule_set, language):
    club(tmp_path, [f"{NAMES[n % 6]} {n}" for n in range(20)], rule_set).close()
    async with window(tmp_path / "club.warband", language=language) as referee:
        await referee.press("7 end")
        assert "20/20" in referee.text
        await referee.press("tab tab tab")
        assert "\\" in referee.selected
        await referee.press("s end")
        assert referee.app.page.current == ("finale" if rule_set == "town" else "typed_dice")
