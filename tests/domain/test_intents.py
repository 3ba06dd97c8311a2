import pytest

from domain.combat.intents import KINDS, Intent
from domain.core.grid import cells_apart
from domain.core.say import Refusal
from domain.orders.engine import play
from domain.orders.fighting import EndTurn, StartBattle
from domain.orders.intents import Pursue
from saves.campaigns.sample import create_sample
from tests.support.skirmish import Skirmish
from tests.support.trials import ally, foe, man


def fight(*fighters, **keys):
    return Skirmish(*fighters, map=["." * 24] * 6, **keys)


def told(skirmish, message):
    return [event for event in skirmish.events if event.say.id == message]


def test_he_walks_up_and_strikes_just_as_the_sketch_said():
    skirmish = fight(ally(at="A1"), foe(at="F1"))
    order = Pursue(1, Intent("engage"))
    [sketch] = order.sketch(skirmish.battle, skirmish.rules)
    assert [deed.verb for deed, _ in sketch.deeds] == ["move", "attack"]
    assert sketch.deeds[1][1].odds
    assert str(skirmish.unit("Anna").at) == "A1"
    skirmish.do(order)
    assert (skirmish.unit("Anna").at, len(told(skirmish, "town.roll"))) == (sketch.ends_at, 1)


def test_he_runs_for_one_who_is_too_far_and_passes_by_a_nearer_enemy():
    skirmish = fight(ally(at="A1"), foe(at="X1"), foe(name="Gleb", at="A6"))
    order = Pursue(1, Intent("engage", skirmish.unit("Boris").id))
    [sketch] = order.sketch(skirmish.battle, skirmish.rules)
    assert [deed.verb for deed, _ in sketch.deeds] == ["run"]
    assert sketch.ends_at.x > 6


@pytest.mark.parametrize(("else_nearest", "rolls"), [(False, 1), (True, 2)])
def test_when_the_target_falls_the_rest_wait_or_take_the_nearest(else_nearest, rolls):
    own = ally(at="B2"), man("Clara", at="B4")
    skirmish = fight(*own, foe(at="C2"), foe(name="Gleb", at="E4"), foe(name="Hugo", at="X6"))
    intent = Intent("engage", skirmish.unit("Boris").id, else_nearest)
    skirmish.do(Pursue(1, intent), dice=[5, 6, 3, 3], reroll="no", soak="no")
    assert not skirmish.unit("Boris").is_standing
    assert len(told(skirmish, "town.roll")) == rolls
    assert len(told(skirmish, "intents.halted")) == (not else_nearest)


@pytest.mark.parametrize("halts", [True, False])
def test_a_blow_on_the_way_halts_the_others(halts):
    own = ally(at="C1"), man("Clara", at="A6")
    skirmish = fight(*own, foe(at="F1", edges=["first_strike"]))
    skirmish.do(Pursue(1, Intent("engage"), halts=halts), dice=[5, 3, 3], reroll="no", soak="no")
    assert skirmish["Anna"]["shaken"]
    assert (str(skirmish.unit("Clara").at) == "A6") == halts


def test_followers_close_on_the_leader_and_cover_is_taken_behind_a_wall():
    skirmish = fight(ally(at="H1"), man("Clara", at="A1"), foe(at="X6"))
    skirmish.do(Pursue(1, Intent("follow")))
    assert cells_apart(skirmish.unit("Clara").at, skirmish.unit("Anna").at) <= 2
    rows = ["." * 16] * 3 + ["...#............"] * 3
    skirmish = Skirmish(ally(at="B1"), foe(at="P5", gear=["bow"]), map=rows)
    skirmish.do(Pursue(1, Intent("cover")))
    shooter, hidden = skirmish.unit("Boris").at, skirmish.unit("Anna").at
    assert skirmish.rules.tactics.exposure(skirmish.battle, shooter, hidden) == 0


def test_an_intent_that_means_nothing_is_refused():
    skirmish = fight(ally(at="A1"), foe(at="X6"))
    anna, boris = skirmish.unit("Anna").id, skirmish.unit("Boris").id
    assert skirmish.refuses(Pursue(1, Intent("engage", anna))) == "not_an_enemy"
    assert skirmish.refuses(Pursue(1, Intent("follow", boris))) == "not_a_comrade"
    assert skirmish.refuses(Pursue(1, Intent("cover"), (boris,))) == "not_yours"
    assert skirmish.refuses(Pursue(1, Intent("stand_fast"))) == "stand_fast"


@pytest.mark.parametrize("rule_set", ["town", "doors"])
@pytest.mark.parametrize("mission", [1, 2])
def test_intents_alone_fight_a_whole_battle(tmp_path, rule_set, mission):
    with create_sample(tmp_path / "s.warband", "en", rules=rule_set, opponent="") as session:
        campaign, rules = session.campaign, session.rules
    one, two = (band.id for band in campaign.warbands[:2])
    order = StartBattle(one, two, list(rules.pack.missions)[mission])
    campaign = play(order, campaign, rules, unattended=True).campaign
    while battle := campaign.live_battle:
        band = battle.side(battle.turn).warband
        kind = KINDS[(battle.round + mission) % 5] if battle.round < 3 else "objective"
        for order in (Pursue(band, Intent(kind), halts=False), EndTurn(band)):
            try:
                campaign = play(order, campaign, rules, unattended=True).campaign
            except Refusal as refused:
                assert refused.why.id.startswith(("intents.", "battle.deploy_", "battle.is_over"))
    assert any(unit.kills or unit.objective_xp for unit in campaign.battle.units)


def test_only_one_of_a_group_counts_on_each_prize(tmp_path):
    with create_sample(tmp_path / "s.warband", "en", opponent="") as session:
        campaign, rules = session.campaign, session.rules
    one, two = (band.id for band in campaign.warbands[:2])
    for order in (StartBattle(one, two, "salt_wagon"), EndTurn(one), EndTurn(two)):
        campaign = play(order, campaign, rules, unattended=True).campaign
    battle = campaign.battle.copy()
    battle.prizes = battle.prizes[:1]
    group = battle.standing(battle.turn)[:3]
    beside = (
        cell for cell in battle.prizes[0].at.around() if rules.board("salt_wagon").is_open(cell)
    )
    for unit, cell in zip(group, beside, strict=False):
        unit.at = cell
    order = Pursue(group[0].warband, Intent("objective"), tuple(unit.id for unit in group))
    verbs = [deed.verb for sketch in order.sketch(battle, rules) for deed, _ in sketch.deeds]
    assert verbs.count("take") == 1
