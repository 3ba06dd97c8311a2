"""A player who presses keys at random. One seed is one sitting, and always the same one."""

import asyncio
import os
import pkgutil
import re
import shutil
import sys
import unicodedata
from collections import Counter, deque
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from itertools import product
from pathlib import Path
from random import Random

import pytest

import tui
from data.house.packs import starter
from data.words.voice import LANGUAGES, Voice
from domain.orders.fighting import StartBattle
from domain.orders.tabletop import StartAtTable
from saves.campaigns import library
from saves.campaigns.check import check
from saves.campaigns.sample import create_sample, town_sample
from saves.disk.files import SUFFIX
from saves.hosting.guests import GuestList
from saves.play.session import Session
from tests.support import evening
from tests.support.exports import HOSTILE, hostile_sample, play_on
from tests.support.keys import playing
from tests.support.saves import report
from tui.actions import DEFAULT_KEYS, KEYS, MOVES, key_of
from tui.launch import make_app
from tui.screens.battle import fairness
from tui.screens.parts import file_picker
from tui.screens.shell.tab import Tab
from tui.simulator import Simulation
from tui.widgets.form import Form
from tui.widgets.lines import text_of, width_of
from tui.widgets.page import Page
from tui.widgets.pick import Pick

IMPORTS = Path(__file__).parents[1] / "imports"
STARTS = (
    *("empty", "sample", "aftermath", "rivals", "long"),
    *("map", "table", "bare", "computer", "seated"),  # In the middle of a battle.
    *("town", "evening"),
)
_IN_TOWN = STARTS[-2:]
SETTINGS = list(product(("town", "doors"), LANGUAGES))

_CHARACTERS = (
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюяАБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    "0123456789",
    "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
    "🎲🐺漢²½٣İß№é",
)
_NAMED = (
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "tab", "shift+tab"),
    *("enter", "escape", "space", "backspace", "delete", "insert", "f1", "f5"),
    *("ctrl+a", "ctrl+e", "ctrl+u", "ctrl+w", "ctrl+k", "ctrl+left"),
)
_WORDS = ("1", "2", "4", "6", "12", "0", "-3", "Ёж", "Anna", "[/]", "end", "конец", "..", "~/")
_PASTES = (
    *HOSTILE,
    *("", " \t ", "\x1b[2J\x1b]0;x\x07\x00\x9b", "a\r\nb\u2028c\u202ed", "e\u0301" * 40),
    *("👩‍👩‍👧 🇷🇺 ❤️", "\u0301\u200b", "漢" * 90, "9" * 5000, "²", "1e9", "3 4 5 6", "\udcff"),
    *("../..", "/", "no/such/folder.txt", "%s {0} '; --", "A: move Z99; attack\nend"),
)
_SIZES = ((80, 24), (80, 24), (81, 25), (100, 30), (133, 43), (200, 24), (80, 60))
_TOO_SMALL = ((59, 20), (60, 19), (40, 10), (3, 2), (1, 1))
_TOO_EASY = {"quit": 0.05, "language": 0.2, "help": 0.2, "palette": 0.1, "back": 0.3}
_ONWARD = ("end_turn", "back", "choose", "done", "open", "mark")
_PATIENCE = 6000  # Glances, of a fiftieth of a second each.


def modules():
    names = (one.name for one in pkgutil.walk_packages(tui.__path__, "tui."))
    return [import_module(name) for name in names if name != "tui.__main__"]


def every_page():
    """The app's own kinds of page, bases among them."""
    kinds = {one for module in modules() for one in vars(module).values() if isinstance(one, type)}
    return {kind for kind in kinds if issubclass(kind, Page)}


@contextmanager
def fenced(folder):
    """Any path that is typed or walked to leads into the folder.

    Simulations are of one battle, and a message that lacks words or a figure is an error.
    """
    typed_path, enter = file_picker.typed_path, file_picker.FilePicker._enter
    sentence = Voice._sentence

    def inside(path):
        return path if Path(os.path.normpath(path)).is_relative_to(folder) else folder

    def whole_sentence(voice, message):
        if ":" not in message.id:
            assert voice.knows(message.id), f"no words for {message.id}"
            blanks = re.findall(r"(?<!{){(\w+)", voice._template(message.id))
            assert set(blanks) <= set(message.args), f"a blank is left in {message.id}"
        return sentence(voice, message)

    with pytest.MonkeyPatch.context() as patch:
        for name in ("HOME", "USERPROFILE"):
            patch.setenv(name, str(folder))
        patch.setenv("WARBAND_HOME", str(folder / ".warband"))
        patch.chdir(folder)
        for module in modules():
            if vars(module).get("typed_path") is typed_path:
                patch.setattr(module, "typed_path", lambda *args: inside(typed_path(*args)))
        patch.setattr(
            file_picker.FilePicker, "_enter", lambda page, to, on="": enter(page, inside(to), on)
        )
        patch.setattr(fairness, "Simulation", lambda matchup, _: Simulation(matchup, 1, jobs=1))
        patch.setattr(Voice, "_sentence", whole_sentence)
        yield


