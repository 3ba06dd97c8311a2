"""Choosing what to export."""

from domain.core.say import BadInput, say
from saves.exporters.formats import SITE, WITH_MARKUP, WORKBOOK, export, workbook
from saves.exporters.writing import file_name
from tui.screens.parts.file_picker import typed_path, working_folder
from tui.screens.shell.open_campaign import Desk
from tui.screens.transfer.sending import FileToWrite, send
from tui.widgets.dialogs import Ask
from tui.widgets.fields import Select
from tui.widgets.form import Form, Values
from tui.widgets.lines import Line, wrap
from tui.widgets.pick import Choice

_KINDS = ("html", "md", WORKBOOK, "excel-csv", "csv", "bulletin", "chronicle", SITE, "json")
_FILES = (SITE, WORKBOOK)  # These have no text to show or to copy.
_MARKUPS = ("md", "discord", "bbcode", "text")
_LAST, _LAST_MARKUP, _LAST_FOLDER = "export_choice", "export_markup", "export_folder"


class ExportPage(Form):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        no_files = say("seats.no_files") if desk.session.is_remote else None
        kinds = [
            Choice(say(f"exports.kind.{key}"), key, refusal=no_files if key in _FILES else None)
            for key in _KINDS
        ]
        whose = [
            Choice(say("exports.everyone"), 0),
            *(Choice(band.name, band.id) for band in desk.campaign.warbands),
        ]
        markups = [Choice(say(f"post.style.{key}"), key) for key in _MARKUPS]
        fields = [
            Select("kind", say("exports.what"), kinds, desk.recall(_LAST)),
            Select("warband", say("exports.whose"), whose, 0),
            Select(
                "markup",
                say("exports.markup"),
                markups,
                desk.recall(_LAST_MARKUP),
                say("exports.markup_hint"),
            ),
        ]
        title, label = say("keys.export"), say("exports.show")
        super().__init__(desk.app, title, fields, self._send, self._about, label)

    @property
    def unsaved(self) -> bool:
        return False

    def _about(self, values: Values, width: int) -> list[Line]:
        kind = values["kind"]
        topic = "warband" if kind == "json" and values["warband"] else kind
        lines = wrap(self.voice(f"exports.about.{topic}"), width)
        if kind in WITH_MARKUP and values["markup"] == "discord":
            lines += [[], *wrap(self.voice("exports.about.discord"), width)]
        return lines

    def _send(self, values: Values) -> None:
        kind, band, markup = values["kind"], values["warband"], values["markup"]
        if kind in _FILES:
            self.desk.shelf.require_host("seats.no_files")
        if kind == "json" and not band:
            self.desk.shelf.require_host("seats.no_seed")
        if kind == SITE and band:
            raise BadInput("news.site.whole")
        language = self.voice.language
        made = None if kind in _FILES else export(self.desk.session, kind, language, band, markup)
        self.desk.remember(_LAST, kind)
        self.desk.remember(_LAST_MARKUP, markup)
        self.app.open(self)  # Escape comes back here, to export something else.
        if made:
            send(self.desk, *made)
        elif kind == WORKBOOK:
            FileToWrite(self.desk, *workbook(self.desk.session, language, band)).ask_where()
        else:
            prompt = say("news.site.where", folder=str(working_folder()))
            title = say("exports.kind.site")
            self.app.open(Ask(self.app, title, self._write_site, self._folder, prompt, limit=1000))

    @property
    def _folder(self) -> str:
        usual = file_name(self.voice("news.site.file", name=self.desk.campaign.name), "")
        return str(self.desk.recall(_LAST_FOLDER) or usual)

    def _write_site(self, typed: str) -> None:
        from saves.exporters.site import site
        from saves.exporters.site_folder import INDEX, write_site

        typed = typed or self._folder
        folder = typed_path(typed, working_folder())
        pages = site(self.desk.session, self.voice.language)
        write_site(folder, pages)
        self.desk.remember(_LAST_FOLDER, typed)
        self.app.tell(say("news.site.written", count=len(pages), file=str(folder / INDEX)))
