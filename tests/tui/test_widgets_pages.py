import pytest

from data.words.voice import LANGUAGES, catalogue
from domain.core.say import BadInput, verbatim
from tests.support.keys import playing
from tui.actions import KEYS, Command
from tui.app import WarbandApp
from tui.widgets.dialogs import Ask, Confirm
from tui.widgets.fields import Heading, Many, Number, Select, Text, Toggle
from tui.widgets.form import Form
from tui.widgets.lines import line
from tui.widgets.page import Page
from tui.widgets.pick import Choice, Pick, PickMany
from tui.widgets.reader import Reader

GEAR = [
    Choice("Sword", "sword", most=2),
    Choice("Bow", "bow", refusal=verbatim("Too dear.")),
    Choice("Ёлка", "fir"),
]


class Home(Page):
    """Enter opens the page under test, and whatever is answered lands in `got`."""

    def __init__(self, app, make):
        super().__init__(app)
        self.make, self.got, self.visits = make, [], 0

    def shown(self):
        self.visits += 1

    def take_answer(self, answer):
        if "bad" in str(answer):
            raise BadInput("core.verbatim", text="Not that one.")
        self.got.append(answer)

    def commands(self):
        return [
            Command("open", lambda: self.app.open(self.make(self.app, self.take_answer))),
            Command("undo", lambda: self.got.append("undo")),
            Command("redo", lambda: self.got.append("redo"), verbatim("Nothing to redo.")),
            Command("keyless", lambda: self.got.append("keyless"), label=verbatim("Whistle")),
        ]

    def draw(self, width, height):
        return [line("Home [/] \x1b[31m")]


def start(make=None):
    return playing(WarbandApp(lambda app: Home(app, make), "en"))


def got(player):
    return player.app.pages[0].got


def hire_form(app, submit):
    fields = [
        Heading("Who"),
        Text("name", "Name", "Anna"),
        Number("xp", "XP", high=20),
        Select("hand", "Hand", GEAR),
        Toggle("leads", "Leads"),
        Many("gear", "Gear", GEAR),
    ]
    return Form(app, "Hire", fields, submit, lambda values, width: [line(f"= {values['xp']}")])


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_action_has_a_label(language):
    plain = {action for action in KEYS if "." not in action}  # The others are named by the rules.
    assert plain <= set(catalogue(language, "keys"))
    assert set(catalogue(language, "ui")) == set(catalogue("en", "ui"))


async def test_keys_work_on_either_layout_and_a_refusal_says_why():
    async with start() as player:
        assert player.text.startswith("Home [/] \ufffd[31m")
        await player.press("u г U")
        assert got(player) == ["undo", "undo"]
        assert "! Nothing to redo." in player.text
        await player.press("Д")
        assert "Nothing to redo." not in player.text
        assert player.footer.endswith("? Справка")


async def test_help_and_the_palette_list_the_commands():
    async with start() as player:
        await player.press(",")
        assert "Redo (not now). Nothing to redo." in player.text
        await player.press("escape . w h i enter")
        assert got(player) == ["keyless"]
        assert [page.visits for page in player.app.pages] == [3]


async def test_a_small_window_ignores_keys_until_it_grows():
    async with start() as player:
        await player.resize(59, 20)
        await player.press("u")
        assert "at least 60x20" in player.text
        await player.resize(100, 30)
        assert (got(player), player.text[:4]) == ([], "Home")


async def test_keys_after_quitting_do_nothing():
    async with start() as player:
        await player.press("q u")
        assert got(player) == []


async def test_ask_stays_open_on_a_problem_and_takes_any_text():
    async with start(lambda app, then: Ask(app, "Name", then, "Anna")) as player:
        await player.press("enter b a d enter")
        assert "Not that one." in player.text
        await player.press("ctrl+u")
        await player.type("й q?")
        await player.paste("a\nb")
        await player.press("enter")
        assert (got(player), len(player.app.pages)) == (["й q?a b"], 1)


async def test_a_dialog_is_removed_from_under_the_page_it_opens():
    def make(app, then):
        return Ask(app, "Name", lambda text: app.open(Reader(app, "Log", [*map(str, range(50))])))

    async with start(make) as player:
        await player.press("enter enter end")
        assert [type(page) for page in player.app.pages] == [Home, Reader]
        assert "│ 49 " in player.text


async def test_confirm_needs_a_clear_yes():
    async with start(lambda app, then: Confirm(app, verbatim("Sure?"), lambda: then(1))) as player:
        await player.press("enter enter enter escape enter n enter т")
        assert (got(player), len(player.app.pages)) == ([], 1)
        await player.press("enter y enter н enter right enter")
        assert got(player) == [1, 1, 1]


async def test_pick_narrows_and_refuses():
    async with start(lambda app, then: Pick(app, "Buy", GEAR, then)) as player:
        await player.press("enter down enter")
        assert "! Too dear." in player.text
        await player.press("z enter backspace е л enter")
        assert got(player) == ["fir"]


async def test_many_counts_up_to_the_most_and_skips_the_refused():
    async with start(lambda app, then: PickMany(app, "Buy", GEAR, then)) as player:
        await player.press("enter space right right down space down space space enter")
        assert got(player) == [["sword", "sword"]]


async def test_a_form_submits_every_kind_of_field():
    async with start(hire_form) as player:
        await player.press("enter O l y a tab 7 right")
        assert "= 8" in player.text
        await player.press("down right down space down space space enter enter")
        assert got(player) == [
            {"name": "Olya", "xp": 8, "hand": "fir", "leads": True, "gear": ["sword"]}
        ]


async def test_a_form_loses_nothing_unasked():
    async with start(hire_form) as player:
        await player.press("enter b a d down 9 9 down enter")
        assert "XP: enter a whole number from 0 to 20." in player.text
        await player.press("left enter")
        assert "Not that one." in player.text
        await player.press("q")
        assert "Quit and lose" in player.text
        await player.press("enter escape enter")
        assert player.app.page.values()["xp"] == 19
        await player.press("escape y")
        assert (got(player), len(player.app.pages)) == ([], 1)
