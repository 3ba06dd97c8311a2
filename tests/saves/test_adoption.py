from dataclasses import replace

import pytest

from data.packs.stock import stock_pack
from data.words.voice import Voice
from domain.core.say import Refusal
from domain.orders.market import Buy, Sell
from domain.orders.roster import WriteIn
from saves.campaigns.check import check
from saves.db import codec
from saves.play.pack_adoption import adoption
from saves.play.session import Session
from tests.support.house import pack_of
from tests.support.saves import ids, report, sql, start_battle

OAR = 'gear.oar = { name = "Oar", kind = "melee", die = 6, price = 0 }\nedges.grit.name = "Grit"'
STOCK = stock_pack("town")


def adopt(session, pack):
    found = adoption(session.campaign, session.rules, pack)
    session.give(found.order)
    return found


def test_adopting_is_one_step_that_survives_a_restart_and_can_be_undone(session, path):
    before, journal = session.campaign, session.journal()
    found = adopt(session, pack := pack_of("figures.pace = 9"))
    assert len(found.fighters) == sum(not one.dead for one in before.fighters)
    assert {new - old for one in found.fighters for _, old, new in one.figures} == {3}
    assert session.campaign == replace(before, pack=session.campaign.pack)
    assert session.journal(before=journal[-1].id + 1) == journal
    with Session.open(path) as again:
        assert again.rules.pack == pack
        again.undo()
        assert (again.campaign, again.rules.pack) == (before, STOCK)
        again.redo()
        assert again.rules.pack == pack
    assert check(path) == []


def test_it_waits_for_the_battle_and_the_aftermath(session, band):
    for order, why in (start_battle(session), "in_battle"), (report(session, band), "aftermath"):
        session.give(order)
        with pytest.raises(Refusal, match=why):
            adopt(session, pack_of(OAR))
        session.undo()


@pytest.mark.parametrize(
    "has", [{"values": {"edges": ("grit",)}}, {"values": {}, "gear": ("oar",)}]
)
@pytest.mark.parametrize("dead", [False, True])
def test_what_a_fighter_has_cannot_be_removed(session, band, has, dead):
    adopt(session, pack_of(OAR))
    session.give(WriteIn(band, "Prokhor", **has))
    campaign = session.campaign.with_fighter(replace(session.campaign.fighters[-1], dead=dead))
    with pytest.raises(Refusal) as refused:
        adoption(campaign, session.rules, STOCK)
    told = Voice("en")(refused.value.why)
    assert ("Prokhor" in told, "graveyard" in told) == (True, dead)


def test_gear_is_removed_once_it_is_sold_and_the_journal_keeps_its_name(session, band):
    adopt(session, pack_of(OAR))
    session.give(Buy(band, "oar"))
    with pytest.raises(Refusal, match="stash"):
        adopt(session, STOCK)
    session.give(Sell(band, session.campaign.warband(band).stash[-1].id))
    adopt(session, STOCK)
    assert session.name_of("gear", "oar").en == "Oar"


def test_gear_that_he_can_no_longer_use_goes_to_the_stash(session, band):
    adopt(session, pack_of(OAR))
    session.give(WriteIn(band, "Prokhor", {"hindrances": ("one_arm",)}, ("oar",)))
    found = adopt(session, pack_of(OAR.replace("die", "two_hands = true, die")))
    assert [(one.fighter, one.stashed) for one in found.fighters] == [("Prokhor", ("oar",))]
    assert session.campaign.warband(band).stash[-1].kind == "oar"


def test_check_finds_a_fault_in_the_campaigns_pack(path):
    body = codec.write_pack(replace(STOCK, mishaps={}))
    digest = codec.digest_of(body)
    sql(path, "UPDATE pack SET digest = ?, body = ?", digest, body)
    sql(path, "UPDATE campaign SET body = json_set(body, '$.pack', ?)", digest)
    assert "house.faulty" in ids(check(path))