def _lay_out_files(folder, rules, language):
    """Something for the file picker to find, sound and not."""
    shutil.copytree(IMPORTS, folder, dirs_exist_ok=True)
    (folder / "Папка [b] 🎲").mkdir()
    (folder / "bad.toml").write_text("rules = 3\n[gear\n")
    (folder / "house.toml").write_text(starter(rules, language), encoding="utf-8")


def _evening_in_town(path, language, seed):
    """Each side holds a captive, and the first has a patient and its round in town to do."""
    session = evening.in_town(path, seed, language=language)
    evening.fight(session, 0, {1: evening.CAPTURED}, "toll_gate")
    evening.fight(session, 1, {2: evening.CAPTURED, 3: evening.LAME, 4: evening.DEAD})
    return session


def _make_campaign(start, rules, language, seed):
    path = library.new_path("Monkey")
    if start == "town":
        session = town_sample(path, language, rules, seed, opponent="simple")
    elif start == "evening":
        session = _evening_in_town(path, language, seed)
    elif start == "rivals":
        session = create_sample(path, language, rules, seed, rivals=["simple"] * 2)
    elif seed // len(SETTINGS) % 2:
        session = hostile_sample(path, language, seed, rules)
    else:
        session = create_sample(path, language, rules, seed)
    with session:
        first, second, *_ = (band.id for band in session.campaign.warbands)
        mission = Random(seed).choice(list(session.rules.pack.missions))
        if start in ("map", "computer", "seated"):
            players = ("", "simple" if start == "computer" else "")
            session.give(StartBattle(first, second, mission, players), unattended=True)
        elif start in ("table", "bare"):
            enemy = {"enemy": second} if start == "table" else {"count": 4, "opponent": "Ёж [/]"}
            session.give(StartAtTable(first, **enemy), unattended=True)
        elif start == "aftermath":
            session.give(report(session, first, fallen=3), unattended=True)
        elif start == "long":
            play_on(session, seed, 80)
        if session.campaign.live_battle:
            session.remember("tab", "battle")
        elif start in _IN_TOWN:
            session.remember("tab", "town")
    library.set_last_opened(path)


