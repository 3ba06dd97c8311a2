from random import Random

import pytest

from domain.core.say import Problem
from domain.core.table import quiet_table
from domain.orders.fighting import EndTurn, StartBattle
from saves.campaigns.sample import create_sample


def any_value(random, field):
    if field.kind == "number":
        return random.choice([field.low, random.randint(field.low, field.high)])
    return random.choice(field.choices)[0]


@pytest.mark.parametrize("seed", range(3))
def test_any_corrections_leave_the_field_consistent(tmp_path, seed):
    random = Random(seed)
    with create_sample(tmp_path / "doors.warband", "en", "doors") as session:
        bands = [band.id for band in session.campaign.warbands]
        mission = random.choice(list(session.rules.pack.missions))
        battle = session.give(StartBattle(*bands, mission)).battle
        while battle.phase == "deploy":
            battle = session.give(EndTurn(battle.side(battle.turn).warband)).battle
        combat = session.rules.combat
    made = 0
    for _ in range(150):
        tried = battle.copy()
        unit = random.choice(tried.units)
        fields = [one for one in combat.unit_form(tried, unit) if one.kind != "heading"]
        values = {one.id: any_value(random, one) for one in random.sample(fields, 2)}
        try:
            combat.correct_unit(tried, unit, values, quiet_table())
        except Problem:
            continue
        battle, made = tried, made + 1
        standing = [one for one in battle.units if one.is_standing]
        assert all(0 < one.hit_points <= one.sheet.hit_points - one.bruises for one in standing)
        assert len({one.at for one in standing} - {None}) == len(standing)
        assert all(battle.unit(one.holding).is_standing for one in battle.units if one.holding)
        assert not any(one.hit_points for one in battle.units if one.status == "dead")
    assert made > 50
