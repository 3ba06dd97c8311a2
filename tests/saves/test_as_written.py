import json

import pytest

from data.packs.stock import RULE_SETS, pack_type, stock_pack
from domain.orders.fighting import StartBattle
from domain.orders.rounds import NewRound
from domain.state.campaign import Result
from domain.state.record import Pairing
from saves.campaigns.sample import create_sample
from saves.db import as_written, changes, codec, schema
from saves.disk.errors import Unreadable

RESULT = {"id": 1, "battle": 1, "season": 1, "warband": 2, "outcome": "won"}
RESULT |= {"mission": "", "opponent": "Rats", "rating": 90, "kills": [[3, 1]]}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_pack_comes_back_as_it_was(rules):
    pack = stock_pack(rules)
    assert repr(as_written.read(pack_type(rules), codec.write_pack(pack))) == repr(pack)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_row_is_read_as_pydantic_reads_it(rules, tmp_path):
    with create_sample(tmp_path / "sample.warband", "ru", rules) as session:
        bands = [band.id for band in session.campaign.warbands]
        session.give(NewRound(0, (Pairing(tuple(bands), next(iter(session.rules.pack.missions))),)))
        session.give(StartBattle(*bands, next(iter(session.rules.pack.missions))), unattended=True)
    for table in schema.PRESENT:
        kind, rows = codec.row_type(table, session.rules), changes.rows_of(session.campaign, table)
        assert rows
        for value in rows.values():
            body = codec.write_row(table, value, session.rules)
            validated = codec.adapter(kind).validate_json(body)
            assert repr(as_written.read(kind, body)) == repr(validated)


@pytest.mark.parametrize(
    "change",
    [
        {"id": "1"},
        {"id": True},
        {"id": None},
        {"outcome": "fled"},
        {"opponent": "\ud800"},
        {"kills": [[3]]},
        {"kills": {}},
        {"kills": ""},
        {"unheard_of": 1},
    ],
)
def test_anything_else_is_a_surprise(change):
    assert as_written.read(Result, json.dumps(RESULT)).kills == ((3, 1),)
    with pytest.raises(as_written.Surprise):
        as_written.read(Result, json.dumps(RESULT | change))


def test_validation_accepts_or_explains_a_surprise():
    assert codec.read_heading('{"name": "A", "rules": "town", "seed": "7"}').seed == 7
    with pytest.raises(Unreadable, match="campaign: seed"):
        codec.read_heading('{"name": "A", "rules": "town", "seed": "x"}')