class Monkey:
    """The seed picks the start, the rule set and the language, so that a range covers them all."""

    def __init__(self, seed, folder, start=None):
        self.seed, self.folder = seed, folder.resolve()
        self.start = start or STARTS[seed % len(STARTS)]
        self.rules, self.language = SETTINGS[(seed + seed // len(STARTS)) % len(SETTINGS)]
        if self.start in _IN_TOWN:
            self.rules = "town"
        self.random = Random(seed)
        self.done = Counter()
        self.pages = Counter()
        self.last = deque(maxlen=40)
        self._tried = Counter()
        # How often it keeps to a tab's own commands. Some sittings roam, and some fight.
        self._stays = {"battle": self.random.choice((0.7, 0.95, 1)), "town": 0.85}

    def __str__(self):
        return f"seed {self.seed} ({self.start}, {self.rules}, {self.language})"

    async def play(self, keys):
        """Any failure carries the seed, the last keys and the last screen."""
        self.screen = ""
        try:
            with fenced(self.folder):
                _lay_out_files(self.folder, self.rules, self.language)
                if self.start != "empty":
                    _make_campaign(self.start, self.rules, self.language, self.seed)
                while self.done["keys"] < keys:
                    await self._run_the_app(keys)
                    self._check_saves()
        except BaseException as failure:
            failure.add_note(f"{self}, key {self.done['keys']}: {' '.join(self.last)}")
            failure.add_note(self.screen)
            raise

    async def _run_the_app(self, keys):
        self._record("starts", "<start>")
        async with playing(self._make_app()) as self.player:
            self.app = self.player.app
            moves = {
                self._command: 50,
                self._go_on: 14,
                self._move_about: 12,
                self._plain_key: 14,
                self._type: 3,
                self._paste: 4,
                self._tick: 12,
                self._resize: 1.5,
                self._import_a_sheet: 0.8,
                self._write_a_fighter_in: 0.5,
                self._quit: 0.15,
            }
            while self.done["keys"] < keys and not self.app._exit:
                await self.random.choices(list(moves), moves.values())[0]()
                await self._see_simulation_out()
                if len(self.app.pages) > 1 and self.random.random() < 0.12:
                    await self._press("escape")

    def _make_app(self):
        if self.start != "seated":
            return make_app(None, self.language, self.seed)
        path = library.last_opened()
        with Session.open(path) as session:
            names = [band.name for band in session.campaign.warbands]
        seat = "Nobody" if self.done["starts"] == 2 else self.random.choice(names)
        return make_app(path, self.language, self.seed, seat)

    def _check_saves(self):
        for path in sorted((library.home() / "campaigns").glob(f"*{SUFFIX}")):
            self.done["checks"] += 1
            assert check(path) == [], (path, check(path))

    def _record(self, kind, what):
        self.done[kind] += 1
        self.last.append(what)

    def _look(self):
        app, self.screen = self.app, self.player.text
        width, height = app.size
        assert len(app.canvas.lines) == height
        for row in app.canvas.lines:
            text = text_of(row)
            assert width_of(row) == width, ascii(text)
            if not text.isprintable():
                assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, text)), text
        if not app.too_small:
            assert self.player.footer.strip(), "no footer"
            self.pages[type(app.page)] += 1

    def _revision(self):
        return (desk := self.app.shelf.desk) and desk.session.revision

    async def _press(self, *keys):
        for key in keys:
            self._record("keys", "space" if key == " " else key)
            before = self._revision()
            await self.player.press(self.last[-1])
            self.done["keys that changed a campaign"] += self._revision() != before
            self._look()

    def _weight(self, command):
        """The less an action has been tried the likelier, but battles have to move on."""
        action, tried = command.action, self._tried[command.action]
        usual = _TOO_EASY.get(action, 1) * (0.1 if command.refusal else 1)
        if action.startswith("deed.") or action in _ONWARD:
            return usual * 0.6
        if action in ("retreat", "abandon", "call_battle", "play_out"):
            return usual * 0.05
        if action == "tab_battle" and self._is_away_from_battle():
            return 20
        if action == "tab_town" and self.start in _IN_TOWN and self.app.shelf.desk.tab != "town":
            return 5
        if action.startswith("tab_") or action in ("undo", "redo"):
            return max(0.08, usual / (1 + tried))
        return usual / (1 + tried) ** 2

    def _is_away_from_battle(self):
        desk = self.app.shelf.desk
        return desk.campaign.live_battle and desk.tab != "battle"

    async def _command(self):
        """One of the page's own, by its key or through the palette."""
        page = self.app.page
        commands = [one for one in self.app.commands() if one.action not in MOVES]
        if isinstance(page, Tab) and self.random.random() < self._stays.get(page.desk.tab, 0.4):
            own = page.desk.question.commands() if page.asking else page.own_commands()
            commands = [one for one in own if one.action not in MOVES] or commands
        command = self.random.choices(commands, map(self._weight, commands))[0]
        self._tried[command.action] += 1
        keys = [key for key in command.keys if not page.wants(key_of(key))]
        if keys and (self.random.random() < 0.95 or page.wants(key_of("/"))):
            await self._press(self.random.choice(keys))
        elif not page.wants(key_of("/")):
            await self._press("/", *self.app.voice(command.name)[:12], "enter")

    async def _go_on(self):
        if self.app.page.focused_field() and self.random.random() < 0.5:
            await self._type()
        await self._press("enter")

    async def _move_about(self):
        key = self.random.choice(("down", "down", "down", "right", "right", "tab", *_NAMED[:10]))
        await self._press(*[key] * self.random.randint(1, 4))

    async def _plain_key(self):
        await self._press(self.random.choice(self.random.choice((*_CHARACTERS, _NAMED, _NAMED))))

    async def _type(self):
        await self._press(*self.random.choice(_WORDS))

    def _is_in_camp(self):
        page = self.app.page
        return isinstance(page, Tab) and not (page.asking or page.desk.campaign.live_battle)

    async def _import_a_sheet(self):
        """Chance alone seldom gets as far as the preview."""
        if self._is_in_camp():
            await self._press("I", "down", "enter")
            await self._paste(self._a_sheet("doors_*" if self.rules == "doors" else "[er][nu]_*"))
            await self._press("tab")

    async def _write_a_fighter_in(self):
        """Goes down the form until a list of several choices opens."""
        if self._is_in_camp():
            await self._press("1", "t")
            form = self.app.page
            for _ in range(40):
                if not isinstance(form, Form) or self.app.page is not form:
                    return
                await self._press("down", "space")
                if isinstance(self.app.page, Pick):
                    await self._press("enter")

    def _a_sheet(self, name):
        files = sorted(IMPORTS.glob(f"{name}.txt"))
        return self.random.choice(files).read_text("utf-8", "replace")

    async def _paste(self, text=None):
        if text is None:
            text = self._a_sheet("*") if self.random.random() < 0.2 else self.random.choice(_PASTES)
        self._record("pastes", f"<paste {text[:20]!a}>")
        await self.player.paste(text)
        self._look()

    async def _tick(self):
        for _ in range(self.random.choice((1, 1, 3, 10))):
            if self.player.timers:
                self._record("ticks", "<tick>")
                self.player.tick()
                self._look()

    async def _resize(self):
        if self.random.random() < 0.3:
            await self._set_size(*self.random.choice(_TOO_SMALL))
            pages = list(self.app.pages)
            await self._plain_key()
            assert self.app.pages == pages, "a key worked on a screen that is too small"
        await self._set_size(*self.random.choice(_SIZES))

    async def _set_size(self, width, height):
        self._record("resizes", f"<{width}x{height}>")
        await self.player.resize(width, height)
        await _until(lambda: width_of(self.app.canvas.lines[0]) == width)
        self._look()

    async def _quit(self):
        await self._press("ctrl+q")

    async def _see_simulation_out(self):
        """Or the keys that follow would depend on the speed of the machine."""
        for page in self.app.pages:
            if isinstance(page, fairness.FairnessPage) and page.is_fighting and not self.app._exit:
                await _until(lambda page=page: not page.is_fighting)
                assert page.run.failure is None
                self._look()


