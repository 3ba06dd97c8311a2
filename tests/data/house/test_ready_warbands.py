import json

import pytest

from data.house.packs import house_pack
from data.house.ready_warbands import warnings
from data.packs.stock import RULE_SETS, stock_pack
from domain.core.say import BadInput
from tui.cli import main


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("table", ["gear", "profiles"])
def test_any_price_can_be_raised(rules, table):
    stock = stock_pack(rules)
    prices = {key: {"price": one.price * 2} for key, one in getattr(stock, table).items()}
    pack = house_pack({"rules": rules, table: prices})
    shorter = [key for key, one in pack.factions.items() if one != stock.factions[key]]
    assert len(warnings(pack)) == len(shorter) > 0
    assert warnings(stock) == []


def test_a_list_of_the_groups_own_is_not_trimmed():
    member = {"profile": stock_pack("town").factions["watch"].warband[0].profile, "name": "Marta"}
    with pytest.raises(BadInput, match="over_budget"):
        house_pack({"rules": "town", "factions": {"watch": {"warband": [member] * 50}}})


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_campaign_is_founded_with_trimmed_warbands_and_a_warning(rules, tmp_path, capsys):
    file = tmp_path / "poor.toml"
    file.write_text(
        f'rules = "{rules}"\neconomy.treasury = {stock_pack(rules).economy.treasury // 2}'
    )
    for command in (["pack", "check"], ["new", "--sample", "--rivals", "2", "--pack"]):
        assert main([*command, str(file), "--json"]) == 0
        printed = capsys.readouterr()
        assert json.loads(printed.out)["rules"] == rules
        assert "so it starts without: " in printed.err
    assert main(["check"]) == 0
