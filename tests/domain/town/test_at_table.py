from dataclasses import replace

import pytest

from data.words.vocabulary import vocabulary
from data.words.voice import LANGUAGES, Voice
from domain.orders.engine import play
from domain.orders.fighting import EndTurn, Go
from domain.orders.tabletop import CallBattle, StartAtTable
from domain.state.battle import Deed
from domain.typed_orders import parse_line
from tests.support.orders import Game


class Tabletop(Game):
    """Anna's four against Xenia's three or a bare count, on typed dice."""

    def train(self, name, gear="", **sheet):
        one = self[name]
        items = (replace(one.gear[0], kind=gear),) if gear else one.gear
        changed = replace(one, sheet=replace(one.sheet, **sheet), gear=items)
        self.campaign = self.campaign.with_fighters([changed])
        return self

    def begin(self, count=0, **terms):
        enemy = 0 if count else self.theirs
        self.order(StartAtTable(self.ours, enemy, count, "Orc", **terms))
        return self

    def unit(self, name):
        return next(unit for unit in self.campaign.battle.units if unit.name == name)

    def order(self, order, dice=(), **answers):
        """`answers` go by the question's message; the rest take the likely one. Dice run to 1s."""
        faces, self.asked = list(dice), []

        def policy(question):
            for language in LANGUAGES:
                Voice(language, self.rules.pack.name_of)(question.text)
            if question.kind == "die":
                return str(faces.pop(0) if faces else 1)
            topic = question.text.id.rpartition(".")[2]
            if question.id != "table":
                return question.default
            self.asked.append(topic)
            answer = answers.get(topic, question.default)
            if isinstance(answer, list):
                answer = ",".join(str(self.unit(name).id) for name in answer)
            question.check(str(answer))
            return str(answer)

        played = play(order, self.campaign, self.rules, typed=True, policy=policy)
        assert not faces
        self.campaign = played.campaign
        self.told = [event.say.id for event in played.events]
        self.log = " ".join(self.voice(event.say) for event in played.events)

    def do(self, name, verb, *targets, what="", dice=(), **answers):
        unit, deed = self.unit(name), Deed(verb, what, tuple(self.unit(t).id for t in targets))
        self.order(Go(unit.warband, unit.id, (deed,)), dice, **answers)

    def end(self, dice=(), **answers):
        battle = self.campaign.battle
        self.order(EndTurn(battle.side(battle.turn).warband), dice, **answers)

    def card(self, name):
        card = self.rules.combat.unit_card(self.campaign.battle, self.unit(name))
        return {self.voice(label): value for label, value in card.stats}

    def preview(self, name, verb, target):
        deed = Deed(verb, units=(self.unit(target).id,))
        return self.rules.combat.preview(self.campaign.battle, self.unit(name), deed)


@pytest.fixture
def game():
    return Tabletop().train("Anna", skills={"fighting": 8, "shooting": 8})


def mage(game, *spells):
    return game.train("Anna", skills={"magic": 12}, edges=("mage",), spells=spells).begin()


@pytest.mark.parametrize(("helpers", "status"), [(0, "active"), (1, "dying")])
def test_helpers_are_asked_and_count_in_the_roll(game, helpers, status):
    game.train("Yuri", skills={"fighting": 6}).begin()
    game.do("Anna", "attack", "Yuri", dice=[4, 5, 5][: 1 + 2 * helpers], helpers=helpers)
    assert game.asked[0] == "helpers"
    assert game.unit("Yuri").status == status


def test_a_shot_asks_range_and_cover_and_the_next_has_them_ready(game):
    game.train("Anna", gear="bow").begin(darkness=-1)
    before = game.preview("Anna", "shoot", "Yuri").promise
    game.do("Anna", "shoot", "Yuri", dice=[7], range=1, cover=-1)
    assert game.asked == ["range", "cover"]
    assert "making 3" in game.log
    game.end()
    game.end()
    assert game.preview("Anna", "shoot", "Yuri").promise < before


def test_a_prone_target_is_asked_how_close_he_is(game):
    game.train("Anna", gear="bow").begin().unit("Yuri").posture = "prone"
    game.do("Anna", "shoot", "Yuri", dice=[2])
    assert game.asked == ["range", "cover", "within"]


def test_a_pistol_asks_whether_it_is_point_blank(game):
    pistol = next(key for key, one in game.rules.pack.gear.items() if one.point_blank)
    game.train("Anna", gear=pistol).begin().do("Anna", "shoot", "Yuri", dice=[2], point_blank="yes")
    assert "point_blank" in game.asked
    assert "range" not in game.asked


def test_hiding_needs_the_players_word_for_the_cover(game):
    game.begin()
    anna = game.unit("Anna")
    assert game.refuses(Go(anna.warband, anna.id, (Deed("hide"),)), "no") == "town.no.cover"


