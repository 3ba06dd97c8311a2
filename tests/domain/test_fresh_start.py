import pytest

from domain.core.say import Refusal
from domain.orders.fresh_start import StartAgain
from domain.orders.market import Buy, HandOver, Sell
from domain.orders.next_step import next_step
from domain.orders.roster import Dismiss, TakeVolunteer
from domain.orders.warbands import AdjustTreasury
from saves.campaigns.check import check
from tests.support.aftermath import camp
from tests.support.seasons import empty_treasury, fight


@pytest.fixture
def one(tmp_path):
    with camp(tmp_path, ("Anna", "Boris", "Clara")) as session:
        yield session, session.campaign.warbands[0].id


def dismiss_all(session, band):
    for fighter in session.campaign.roster(band):
        session.give(Dismiss(band, fighter.id))


def refused(session, band, why="not_wiped_out"):
    with pytest.raises(Refusal, match=why):
        session.give(StartAgain(band))


def test_a_dead_warband_starts_again_once_and_keeps_its_past(one):
    session, band = one
    empty_treasury(session, band)
    fight(session, band, "lost", deaths=3)
    before = session.campaign
    assert next_step(before, session.rules, band).text.id == "season.next.start_again"
    session.give(StartAgain(band))
    after = session.campaign
    assert after.warband(band).treasury == session.rules.pack.economy.treasury
    assert (after.graveyard(band), after.results) == (before.graveyard(band), before.results)
    assert check(session.path) == []
    empty_treasury(session, band)
    refused(session, band)


def test_dismissing_everyone_and_selling_the_gear_earns_nothing(one):
    session, band = one
    session.give(Buy(band, "axe", session.campaign.warband(band).leader))
    fight(session, band, "lost", deaths=1)
    dismiss_all(session, band)
    for item in session.campaign.warband(band).stash:
        session.give(Sell(band, item.id))
    empty_treasury(session, band)
    refused(session, band)


def test_a_battle_without_deaths_wipes_nobody_out(one):
    session, band = one
    dismiss_all(session, band)
    session.give(TakeVolunteer(band, "Lone"))
    empty_treasury(session, band)
    fight(session, band, "lost")
    refused(session, band)


def test_a_poor_survivor_starts_again_and_gear_counts_wherever_it_is(one, monkeypatch):
    session, band = one
    pack = session.rules.pack
    monkeypatch.setitem(pack.economy.income, "lost", 0)
    kind = min((k for k in pack.gear if pack.gear[k].price), key=lambda k: pack.gear[k].price)
    session.give(Buy(band, kind))
    session.give(Buy(band, kind))
    empty_treasury(session, band)
    fight(session, band, "lost", deaths=2)
    survivor, item = session.campaign.roster(band)[0], session.campaign.warband(band).stash[0]
    session.give(HandOver(band, item.id, survivor.id))
    session.give(StartAgain(band))
    assert session.campaign.warband(band).treasury == pack.economy.treasury - 2 * item.paid


def test_a_rich_warband_gets_nothing(one):
    session, band = one
    session.give(AdjustTreasury(band, 1, "Luck"))
    fight(session, band, "lost", deaths=3)
    refused(session, band, "rich_enough")
