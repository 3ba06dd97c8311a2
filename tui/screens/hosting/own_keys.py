"""A guest has no settings file, so he moves his keys here, or pastes that file's `[keys]`."""

from functools import partial

from domain.core.say import say
from tui.actions import DEFAULT_KEYS, GROUPS, KEYS, Command
from tui.screens.parts.list_page import ListPage
from tui.screens.shell import guest_keys
from tui.screens.shell.open_campaign import Desk
from tui.widgets.dialogs import Ask, Confirm
from tui.widgets.layout import Column
from tui.widgets.lines import Cell, Span
from tui.widgets.page import titled

_ACTIONS = [(action, group) for group, actions in GROUPS.items() for action in actions]


class OwnKeysPage(ListPage):
    title = titled("hosting.keys.title")
    help = say("hosting.keys.help")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.app)
        self.desk = desk
        self._rows: dict[str, list[list[Cell]]] = {}  # By language.

    @property
    def _chosen(self) -> dict[str, list[str]]:
        return guest_keys.chosen(self.desk.session.recall(guest_keys.MEMO))

    def count(self) -> int:
        return len(_ACTIONS)

    def columns(self) -> list[Column]:
        action, keys = (self.voice(f"hosting.keys.{one}") for one in ("action", "keys"))
        return [Column(action, flex=True), Column(keys)]

    def rows(self) -> list[list[Cell]]:
        if self.voice.language not in self._rows:
            self._rows[self.voice.language] = [self._row(action) for action, _ in _ACTIONS]
        return self._rows[self.voice.language]

    def _row(self, action: str) -> list[Cell]:
        role = "key" if KEYS[action] == DEFAULT_KEYS[action] else "warn"
        return [self._label(action), Span(" ".join(KEYS[action]), role)]

    def _label(self, action: str) -> str:
        known = filter(self.voice.knows, (f"keys.{action}", action.replace("deed.", "deeds.")))
        return next(map(self.voice, known), action)

    def about(self) -> Cell:
        action, group = _ACTIONS[self.cursor.index]
        group_name, usual = say(f"terminal.group.{group}"), " ".join(DEFAULT_KEYS[action])
        return self.voice("hosting.keys.about", group=group_name, action=action, usual=usual)

    def commands(self) -> list[Command]:
        action = _ACTIONS[self.cursor.index][0]
        ask = partial(self._ask, action)
        none = None if self._chosen else say("hosting.keys.none_moved")
        return [
            Command("choose", ask, label=say("ui.change")),
            Command("revoke", self._ask_to_reset, none, say("hosting.keys.reset")),
            *self.cursor.commands(),
        ]

    def _ask(self, action: str) -> None:
        def move(typed: str) -> None:
            others = {one: keys for one, keys in self._chosen.items() if one != action}
            self._keep(others | ({action: typed.split()} if typed else {}))

        prompt = say("hosting.keys.prompt", usual=" ".join(DEFAULT_KEYS[action]))
        self.app.open(Ask(self.app, self._label(action), move, prompt=prompt, limit=60))

    def _ask_to_reset(self) -> None:
        self.app.open(Confirm(self.app, say("hosting.keys.ask_reset"), partial(self._keep, {})))

    def paste(self, text: str) -> None:
        self._keep(guest_keys.pasted(text))

    def _keep(self, chosen: dict[str, list[str]]) -> None:
        self.desk.session.remember(guest_keys.MEMO, guest_keys.put_in_force(chosen))
        self.desk.forget_drawn()
        self._rows.clear()
        self.app.tell(say("hosting.keys.kept"))
