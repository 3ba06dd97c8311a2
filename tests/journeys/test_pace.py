import pytest

from tests.support.pace import against_the_computer


@pytest.mark.parametrize(("rules", "seed"), [("town", 2), ("doors", 1)])
async def test_a_battle_takes_few_keys_and_asks_few_questions(tmp_path, rules, seed):
    async with against_the_computer(tmp_path / "c.db", rules, seed) as user:
        await user.fight_it_out()
        assert user.keys <= 250
        assert len(user.questions) <= 8
        assert all(one.gain for one in user.questions if one.pool)


async def test_nine_fighters_walk_for_three_keys_and_one_undo_takes_them_back(tmp_path):
    async with against_the_computer(tmp_path / "c.db", "town") as user:
        await user.take_the_field()
        before = [unit.at for unit in user.battle.of_side(1)]
        await user.press("*")
        assert "Everyone yet to go: 9" in user.player.text
        assert [unit.at for unit in user.battle.of_side(1)] == before
        await user.press("enter u")
        assert [unit.at for unit in user.battle.of_side(1)] == before
        await user.press("* enter e")
        after = [unit.at for unit in user.battle.of_side(1)]
        assert sum(old != new for old, new in zip(before, after, strict=True)) == 9
        assert user.battle.round == 2


async def test_a_marked_group_takes_its_own_order_and_the_last_kind_comes_first(tmp_path):
    async with against_the_computer(tmp_path / "c.db", "town") as user:
        await user.take_the_field()
        before = {unit.id: unit.at for unit in user.battle.of_side(1)}
        await user.press("+ + y")
        group = set(user.field.marked)
        assert {sketch.fighter for sketch in user.field.sketches} == group
        await user.press("enter")
        assert {u.id for u in user.battle.of_side(1) if u.at != before[u.id]} == group
        assert not user.field.marked
        for keys in ("* down down enter", "e", "*"):
            await user.press(keys)
        assert "Follow the leader" in user.player.selected


async def test_enter_on_a_far_enemy_offers_to_close_with_him(tmp_path):
    async with against_the_computer(tmp_path / "c.db", "town") as user:
        await user.take_the_field()
        enemy, own = user.battle.standing(2)[0], user.field.unit
        across, down = enemy.at.x - own.at.x, enemy.at.y - own.at.y
        await user.press("right " * across + "down " * down + "up " * -down + "enter")
        assert f"Close with {enemy.name}" in user.player.selected
        await user.press("enter")
        assert user.battle.unit(own.id).at.x > own.at.x


async def test_the_instructions_in_force_are_shown_and_can_be_changed(tmp_path):
    async with against_the_computer(tmp_path / "c.db", "town") as user:
        await user.press("2 f enter /")
        await user.player.type("Standing")
        await user.press("enter enter")
        assert "morale rolls: roll without asking" in user.player.text
        await user.press("enter enter")
        assert [(one.offer, one.when) for one in user.battle.side(1).instructions] == [
            ("reroll", "ask")
        ]
        await user.press("u u")
        assert user.session.campaign.live_battle is None
