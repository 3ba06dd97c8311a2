"""An unexpected error: its traceback goes to a log file, and the player gets one sentence."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from domain.core.say import say
from tui.console import CRASHED, INTERRUPTED, Console

LOGS_KEPT = 20


def report_to(console: Console) -> None:
    """From now on, an error that nothing handles ends the process with a message."""

    def report(_kind: object, error: BaseException, _trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            sys.exit(INTERRUPTED)
        if path := write_log(error):
            console.complain(say("terminal.crashed", path=str(path)))
        else:
            console.complain(say("terminal.crashed_unlogged", cause=repr(error)))
        sys.exit(CRASHED)

    sys.excepthook = report


def write_log(error: BaseException) -> Path | None:
    """In the data folder, or among the temporary files if that cannot be written."""
    import tempfile
    import time

    stamp = time.strftime("warband-%Y%m%d-%H%M%S-")
    for folder in (_logs(), None):
        with suppress(OSError):
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
                for old in sorted(folder.glob("warband-*.log"))[: 1 - LOGS_KEPT]:
                    old.unlink()
            handle, name = tempfile.mkstemp(".log", stamp, folder)
            try:
                with os.fdopen(handle, "w", encoding="utf-8", errors="backslashreplace") as log:
                    log.write(_account(error))
            except OSError:
                Path(name).unlink()
                raise
            return Path(name)
    return None


def note_failed_start() -> None:
    with suppress(OSError):
        _logs().mkdir(parents=True, exist_ok=True)
        (_logs() / "failed-start").touch()


def last_start_failed() -> bool:
    """True once for each `note_failed_start`."""
    try:
        (_logs() / "failed-start").unlink()
    except OSError:
        return False
    return True


def _logs() -> Path:
    from saves.campaigns import library

    return library.home() / "logs"


def _account(error: BaseException) -> str:
    import traceback
    from importlib import metadata

    facts = [f"python {sys.version.split()[0]} on {sys.platform}", f"arguments {sys.argv[1:]}"]
    for package in ("warband", "textual"):
        with suppress(metadata.PackageNotFoundError):
            facts.append(f"{package} {metadata.version(package)}")
    facts += [f"{name}={os.environ.get(name, '')}" for name in ("TERM", "LANG", "LC_ALL")]
    return "\n".join([*facts, "", "".join(traceback.format_exception(error))])
