"""The referee adds fighters to a battle and takes them out, corrects a stash, and revives."""

from random import Random

import pytest

from data.packs.stock import RULE_SETS
from domain.core.say import Problem, Refusal
from domain.opponent.strengths import STRENGTHS
from domain.orders.aftermath import Award, ReportBattle, RollInjury
from domain.orders.corrections import CorrectFighter, CorrectStash
from domain.orders.corrections_battle import CorrectBattle, CorrectUnit
from domain.orders.corrections_line_up import CorrectLineUp
from domain.orders.fighting import EndTurn, Retreat, StartBattle
from domain.orders.roster import Hire
from domain.orders.tabletop import StartAtTable
from domain.state.campaign import Fate
from domain.town import figures
from saves.campaigns.check import check
from saves.play.session import Session
from tests.support.aftermath import found, named


@pytest.fixture(params=RULE_SETS)
def session(request, tmp_path):
    with Session.create(tmp_path / "game.warband", "Test", request.param, seed=1) as session:
        values = {"tier": "wild"} if request.param == "town" else {}
        found(session, "Ours", ("Anna", "Boris", "Clara"), **values)
        found(session, "Theirs", ("Denis", "Egor", "Fedor"), **values)
        yield session


def only(rules):
    return pytest.mark.parametrize("session", [rules], indirect=True)


def give(session, order):
    return session.give(order, unattended=True)


def begin(session, goal=None):
    ours, theirs = (band.id for band in session.campaign.warbands)
    missions = session.rules.pack.missions.items()
    mission = next(k for k, m in missions if not goal or goal in [o.kind for o in m.objectives])
    give(session, StartBattle(ours, theirs, mission))
    give(session, EndTurn(ours))
    give(session, EndTurn(theirs))


def key(session, name):
    return str(named(session.campaign, name).id)


def unit(session, name):
    return session.campaign.battle.unit(named(session.campaign, name).id)


def correct(session, kind, name=None, /, **values):
    one = name and named(session.campaign, name)
    band = one.warband if one else session.campaign.warbands[0].id
    return give(session, kind(band, values, "A slip", *([one.id] if one else [])))


def line_up(session, *names, **values):
    return correct(session, CorrectLineUp, fighters=tuple(key(session, n) for n in names), **values)


def test_one_taken_out_has_no_fate_and_can_come_back_unhurt_at_a_named_cell(session):
    begin(session)
    before, cell = session.campaign, unit(session, "Clara").at
    line_up(session, "Anna", "Boris")
    line_up(session, "Anna", "Boris", "Clara", at=str(cell))
    assert (unit(session, "Clara").at, unit(session, "Clara").is_standing) == (cell, True)
    assert session.campaign.battle.sides == before.battle.sides
    session.undo()
    battle = session.campaign.battle
    give(session, Retreat(battle.side(battle.turn).warband))
    fates = session.campaign.warbands[0].aftermath.fates
    assert [session.campaign.fighter(one.fighter).name for one in fates] == ["Anna", "Boris"]
    assert check(session.path) == []


def test_a_side_keeps_somebody_standing_and_takes_only_its_own(session):
    begin(session)
    with pytest.raises(Refusal, match="nobody_left"):
        line_up(session)
    with pytest.raises(Problem, match="bad_field"):
        line_up(session, "Anna", "Denis")


@only("town")
def test_a_leader_taken_out_is_not_slain(session):
    begin(session, "slay")
    line_up(session, "Boris", "Clara")
    battle = session.campaign.live_battle
    assert (battle.side(1).leader, battle.side(2).score) == (unit(session, "Boris").id, 0)
    assert session.campaign.warbands[0].leader == named(session.campaign, "Anna").id


def test_a_carried_prize_stays_on_the_field(session):
    begin(session, "carry")
    correct(session, CorrectUnit, "Boris", at=str(session.campaign.battle.prizes[0].at))
    correct(session, CorrectBattle, carrier_1=key(session, "Boris"))
    cell = unit(session, "Boris").at
    line_up(session, "Anna", "Clara")
    prize = session.campaign.battle.prizes[0]
    assert (prize.at, prize.carrier) == (cell, 0)


