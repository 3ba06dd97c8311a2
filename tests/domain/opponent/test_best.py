"""Positions in which there is one right thing to do."""

from dataclasses import replace

from data.packs.stock import make_rules, stock_pack
from domain.core.grid import cells_apart
from domain.core.table import NO, YES, likely_answer
from domain.opponent.best import BestPlayer
from domain.opponent.simulation import stock_campaign
from domain.orders.engine import play as give
from domain.orders.fighting import EndTurn, Go, Retreat, StartBattle
from tests.support.scenes import anna, boris, fighter, play, reserves


def a_turn(campaign, rules):
    """The orders of the side on turn, and the campaign just before it ends that turn."""
    player, orders = BestPlayer(rules), []
    while campaign.live_battle:
        order = player.advise(campaign.battle).order
        if isinstance(order, EndTurn):
            break
        orders.append(order)
        campaign = give(order, campaign, rules, policy=likely_answer).campaign
    return orders, campaign


def test_it_gangs_up_on_an_enemy_who_is_already_beset():
    ours = [anna("E5"), fighter("Vera", "H7", skills={"fighting": "d6"}, gear=["short_sword"])]
    scene = play([*ours, fighter("Yuri", "Z20", 2), boris("F5"), fighter("Gleb", "J5", 2)])
    scene.unit("Anna").done = True
    move = BestPlayer(scene.rules).advise(scene.battle).order.deeds[0]
    assert cells_apart(move.cells[0], scene.unit("Boris").at) == 1


def test_it_goes_to_stabilize_a_dying_comrade():
    healer = anna(skills={"fighting": "d6", "healing": "d8"})
    dying = fighter("Vera", "E2", tier="wild", status="dying")
    scene = play([healer, dying, fighter("Oleg", "A9"), boris("Z20")])
    orders, _ = a_turn(scene.campaign, scene.rules)
    deeds = [order.deeds[0] for order in orders if order.fighter == scene.unit("Anna").id]
    assert [deed.verb for deed in deeds] == ["move", "heal"]
    assert deeds[1].units == (scene.unit("Vera").id,)


def test_it_retreats_only_when_the_battle_is_hopeless():
    def first_order(enemies):
        host = [fighter(f"Foe {n}", f"M{n + 1}", 2, tier="wild") for n in range(enemies)]
        scene = play([fighter("Vera", "B2"), *host])
        return BestPlayer(scene.rules).advise(scene.battle).order

    assert isinstance(first_order(8), Retreat)
    assert isinstance(first_order(1), Go)


def test_it_spends_a_benny_when_the_odds_are_worth_it():
    def answer(enemy):
        scene = play([anna(), *reserves(), enemy], "Anna: attack Boris", dice=[2, 2])
        assert scene.asked == ["Anna reroll"]
        return BestPlayer(scene.rules).answer(scene.questions[0])

    assert answer(boris()) == YES
    assert answer(boris(skills={"fighting": "d12"}, attributes={"vigor": "d12"})) == NO


def test_it_takes_a_prize_that_lies_at_hand():
    rules = make_rules(stock_pack("town"), {})
    missions = rules.pack.missions.items()
    mission = next(key for key, one in missions if any(o.kind == "carry" for o in one.objectives))
    campaign = stock_campaign(rules, (next(iter(rules.pack.factions)),) * 2, "en", 1)
    first, second = (band.id for band in campaign.warbands)
    for order in (StartBattle(first, second, mission), EndTurn(first), EndTurn(second)):
        campaign = give(order, campaign, rules, policy=likely_answer).campaign
    battle = campaign.battle.copy()
    finder, prize = battle.standing(battle.turn)[-1], battle.prizes[0]
    finder.at = next(cell for cell in prize.at.around() if rules.board(mission).is_open(cell))
    _, after = a_turn(replace(campaign, battle=battle), rules)
    assert after.battle.prizes[0].carrier == finder.id
