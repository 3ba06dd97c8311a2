"""T8: whether the casualties test follows any fall, or only a kill."""

from dataclasses import replace

import pytest

from data.packs.stock import make_rules
from domain.core.table import quiet_table
from domain.town import harm
from domain.town.fight import Fight
from tests.support.trials import PACK, ally, foe, trial

OPTION = "casualty_on_fall"
OLDER = {key: one for key, one in PACK.options.items() if key != OPTION}


def alarms(options, chosen):
    """Whether Ivan must test after Boris falls, is finished off, and dies by himself."""

    def after(status, happen):
        scene = trial([ally(), foe(status=status), foe("E2", "Ivan")])
        scene.battle.bennies = (0, 0)
        rules = make_rules(replace(scene.rules.pack, options=options), chosen)
        fight = Fight(rules.tactics.book, scene.battle, quiet_table())
        happen(fight, scene.unit("Boris"), scene.unit("Anna"))
        return scene.unit("Ivan").saw_a_fall

    def wound(fight, unit, by):
        harm.wound(fight, unit, 1, by)

    def die(fight, unit, by):
        harm.take_out(fight, unit)

    return after("active", wound), after("dying", wound), after("dying", die)


@pytest.mark.parametrize("options", [PACK.options, OLDER])
def test_by_default_any_fall_counts(options):
    assert alarms(options, {}) == (True, True, False)


def test_by_the_letter_only_a_death_counts():
    assert alarms(PACK.options, {OPTION: "off"}) == (False, True, True)
