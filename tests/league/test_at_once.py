from contextlib import ExitStack, suppress
from random import Random

import pytest

from domain.core.say import Problem, Refusal
from domain.league.records import all_records
from domain.opponent.strengths import STRENGTHS
from domain.orders.aftermath import settling
from domain.orders.fighting import EndTurn, Retreat, StartBattle
from domain.orders.market import Buy, HandOver, Sell
from domain.orders.records import (
    AmendBattle,
    ConfirmBattle,
    DisputeBattle,
    ReopenBattle,
    VoidBattle,
)
from domain.orders.reports import Report
from domain.orders.roster import Dismiss, Hire, TakeVolunteer, profiles_for
from domain.orders.warbands import AdjustTreasury
from domain.warband.dues import owed
from saves.campaigns.check import check
from saves.play.rounds import next_round
from saves.play.session import Session
from tests.support.league import Club, foundings, random_sides


@pytest.mark.parametrize("rule_set", ["town", "doors"])
def test_any_interleaving_of_two_battles_gives_each_the_same_dice(rule_set):
    start = Club(4, rule_set)
    mission = next(iter(start.rules.pack.missions))

    def logs(random):
        club, told = start.twin(), {0: [], 2: []}
        for first in random.sample([0] * 60 + [2] * 60, 120):
            a, b = club.bands[first : first + 2]
            if not told[first]:
                order = StartBattle(a, b, mission)
            elif (
                battle := club.campaign.facing(a).live_battle
                if club.campaign.is_fighting(a)
                else None
            ):
                order = STRENGTHS["simple"](club.rules).advise(battle).order
            else:
                continue
            said = (event.say for event in club.give(order).events)
            told[first] += [(one.id, {**one.args, "battle": 0}) for one in said]
        return told

    first, *others = (logs(Random(seed)) for seed in range(3))
    assert all(any("dice" in args or "face" in args for _, args in log) for log in first.values())
    assert all(one == first for one in others)


@pytest.fixture
def table(tmp_path):
    """The referee and four seats."""
    with ExitStack() as stack:

        def seated(rule_set="town"):
            referee = stack.enter_context(
                Session.create(tmp_path / "c.warband", "C", rule_set, seed=1)
            )
            for order in foundings(referee.rules, 4):
                referee.give(order, unattended=True)
                referee.give(AdjustTreasury(referee.campaign.warbands[-1].id, 50, "Gift"))
            referee.forget_undo()
            names = [band.name for band in referee.campaign.warbands]
            return referee, *(
                stack.enter_context(Session.open(referee.path, seat=n)) for n in names
            )

        yield seated


def test_a_seat_undoes_his_own_whatever_others_have_done_and_no_id_comes_back(table):
    referee, ann, bob, *_ = table()
    ann.give(Buy(ann.seat, "dagger"))
    first = ann.campaign.warband(ann.seat).stash[0].id
    bob.give(Buy(bob.seat, "dagger"))
    ann.undo()
    assert [len(band.stash) for band in ann.campaign.warbands[:2]] == [0, 1]
    bob.give(Buy(bob.seat, "dagger"))
    ann.redo()
    ann.undo()
    ann.give(Buy(ann.seat, "dagger"))
    assert ann.campaign.warband(ann.seat).stash[0].id == first + 3
    assert check(referee.path) == []


def test_an_undo_that_is_refused_names_what_depends_on_it(table):
    referee, ann, bob, *_ = table()
    ann.give(StartBattle(ann.seat, bob.seat, "street_fight"))
    assert not ann.campaign.is_fighting(bob.seat)
    bob.refresh()
    bob.give(ConfirmBattle(0, 1))
    with pytest.raises(Refusal, match=r"undo\.depends") as refused:
        ann.undo()
    assert (refused.value.why.args["who"], refused.value.why.args["what"].id) == (
        "Club 1",
        "league.confirms",
    )
    referee.refresh()
    assert referee.next_undo.author == bob.author
    assert referee.undo().id == "league.undo.of_another"
    ann.undo()
    ann.give(StartBattle(ann.seat, bob.seat, "street_fight"))
    assert [record.id for record in all_records(ann.campaign)] == [2]


