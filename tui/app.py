"""The app: what a key does on any page, and running on a terminal.

A key is handled to the end before the next is read, so keys typed ahead never race a new page.
"""

import os
from collections.abc import Callable
from functools import partial

from textual import events

from data.words.voice import LANGUAGES
from domain.core.say import say
from tui.actions import KEYS, Command, Key, key_of
from tui.terminal.chords import AltPrefix
from tui.widgets.dialogs import Confirm
from tui.widgets.page import Page
from tui.widgets.page_app import MIN_HEIGHT, MIN_WIDTH, TRUE_COLOUR, PageApp

__all__ = ["MIN_HEIGHT", "MIN_WIDTH", "WarbandApp"]

DOUBLED_WITHIN = 0.25  # Seconds between the two presses of a doubled key.
_COLOUR_COUNTS = {"truecolor": TRUE_COLOUR, "256": 256}


class WarbandApp(PageApp):
    def __init__(self, first_page: "Callable[[WarbandApp], Page]", language: str = "en") -> None:
        if os.environ.get("NO_COLOR") == "":  # By no-color.org that is unset; by Textual it is set.
            del os.environ["NO_COLOR"]
        super().__init__(language)
        self.may_suspend = True
        self.doubled_within = 0.0  # A program's keys come at once, and each is meant.
        self._first_page = first_page
        self._is_on_terminal = False
        self._failure: Exception | None = None
        self._entered_at: float | None = None  # If the last key was Enter.
        self._has_alt = False

    def commands(self) -> list[Command]:
        """What works now: the top page's commands, then the global ones that it leaves alone."""
        own, is_alone = super().commands(), len(self.pages) == 1
        everywhere = [
            *([] if is_alone else [Command("back", self.back)]),
            Command("palette", self._find, shown=not self.page.dialog),
            Command("language", self._next_language, shown=False),
            Command("quit", self._quit, shown=is_alone),
            Command("looks", self._choose_looks, shown=is_alone),
            Command("help", self._help),
        ]
        taken = {command.action for command in own}
        return [*own, *(command for command in everywhere if command.action not in taken)]

    def _find(self) -> None:
        from tui.widgets.help import palette

        self.open(palette(self))

    def _help(self) -> None:
        from tui.widgets.help import help_page

        self.open(help_page(self))

    def _next_language(self) -> None:
        self.set_language(LANGUAGES[LANGUAGES.index(self.voice.language) - 1])

    def _choose_looks(self) -> None:
        from tui.widgets.looks import LooksDialog

        if not any(isinstance(page, LooksDialog) for page in self.pages):
            self.open(LooksDialog(self))

    def _quit(self) -> None:
        if any(page.unsaved for page in self.pages):
            self.open(Confirm(self, say("ui.quit_unsaved"), self._end))
        else:
            self._end()

    def _end(self) -> None:
        self.is_ending = True
        self.exit()

    def _suspend(self) -> None:
        if self.may_suspend:
            self.action_suspend_process()
        else:
            self._input(partial(self.tell, say("ui.no_suspend"), error=True))

    def press(self, key: Key) -> None:
        of_a_shell = {"ctrl+l": self.repaint, "ctrl+z": self._suspend}
        if key.name in ("ctrl+c", "ctrl+q"):
            self._end()
        elif key.name in of_a_shell and not any(key.name in keys for keys in KEYS.values()):
            of_a_shell[key.name]()
        else:
            self._input(partial(self._dispatch, key))

    def _press_with_alt(self, key: Key) -> None:
        """Alt and a key are the same bytes as Escape and that key, when a slow line joins them.

        Where the player types, they are never Escape: the rest of his text would run as commands.
        """
        if self.pages and self.page.is_typing:
            self.press(Key(f"alt+{key.name}"))
        else:
            self.press(Key("escape"))
            self.press(key)

    def _input(self, handler: Callable[[], object]) -> None:
        # Keys typed ahead of quitting must not give orders that nobody will see.
        if self.pages and not self.too_small and not self.is_ending:
            self.notice = None
            self.attempt(handler)

    def _dispatch(self, key: Key) -> None:
        # A refusal is kept through the Escapes that it may take to get back to a tab.
        if key.name not in (*KEYS["back"], *KEYS["rulebook"]):
            self.refused = None
        if self.page.wants(key):
            self.page.take(key)
            return
        matches = [command for command in self.commands() if key.name in command.keys]
        if allowed := [command for command in matches if command.refusal is None]:
            allowed[0].run()
        elif matches and matches[0].refusal:
            self.tell(matches[0].refusal, error=True)

    def _key_event(self, event: events.Key) -> None:
        has_alt, self._has_alt = self._has_alt, isinstance(event, AltPrefix)
        if self._has_alt:
            return
        key = key_of(event.character or "") if event.is_printable else Key(event.key)
        if event.key.startswith("alt+"):  # As Textual's own parser reports it.
            has_alt, key = True, key._replace(name=key.name.removeprefix("alt+"))
        last, self._entered_at = self._entered_at, event.time if key.name == "enter" else None
        if last is not None and key.name == "enter":
            self.is_doubled = 0 <= event.time - last < self.doubled_within
        try:
            (self._press_with_alt if has_alt else self.press)(key)
        finally:
            self.is_doubled = False

    def on_mount(self) -> None:
        for signal in (self.app_resume_signal, self.theme_changed_signal):
            signal.subscribe(self, lambda _: self.repaint())
        self.attempt(self._open_first_page)

    def _open_first_page(self) -> None:
        if (page := self._first_page(self)) not in self.pages:
            self.open(page)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._key_event(event)
        elif isinstance(event, events.Paste):
            self._input(lambda: self.page.paste(event.text))
        elif not isinstance(event, events.MouseEvent | events.AppFocus | events.AppBlur):
            await super().on_event(event)
            if isinstance(event, events.Resize) and self.screen_stack:
                # A window that shrinks and grows back has lost its text, at an unchanged size.
                self.repaint()
            return
        await self.stack_settled()

    def attempt(self, handler: Callable[[], object]) -> None:
        self._or_fail(partial(super().attempt, handler))

    def redraw(self) -> None:
        self._or_fail(super().redraw)

    def _or_fail(self, work: Callable[[], None]) -> None:
        """Ends without Textual's traceback: `play` raises the error once the terminal is sane."""
        try:
            work()
        except Exception as error:
            if not self._is_on_terminal:
                raise
            self.fail(error)

    def fail(self, error: Exception) -> None:
        self._failure = self._failure or error
        self._end()

    def play(self) -> None:
        """Runs the app, leaving the mouse to the terminal so that text can be selected."""
        self._is_on_terminal, self.doubled_within = True, DOUBLED_WITHIN
        self.colour_count = _COLOUR_COUNTS.get(self.console.color_system or "", 16)
        if os.name == "posix":
            from tui.terminal import speed_up

            self.driver_class = speed_up.driver_class()
        self.run(mouse=False)
        if self._failure:
            raise self._failure
