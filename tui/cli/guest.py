"""What a key that `warband serve` has let in may run: the app, or a command as its seat."""

from pathlib import Path

from data.words.voice import Voice, language_of_locale
from domain.core.say import say
from saves.hosting.guests import Guest
from tui import crash
from tui.console import DONE, REFUSED, Console


def run_as(save: Path, guest: Guest, command: str | None) -> int:
    """Runs on this process's own streams, and returns the exit status."""
    console = Console(Voice(language_of_locale()), save, seat="")
    crash.report_to(console)
    if command:
        console.complain(say("seats.referee_only"))
        return REFUSED
    from tui import launch

    launch.run(save, console.language, charset=console.charset, guest=guest)
    return DONE
