"""The real command on a pseudo-terminal, which is not its controlling one: no signal reaches it."""

import os
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")

PATIENCE = 60
_SEQUENCE = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]")


class Terminal:
    def __init__(self, process, line):
        self.process, self.line = process, line
        self.received = b""
        self._read_to = 0

    def send(self, keys):
        os.write(self.line, keys)

    def expect(self, text):
        """Waits for text that comes after what was last expected."""
        while text.encode() not in _SEQUENCE.sub(b"", self.received[self._read_to :]):
            assert self._read(), self.received[-2000:]
        self._read_to = len(self.received)

    def resize(self, width, height):
        termios.tcsetwinsize(self.line, (height, width))
        self.process.send_signal(signal.SIGWINCH)

    def status(self):
        while self._read():
            pass
        return self.process.wait(PATIENCE)

    @property
    def is_sane(self):
        modes = termios.ECHO | termios.ICANON
        return termios.tcgetattr(self.line)[3] & modes == modes

    def _read(self):
        assert select.select([self.line], [], [], PATIENCE)[0], self.received[-2000:]
        more = b""
        with suppress(OSError):
            more = os.read(self.line, 65536)
        self.received += more
        return more


@contextmanager
def on_terminal(*arguments, before="", **environment):
    """`before` is Python to run in the process first."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    code = f"{before}\nimport sys, tui.cli\nsys.exit(tui.cli.main())"
    process = subprocess.Popen(
        [sys.executable, "-c", code, *arguments],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm-256color", **environment},
        start_new_session=True,
    )
    os.close(theirs)
    terminal = Terminal(process, ours)
    try:
        yield terminal
    finally:
        process.kill()
        process.wait()
        if terminal.line is not None:
            os.close(ours)
