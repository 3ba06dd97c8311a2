"""The open order's question, and the keys that answer it."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import say
from domain.core.table import APP_ROLLS, NO, YES
from tui.actions import Command, Key
from tui.screens.parts.odds import odds_bars, odds_lines
from tui.widgets.cursor import Cursor, marked
from tui.widgets.editing import EDITING
from tui.widgets.layout import box
from tui.widgets.lines import Line, Span, cells, clip, fit, line, styled, wrap
from tui.widgets.names import with_short_names
from tui.widgets.text_field import TextField

if TYPE_CHECKING:
    from saves.play.session import Pending
    from tui.screens.shell.open_campaign import Desk

# Letters stay commands, so that undo, language, help and quit work in the middle of a roll.
_TYPING = EDITING | {*"0123456789-", "space"}
_ANSWERING = ("choose", "yes", "no")


def _in_full(choice: Line, width: int, is_selected: bool) -> list[Line]:
    """On as many lines as it takes, since its end may say what it costs or risks."""
    first, *rest = wrap(choice, width - 2, indent=2)
    role = "selected" if is_selected else "plain"
    return [
        marked(first, width, is_selected),
        *(styled(fit(line("  ", row), width), role) for row in rest),
    ]


class QuestionPanel:
    """One question, as `desk.question` gives it.

    A `Tab` routes keys to it and draws it over its body. One that `embeds_question` calls `boxed`
    (or `lines` and `title`) from its own `body`.
    """

    def __init__(self, desk: "Desk", pending: "Pending") -> None:
        self.pending = pending
        self._desk = desk
        self._question = pending.question
        keys, default = [key for key, _ in pending.question.choices], pending.question.default
        if pending.question.dire and pending.question.pool is None and YES in keys:
            default = YES  # Enter must not let a fighter die with his shield whole.
        self._cursor = Cursor(lambda: len(keys), keys.index(default) if default in keys else 0)
        self._picked = [key for key in default.split(",") if key in keys]
        self._field = TextField(default, limit=60)

    @property
    def title(self) -> str:
        """Names the warband that is asked."""
        battle = self.pending.battle
        names = {side.warband: side.name for side in battle.sides} if battle else {}
        names |= {band.id: band.name for band in self._desk.campaign.warbands}
        return names.get(self._question.warband, "")

    def boxed(
        self, width: int, height: int, *, events: bool = True, full: bool = False
    ) -> list[Line]:
        """`lines` in a titled box: as high as they need, or with `full` exactly `height`."""
        inside = self.lines(width - 4, height - 2, events=events)
        return box(inside, width, height if full else None, self.title, self._cursor.hint)

    def lines(self, width: int, height: int, *, events: bool = True) -> list[Line]:
        """At most `height` lines: the events so far, the question, its odds and the answers."""
        voice, question = self._desk.app.voice, self._question
        text = wrap(Span(voice(with_short_names(question.text)), "title"), width)
        gain = self._gain(width)
        odds = odds_lines(voice, question.odds, width)
        least = min(len(question.choices), 3) if self._is_list else 1
        text = [*text[: max(height - least - len(gain) - len(odds), 2)], *gain]
        odds = odds[: max(height - least - len(text), 0)]
        answers = self._answers(width, height - len(text) - len(odds))
        told = self._events(width) if events else []
        spare = height - len(text) - len(answers)
        bars = odds_bars(voice, question.odds, width)
        longest = max((cells(voice(outcome)) for outcome, _ in question.odds), default=0)
        if len(bars) + min(len(told), 4) <= spare and longest + 10 <= width:
            odds = bars
        spare -= len(odds)
        told = told[-spare:] if spare > 1 else []
        return [*told, *text, *odds, *([[]] if spare > len(told) else []), *answers]

    def commands(self) -> list[Command]:
        question = self._question
        if waiting := self._desk.session.why_not_answer():
            return [Command(key, self._submit_typed, waiting, shown=False) for key in _ANSWERING]
        back = Command("undo", self._desk.undo, label=say("shell.back_out"))
        if self._is_typed:
            by_app = question.kind == "die" and not self._field.text.strip()
            label = say("shell.app_rolls") if by_app else None
            return [Command("done", self._submit_typed, label=label), back]
        if question.kind == "many":
            done = Command("done", lambda: self._desk.answer(",".join(self._picked)))
            return [Command("mark", self._mark), done, back, *self._cursor.commands()]
        choose = Command("choose", lambda: self._desk.answer(self._under_cursor))
        if self._is_list:
            return [choose, back, *self._cursor.commands()]
        return [
            Command("yes", partial(self._desk.answer, YES)),
            Command("no", partial(self._desk.answer, NO)),
            choose,
            back,
            *(
                Command(move, self._switch, label=say("ui.switch"), shown=False)
                for move in ("left", "right", "up", "down", "next")
            ),
        ]

    def wants(self, key: Key) -> bool:
        return self._is_typed and key.name in _TYPING and not self._desk.session.why_not_answer()

    def take(self, key: Key) -> None:
        self._field.take(key)

    def paste(self, text: str) -> None:
        if self._is_typed:
            self._field.insert(text)

    @property
    def _is_typed(self) -> bool:
        return self._question.kind in ("die", "number")

    @property
    def _is_list(self) -> bool:
        keys = {key for key, _ in self._question.choices}
        return self._question.kind == "many" or (not self._is_typed and keys != {YES, NO})

    @property
    def _under_cursor(self) -> str:
        return self._question.choices[self._cursor.index][0]

    def _switch(self) -> None:
        self._cursor.index = 1 - self._cursor.index

    def _mark(self) -> None:
        if not self._question.choices:
            return
        if self._under_cursor in self._picked:
            self._picked.remove(self._under_cursor)
        else:
            self._picked.append(self._under_cursor)

    def _submit_typed(self) -> None:
        text = self._field.text.strip()
        self._field.selected = bool(text)  # If it is refused, the next digit replaces it.
        if self._question.kind == "die":
            self._desk.answer(*(text.split() or [APP_ROLLS]))
        else:
            self._desk.answer(text)

    def _gain(self, width: int) -> list[Line]:
        """What saying yes would buy."""
        if (gain := self._question.gain) is None:
            return []
        words = self._desk.app.voice("intents.gain.line", **gain._asdict())
        return wrap(Span(words, "good"), width)

    def _events(self, width: int) -> list[Line]:
        voice = self._desk.app.voice
        said = (voice(with_short_names(event.say)) for event in self.pending.events)
        rows = [row for sentence in said for row in wrap(sentence, width, indent=2)]
        return [*rows, []] if rows else []

    def _answers(self, width: int, height: int) -> list[Line]:
        voice, question = self._desk.app.voice, self._question
        if waiting := self._desk.session.why_not_answer():
            return wrap(Span(voice(with_short_names(waiting)), "warn"), width)
        hint: list[Line] = []
        if question.kind != "choice":
            words = voice(f"shell.hint.{question.kind}", low=question.low, high=question.high)
            hint = [styled(row, "dim") for row in wrap(words, width)]
        if self._is_typed:
            return [line("> ", self._field.draw(width - 2)), *(hint if len(hint) < height else [])]
        if self._is_list:
            hint = hint if len(hint) < height else []
            rows = [line(self._tick(key), voice(label)) for key, label in question.choices]
            room, at = height - len(hint), self._cursor.index
            listed = self._cursor.draw(rows, width, room)
            whole = [part for n, row in enumerate(rows) for part in _in_full(row, width, n == at)]
            return [*(whole if len(whole) <= room else listed), *hint]
        words_of = [voice(label) for _, label in question.choices]
        first, second = (
            marked(line(word), cells(word) + 4, n == self._cursor.index)
            for n, word in enumerate(words_of)
        )
        return [clip(line(first, "  ", second), width)]

    def _tick(self, key: str) -> str:
        if self._question.kind != "many":
            return ""
        return "[x] " if key in self._picked else "[ ] "
