from dataclasses import dataclass

import pytest

from domain.core.say import BadInput, Refusal
from domain.orders.computer import EVERYONE, HandCommand, SetComputer
from domain.orders.engine import Order
from domain.orders.fighting import Abandon, EndTurn, StartBattle
from domain.orders.records import ConfirmBattle
from domain.orders.roster import Edit, KeepNotes, WriteIn
from domain.orders.season import EndSeason
from domain.orders.seats import CORRECTIONS, TYPED_DICE, SetSeatRight
from domain.orders.tabletop import CallBattle, StartAtTable
from domain.orders.warbands import AdjustTreasury, Disband, FoundWarband, RenameWarband, SetOption
from saves.campaigns.check import check
from saves.exporters.formats import export
from saves.play.session import Session
from tests.support.group import purchase, seated, until_a_blow_asks_the_enemy
from tests.support.saves import start_battle


@pytest.fixture
def bands(session):
    for band in session.campaign.warbands:
        session.give(SetComputer(band.id, ""))
        session.give(AdjustTreasury(band.id, 500, "gift"))
    return session.campaign.warbands


@pytest.fixture
def ann(path, bands):
    with seated(path, bands[0]) as session:
        yield session


@pytest.fixture
def bob(path, bands):
    with seated(path, bands[1]) as session:
        yield session


def refused(why, act, *arguments, **options):
    with pytest.raises(Refusal, match=why):
        act(*arguments, **options)


def refresh(*sessions):
    for session in sessions:
        session.refresh()


def accept(challenged, challenger):
    refresh(challenged)
    assert challenged.campaign.live_battles == []
    challenged.give(ConfirmBattle(0, challenged.campaign.records[-1].id), unattended=True)
    refresh(challenger)
    while challenger.pending:
        challenger.answer(challenger.pending.question.default)
    refresh(challenger)


def test_a_seat_is_named_in_any_case_or_by_a_unique_beginning(session, path, bands):
    session.give(RenameWarband(bands[0].id, "Red Hand"))
    session.give(RenameWarband(bands[1].id, "Red Handmaids"))
    for name, band in (("RED hand", bands[0]), ("red handm", bands[1])):
        with Session.open(path, seat=name) as one:
            assert one.seat == band.id
    for name, why in (("red", "seats.several"), ("Blue", "seats.unknown"), ("", "seats.unknown")):
        with pytest.raises(BadInput, match=why):
            Session.open(path, seat=name)


def test_a_seat_spends_for_its_own_warband_alone(ann, bands):
    refused("only_own", ann.give, purchase(ann, bands[1]))
    theirs = ann.campaign.roster(bands[1].id)[0]
    refused("only_own", ann.give, KeepNotes(ann.seat, theirs.id, "mine"))
    ann.give(purchase(ann, bands[0]))
    assert ann.campaign.warband(ann.seat).treasury < bands[0].treasury


def test_the_campaign_is_the_referees(ann):
    for order in (
        SetOption(0, "any", "any"),
        SetSeatRight(0, CORRECTIONS, True),
        EndSeason(0),
        FoundWarband(0, "New", ""),
        Disband(ann.seat),
        RenameWarband(ann.seat, "Another's Name"),
        SetComputer(ann.seat, "best"),
    ):
        refused("referee_only", ann.give, order)


def test_a_new_kind_of_order_is_refused(ann, monkeypatch):
    monkeypatch.setattr(Order, "kinds", dict(Order.kinds))

    @dataclass(frozen=True)
    class Novelty(Order):
        def resolve(self, campaign, rules, table):
            return campaign

    refused("referee_only", ann.give, Novelty(ann.seat))


def test_corrections_and_typed_dice_wait_for_the_campaigns_leave(session, ann, bands):
    own, gift = ann.campaign.roster(ann.seat)[0], AdjustTreasury(ann.seat, 5, "found")
    for order in (gift, Edit(ann.seat, own.id, {}), WriteIn(ann.seat, "Free", {})):
        refused("lacks.corrections", ann.give, order)
    refused("lacks.typed_dice", setattr, ann, "typed_dice", True)
    refused("lacks.typed_dice", ann.give, purchase(ann, bands[0]), typed=True)
    for right in (CORRECTIONS, TYPED_DICE):
        session.give(SetSeatRight(0, right, True))
    ann.give(gift)
    refused("only_own", ann.give, AdjustTreasury(bands[1].id, -5, "fine"))
    ann.typed_dice = True
    refresh(session)
    assert (ann.typed_dice, session.typed_dice) == (True, False)
    session.give(SetSeatRight(0, TYPED_DICE, False))
    refresh(ann)
    assert not ann.typed_dice


