"""The town through a `Session`: seats, undo, and the file."""

import shutil
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

import pytest

from domain.core.say import Problem, Refusal
from domain.orders.aftermath import RollInjury, settling
from domain.orders.market import Buy
from domain.orders.records import AmendBattle, VoidBattle
from domain.orders.reports import Report
from domain.orders.rounds import NewRound
from domain.orders.seats import TYPED_DICE, SetSeatRight
from domain.orders.streets.captives import Exchange, LetGo, NameRansom, PayRansom
from domain.orders.streets.errands import RunErrand, taking
from domain.orders.streets.round_in_town import Build, CloseBooks, MeetEvent
from domain.orders.streets.setting_out import ChooseStake
from domain.orders.streets.surgeon import Operate
from domain.orders.streets.switching import SetTown
from domain.orders.warbands import AdjustTreasury
from domain.state.campaign import Fate
from domain.state.record import Pairing, Party
from domain.streets.districts import holders
from domain.streets.steps import town_steps
from domain.warband.dues import owed
from saves.campaigns.check import check
from saves.play.session import Session
from saves.play.town_switch import town_switch
from tests.support.league import foundings, random_sides
from tests.support.town import random_town_order

OURS, THEIRS = 1, 28
MARTA, YEFIM, GAVRIL, KUZMA = 2, 9, 12, 33


def settle(session):
    for band in session.campaign.warbands:
        while dues := owed(session.campaign, session.rules, band.id):
            session.give(settling(dues[0], band.id), unattended=True)


def typed(session, order, *faces):
    session.give(order, typed=True)
    session.answer(*map(str, faces))
    assert session.pending is None


@pytest.fixture(scope="module")
def begun(tmp_path_factory):
    """Each holds one of the other's, Gavril is lame, and their next game is paired."""
    with Session.create(tmp_path_factory.mktemp("town") / "c.warband", "C", seed=1) as session:
        for order in (*foundings(session.rules, 2), SetTown(0)):
            session.give(order)
        for loser, winner, fallen in (
            (THEIRS, OURS, {KUZMA: (6, 6, 1)}),
            (OURS, THEIRS, {YEFIM: (6, 6, 1), GAVRIL: (3, 3, 5, 6)}),
        ):
            sides = tuple(
                Party(
                    band,
                    outcome,
                    tuple(Fate(f.id, "out" if f.id in fallen else "active") for f in fit),
                )
                for band, outcome in ((loser, "lost"), (winner, "won"))
                for fit in [session.campaign.fielded(band)]
            )
            session.give(Report(0, sides, district="mint"), unattended=True)
            for fighter, faces in fallen.items():
                typed(session, RollInjury(loser, fighter), *faces)
            settle(session)
        session.give(AdjustTreasury(OURS, 300, "Gift"))
        session.give(NewRound(0, (Pairing((OURS, THEIRS), "street_fight"),)))
        session.give(SetSeatRight(0, TYPED_DICE, True))
        session.forget_undo()
        return session.path


@pytest.fixture
def table(begun, tmp_path):
    """The referee, our seat and theirs."""
    path = Path(shutil.copy(begun, tmp_path))
    with ExitStack() as stack:
        yield [stack.enter_context(Session.open(path, seat=n)) for n in (None, "Club 0", "Club 1")]


ORDERS = [
    MeetEvent(OURS),
    RunErrand(OURS, MARTA, "search"),
    CloseBooks(OURS),
    Build(OURS, "cellar"),
    Operate(OURS, GAVRIL),
    PayRansom(OURS, YEFIM),
    NameRansom(OURS, KUZMA, 3),
    LetGo(OURS, KUZMA),
    Exchange(OURS, KUZMA, YEFIM),
    ChooseStake(OURS, THEIRS),
]


def test_a_seat_gives_and_undoes_its_own_orders_and_no_others(table):
    referee, ours, theirs = table
    before = ours.campaign
    assert theirs.why_not(SetTown(0, ())) is not None
    for order in ORDERS:
        theirs.refresh()
        with pytest.raises(Refusal, match="seat"):
            theirs.give(order)
        ours.give(order, unattended=True)
        after = ours.campaign
        referee.refresh()
        assert referee.campaign == after != before
        ours.undo()
        assert ours.campaign == before
        ours.redo()
        assert ours.campaign == after
        ours.undo()
    assert check(referee.path) == []


