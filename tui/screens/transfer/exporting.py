"""Choosing what to export."""

from domain.core.say import say
from saves.exporters.formats import export
from tui.screens.shell.open_campaign import Desk
from tui.screens.transfer.sending import send
from tui.widgets.fields import Select
from tui.widgets.form import Form, Values
from tui.widgets.lines import Line, wrap
from tui.widgets.pick import Choice

# Each choice's format and markup.
_CHOICES = {
    "html": ("html", ""),
    "md": ("md", ""),
    "bbcode": ("bbcode", ""),
    "csv": ("csv", ""),
    "chronicle_md": ("chronicle", "md"),
    "chronicle_bbcode": ("chronicle", "bbcode"),
    "chronicle_text": ("chronicle", "text"),
    "json": ("json", ""),
}
_LAST = "export_choice"


class ExportPage(Form):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        kinds = [Choice(say(f"exports.kind.{key}"), key) for key in _CHOICES]
        whose = [
            Choice(say("exports.everyone"), 0),
            *(Choice(band.name, band.id) for band in desk.campaign.warbands),
        ]
        fields = [
            Select("kind", say("exports.what"), kinds, desk.recall(_LAST)),
            Select("warband", say("exports.whose"), whose, 0),
        ]
        title, label = say("keys.export"), say("exports.show")
        super().__init__(desk.app, title, fields, self._send, self._about, label)

    @property
    def unsaved(self) -> bool:
        return False

    def _about(self, values: Values, width: int) -> list[Line]:
        kind, _ = _CHOICES[values["kind"]]
        topic = "warband" if kind == "json" and values["warband"] else kind
        return wrap(self.voice(f"exports.about.{topic}"), width)

    def _send(self, values: Values) -> None:
        kind, markup = _CHOICES[values["kind"]]
        made = export(self.desk.session, kind, self.voice.language, values["warband"], markup)
        self.desk.remember(_LAST, values["kind"])
        self.app.open(self)  # Escape comes back here, to export something else.
        send(self.desk, *made)
