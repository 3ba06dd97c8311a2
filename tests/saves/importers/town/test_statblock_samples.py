import json
from pathlib import Path
from random import Random

import pytest

from data.packs.stock import make_rules, stock_pack
from data.words.voice import Voice
from domain.core.say import BadInput
from saves.importers.town import read_json, read_text

RULES = make_rules(stock_pack("town"))
SAMPLES = Path(__file__).parents[3] / "imports"


def loaded(name):
    return json.loads((SAMPLES / name).read_text(encoding="utf-8"))


EXPECTED = loaded("expected.json")
ACTORS = [name for name in EXPECTED if name.startswith(("foundry_", "savaged_"))]
TEXTS = [name for name in EXPECTED if name.startswith(("en_", "ru_"))]


@pytest.mark.parametrize("name", ACTORS + TEXTS)
def test_samples(name):
    if name in ACTORS:
        found = read_json(loaded(name), RULES)
    else:
        encoding = "cp1251" if name == "ru_ratcatcher.txt" else "utf-8"
        found = read_text((SAMPLES / name).read_text(encoding=encoding), RULES)
    for fighter, wanted in zip(found.fighters, EXPECTED[name]["fighters"], strict=True):
        has, wanted = RULES.sheets.summary(fighter), dict(wanted)
        assert set(wanted.pop("edges_include", ())) <= set(has["edges"])
        assert wanted.pop("skills").items() <= has["skills"].items()
        assert {key: has[key] for key in wanted} == wanted


def test_a_list_may_mix_programs():
    found = read_json([loaded(name) for name in ACTORS], RULES)
    assert len(found.fighters) == len(ACTORS)


@pytest.mark.parametrize("data", [[], {}, None, {"system": {"attributes": {"hp": 3}}}])
def test_other_json_is_refused(data):
    with pytest.raises(BadInput, match="not_an_actor"):
        read_json(data, RULES)


def test_an_active_effect_counts_once_and_only_while_it_is_on():
    actor = loaded("foundry_brann_oxley.json")
    brawny = next(item["_id"] for item in actor["items"] if item["name"] == "Brawny")

    def adding(path, value, **more):
        return {"changes": [{"key": f"system.{path}", "mode": 2, "value": value}], **more}

    actor["effects"] = [
        adding("stats.size", "1", origin=f"Actor.x.Item.{brawny}"),
        adding("stats.parry.value", "3", disabled=True),
        adding("pace.ground", "-2"),
    ]
    has = RULES.sheets.summary(read_json(actor, RULES).fighters[0])
    assert (has["toughness"], has["parry"], has["pace"]) == (9, 8, 4)


def places(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


@pytest.mark.parametrize("name", ACTORS)
def test_mutated_json_is_read_or_refused_in_words(name):
    chance = Random(name)
    junk = [None, True, -5, 10**400, float("nan"), "", "d7", "\ud800", [], [1], {}, {"name": 1}]
    for _ in range(150):
        actor = loaded(name)
        for node, key in chance.sample(list(places(actor)), 6):
            node[key] = chance.choice(junk)
        try:
            told = read_json(actor, RULES).warnings
        except BadInput as refused:
            told = (refused.why,)
        assert all(map(Voice("ru"), told))
