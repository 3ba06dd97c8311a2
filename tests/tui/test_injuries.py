import pytest

from domain.orders.aftermath import Award
from tests.support.aftermath import ODD_NAMES, camp, campaign_of, named, opened, report, row_of
from tui.widgets.charset import Charset


def beaten(tmp_path, **options):
    session = camp(tmp_path, **options)
    report(session, "lost", "out", "dying", "stabilized", "active")
    return session


def lit(player):
    spans = (span for row in player.app.canvas.lines for span in row)
    return " ".join("".join(span.text for span in spans if "lit" in span.role.split()).split())


def injuries(player):
    return [fate.injury for fate in campaign_of(player).warbands[0].aftermath.fates[:3]]


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_the_roll_and_all_nine_chances_are_shown(tmp_path, language):
    async with opened(beaten(tmp_path, names=ODD_NAMES), "3", language) as player:
        assert "2d6-5" in player.text
        assert player.text.count("%") == 9
        assert "28%" in row_of(player, "%")


async def test_the_result_stays_until_the_player_moves_on(tmp_path):
    async with opened(beaten(tmp_path), "3 t 1 space 2 enter") as player:
        assert named(campaign_of(player), "Anna").dead
        assert lit(player).startswith("* 2-5 Dead")
        await player.press("? escape")
        assert lit(player).startswith("* 2-5 Dead")
        assert "enter Next casualty" in player.footer
        await player.press("enter")
        assert player.selected.startswith("> Boris")
        assert injuries(player) == ["dead", "", ""]


async def test_nobody_rolls_twice(tmp_path):
    async with opened(beaten(tmp_path), "3 enter") as player:
        before = campaign_of(player)
        await player.press("t")
        assert "\n ! " in player.text
        assert campaign_of(player) == before


async def test_half_done_and_resumed(tmp_path):
    session = beaten(tmp_path)
    async with opened(session, "3 t 6 space 3 enter down down t 5 enter") as player:
        assert injuries(player) == ["laid_up", "", ""]
    async with opened(session, "5 enter") as player:
        assert injuries(player) == ["laid_up", "", "recovered"]
        assert player.selected.count("> Clara") == 1
    async with opened(session, "") as player:
        assert "> Boris" in player.selected
        await player.press("up")
        assert "Dice 9, -5 = 4" in player.text
        assert player.text.count("●") == 9


async def test_rolling_for_everyone_leads_to_the_award(tmp_path):
    async with opened(beaten(tmp_path), "3 a") as player:
        assert all(injuries(player))
        await player.press("enter")
        assert "enter Award it all" in player.footer


async def test_undo_returns_to_the_casualty(tmp_path):
    async with opened(beaten(tmp_path), "3 t 1 space 1 enter enter u") as player:
        assert not named(campaign_of(player), "Anna").dead
        assert player.selected.startswith("> Anna")
        assert "enter Roll" in player.footer


async def test_in_camp_it_lists_the_recovering(tmp_path):
    session = camp(tmp_path)
    report(session, "won", "active")
    session.give(Award(session.campaign.warbands[0].id))
    async with opened(session, "3") as player:
        assert "There is nothing to roll" in player.text
        assert "Nobody is recovering" in player.text
        await player.press("2 r down down down down space enter t 3 space 4 enter enter enter 3")
        assert row_of(player, "Anna") == "Anna Long recovery. Back after 2 battles."


async def test_the_chart_stays_as_he_faced_it(tmp_path):
    async with opened(beaten(tmp_path), "3") as player:
        faced = row_of(player, "Long recovery").split()[-1]
        await player.press("t 3 space 3 space 1 enter")
        assert named(campaign_of(player), "Anna").sheet.hindrances == ("one_arm",)
        assert row_of(player, "Long recovery").split()[-1] == faced


async def test_the_table_gives_the_totals_that_lead_to_each_result(tmp_path):
    async with opened(beaten(tmp_path), "3") as player:
        assert "2-5 Dead" in row_of(player, "Dead")
        assert "11-12 Recovered" in row_of(player, "Recovered")
        assert "Anna dies on 5 or less" in player.text
        await player.press("down down")
        assert "- Dead 0%" in row_of(player, "Dead")
        assert "Clara's life is safe" in player.text


