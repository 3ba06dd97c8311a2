from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.words.vocabulary import vocabulary
from domain.combat.instructions import instructed
from domain.core.dice import Generator
from domain.core.grid import Cell
from domain.core.say import BadInput, Problem, Refusal
from domain.core.table import NO, YES, Question
from domain.orders.engine import play
from domain.orders.fighting import EndTurn, Go
from domain.orders.post import Instruct
from domain.state.battle import Deed, Instruction
from domain.typed_orders.prompting import Completer, forecast
from domain.typed_orders.turn import read_turn
from tests.support.orders import Game


def skirmish():
    """Anna and Boris stand beside Xenia, with our side on turn."""
    game = Game()
    game.start()
    game.give(EndTurn(game.ours))
    game.give(EndTurn(game.theirs))
    battle, board = game.campaign.battle, game.rules.board("street_fight")
    game.spot = next(
        cell
        for cell in board.terrain
        if all(board.is_open(one) and not battle.standing_at(one) for one in (cell, *cell.around()))
    )
    for name, dx in (("Anna", -1), ("Xenia", 0), ("Boris", 1)):
        battle.unit(game[name].id).at = Cell(game.spot.x + dx, game.spot.y)
    return game


GAME = skirmish()
WORDS = vocabulary(GAME.rules.pack)


def read(text, game=GAME):
    return read_turn(text, game.campaign, game.rules, WORDS)


def test_comments_and_blank_lines_keep_the_numbering():
    lines = read("# ours\n\nan: ATTACK xe  # go on\nконец")
    assert [(line.number, type(line.orders[0])) for line in lines] == [(3, Go), (4, EndTurn)]


def test_a_line_that_only_a_kill_makes_legal_is_accepted():
    with pytest.raises(Refusal) as refused:
        read(f"Boris: move {GAME.spot}")
    assert refused.value.why.args["why"].id == "town.no.cell_taken"
    assert len(read(f"Anna: attack Xenia\nBoris: move {GAME.spot}")) == 2


def test_the_forecast_gives_the_odds_of_a_blow():
    (line,) = read("Anna: attack Xenia")
    (preview,) = forecast(line.orders[0], GAME.campaign, GAME.rules)
    assert sum(chance for _, chance in preview.odds) == pytest.approx(1)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("bo", "Boris:"),
        ("Anna: att", "attack"),
        ("Anna: attack ", "Xenia"),
        ("soaks: al", "always"),
    ],
)
def test_completion(text, first):
    _, endings = Completer(GAME.campaign, GAME.rules, WORDS, GAME.voice, str).endings(text)
    assert endings[0] == first


def test_an_unreadable_line_comes_before_an_illegal_one_and_suggests_the_fix():
    with pytest.raises(BadInput) as raised:
        read("Clara: attack Xenia\nAnna: atack Xenia")
    assert GAME.voice(raised.value.why).startswith('Line 2, "Anna: atack Xenia"')
    assert 'Did you mean "attack"?' in GAME.voice(raised.value.why)


@pytest.mark.parametrize(
    ("text", "side", "fighter", "rule"),
    [
        ("rerolls: on a failure, keep 2 bennies", 1, "", Instruction("reroll", "dire", 2)),
        ("прочность: чтобы устоять", 1, "", Instruction("soak", "dire")),
        ("Xenia: soak always", 2, "Xenia", Instruction("soak", "always")),
        ("Theirs: rerolls never", 2, "", Instruction("reroll", "never")),
        ("end\nsoaks always", 1, "", Instruction("soak", "always")),
    ],
)
def test_instructions(text, side, fighter, rule):
    warband = GAME.campaign.battle.side(side).warband
    who = GAME[fighter].id if fighter else 0
    assert read(text)[-1].orders == (Instruct(warband, (rule,), who),)


@pytest.mark.parametrize(
    ("when", "dire", "pool", "answer"),
    [
        ("ask", True, 3, None),
        ("never", True, 3, NO),
        ("dire", False, 3, NO),
        ("dire", True, 3, YES),
        ("always", False, 2, YES),
        ("always", True, 1, NO),
        ("always", False, None, YES),
    ],
)
def test_a_fighters_instruction_comes_before_his_sides(when, dire, pool, answer):
    battle, anna = GAME.campaign.battle.copy(), GAME["Anna"].id
    battle.side(1).instructions = (Instruction("soak", "never"),)
    battle.unit(anna).instructions = (Instruction("soak", when, keep=1),)
    question = Question("soak", "choice", None, GAME.ours, anna, dire=dire, pool=pool)
    assert instructed(battle, question) == answer


def first_low_roll(seed):
    return next(n for n in range(99) if Generator(seed, n).roll(4) == 2)


def test_an_offer_is_asked_or_declined_or_answered_by_instruction():
    game = skirmish()
    game.campaign = replace(game.campaign, rolled=first_low_roll(game.campaign.seed))
    game.campaign.battle.bennies = (2, 2)
    blow = Go(game.ours, game["Anna"].id, (Deed("attack", units=(game["Xenia"].id,)),))

    def told(**how):
        return [event.say.id for event in play(blow, game.campaign, game.rules, **how).events]

    assert play(blow, game.campaign, game.rules).question.id == "reroll"
    assert "post.declined" in told(unattended=True)
    game.give(Instruct(game.ours, (Instruction("reroll", "always"),)))
    assert "town.reroll" in told()


PIECES = "Anna Xenia Ours : ; , + # \n end battle vs deploy C3 ZZ999"
PIECES += " attack cast rerolls soaks always keep 1 ² injury award retreat"


@given(st.lists(st.sampled_from(PIECES.split(" ")) | st.text(max_size=6), max_size=9))
def test_no_text_crashes_the_reader_or_completion(pieces):
    text = " ".join(pieces)
    start, _ = Completer(GAME.campaign, GAME.rules, WORDS, GAME.voice, str).endings(text)
    assert 0 <= start <= len(text)
    with suppress(Problem):
        assert all(line.orders for line in read(text))
