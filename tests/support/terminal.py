"""A program on a pseudo-terminal of its own, and the screen that a player would see there."""

import os
import select
import subprocess
import time

import pyte

PATIENCE = 60  # Seconds. Only a failing test waits this long.
KEYS = {"enter": "\r", "escape": "\x1b", "space": " ", "up": "\x1b[A", "down": "\x1b[B"}


def wait_until(condition, complaint, pause=lambda: time.sleep(0.02)):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, complaint()
        pause()


class _Stream(pyte.ByteStream):
    """Drops the keyboard protocol's `CSI < u`, whose `u` pyte would print."""

    def feed(self, data):
        super().feed(data.replace(b"\x1b[<u", b""))


class Terminal:
    def __init__(self, command, env, size=(80, 24)):
        import termios  # Not on Windows, where the tests are collected and then skipped.

        width, height = size
        self._screen = pyte.Screen(width, height)
        self._stream = _Stream(self._screen)
        self._line, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (height, width))
        self.process = subprocess.Popen(
            command, env=env, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True
        )
        os.close(theirs)

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self._screen.display)

    def type(self, text):
        os.write(self._line, text.encode())

    def press(self, keys):
        """Presses keys named with spaces between them: `down enter q`."""
        self.type("".join(KEYS.get(name, name) for name in keys.split()))

    def read(self, seconds=0.02):
        """The next bytes, which also reach the screen; none if `seconds` pass in silence."""
        if not select.select([self._line], [], [], seconds)[0]:
            return b""
        try:
            data = os.read(self._line, 65536)
        except OSError:  # How Linux says that the other end is closed.
            return b""
        self._stream.feed(data)
        return data

    def shows(self, words):
        """Whether the words are on the screen, wherever its lines break."""
        return " ".join(words.split()) in " ".join(self.text.split())

    def wait_for(self, *phrases):
        def shown():
            alive = self.process.poll() is None
            while self.read(0):
                pass
            found = all(map(self.shows, phrases))
            assert found or alive, f"ended without showing {phrases}:\n{self.text}"
            return found

        wait_until(shown, lambda: f"never showed {phrases}:\n{self.text}", self.read)

    def settle(self, quiet=0.5):
        """Reads until the line falls silent."""
        wait_until(lambda: not self.read(quiet), lambda: f"never silent:\n{self.text}")

    def wait_for_exit(self):
        wait_until(lambda: self.process.poll() is not None, lambda: self.text, self.read)
        return self.process.returncode

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._line)