def test_each_battle_has_its_own_open_question(table):
    referee, *seats = table("doors")
    mission, pairs = next(iter(referee.rules.pack.missions)), (seats[:2], seats[2:])
    for a, b in pairs:
        for order in (StartBattle(a.seat, b.seat, mission), EndTurn(a.seat)):
            referee.give(order)
        assert referee.give(EndTurn(b.seat), typed=True).question
    with Session.open(referee.path) as again:
        assert len(again.asked) == 2
        for number, (a, _) in enumerate(pairs, 1):
            again.focus(number)
            assert again.pending.battle.sides[0].warband == a.seat
            while again.pending:
                again.answer(again.pending.question.default)
        assert [battle.phase for battle in again.campaign.live_battles] == ["fight"] * 2


def any_order(session, random):
    campaign, rules = session.campaign, session.rules
    band = campaign.warband(session.seat or random.choice(campaign.warbands).id)
    enemy = random.choice([one.id for one in campaign.warbands if one is not band])
    if campaign.is_fighting(band.id) and random.random() < 0.9:
        battle = campaign.facing(band.id).battle
        return (Retreat if battle.phase == "fight" else EndTurn)(battle.side(battle.turn).warband)
    if (dues := owed(campaign, rules, band.id)) and random.random() < 0.8:
        return settling(dues[0], band.id)
    roster = campaign.roster(band.id)
    orders = [
        Report(0, random_sides(campaign, rules, (band.id, enemy), random)),
        StartBattle(band.id, enemy, next(iter(rules.pack.missions))),
        Buy(band.id, random.choice(list(rules.pack.common_gear))),
        Hire(band.id, random.choice(profiles_for(rules.pack, band.faction)), "Recruit"),
        TakeVolunteer(band.id, "Volunteer"),
        AdjustTreasury(band.id, 100, "Gift"),
        *(Dismiss(band.id, one.id) for one in roster[7:8]),
        *(Sell(band.id, item.id) for item in band.stash[:1]),
        *(HandOver(band.id, item.id, one.id) for item in band.stash[-1:] for one in roster[:1]),
    ]
    if not session.seat and random.random() < 0.1:
        return next_round(campaign, rules, "swiss", [enemy])
    own = [one for one in campaign.records if band.id in one.warbands and one.stage != "void"]
    for record in random.sample(own, min(len(own), 2)):
        then = lambda one: [f for f in campaign.fighters if f.warband == one][:5]  # noqa: E731
        sides = random_sides(campaign, rules, record.warbands, random, then)
        orders += [ConfirmBattle(0, record.id), AmendBattle(0, record.id, sides)] * 2
        orders += [random.choice((VoidBattle, ReopenBattle))(0, record.id)]
        orders += [DisputeBattle(0, record.id, "No")]
    return random.choice(orders)


@pytest.mark.parametrize(("rule_set", "seed"), [("town", 4), ("town", 2), ("doors", 3)])
def test_any_mix_of_orders_amendments_and_undos_leaves_the_save_sound(table, rule_set, seed):
    sessions, random, done = table(rule_set), Random(seed), set()
    for step in range(1, 401):
        session, luck = random.choice([*sessions, sessions[0]]), random.random()
        session.refresh()
        with suppress(Problem):
            if session.pending and luck > 0.1:
                session.answer(session.pending.question.default)
            elif luck < 0.16:
                done.add(session.undo().id)
                if luck < 0.08:
                    done.add(session.redo().id)
            else:
                done.update(
                    event.say.id for event in session.give(any_order(session, random)).events
                )
        if step % 100 == 0:
            assert check(session.path) == []  # It finds an item with two owners, too.
    assert {"league.amends", "league.voided", "saves.undone", "saves.redone"} <= done
    with Session.open(session.path) as fresh:
        for one in sessions:
            one.refresh()
            assert one.campaign == fresh.campaign
