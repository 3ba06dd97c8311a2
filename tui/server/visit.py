"""One SSH session: the app or a command, between the player's channel and a process of its own."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

import asyncssh

from domain.core.say import Say, say
from tui.console import CRASHED, REFUSED, UNUSABLE
from tui.server.notices import in_every_language
from tui.server.processes import End, Process
from tui.server.ticket import Ticket, checked, encoding_of

if TYPE_CHECKING:
    from tui.server.door import Door

# Ends a sequence that was cut short, and undoes what the app does to a terminal.
_PLAIN_TERMINAL = b"\x1b[0m\x1b[?2004l\x1b[?7h\x1b[H\x1b[J\x1b[?1049l\x1b[?25h"
_END_OF_INPUT = b"\x04"
_BY_SIGNAL, _INTERRUPTED = 128, 130
_BACKLOG = 8  # Packets of input that wait for the process, before the client is held back.


class Visit(asyncssh.SSHServerSession[bytes]):
    """Subsystems, signals and breaks are refused, as they are by default."""

    def __init__(self, door: "Door") -> None:
        self._door, self._host, self._limits = door, door.host, door.host.limits
        self._loop = asyncio.get_running_loop()
        self._command: str | None = None
        self._size: tuple[int, int] | None = None
        self._environment: dict[str, str] = {}
        self._process: Process | None = None
        self._input: asyncio.Queue[bytes] = asyncio.Queue()
        self._received, self._heard_at = 0, self._loop.time()
        self._held_since: float | None = None
        self._may_send = asyncio.Event()
        self._may_send.set()
        self._has_drawn = False
        self.task: asyncio.Task[None] | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._size = self._fitted(*term_size[:2])
        return self.task is None

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._size:
            self._size = self._fitted(width, height)
            if self._process:
                self._process.resize(self._size)

    def _fitted(self, width: int, height: int) -> tuple[int, int]:
        return min(width or 80, self._limits.columns), min(height or 24, self._limits.rows)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self._command = command
        return True

    def session_started(self) -> None:
        term = {b"TERM": (self._channel.get_terminal_type() or "").encode()}
        self._environment = checked({**self._channel.get_environment_bytes(), **term})
        if len(self._command or "") > self._limits.command_letters:
            self.end(say("serve.long_command", most=self._limits.command_letters), UNUSABLE)
            return
        if isinstance(guest := self._door.begin(self), Say):
            self.end(guest)
            return
        self.task = asyncio.create_task(self._run(Ticket(guest, self._command, self._environment)))
        self.task.add_done_callback(lambda _: self._door.finish(self))

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._received, self._heard_at = self._received + len(data), self._loop.time()
        if self._received > self._limits.input_bytes:
            self.end(say("serve.much_input", most=self._limits.input_bytes // 2**20), UNUSABLE)
            return
        self._input.put_nowait(data)
        if self._input.qsize() >= _BACKLOG:
            self._channel.pause_reading()

    def eof_received(self) -> bool:
        self._input.put_nowait(b"")
        return True

    def pause_writing(self) -> None:
        self._may_send.clear()

    def resume_writing(self) -> None:
        self._may_send.set()

    def connection_lost(self, exc: Exception | None) -> None:
        if self.task:
            self.task.cancel()

    def end(self, why: Say, status: int = REFUSED) -> None:
        """Kills the process, gives the player his terminal back, and tells him why."""
        if self.task:
            self.task.cancel()
        text = in_every_language(why).encode(encoding_of(self._environment), "replace")
        with suppress(OSError):  # He has gone already.
            if self._size:
                reset = _PLAIN_TERMINAL if self._has_drawn and self._command is None else b""
                self._channel.write(reset + text.replace(b"\n", b"\r\n"))
            else:
                self._channel.write_stderr(text)
            self._channel.exit(status)

    async def _run(self, ticket: Ticket) -> None:
        process = Process(self._size)
        try:
            await process.start(self._host.nursery, ticket)
            self._process = process
            self.terminal_size_changed(*(self._size or (0, 0)), 0, 0)
            status = await self._relay(process)
        except OSError:  # The system has no more files or terminals to give.
            status = None
        finally:
            self._process = None
            process.close()
        if status is None or (status > _BY_SIGNAL and status != _INTERRUPTED):
            self._host.log(say("serve.log.died", key=ticket.guest.fingerprint))
            self.end(say("serve.died"), CRASHED)
        else:
            self._channel.exit(status)

    async def _relay(self, process: Process) -> int | None:
        async with asyncio.TaskGroup() as group:
            chores = group.create_task(self._feed(process.input)), group.create_task(self._time())
            outputs = [group.create_task(self._send(process.output, None))]
            if process.errors:
                to_stderr = self._send(process.errors, asyncssh.EXTENDED_DATA_STDERR)
                outputs.append(group.create_task(to_stderr))
            if (status := await process.status()) is not None:
                await asyncio.wait(outputs)
            for task in (*chores, *outputs):
                task.cancel()
        return status

    async def _feed(self, end: End) -> None:
        is_app = self._command is None and self._size is not None
        while data := await self._input.get():
            behind_since = self._loop.time() if self._held_since is None else self._held_since
            try:
                patience = behind_since + self._limits.flood_seconds if is_app else None
                async with asyncio.timeout_at(patience):
                    await end.write(data)
            except TimeoutError:
                self.end(say("serve.flood"), UNUSABLE)
                return
            self._channel.resume_reading()
            self._held_since = None if self._input.empty() else behind_since
        if not self._size:
            end.close()
        elif not is_app:
            await end.write(_END_OF_INPUT)

    async def _send(self, end: End, kind: int | None) -> None:
        while data := await end.read():
            self._has_drawn = True
            with suppress(BrokenPipeError):
                self._channel.write(data, kind)
            if not self._may_send.is_set():
                try:
                    await asyncio.wait_for(self._may_send.wait(), self._limits.stalled_seconds)
                except TimeoutError:
                    self.end(say("serve.stalled"))

    async def _time(self) -> None:
        if self._command is not None:
            await asyncio.sleep(self._limits.command_seconds)
            self.end(say("serve.slow_command", most=round(self._limits.command_seconds / 60)))
            return
        while (left := self._heard_at + self._limits.idle_seconds - self._loop.time()) > 0:
            await asyncio.sleep(left)
        self.end(say("serve.idle", most=round(self._limits.idle_seconds / 3600)))
