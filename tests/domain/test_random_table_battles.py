"""Seeded random play at a real table: every order ends, has words, and survives its questions."""

import pytest

from data.packs.stock import make_rules, stock_pack
from data.words.voice import LANGUAGES, Voice
from domain.orders.engine import play
from domain.orders.tabletop import StartAtTable
from domain.orders.warbands import FoundWarband
from domain.state.campaign import Campaign
from tests.support.random_play import RandomPlayer, one_question_at_a_time

RULES = make_rules(stock_pack("town"))
FACTIONS = list(RULES.pack.factions)


class TablePlayer(RandomPlayer):
    def answer(self, question):
        # The unlikely answer to these may refuse the order that he has just given.
        may_refuse = question.text.id in ("town.table.in_cover", "town.table.point_blank")
        return question.default if may_refuse else super().answer(question)


@pytest.mark.parametrize("count", [0, 6], ids=["warband", "bare"])
@pytest.mark.parametrize("seed", range(len(FACTIONS)))
def test_a_random_battle_at_the_table_ends_in_an_aftermath(seed, count):
    campaign = Campaign(name="Table", rules="town", seed=seed)
    for faction in (FACTIONS[seed], FACTIONS[seed - 1]):
        campaign = play(FoundWarband(0, faction, faction, "en"), campaign, RULES).campaign
    own, other = (band.id for band in campaign.warbands)
    player, fighters = TablePlayer(RULES, seed), {one.id for one in campaign.fighters}
    start = player.give(StartAtTable(own, 0 if count else other, count, "Orc", rounds=5), campaign)
    for step in [start, *player.steps(start.played.campaign, battles=0)]:
        assert one_question_at_a_time(step, step.before, RULES) == step.played
        player.seen += [event.say for event in step.played.events]
        player.seen += [question.text for question, _ in step.asked]
    after = step.played.campaign
    assert after.battles_played == 1
    assert [result.warband for result in after.results] == ([own] if count else [own, other])
    assert {one.id for one in after.fighters if one.name != "Volunteer"} == fighters
    for language in LANGUAGES:
        assert Voice(language, RULES.pack.name_of).value(tuple(player.seen))