async def test_the_roll_is_saved_before_the_dice_land(tmp_path):
    async with opened(beaten(tmp_path), "3") as player:
        player.app.motion = True
        header = player.text.split("\n")[0]
        await player.press("enter")
        assert injuries(player)[0]
        frames = []
        while not lit(player):
            assert "to roll" in player.selected
            assert player.text.startswith(header)
            frames.append(player.text)
            player.tick()
        assert len(set(frames)) == len(frames) > 3
        assert player.timers == []
        assert "1 of 3 rolled" in player.text


@pytest.mark.parametrize("key", ["enter", "a", "q", "escape"])
async def test_a_key_ends_the_motion_and_does_nothing_else(tmp_path, key):
    async with opened(beaten(tmp_path), "3") as player:
        player.app.motion = True
        await player.press(f"enter {key}")
        landed = player.text
        assert lit(player)
        assert injuries(player)[1:] == ["", ""]
        player.tick()
        assert (player.text, player.timers) == (landed, [])


async def test_without_motion_the_dice_land_at_once_and_have_an_ascii_form(tmp_path):
    async with opened(beaten(tmp_path), "3") as player:
        player.app.charset = Charset(ascii=True)
        await player.press("enter")
        assert lit(player)
        assert player.timers == []
        assert player.text.isascii()
        assert "|   o   |" in player.text or "| o   o |" in player.text


async def test_the_summary_follows_the_last_roll(tmp_path):
    keys = "3 t 1 space 2 enter enter t 2 space 3 enter enter t 1 space 1 space 5 enter enter"
    async with opened(beaten(tmp_path), keys) as player:
        assert "Dead: 1" in player.text
        assert row_of(player, "Boris") == "Boris Long recovery. Back after 2 battles."
        assert "Lame" in row_of(player, "Clara")
        assert row_of(player, "Next battle").endswith("6 of 7")
        assert row_of(player, "After 2 battles").endswith("7 of 7 with Boris")
        await player.press("escape")
        assert "Maimed" in lit(player)
        await player.press("s enter")
        assert "Dead: Anna. Hurt: Boris, Clara." in player.text
        await player.press("enter")
        assert "misses 2 battles" in row_of(player, "Boris  ")
        await player.press("z z")
        assert 'Nothing matches "zz"' in player.text
        await player.press("backspace backspace enter enter 3")
        assert "What battle 1 cost" in player.text
        assert "Lame" in row_of(player, "Clara")


async def test_the_endings_are_explained_where_they_are_chosen(tmp_path):
    async with opened(camp(tmp_path), "2 r down down down down space") as player:
        assert "Out of action: bled out" in player.text
        assert "Rolls 2d6-4: dies 17%, lasting harm 25%, misses battles 31%." in player.text
        await player.press("i")
        assert "Rolls 2d6: dies 0%" in player.text
        assert player.text.index("Stabilized") < player.text.index("Dying")
        await player.press("escape enter i")
        assert "How Anna could end the battle (won)" in player.text


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_a_larger_window_shows_more(tmp_path, language):
    async with opened(beaten(tmp_path), "3 t 1 space 2 enter", language) as player:
        sizes = []
        for size in ((120, 36), (160, 48)):
            await player.resize(*size)
            assert "10 11 12" in player.text
            sizes.append(sum(map(player.text.count, "┌╭")))
        assert sizes[0] < sizes[1]
        await player.press("s")
        assert player.text.count("Anna") == 2  # In the list of the dead, and over her card.


async def test_a_phone_gets_one_column_with_the_dice(tmp_path):
    async with opened(beaten(tmp_path), "3 t 4 space 5 enter") as player:
        await player.resize(60, 20)
        assert lit(player).startswith("* 9 Laid up")
        assert player.text.count("●") == 9
        assert "misses 1" in player.text
