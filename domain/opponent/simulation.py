"""Battles fought unseen, for their statistics. Each depends on its seed and number alone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from domain.core.dice import Generator
from domain.core.table import likely_answer
from domain.opponent.simulation_tally import Tally
from domain.opponent.strengths import STRENGTHS, fight_out
from domain.orders.engine import play
from domain.orders.fighting import StartBattle
from domain.orders.warbands import FoundWarband
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Accounts
from domain.state.battle import other
from domain.state.campaign import Campaign
from domain.state.pack import Pack

DEFAULT_SEED = 1
MOST_BATTLES = 1_000_000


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


@dataclass(frozen=True)
class Matchup:
    """Everything that the battles depend on, as plain data that another process can be sent."""

    campaign: Campaign
    pack: Pack
    warbands: tuple[int, int]
    mission: str
    strengths: tuple[str, str] = ("best", "best")
    seed: int = DEFAULT_SEED

    @property
    def options(self) -> Mapping[str, str]:
        return self.campaign.options

    def check(self, rules: Rules) -> None:
        """Raises the `Problem` that would keep the battles from starting."""
        start = StartBattle(*self.warbands, self.mission)
        play(start, self.campaign, rules, policy=likely_answer)

    def fight(self, rules: Rules, number: int) -> Tally:
        """The tally of one battle."""
        fought = trial(
            self.campaign, rules, self.warbands, self.mission, self.strengths, self.seed, number
        )
        side = (0, fought.first_side, other(fought.first_side))[fought.winner]
        return Tally(
            battles=1,
            wins=(int(fought.winner == 1), int(fought.winner == 2)),
            side_wins=(int(side == 1), int(side == 2)),
            lengths={fought.rounds: 1},
            deaths={
                fate.fighter: rules.careers.death_chance(
                    fought.after.fighter(fate.fighter), fate, aftermath
                )
                for warband in self.warbands
                if (aftermath := fought.after.warband(warband).aftermath)
                for fate in aftermath.fates
            },
        )


def in_camp_again(campaign: Campaign) -> Campaign:
    """The campaign with no battle or aftermath in the way, so that any two warbands can meet."""
    warbands = tuple(replace(band, aftermath=None) for band in campaign.warbands)
    return replace(campaign, battle=None, battlefields=(), accounts=Accounts(), warbands=warbands)
