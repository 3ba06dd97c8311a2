"""The process that forks one for each visit. It has the app loaded, so that all share that memory.

It never loads asyncssh, the host key, the save or a ticket, so no visit inherits any of them.
The server sends it a visit's line and three streams. It writes the exit status to that line, and
kills the process if the line closes, as all of them do when the server dies.
"""

import gc
import os
import selectors
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

from tui.console import CRASHED
from tui.server import child


class Nursery:
    def __init__(self, save: Path, server: socket.socket) -> None:
        self._save, self._server = save, server
        self._lines: dict[int, socket.socket] = {}  # By process id, until that is reaped.
        self._selector = selectors.PollSelector()  # Unlike epoll's, its state is not shared.
        self._woken, self._waker = socket.socketpair()

    def run(self) -> None:
        self._waker.setblocking(False)
        signal.set_wakeup_fd(self._waker.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self._selector.register(self._server, selectors.EVENT_READ)
        self._selector.register(self._woken, selectors.EVENT_READ)
        try:
            while self._attend():
                pass
        finally:
            for pid in self._lines:
                os.kill(pid, signal.SIGKILL)
            for pid in self._lines:
                os.waitpid(pid, 0)

    def _attend(self) -> bool:
        """False once the server has gone."""
        for key, _ in self._selector.select():
            if key.fileobj is self._server:
                word, handles, _, _ = socket.recv_fds(self._server, 1, 5)
                if not word:
                    return False
                self._fork(handles)
            elif key.fileobj is self._woken:
                self._woken.recv(4096)
                self._reap()
            elif key.data in self._lines:
                self._selector.unregister(key.fileobj)
                os.kill(key.data, signal.SIGKILL)
        return True

    def _fork(self, handles: list[int]) -> None:
        """If the system has no room for one more, the line closes with no status."""
        with suppress(OSError, ValueError):
            line, ticket, *streams = handles
            if not (pid := os.fork()):
                try:
                    self._leave_behind(line)
                    os._exit(child.run(self._save, ticket, streams))
                finally:
                    os._exit(CRASHED)
            self._lines[pid] = socket.socket(fileno=handles.pop(0))
            self._selector.register(self._lines[pid], selectors.EVENT_READ, pid)
        for handle in handles:
            os.close(handle)

    def _leave_behind(self, line: int) -> None:
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        os.close(line)
        for one in (self._server, self._woken, self._waker, *self._lines.values()):
            one.close()

    def _reap(self) -> None:
        while self._lines and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            status = os.waitstatus_to_exitcode(ended[1])
            with self._lines.pop(ended[0]) as line:
                with suppress(KeyError):
                    self._selector.unregister(line)
                with suppress(OSError):
                    line.send(bytes([status if status >= 0 else 128 - status]))


def main(save: str) -> None:
    # A service manager signals the whole group, and it is the server that must say goodbye.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    gc.disable()
    child.warm_up()
    gc.freeze()  # Or each child's first collection would copy every page.
    Nursery(Path(save), socket.socket(fileno=os.dup(0))).run()
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
