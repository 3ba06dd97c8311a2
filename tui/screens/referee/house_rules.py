"""The house rules in force, and changing them."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from data.house.differences import Remark, differences, remarks
from data.house.packs import STARTER_FILE, load_pack, write_starter
from data.house.ready_warbands import warnings
from data.packs.stock import stock_pack
from data.words.voice import Voice
from domain.core.say import BadInput, Refusal, Say, say, worded
from domain.orders.house_rules import require_peace
from domain.state.pack import Pack
from saves.play.pack_adoption import adoption
from tui.actions import Command
from tui.screens.parts.file_picker import FilePicker, typed_path, working_folder
from tui.screens.shell.open_campaign import Desk
from tui.widgets.dialogs import Ask
from tui.widgets.lines import Line, Span, line, wrap
from tui.widgets.reader import Reader

_LAST_FILE = "house_rules.file"
_ROLES = ("title", "plain", "dim")


def _lines(voice: Voice, told: Iterable[Remark], width: int) -> list[Line]:
    rows: list[Line] = []
    for depth, text in told:
        if not depth:
            rows.append([])
        wrapped = wrap(Span(voice(text), _ROLES[depth]), width - 2 * depth)
        rows += [line("  " * depth, row) for row in wrapped]
    return rows


class HouseRulesPage(Reader):
    help = say("house.page.help")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.app, say("keys.house_rules"), self._in_force)
        self.desk = desk
        self._stock = stock_pack(desk.campaign.rules)
        self._revision = desk.session.revision
        last = desk.recall(_LAST_FILE)
        self._file = Path(last) if last else None

    def draw(self, width: int, height: int) -> list[Line]:
        if self._revision != self.desk.session.revision:
            self._revision = self.desk.session.revision
            self.shown()
        return super().draw(width, height)

    def _in_force(self, width: int) -> list[Line]:
        voice, pack = self.voice, self.desk.rules.pack
        changes = [one for one in differences(self._stock, pack) if one.table != "name"]
        rows = wrap(Span(voice("house.page.in_force", name=worded(pack.name)), "title"), width)
        if not changes:
            rows += wrap(voice("house.page.stock"), width)
            return [*rows, [], *wrap(voice("house.page.how"), width)]
        rows += wrap(voice("house.page.differs"), width)
        return rows + _lines(voice, remarks(changes), width)

    def commands(self) -> list[Command]:
        busy = self._busy()
        is_stock = self.desk.cached("is_stock", lambda: self.desk.rules.pack == self._stock)
        reset = partial(self._preview, self._stock)
        return [
            Command("adopt_pack", self._pick, busy),
            Command("starter_pack", self._ask_where),
            Command("stock_pack", reset, say("house.page.stock") if is_stock else busy),
            Command("undo", self.desk.undo),
            Command("redo", self.desk.redo, shown=False),
            *super().commands(),
        ]

    def _busy(self) -> Say | None:
        try:
            require_peace(self.desk.campaign)
        except Refusal as refused:
            return refused.why
        return None

    def _note(self, file: Path) -> None:
        self._file = file
        self.desk.remember(_LAST_FILE, str(file))

    def _ask_where(self) -> None:
        self.desk.shelf.require_host("seats.no_files")
        prompt = say("house.page.where", folder=str(working_folder()))
        title = say("keys.starter_pack")
        self.app.open(Ask(self.app, title, self._write, STARTER_FILE, prompt, limit=1000))

    def _write(self, typed: str) -> None:
        file = typed_path(typed or STARTER_FILE, working_folder())
        write_starter(file, self.desk.campaign.rules, self.voice.language)
        self._note(file)
        self.app.tell(say("house.page.written", file=str(file)))

    def _pick(self) -> None:
        self.desk.shelf.require_host("seats.no_files")
        title = say("house.page.which")
        self.app.open(FilePicker(self.app, title, self._read, (".toml",), self._file))

    def _read(self, file: Path) -> None:
        """A fault can be longer than a notice, and has to stay in view while it is mended."""
        self._note(file)
        try:
            self._preview(load_pack(file, self.desk.campaign.rules))
        except (BadInput, Refusal) as problem:
            self.app.open(_Refused(self, file, problem.why))

    def read_again(self, refused: Reader, file: Path) -> None:
        self.app.finish(refused, partial(self._read, file))

    def _preview(self, pack: Pack) -> None:
        self.app.open(_Preview(self.desk, pack))


class _Refused(Reader):
    def __init__(self, owner: HouseRulesPage, file: Path, why: Say) -> None:
        super().__init__(owner.app, say("house.page.refused"), [why, "", say("house.page.mend")])
        self._again = partial(owner.read_again, self, file)

    def commands(self) -> list[Command]:
        return [Command("done", self._again, label=say("house.page.again")), *super().commands()]


class _Preview(Reader):
    def __init__(self, desk: Desk, pack: Pack) -> None:
        super().__init__(desk.app, say("house.page.preview"), self._changes)
        self.desk = desk
        self._adoption = adoption(desk.campaign, desk.rules, pack)

    def _changes(self, width: int) -> list[Line]:
        _, changes, fighters = self._adoption
        lead = wrap(self.voice("house.page.lead"), width)
        for warning in warnings(self._adoption.order.new_pack):
            lead += wrap(self.voice(warning), width)
        return lead + _lines(self.voice, remarks(changes, fighters), width)

    def commands(self) -> list[Command]:
        adopt = partial(self.app.finish, self, self._adopt)
        return [Command("done", adopt, label=say("house.page.adopt")), *super().commands()]

    def _adopt(self) -> None:
        self.app.tell(self.desk.give(self._adoption.order).events[0].say)