def test_two_who_shop_at_once_do_not_refuse_each_other(ann, bob, bands, path):
    for _ in range(2):
        ann.give(purchase(ann, bands[0]))
        bob.give(purchase(bob, bands[1]))
    assert [len(now.stash) for now in bob.campaign.warbands] == [len(b.stash) + 2 for b in bands]
    assert check(path) == []


def test_an_order_on_a_stale_view_of_his_own_warband_is_refused(session, ann, bands):
    session.give(AdjustTreasury(ann.seat, -1, "toll"))
    refused("stale", ann.give, purchase(ann, bands[0]))
    assert ann.campaign == session.campaign


def test_he_undoes_and_redoes_only_his_own(ann, bob, bands):
    refused("nothing_to_undo", ann.undo)
    ann.give(purchase(ann, bands[0]))
    refresh(bob)
    refused("nothing_to_undo", bob.undo)
    ann.undo()
    refresh(bob)
    refused("nothing_to_redo", bob.redo)
    ann.redo()
    assert ann.campaign.warband(ann.seat).treasury < bands[0].treasury


def test_he_starts_a_battle_but_never_acts_for_the_other_side(ann, bob):
    mission = start_battle(ann).mission
    refused("keeps_player", ann.give, StartBattle(ann.seat, bob.seat, mission, ("", "random")))
    ann.give(StartBattle(bob.seat, ann.seat, mission, ("", "")))
    accept(bob, ann)
    refused("only_own", ann.give, EndTurn(bob.seat))
    refused("referee_only", ann.give, EndTurn(bob.seat), by_computer=True)
    for order in (Abandon(ann.seat), HandCommand(bob.seat, "best"), HandCommand(EVERYONE, "best")):
        refused("not_alone", ann.give, order)
    refresh(bob)
    bob.give(EndTurn(bob.seat))
    assert bob.campaign.battle.turn == 2


def test_at_a_table_he_may_concede_but_not_call_his_own_win(ann, bob):
    ann.give(StartAtTable(ann.seat, bob.seat), unattended=True)
    accept(bob, ann)
    for winner in (0, 1):
        refused("not_alone", ann.give, CallBattle(ann.seat, winner))
    ann.give(CallBattle(ann.seat, 2))
    assert ann.campaign.warband(bob.seat).aftermath.outcome == "won"


@pytest.mark.parametrize("unattended", [False, True])
def test_a_question_is_answered_by_the_one_asked_and_cannot_be_dodged(
    session, ann, bob, path, unattended
):
    blow = until_a_blow_asks_the_enemy(session)
    refresh(ann, bob)
    striker, struck = (ann, bob) if blow.warband == ann.seat else (bob, ann)
    question = striker.give(blow, unattended=unattended).question
    refused("seats.waiting", striker.answer, question.default)
    refused("seats.waiting", striker.undo)
    refresh(struck)
    refused("not_your_order", struck.undo)
    while struck.pending:
        asked = struck if struck.pending.question.warband == struck.seat else striker
        asked.answer(struck.pending.question.default)
        refresh(ann, bob)
    refused("nothing_to_undo", striker.undo)  # What two have decided is neither's own.
    assert check(path) == []


def test_a_third_player_shops_while_two_wait_on_a_question(session, bands, path):
    blow = until_a_blow_asks_the_enemy(session)
    session.give(FoundWarband(0, "Third", bands[0].faction))
    third = session.campaign.warbands[-1]
    question = session.give(blow).question
    with seated(path, third) as carl:
        assert carl.pending is None
        refused("no_question", carl.answer, question.default)
        refused("nothing_to_undo", carl.undo)
        carl.give(purchase(carl, third))
    session.answer(question.default)
    assert len(session.campaign.warband(third.id).stash) == 1
    assert check(path) == []


def test_each_seat_has_its_own_memos(session, ann, bob, path, bands):
    ann.remember("tab", "market")
    with seated(path, bands[0]) as again, seated(path, bands[1]) as other:
        assert (again.recall("tab"), other.recall("tab")) == ("market", "")


def test_no_export_from_a_seat_holds_the_seed(ann):
    refused("no_seed", export, ann, "json", "en")
    assert ann.campaign.seed
    assert f'"seed": {ann.campaign.seed}' not in export(ann, "json", "en", ann.seat).text
