"""Talking to a worker process, and ending it when it breaks a limit."""

import json
import queue
import subprocess
import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import psutil

from course_utils.commands.assignments.limits import GLANCE, Limits, StoppedError, Watch, family
from course_utils.commands.assignments.sandbox import Launch

_SECONDS_TO_START = 120
_LONGEST_REPLY = 20_000


@dataclass(frozen=True)
class Outcome:
    """How a cell ended. All but `stopped` comes from the worker, which a submission could control."""

    error: str = ""
    message: str = ""
    place: str = ""
    value: float | None = None
    printed: int = 0
    complained: bool = False
    stopped: str = ""  # Why the worker is gone, if it is.
    statements_done: int = 0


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
        self.statements_done, self.is_alive = 0, True
        try:
            self._answer(_SECONDS_TO_START)
        except StoppedError as reason:
            raise RuntimeError(f"Python did not start: it {reason}.") from None

    def start_afresh(self, name: str) -> bool:
        """Forget every variable, and move to a new folder with the assignment's files."""
        request = {"folder": str(self.launch.scratch / name), "files": str(self.launch.files)}
        return not self._ask(request).stopped

    def run(self, source: str, student: str | None, statements: int | None) -> Outcome:
        return self._ask({"source": source, "student": student, "statements": statements})

    def close(self) -> None:
        self.is_alive = False
        for process in family(self.process):
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()

    def _ask(self, request: dict[str, Any]) -> Outcome:
        self.statements_done = 0
        # On a thread, because a worker that has stopped reading would block the write.
        threading.Thread(target=self._send, args=[request], daemon=True).start()
        try:
            reply = self._answer(self.limits.seconds)
        except StoppedError as reason:
            return Outcome(stopped=str(reason), statements_done=self.statements_done)
        kinds: dict[str, type] = {"error": str, "message": str, "place": str}
        kinds |= {"value": float, "printed": int, "complained": bool}
        fields: dict[str, Any] = {k: v for k, v in reply.items() if type(v) is kinds.get(k)}
        return Outcome(**fields)

    def _send(self, request: dict[str, Any]) -> None:
        with suppress(OSError, ValueError):
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
            self.process.stdin.flush()

    def _listen(self) -> None:
        with self.process.stdout as stream:
            while (line := stream.readline(_LONGEST_REPLY)).startswith(b"{"):
                self.replies.put(line)
        self.replies.put(b"")

    def _answer(self, seconds: float) -> dict[str, Any]:
        """Wait for the worker's reply, and end the worker if it breaks a limit first."""
        try:
            watch = Watch(self.process, self.limits._replace(seconds=seconds))
            while not self.cancelled.is_set():
                with suppress(queue.Empty):
                    reply = self._read(self.replies.get(timeout=GLANCE))
                    if not isinstance(reply.get("started"), int):
                        return reply
                    self.statements_done = reply["started"]
                watch.enforce()
            raise CancelledError
        except BaseException:
            self.close()
            raise

    @staticmethod
    def _read(line: bytes) -> dict[str, Any]:
        try:
            return dict(json.loads(line))
        except (ValueError, RecursionError):
            raise StoppedError("made Python crash or quit") from None
