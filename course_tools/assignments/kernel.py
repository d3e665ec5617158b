"""Talking to a worker process, and ending it when it breaks a limit."""

import json
import queue
import signal
import subprocess
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import psutil

from course_tools.assignments.limits import (
    POLL_SECONDS,
    KilledError,
    Limits,
    ResourceMonitor,
    Stop,
    StoppedError,
    process_tree,
)
from course_tools.assignments.sandbox import Launch

_SECONDS_TO_START = 120
_SECONDS_TO_END = 5
_MAX_REPLY_BYTES = 20_000
# Signals that another program sends. A crash gives others, such as SIGSEGV.
_KILLS = {"SIGKILL", "SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGXCPU"}


class Part(NamedTuple):
    """How one `with worth(...)` block of a test ended."""

    points: float = 0
    error: str = ""
    message: str = ""
    mistake_code: str = ""
    stopped: Stop | None = None


@dataclass(frozen=True)
class Outcome:
    """How a cell ended. A submission could control every field except the last."""

    error: str = ""
    message: str = ""
    mistake_code: str = ""
    cell: str = ""  # The student's cell in which the error was raised.
    line: int = 0
    value: float | None = None
    printed: int = 0
    wrote_to_stderr: bool = False
    shadows: tuple[
        str, ...
    ] = ()  # Builtins, or the assignment's own names, that it gave new values.
    parts: tuple[Part, ...] = ()
    started: int | None = None  # The last statement that began, or in a test the last part.
    stopped: Stop | None = None  # Why the worker is gone, if it is.


class CancelledError(Exception):
    """Grading was interrupted, so what happened to this submission means nothing."""


class Kernel:
    def __init__(self, launch: Launch, limits: Limits, cancelled: threading.Event) -> None:
        self.launch, self.limits, self.cancelled = launch, limits, cancelled
        self.process = psutil.Popen(
            launch.command,
            env=launch.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl+C is for us, and must not pass for the student's crash.
        )
        self.replies: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()
        self.progress, self.folders, self.is_alive = Outcome(), 0, True
        try:
            self._answer(_SECONDS_TO_START)
        except StoppedError as reason:
            cause, limit = reason.stop
            fault = f"broke the limit on {cause}, which is {limit:g}" if limit else "crashed"
            raise RuntimeError(f"Python did not start: it {fault}.") from None

    def start_afresh(self, names_asked_for: list[str], restore_names: bool) -> bool:
        """Forget every variable, and move to a new folder with the assignment's files."""
        self.folders += 1
        folder = self.launch.scratch / f"run-{self.folders}"
        request = {"folder": str(folder), "files": str(self.launch.files)}
        return not self._ask(request | {"asked": names_asked_for, "restore": restore_names}).stopped

    def run(self, source: str, **options: object) -> Outcome:
        """The options are those of the worker's `run`."""
        return self._ask({"source": source, **options})

    def close(self) -> None:
        self.is_alive = False
        for process in process_tree(self.process):
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()

    def _ask(self, request: dict[str, Any]) -> Outcome:
        self.progress = Outcome()
        # On a thread, because a worker that has stopped reading would block the write.
        threading.Thread(target=self._send, args=[request], daemon=True).start()
        try:
            reply = self._answer(self.limits.seconds)
        except StoppedError as reason:
            return replace(self.progress, stopped=reason.stop)
        fields = _only(reply, error=str, message=str, mistake_code=str, cell=str, line=int)
        fields |= _only(reply, value=float, printed=int, wrote_to_stderr=bool)
        shadows = _only(reply, shadows=str).get("shadows", "").split()
        return replace(self.progress, **fields, shadows=tuple(shadows))

    def _send(self, request: dict[str, Any]) -> None:
        with suppress(OSError, ValueError):
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
            self.process.stdin.flush()

    def _listen(self) -> None:
        with self.process.stdout as stream:
            while (line := stream.readline(_MAX_REPLY_BYTES)).startswith(b"{"):
                self.replies.put(line)
        self.replies.put(b"")

    def _answer(self, seconds: float) -> dict[str, Any]:
        """Wait for the worker's reply, and end the worker if it breaks a limit first."""
        try:
            monitor = ResourceMonitor(self.process, self.limits._replace(seconds=seconds))
            while not self.cancelled.is_set():
                with suppress(queue.Empty):
                    reply = self._read(self.replies.get(timeout=POLL_SECONDS))
                    if started := _only(reply, started=int):
                        self.progress = replace(self.progress, **started)
                    elif "points" in reply:
                        fields = _only(reply, points=float, error=str, message=str)
                        part = Part(**fields, **_only(reply, mistake_code=str))
                        self.progress = replace(self.progress, parts=(*self.progress.parts, part))
                    else:
                        return reply
                monitor.enforce()
            raise CancelledError
        except BaseException:
            self.close()
            raise

    def _read(self, line: bytes) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            return dict(json.loads(line))
        with suppress(psutil.TimeoutExpired, ValueError):
            status = self.process.wait(_SECONDS_TO_END) or 0
            # bubblewrap reports a signal as a shell does, by adding 128.
            if signal.Signals(-status if status < 0 else status - 128).name in _KILLS:
                raise KilledError
        raise StoppedError(Stop("crash"))


def _only(reply: dict[str, Any], **kinds: type) -> dict[str, Any]:
    """These fields of the reply, where each is of the right type."""
    return {name: value for name, value in reply.items() if type(value) is kinds.get(name)}