@only("town")
def test_his_holds_spells_and_bennies_go_with_him(session):
    for name in ("Anna", "Boris"):
        correct(session, CorrectFighter, name, **{"sheet.spells": ("shield",)})
    give(session, StartAtTable(*(band.id for band in session.campaign.warbands)))
    for caster, target in (("Anna", "Boris"), ("Boris", "Clara")):
        correct(session, CorrectUnit, caster, **{"spells/shield": (key(session, target),)})
    correct(session, CorrectUnit, "Denis", held_by=key(session, "Boris"))
    before = session.campaign.battle
    assert (len(before.kept), unit(session, "Denis").held_by) == (2, unit(session, "Boris").id)
    his = figures.bennies(session.rules.combat.book, named(session.campaign, "Boris"))
    line_up(session, "Anna", "Clara")
    battle = session.campaign.battle
    assert (battle.kept, unit(session, "Denis").held_by) == ((), 0)
    assert battle.bennies == (before.bennies[0] - his, before.bennies[1]) != before.bennies
    line_up(session, "Anna", "Boris", "Clara")
    assert session.campaign.battle.bennies == before.bennies


@only("doors")
def test_a_rider_whose_horse_is_taken_out_is_on_his_feet(session):
    ours, theirs = (band.id for band in session.campaign.warbands)
    give(session, Hire(ours, "light_horse", "Dobbin"))
    correct(session, CorrectFighter, "Anna", **{"sheet.rides": "yes"})
    give(session, StartAtTable(ours, theirs))
    assert unit(session, "Anna").mount == unit(session, "Dobbin").id
    line_up(session, "Anna", "Boris", "Clara")
    assert (unit(session, "Anna").mount, unit(session, "Anna").prone) == (0, False)
    line_up(session, "Anna", "Boris", "Clara", "Dobbin")
    assert unit(session, "Dobbin").status == "ridden"


def test_strangers_come_and_go_at_the_table(session):
    give(session, StartAtTable(session.campaign.warbands[0].id, 0, 2, "Rats"))
    _, second = session.campaign.battle.of_side(2)
    give(
        session, CorrectLineUp(second.warband, {"fighters": (str(second.id),), "strangers": 2}, "x")
    )
    units = session.campaign.battle.of_side(2)
    assert [one.name for one in units] == ["Rats 2", "Rats 3", "Rats 4"]
    assert session.campaign.battle.side(2).leader == second.id
    assert check(session.path) == []


def test_a_battle_plays_on_whoever_comes_and_goes(session):
    random, player = Random(1), STRENGTHS["simple"](session.rules)
    begin(session)
    for step in range(60):
        if not (battle := session.campaign.live_battle):
            break
        give(session, player.advise(battle).order)
        if step % 5 == 4 and session.campaign.live_battle:
            band = random.choice(battle.warbands)
            keys = tuple(str(one.id) for one in random.sample(session.campaign.roster(band), 2))
            try:
                give(session, CorrectLineUp(band, {"fighters": keys}, "x"))
            except Refusal as refused:
                assert refused.why.id in ("camp.no_change", "corrections.no.nobody_left")
    assert step > 10
    assert check(session.path) == []


def test_a_stash_keeps_its_items_and_costs_nothing(session):
    first, second, *_ = session.rules.pack.gear
    correct(session, CorrectStash, stash=(first, first, second))
    before = session.campaign.warbands[0]
    correct(session, CorrectStash, stash=(second, first))
    band = session.campaign.warbands[0]
    assert (band.stash, band.treasury) == ((before.stash[0], before.stash[2]), before.treasury)
    with pytest.raises(Problem, match="bad_field"):
        correct(session, CorrectStash, stash=("no such thing",))
    assert check(session.path) == []


def test_one_who_is_revived_has_his_xp_his_place_and_his_gear_once(session):
    correct(session, CorrectFighter, "Anna", gear=("dagger",))
    anna, ours = named(session.campaign, "Anna"), session.campaign.warbands[0].id
    unhurt, is_town = next(iter(session.rules.careers.endings)), session.campaign.rules == "town"
    ended = {anna.id: "out" if is_town else "dead"}
    fates = tuple(Fate(f.id, ended.get(f.id, unhurt), 1) for f in session.campaign.roster(ours))
    give(session, ReportBattle(ours, "won", fates))
    if is_town:
        session.give(RollInjury(ours, anna.id), typed=True)
        while session.pending:
            question = session.pending.question
            session.answer("1" if question.kind == "die" else question.default)
    give(session, Award(ours))
    assert named(session.campaign, "Anna").dead
    correct(session, CorrectFighter, "Anna", dead="no")
    band, back = session.campaign.warbands[0], named(session.campaign, "Anna")
    assert (back.dead, band.leader, back.gear, band.stash) == (False, anna.id, anna.gear, ())
    assert back.xp == named(session.campaign, "Boris").xp > 0
    assert check(session.path) == []
