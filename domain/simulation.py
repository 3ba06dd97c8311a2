"""Battles fought unseen, for their statistics. Each depends on its seed and number alone."""

from dataclasses import replace
from typing import NamedTuple

from domain.campaign import Campaign
from domain.dice import Generator
from domain.engine import play
from domain.opponent.strengths import STRENGTHS, fight_out
from domain.orders.fighting import StartBattle
from domain.orders.warbands import FoundWarband
from domain.rules import Rules
from domain.table import likely_answer


class Trial(NamedTuple):
    """How one battle went. Pairs are for the first warband and the second."""

    winner: int  # 1 or 2 for a warband, 0 for a draw.
    first_side: int  # The side of the map that the first warband took.
    rounds: int
    after: Campaign


def stock_campaign(rules: Rules, factions: tuple[str, str], language: str, seed: int) -> Campaign:
    """Two ready warbands in camp."""
    campaign = Campaign(name="", rules=rules.pack.rules, seed=seed)
    for letter, faction in zip("AB", factions, strict=True):
        campaign = play(FoundWarband(0, letter, faction, language), campaign, rules).campaign
    return campaign


def trial(
    campaign: Campaign,
    rules: Rules,
    warbands: tuple[int, int],
    mission: str,
    strengths: tuple[str, str],
    seed: int,
    number: int,
) -> Trial:
    """The warbands take turns at each side of the map, by the battle's number."""
    own_seed = Generator(seed, number, "trial").roll(2**48)
    first_side = 1 + number % 2
    start = StartBattle(*(warbands if first_side == 1 else warbands[::-1]), mission)
    campaign = replace(campaign, seed=own_seed, rolled=0)
    campaign = play(start, campaign, rules, policy=likely_answer).campaign
    players = {
        warband: STRENGTHS[strength](rules, own_seed + warband)
        for warband, strength in zip(warbands, strengths, strict=True)
    }
    after = fight_out(campaign, rules, players)
    battle = after.battle
    assert battle is not None
    winner = battle.winner and (1 if battle.winner == first_side else 2)
    return Trial(winner, first_side, battle.round, after)