def test_a_seat_cannot_reach_anothers_men_in_its_own_name(table):
    *_, theirs = table
    for order in (PayRansom(THEIRS, YEFIM), Operate(THEIRS, GAVRIL), RunErrand(THEIRS, MARTA)):
        with pytest.raises(Refusal, match="seat"):
            theirs.give(order)
    with pytest.raises(Refusal, match="not_held"):
        theirs.give(LetGo(THEIRS, KUZMA))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (PayRansom(OURS, YEFIM), Buy(THEIRS, "dagger")),
        (NameRansom(OURS, KUZMA, 3), PayRansom(THEIRS, KUZMA)),
        (Exchange(OURS, KUZMA, YEFIM), Buy(THEIRS, "dagger", KUZMA)),
        (RunErrand(OURS, MARTA, "rescue"), NameRansom(THEIRS, MARTA, 3)),
    ],
    ids=lambda order: type(order).__name__,
)
def test_what_another_has_built_on_is_undone_only_after_his(table, first, second):
    _, ours, theirs = table
    before = ours.campaign
    typed(ours, first, 1, 1) if isinstance(first, RunErrand) else ours.give(first)
    theirs.refresh()
    theirs.give(second)
    ours.refresh()
    with pytest.raises(Refusal, match=r"undo\.depends"):
        ours.undo()
    theirs.undo()
    ours.refresh()
    ours.undo()
    assert ours.campaign == before


def test_a_captive_let_go_while_his_rescuers_dice_are_typed_is_not_rescued_too(table):
    referee, _, theirs = table
    referee.give(RunErrand(OURS, MARTA, "rescue"), typed=True)
    theirs.refresh()
    with suppress(Refusal):
        theirs.give(LetGo(THEIRS, YEFIM))
    referee.refresh()
    with suppress(Problem):
        referee.answer("1", "1")
    assert check(referee.path) == []
    assert referee.pending is None
    held = [referee.campaign.fighter(one).held_by for one in (MARTA, YEFIM)]
    assert held in ([THEIRS, THEIRS], [0, 0])


def test_any_mix_of_the_towns_orders_survives_undo_and_the_file(table):
    random, (referee, *_) = Random(3), table
    for _ in range(100):
        session, luck = random.choice(table), random.random()
        session.refresh()
        campaign, rules = session.campaign, session.rules
        with suppress(Problem):
            if luck < 0.2:
                (session.undo if luck < 0.12 else session.redo)()
            elif luck < 0.6 and not session.seat:
                sides = random_sides(campaign, rules, (OURS, THEIRS), random)
                last, district = campaign.records[-1].id, random.choice(("mint", "mill"))
                orders = [Report(0, sides, district=district)] * 3
                orders += [AmendBattle(0, last, sides), VoidBattle(0, last)]
                session.give(random.choice(orders), unattended=True)
                settle(session)
            else:
                order = random_town_order(campaign, rules, session.seat or OURS, random)
                session.give(order, unattended=True)
    referee.refresh()
    assert check(referee.path) == []
    with Session.open(referee.path) as again:
        assert again.campaign == referee.campaign
        assert dict(again.campaign.accounts) == dict(referee.campaign.accounts)
        kinds = {gain.kind for one in again.campaign.accounts.values() for gain in one.gains}
    assert kinds >= {"done", "coins", "was", "favour"}


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_the_town_is_switched_on_in_a_released_save(name, tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "old_saves" / f"{name}.warband", tmp_path)
    with Session.open(Path(path)) as session:
        while session.campaign.live_battles:
            session.undo()
        before = session.campaign
        assert before.town == ()
        session.give(town_switch(before, session.rules))
        session.undo()
        assert session.campaign == before
        session.redo()
        settle(session)
        bands = [band.id for band in before.warbands[:2]]
        sides = (
            Party(
                band, outcome, tuple(Fate(f.id, "active") for f in session.campaign.fielded(band))
            )
            for band, outcome in zip(bands, ("won", "lost"), strict=True)
        )
        session.give(Report(0, tuple(sides), district="mint"), unattended=True)
        settle(session)
        while steps := town_steps(session.campaign, session.rules, bands[0]):
            session.give(taking(steps[0], bands[0]), unattended=True)
    with Session.open(Path(path)) as again:
        assert holders(again.campaign) == {"mint": bands[0]}
        assert len(again.rules.pack.districts) == 12
    assert check(Path(path)) == []
