"""What an import would add, before anything is added."""

from collections.abc import Callable
from typing import Self

from domain.core.say import Say, say
from domain.orders.camp import MOST_FIGHTERS
from domain.orders.enlist import Enlist
from domain.state.campaign import Match
from domain.state.fighter import Fighter, clean_name
from saves.archives.archive import Archive
from saves.importers import reading
from saves.importers.found import Found
from saves.importers.source import Source, encoding_name
from tui.actions import Command
from tui.screens.parts.card import card_lines
from tui.screens.shell.open_campaign import Desk
from tui.screens.transfer.importing_matches import Matcher
from tui.widgets.cursor import Cursor, marked
from tui.widgets.dialogs import Ask
from tui.widgets.layout import beside, box
from tui.widgets.lines import Line, Span, clip, line, wrap
from tui.widgets.page import Page, titled
from tui.widgets.pick import Choice, Pick, PickMany
from tui.widgets.reader import Reader

_LIST_WIDTH = 30
_WARNING_LINES = 4
_UNKNOWN_LINES = 4
_SHORT_LIST = 12


class PreviewPage(Page):
    title = titled("imports.title")
    help = say("imports.preview.help")

    def __init__(self, desk: Desk, found: Found, source: Source | None = None) -> None:
        super().__init__(desk.app)
        self.desk, self.rules = desk, desk.rules
        self.found = self._as_read = found
        self.spent = True
        self.source, self.encoding = source, ""
        self.matches: tuple[Match, ...] = ()  # Made here. The campaign gets them with the fighters.
        self.left_out = self._at_first()
        self.cursor = Cursor(lambda: len(self.found.fighters))
        self._named = ""
        self._move_in: Callable[[str], object] | None = None
        self._no_match = (
            self._matcher.refusal(found) if source else say("matching.nothing_to_match")
        )

    @classmethod
    def of_warband(cls, desk: Desk, archive: Archive, move_in: Callable[[str], object]) -> Self:
        """An exported warband comes whole, with its points as they are."""
        page = cls(desk, Found(tuple(archive.fighters)))
        page.rules, page._named, page._move_in = archive.rules, archive.name, move_in
        page.left_out = set()
        return page

    @property
    def chosen(self) -> tuple[Fighter, ...]:
        return tuple(one for n, one in enumerate(self.found.fighters) if n not in self.left_out)

    @property
    def _everyone(self) -> set[int]:
        return set(range(len(self.found.fighters)))

    def _at_first(self) -> set[int]:
        """From a bestiary the player picks a few; from a roster he drops a few."""
        return self._everyone if len(self.found.fighters) > MOST_FIGHTERS else set()

    @property
    def _matcher(self) -> Matcher:
        return Matcher(self.desk, self.desk.campaign.matches + self.matches, self._match)

    def commands(self) -> list[Command]:
        whole = say("imports.preview.whole") if self._move_in else None
        nobody = None if self.chosen or whole else say("imports.nobody")
        add = self._add if self.desk.warband and not whole else self._ask_name
        no_match = whole or self._no_match
        no_guess = None if self._guess else say("matching.no_guess")
        is_long = len(self.found.fighters) > _SHORT_LIST
        return [
            Command("enlist", add, nobody),
            Command("leave_out", self._leave_out, whole),
            Command("pick_imported", self._pick, whole, shown=is_long),
            Command("match_unknown", self._ask_match, no_match, shown=not no_match),
            Command("pick_encoding", self._ask_encoding, no_guess, shown=not no_guess),
            Command("points_spent", self._switch_points, whole),
            Command("import_details", self._details),
            Command("enlist_anew", self._ask_name, nobody),
            Command("mark_imported", self._mark_all, whole, shown=is_long),
            *self.cursor.commands(),
        ]

    def _leave_out(self) -> None:
        self.left_out ^= {self.cursor.index}

    def _mark_all(self) -> None:
        self.left_out = set() if self.left_out == self._everyone else self._everyone

    def _pick(self) -> None:
        def done(picked: list[int]) -> None:
            self.left_out = self._everyone - set(picked)
            self.cursor.index = picked[-1] if picked else self.cursor.index

        choices = [Choice(one.name, n) for n, one in enumerate(self.found.fighters)]
        title, taken = say("matching.pick_fighters"), sorted(self._everyone - self.left_out)
        self.app.open(PickMany(self.app, title, choices, done, self._card, taken))

    def _ask_match(self) -> None:
        self._matcher.ask(self.found, self.cursor.index)

    def _match(self, match: Match) -> None:
        self._read_again((*self.matches, match), self.encoding)

    @property
    def _guess(self) -> str:
        """The encoding in use, if the file could be in another."""
        guesses = self.source.guesses if self.source and not self._move_in else []
        return self.encoding or (guesses[0].encoding if guesses else "")

    def _ask_encoding(self) -> None:
        def chosen(encoding: str) -> None:
            self._read_again(self.matches, encoding)

        spelt = self.source.spellings(self.found, self.encoding) if self.source else {}
        choices = [Choice(encoding_name(page), page, names) for page, names in spelt.items()]
        title = say("matching.pick_encoding")
        self.app.open(Pick(self.app, title, choices, chosen, start=self._guess))

    def _read_again(self, matches: tuple[Match, ...], encoding: str) -> None:
        every = self.desk.campaign.matches + matches
        found = self.source.read(self.rules, every, encoding) if self.source else None
        if not isinstance(found, Found):
            return
        is_same_list = len(found.fighters) == len(self.found.fighters)
        self._as_read, self.matches, self.encoding = found, matches, encoding
        self._count_points()
        self.left_out = self.left_out if is_same_list else self._at_first()
        self._no_match = self._matcher.refusal(found)

    def _switch_points(self) -> None:
        self.spent = not self.spent
        self._count_points()

    def _count_points(self) -> None:
        self.found = self._as_read if self.spent else reading.unspent(self._as_read, self.rules)

    def _ask_name(self) -> None:
        title = say("imports.preview.name")
        self.app.open(Ask(self.app, title, self._move_in or self._found, self._named))

    def _add(self) -> None:
        self.desk.give(Enlist(self.desk.warband, self.chosen, matches=self.matches))
        self.desk.show("roster")

    def _found(self, name: str) -> None:
        played = self.desk.give(Enlist(0, self.chosen, clean_name(name), self.matches))
        self.desk.view(played.campaign.warbands[-1].id)
        self.desk.show("roster")

    def _details(self) -> None:
        def text(width: int) -> list[Line]:
            warned = self._warnings(self.found.warnings, width)
            card = self._card(self.cursor.index, width, compact=False)
            return [*card, *([[]] if warned else []), *warned]

        self.app.open(Reader(self.app, say("keys.import_details"), text))

    def _warnings(self, warnings: tuple[Say, ...], width: int) -> list[Line]:
        spans = (Span("! " + self.voice(warning), "warn") for warning in warnings)
        return [row for span in spans for row in wrap(span, width, indent=2)]

    def _card(self, index: int, width: int, compact: bool = True) -> list[Line]:
        if not self.found.fighters:
            return []
        fighter = self.found.fighters[index]
        unknown = self._unknown(index, width)
        return [
            *wrap(Span(self.voice.value(fighter.name), "title"), width),
            *(unknown[:_UNKNOWN_LINES] if compact else unknown),
            *card_lines(self.voice, self.rules.sheets.card(fighter), width, compact),
            *(wrap(Span(fighter.notes, "dim"), width) if fighter.notes else []),
        ]

    def _unknown(self, index: int, width: int) -> list[Line]:
        if not (words := tuple(one.told for one in self.found.unknown_of(index))):
            return []
        told = self.voice("matching.not_understood", list=words)
        return wrap(Span(f"? {told}", "warn"), width, indent=2)

    def _heading(self) -> str:
        count, voice = len(self.chosen), self.voice
        if self._move_in:
            return voice("imports.preview.moving", count=count, warband=self._named)
        taken = len(self.desk.campaign.roster(self.desk.warband))
        if (room := MOST_FIGHTERS - taken) < (count or len(self.found.fighters)):
            return voice("matching.bestiary", count=count or len(self.found.fighters), room=room)
        points = say("imports.preview.spent" if self.spent else "imports.preview.unspent")
        if self.desk.warband:
            band = self.desk.band.name
            return voice("imports.preview.joining", count=count, warband=band, points=points)
        return voice("imports.preview.founding", count=count, points=points)

    def _warning_box(self, width: int) -> list[Line]:
        if not (warnings := self.found.warnings):
            return []
        # Those about the fighter under the cursor come first.
        name = self.found.fighters[self.cursor.index].name
        first = sorted(warnings, key=lambda one: one.args.get("name") != name)[: _WARNING_LINES + 1]
        rows = self._warnings(tuple(first), width - 4)
        note = self.voice("imports.preview.more") if len(rows) > _WARNING_LINES else ""
        title = self.voice("imports.preview.warnings", count=len(warnings))
        return box(rows, width, _WARNING_LINES + 2, title, note)

    def _row(self, index: int) -> Line:
        mark = "[ ] " if index in self.left_out else "[x] "
        doubt = Span(" ?" if self.found.unknown_of(index) else "", "warn")
        return line(mark, self.voice.value(self.found.fighters[index].name), doubt)

    def draw(self, width: int, height: int) -> list[Line]:
        warned = self._warning_box(width)
        top = [clip(line(" ", self._heading()), width)]
        if self._guess:
            guessed = self.voice("matching.guess_line", encoding=encoding_name(self._guess))
            top.append(clip(line(" ", Span(guessed, "dim" if self.encoding else "warn")), width))
        room, rest = height - len(top) - len(warned), width - _LIST_WIDTH
        listed = [
            marked(self._row(n), _LIST_WIDTH - 4, n == self.cursor.index)
            for n in self.cursor.window(room - 2)
        ]
        card = self._card(self.cursor.index, rest - 4)
        more = self.voice("imports.preview.more") if len(card) > room - 2 else ""
        title = self.voice.value(self.title)
        panes = beside(
            (box(listed, _LIST_WIDTH, room, title, self.cursor.hint), _LIST_WIDTH),
            (box(card, rest, room, note=more), rest),
        )
        return [*top, *panes, *warned]
