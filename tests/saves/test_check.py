import pytest

from data.words.voice import LANGUAGES, Voice
from domain.orders.warbands import RenameCampaign
from saves.campaigns.check import check
from tests.support.saves import ids, sql


def edit(table, field, value):
    first = f"(SELECT min(id) FROM {table})"
    return f"UPDATE {table} SET body = json_set(body, '$.{field}', {value}) WHERE id = {first}"


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        (edit("fighter", "xp", "'many'"), "unreadable"),
        ("UPDATE journal SET body = '[' WHERE id = 3", "unreadable"),
        ("UPDATE journal SET version = 99 WHERE id = 3", "unreadable"),
        ("UPDATE step SET changes = x'00'", "unreadable"),
        ("UPDATE fighter SET xp = 999", "columns"),
        ("UPDATE journal SET coins = coins + 1 WHERE id = 1", "ledger"),
        ("DELETE FROM mention WHERE fighter = 2", "index"),
        ("DELETE FROM journal WHERE career", "index"),
        ("UPDATE head SET cursor = 0", "step"),
        (edit("warband", "leader", 9999), "leader"),
        (edit("fighter", "warband", 9999), "no_warband"),
        (edit("fighter", "gear[0].id", 9999), "unissued_id"),
        (edit("fighter", "gear[0].kind", "'ray_gun'"), "not_in_pack"),
        (
            edit("warband", "stash", "json((SELECT json_extract(body, '$.gear') FROM fighter))"),
            "shared_id",
        ),
    ],
)
def test_a_fault_is_found_and_worded(session, path, statement, fault):
    session.give(RenameCampaign(0, "Checked"))
    session.close()
    assert check(path) == []
    sql(path, statement)
    faults = check(path)
    assert f"saves.fault.{fault}" in ids(faults)
    assert all("?" not in Voice(language)(one) for one in faults for language in LANGUAGES)


def test_an_index_that_disagrees_with_its_table_is_found(path):
    (page,), (size,) = sql(
        path,
        "SELECT rootpage FROM sqlite_master WHERE name = 'journal_ledger' "
        "UNION ALL SELECT page_size FROM pragma_page_size",
    )
    whole = bytearray(path.read_bytes())
    whole[page * size - 1] ^= 0x40
    path.write_bytes(whole)
    assert set(ids(check(path))) == {"saves.fault.integrity"}