class GuestMonkey(Monkey):
    """Comes in by a key. `opened` gathers the host's files that his keys open, list or write."""

    def __init__(self, seed, folder, start, role):
        super().__init__(seed, folder, start)
        self.role, self.opened, self.revisions = role, [], set()
        self._save = None

    def _make_app(self):
        save = self._save = library.last_opened()
        guests = GuestList(save)
        with Session.open(save) as session:
            self.revisions.add(session.revision)
            band = session.campaign.warbands[0].id if self.role == "player" else 0
        if not guests.guests():
            guests.admit(guests.invite(self.role, band), "SHA256:monkey")
        return make_app(save, self.language, guest=guests.guest("SHA256:monkey"))

    async def _run_the_app(self, keys):
        try:
            await super()._run_the_app(keys)
        finally:
            KEYS.update(DEFAULT_KEYS)

    async def _press(self, *keys):
        with files_touched() as touched:
            await super()._press(*keys)
        # The save's own journal, backups and guest list are the campaign's, whoever plays.
        near = (one for one in touched if one.is_relative_to(self.folder))
        self.opened += [
            one for one in near if one != self._save.parent and str(self._save) not in str(one)
        ]
        self.revisions.add(self._revision())

    def _look(self):
        super()._look()
        assert self.folder.name not in self.screen, "a path of the host is shown"


_touched = []
_FILE_EVENTS = ("open", "os.listdir", "os.scandir", "os.mkdir", "os.rename", "sqlite3.connect")


def _audit(event, arguments):
    if _touched and event in _FILE_EVENTS and isinstance(arguments[0], str | os.PathLike):
        _touched[-1].append(Path(arguments[0]).absolute())


@cache
def _listen():
    """A hook cannot be taken off again, so there is one for the run."""
    sys.addaudithook(_audit)


@contextmanager
def files_touched():
    _listen()
    _touched.append([])
    try:
        yield _touched[-1]
    finally:
        _touched.pop()


async def _until(condition):
    for _ in range(_PATIENCE):
        if condition():
            return
        await asyncio.sleep(0.02)
    raise AssertionError("waited in vain")
