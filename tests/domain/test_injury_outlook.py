from dataclasses import replace
from itertools import product

import pytest

from data.words.voice import Voice
from domain.core.dice import Generator
from domain.core.say import say
from domain.core.table import Answer, Asked, Table
from domain.state.campaign import Aftermath, Fate
from domain.warband.injury_outlook import outlook
from tests.support.aftermath import camp, named


@pytest.fixture(scope="module")
def anna(tmp_path_factory):
    with camp(tmp_path_factory.mktemp("camp"), ["Anna"]) as session:
        return session.rules, named(session.campaign, "Anna")


def rows(rules, fighter, ended, outcome):
    after = Aftermath(battle=1, outcome=outcome, fates=())
    return outlook(rules, fighter, Fate(fighter.id, ended), after).rows


@pytest.mark.parametrize("ended", ["out", "dying", "stabilized"])
@pytest.mark.parametrize("outcome", ["won", "lost"])
def test_the_totals_account_for_the_chances(anna, ended, outcome):
    sums = [a + b for a, b in product(range(1, 7), repeat=2)]
    for row in rows(*anna, ended, outcome):
        assert sum(total in row.totals for total in sums) / 36 == pytest.approx(row.chance)


def test_each_result_has_its_gravity(anna):
    gravities = [row.gravity for row in rows(*anna, "dying", "lost")]
    assert gravities == ["dead", "lasting", "lasting", "absent", "absent", "passing", *["well"] * 3]


def test_a_scar_is_no_harm(anna):
    scarred = rows(*anna, "stabilized", "won")[-2]
    assert (scarred.injury, scarred.totals, scarred.gravity) == ("scarred", (12,), "well")


def test_a_harm_that_he_may_be_spared_leads_to_another_row_too(anna):
    rules, fighter = anna
    lame = replace(fighter, sheet=replace(fighter.sheet, hindrances=("lame",)))
    _, maimed, _, recovery, *_ = rows(rules, lame, "out", "lost")
    assert (maimed.totals, recovery.totals, recovery.detours) == ((6,), (8,), (6,))


@pytest.mark.parametrize(
    ("language", "prompt"),
    [
        ("en", "Anna, injury: an ace! Roll that d8 again. What does it show now?"),
        ("ru", "Anna, увечье: кубик взорвался! Бросьте этот d8 ещё раз. Что выпало?"),
    ],
)
def test_a_typed_ace_asks_for_the_die_again(anna, language, prompt):
    fighter = anna[1]
    table = Table(Generator(0), [Answer(f"die/{fighter.id}/8", "8")], typed=True)
    with pytest.raises(Asked) as asked:
        table.throw(fighter, say("town.why.injury")).acing(8)
    assert Voice(language)(asked.value.question.text) == prompt
