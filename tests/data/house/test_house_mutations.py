"""Whatever is done to a pack, it is refused in words or it can be played."""

from itertools import islice
from random import Random

import pytest

from data.house.differences import differences, remarks
from data.house.overlay import FIXED, entry_tables
from data.house.packs import house_pack
from data.packs.stock import RULE_SETS, make_rules, pack_adapter, stock_pack
from data.words.voice import Voice
from domain.core.say import BadInput
from domain.orders.engine import play
from domain.orders.warbands import FoundWarband
from domain.state.campaign import Campaign
from domain.town.effects import VOCABULARY
from tests.support.random_play import RandomPlayer

TABLES = {one: pack_adapter(one).dump_python(stock_pack(one), mode="json") for one in RULE_SETS}
NUMBERS = [-100, -20, -1, 0, 1, 2, 4, 5, 12, 20, 100, 10**30]
ODD = [*NUMBERS, False, True, 1.5, "", "x", "d2", "12d20+50", "d4-50", "A1", [], [[]], {}, {"a": 1}]


def mutation(random, tables):
    """One dotted key of a pack and a value for it: often plausible, sometimes nonsense."""
    path, old = [], {key: table for key, table in tables.items() if key not in FIXED}
    while isinstance(old, dict) and old and (not path or random.random() < 0.95):
        path.append(
            random.choice([k for k in old if k not in ("name", "text", "origin")] or [*old])
        )
        old = old[path[-1]]
    if "edges" in tables and random.random() < 0.3:
        kind = random.choice(["gear", "edges", "abilities", "spells", "prayers", "mishaps"])
        key = random.choice(list(tables[kind]))
        return [kind, key, "effects", random.choice(VOCABULARY)], random.choice(NUMBERS)
    if path[1:] and random.random() < 0.1:
        return ["remove", path[0]], [path[1]]
    if random.random() < 0.25:
        return path, random.choice(ODD)
    if len(path) == 3 and isinstance(sibling := random.choice([*tables[path[0]].values()]), dict):
        old = sibling.get(path[2], old)
    return path, random.choice(NUMBERS) if type(old) is int else old


def with_value(tables, path, value):
    inner = tables.get(path[0])
    if path[1:]:
        value = with_value(inner if isinstance(inner, dict) else {}, path[1:], value)
    return tables | {path[0]: value}


def mutated_pack(random, rule_set, tries):
    tables, pack = {"rules": rule_set}, stock_pack(rule_set)
    for _ in range(tries):
        attempt = with_value(tables, *mutation(random, TABLES[rule_set]))
        try:
            tables, pack = attempt, house_pack(attempt)
        except BadInput as problem:
            assert Voice("ru")(problem.why)
    return pack


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("seed", range(4))
def test_a_pack_that_loads_can_be_shown_and_played(rule_set, seed):
    random = Random(seed)
    pack = mutated_pack(random, rule_set, 40)
    rules, voice = make_rules(pack), Voice("ru", pack.name_of)
    assert [voice(text) for _, text in remarks(differences(stock_pack(rule_set), pack))]
    for kind, table in entry_tables(pack).items():
        for key in table:
            voice.value(rules.sheets.explain(kind, key))
    campaign = Campaign(name="Mutants", rules=rule_set, seed=seed)
    for faction in random.sample(list(pack.factions), 2):
        campaign = play(FoundWarband(0, faction, faction, "en"), campaign, rules).campaign
    player = RandomPlayer(rules, seed)
    for step in islice(player.steps(campaign), 120):
        voice.value(tuple(event.say for event in step.played.events))
    for fighter in step.played.campaign.fighters:
        voice.value(rules.sheets.card(fighter).lines)
        assert rules.sheets.form(fighter)
    assert voice.value(tuple(player.seen))
