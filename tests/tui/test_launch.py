"""The real process, on a terminal of its own."""

import os
import signal
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_signal_ends_the_process(name):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    code = "from tui.launch import run; run(None, 'en')"
    process = subprocess.Popen(
        [sys.executable, "-c", code], stdin=theirs, stdout=theirs, stderr=theirs
    )
    os.close(theirs)
    try:
        seen = b""
        while b"Welcome" not in seen:
            seen += os.read(ours, 65536)
        number = getattr(signal, name)
        process.send_signal(number)
        assert process.wait(30) in (-number, 128 + number)
        if name == "SIGTERM":
            assert termios.tcgetattr(ours)[3] & termios.ECHO
    finally:
        process.kill()
        process.wait()
        os.close(ours)
