"""The server's side of a visit's process: starting it, its streams, and its end."""

import asyncio
import os
import socket
import subprocess
import sys
import termios
from contextlib import ExitStack, suppress
from pathlib import Path

from tui.server.ticket import Ticket

_CHUNK = 32768
_KEPT = ("PYTHON", "LD_", "DYLD_", "TZ", "TMPDIR", "WARBAND_SPEED_UP")  # By their beginnings.


class End:
    """Our end of a pipe, a socket or a pseudo-terminal. Neither way is anything held back here."""

    def __init__(self, handle: int) -> None:
        self.handle = handle
        os.set_blocking(handle, False)

    async def read(self) -> bytes:
        """Empty at the end, which a pseudo-terminal reports as an error."""
        loop = asyncio.get_running_loop()
        while True:
            ready = asyncio.Event()
            loop.add_reader(self.handle, ready.set)
            try:
                await ready.wait()
                return os.read(self.handle, _CHUNK)
            except BlockingIOError:
                continue
            except OSError:
                return b""
            finally:
                loop.remove_reader(self.handle)

    async def write(self, data: bytes) -> None:
        """Waits for the reader. What he will never read is dropped."""
        loop = asyncio.get_running_loop()
        while data:
            try:
                data = data[os.write(self.handle, data) :]
            except BlockingIOError:
                ready = asyncio.Event()
                loop.add_writer(self.handle, ready.set)
                try:
                    await ready.wait()
                finally:
                    loop.remove_writer(self.handle)
            except OSError:
                return

    def close(self) -> None:
        if self.handle >= 0:
            os.close(self.handle)
            self.handle = -1


class Process:
    """On a pseudo-terminal of `size`, or else on pipes. Closing it kills it."""

    def __init__(self, size: tuple[int, int] | None) -> None:
        self._ours: list[End] = []
        self._theirs: list[int] = []
        self._size = size

    async def start(self, nursery: "NurseryLine", ticket: Ticket) -> None:
        try:
            self._line = self._join(*(end.detach() for end in socket.socketpair()))
            tickets = self._join(*reversed(os.pipe()))
            if self._size:
                self.input = self.output = self._join(*os.openpty())
                self.errors = None
                self.resize(self._size)
            else:
                self.input = self._join(*reversed(os.pipe()))
                self.output, self.errors = self._join(*os.pipe()), self._join(*os.pipe())
            nursery.fork(self._theirs + self._theirs[-1:] * (2 if self._size else 0))
        finally:
            while self._theirs:
                os.close(self._theirs.pop())
        await tickets.write(ticket.as_line())
        tickets.close()

    def _join(self, ours: int, theirs: int) -> End:
        self._ours.append(End(ours))
        self._theirs.append(theirs)
        return self._ours[-1]

    def resize(self, size: tuple[int, int]) -> None:
        with suppress(termios.error):
            termios.tcsetwinsize(self.input.handle, size[::-1])

    async def status(self) -> int | None:
        """None if it could not be forked, or the nursery has died."""
        word = await self._line.read()
        return word[0] if word else None

    def close(self) -> None:
        for end in self._ours:
            end.close()


class NurseryLine:
    """Starts the nursery, and starts it again if it has died."""

    def __init__(self, save: Path) -> None:
        self._save, self._has_forked = save, False
        self._start()

    def _start(self) -> None:
        kept = {name: value for name, value in os.environ.items() if name.startswith(_KEPT)}
        kept["PYTHONPATH"] = os.pathsep.join(str(Path(one).absolute()) for one in sys.path)
        with ExitStack() as stack:
            self._socket, theirs = socket.socketpair()
            self._socket.setblocking(False)
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "tui.server.nursery", self._save],
                stdin=stack.enter_context(theirs).fileno(),
                stdout=subprocess.DEVNULL,
                cwd="/",
                env=kept,
                start_new_session=True,  # Ctrl+C is for the server.
            )

    def fork(self, handles: list[int]) -> None:
        if self._process.poll() is not None:
            self._socket.close()
            self._start()
        self._has_forked = True
        socket.send_fds(self._socket, [b"+"], handles)

    def close(self) -> None:
        """Returns when every visit's process has ended."""
        self._socket.close()
        if not self._has_forked:  # No need to wait for it to warm up.
            self._process.kill()
        self._process.wait()