def test_leaving_melee_draws_a_free_attack_from_those_named(game):
    game.begin().do("Boris", "move")
    assert "town.leaves_melee" not in game.told
    game.do("Anna", "move", dice=[2], leaves=["Yuri"])
    assert game.told.count("town.leaves_melee") == 1


def test_first_strike_asks_who_is_reached(game):
    game.train("Yuri", edges=("first_strike",)).begin()
    game.do("Anna", "move", dice=[2], reaches=["Yuri"])
    assert "town.strikes_first" in game.told


@pytest.mark.parametrize(("is_off", "status"), [("no", "active"), ("yes", "fled")])
def test_one_who_is_alone_panics_and_may_run_off_the_table(game, is_off, status):
    game.begin().end(dice=[2], alone=["Yuri"], off_the_table=is_off)
    assert "town.panics" in game.told
    assert game.unit("Yuri").status == status


def test_a_fall_is_seen_by_those_said_to_be_near(game):
    game.begin().do("Anna", "attack", "Yuri", dice=[5, 5, 5], near=["Zoya"], adjacent=["Zoya"])
    assert [game.unit(name).saw_a_fall for name in ("Xenia", "Zoya")] == [False, True]


def test_a_blast_hits_those_under_the_template(game):
    mage(game, "blast").do(
        "Anna", "cast", what="blast", dice=[7, 5, 5, 5, 5], template=["Yuri", "Zoya"]
    )
    assert [game.unit(n).is_standing for n in ("Xenia", "Yuri", "Zoya")] == [True, False, False]


@pytest.mark.parametrize("spell", ["teleport", "flight"])
def test_spells_of_travel_name_no_cell(game, spell):
    mage(game, spell).do("Anna", "cast", what=spell, dice=[7])
    assert "town.table.carried" in game.told


def test_a_wall_is_kept_up_with_no_cells(game):
    mage(game, "wall").do("Anna", "cast", what="wall", dice=[7])
    assert [(one.power, one.cells) for one in game.campaign.battle.kept] == [("wall", ())]


def test_a_strangers_figures_are_unknown_until_typed_and_then_stay(game):
    game.begin(count=3)
    assert set(game.card("Orc 1").values()) == {"?"}
    assert not game.preview("Anna", "attack", "Orc 1").odds
    game.do("Anna", "attack", "Orc 1", dice=[2], figure=7)
    assert [game.card("Orc 1")[name] for name in ("Parry", "Toughness")] == [7, 7]
    assert game.preview("Boris", "attack", "Orc 1").odds
    game.do("Boris", "attack", "Orc 1", dice=[2])
    assert "figure" not in game.asked
    game.do("Clara", "attack", "Orc 2", dice=[2])
    assert game.card("Orc 2")["Parry"] == 7
    game.end()
    game.do("Orc 1", "attack", "Anna", dice=[2], figure=12)
    assert "weapon" in game.asked
    assert game.card("Orc 1")["Parry"] == 7


def test_the_other_player_names_damage_recovery_and_rout(game):
    game.begin(count=2).unit("Orc 2").shaken = True
    game.end(recovered=["Orc 2"])
    assert not game.unit("Orc 2").shaken
    game.do("Orc 1", "hit", "Denis", damage=20)
    assert not game.unit("Denis").is_standing
    game.end()
    game.do("Anna", "attack", "Orc 1", dice=[5, 5, 5])
    game.end(routs="yes")
    assert (game.band.aftermath.outcome, game.band.aftermath.opponent) == ("won", "Orc")
    assert game.campaign.warband(game.theirs).aftermath is None


def test_typed_orders_name_strangers_as_actors_and_targets(game):
    game.begin(count=2, first=2)
    anna, orc = game.unit("Anna"), game.unit("Orc 2")
    state = game.campaign, game.rules, vocabulary(game.rules.pack)
    hit = Go(orc.warband, orc.id, (Deed("hit", units=(anna.id,)),))
    assert parse_line("orc 2: hit Anna", *state) == (hit,)
    assert parse_line("Anna: attack Orc 2", *state)[0].deeds[0].units == (orc.id,)


@pytest.mark.parametrize(("winner", "loot"), [(1, [30, 0]), (2, [0, 30]), (0, [30, 30])])
def test_the_players_call_gives_the_loot_to_the_winner(game, winner, loot):
    game.begin().give(CallBattle(game.ours, winner, 30))
    assert [band.aftermath.loot for band in game.campaign.warbands] == loot


def test_a_battle_on_the_map_cannot_be_called(game):
    game.start()
    assert game.refuses(CallBattle(game.ours, 1)) == "battle.not_at_table"


@pytest.mark.parametrize("terms", [{"count": 0}, {"rounds": 0}, {"darkness": 1}])
def test_impossible_terms_are_refused(game, terms):
    order = StartAtTable(game.ours, **{"count": 2, "opponent": "Orc"} | terms)
    assert game.refuses(order) == "core.bad_number"
