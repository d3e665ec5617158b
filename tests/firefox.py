"""Driving an installed Firefox, over the standard protocol WebDriver BiDi.

Playwright needs its own build of Firefox, and these tests are for the one that students have.
"""

import json
import os
import shutil
import subprocess
import time
from base64 import b64decode
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from websocket import create_connection

TAB, ENTER, ESCAPE, LEFT, RIGHT = "\ue004", "\ue007", "\ue00c", "\ue012", "\ue014"
PATIENCE = 120  # Seconds


class ScriptError(Exception):
    pass


class Firefox:
    """One tab. `errors` collects what its pages throw, or write to the console as an error."""

    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def open(self, path, width=375, height=720, suffix=""):
        """Open a page of the notes from disk, and wait until it is ready."""
        self._in_tab("browsingContext.setViewport", viewport={"width": width, "height": height})
        self._in_tab("browsingContext.navigate", url=path.as_uri() + suffix, wait="complete")
        self.evaluate("deckReady" if path.parent.name == "slides" else "mathsReady")

    def evaluate(self, expression):
        """The value of some JavaScript, as far as JSON can hold it. A promise is waited for."""
        return json.loads(
            self._run(f"(async () => JSON.stringify(await ({expression}) ?? null))()")
        )

    def add_script(self, source):
        self._run(source)

    def wait_for(self, expression):
        """The expression's value, once JavaScript takes it as true. The page may change meanwhile."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(ScriptError):
                if value := self.evaluate(f"({expression}) || null"):
                    return value
            time.sleep(0.05)
        raise TimeoutError(f"Never true: {expression}. Now: {self.evaluate(expression)!r}")

    def tap(self, selector, across=0.5):
        """Touch the first element that matches, at this share of its width."""
        x, y = self.evaluate(
            f"""(element => {{
                element.scrollIntoView({{block: "center", inline: "nearest", behavior: "instant"}});
                const box = element.getClientRects()[0];
                return [box.x + {across} * box.width, box.y + box.height / 2].map(Math.round);
            }})(document.querySelector({json.dumps(selector)}))"""
        )
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._act(type="pointer", id="finger", parameters={"pointerType": "touch"}, actions=steps)

    def type(self, keys):
        """Press each key, in the element that has the focus."""
        steps = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self._act(type="key", id="keyboard", actions=steps)

    def go(self, steps):
        """Go back in the history, or forward if the number is positive."""
        self._in_tab("browsingContext.traverseHistory", delta=steps)

    def screenshot(self):
        return b64decode(self._in_tab("browsingContext.captureScreenshot")["data"])

    def _act(self, **source):
        self._in_tab("input.performActions", actions=[source])

    def _run(self, source):
        reply = self._send(
            "script.evaluate", expression=source, target={"context": self._tab}, awaitPromise=True
        )
        if reply["type"] == "exception":
            raise ScriptError(reply["exceptionDetails"]["text"])
        return reply["result"].get("value")

    def _in_tab(self, method, **parameters):
        return self._send(method, context=self._tab, **parameters)

    def _send(self, method, **parameters):
        sent = next(self._ids)
        self._socket.send(json.dumps({"id": sent, "method": method, "params": parameters}))
        while (reply := json.loads(self._socket.recv())).get("id") != sent:
            if reply["params"].get("level") == "error":
                self.errors.append(reply["params"]["text"])
        if reply["type"] == "error":
            raise ScriptError(f"{method}: {reply['message']}")
        return reply["result"]


@contextmanager
def running_firefox():
    """A Firefox with a new profile. Any error in a page fails the test."""
    names = [os.environ.get("FIREFOX", "firefox-esr"), "firefox"]
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Install Firefox, or set FIREFOX to its path."
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # Under remote control, Firefox would let all pages on disk share one origin.
        Path(profile, "user.js").write_text(
            'user_pref("security.fileuri.strict_origin_policy", true);'
        )
        command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            address = _address(Path(profile, "WebDriverBiDiServer.json"), process)
            with closing(create_connection(address, PATIENCE, suppress_origin=True)) as socket:
                firefox = Firefox(socket)
                yield firefox
                assert not firefox.errors, firefox.errors
        finally:
            process.terminate()
            process.wait()


def _address(announcement, process):
    """Firefox writes its port in its profile, once it listens."""
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(FileNotFoundError, ValueError):
            return "ws://{ws_host}:{ws_port}/session".format(**json.loads(announcement.read_text()))
        time.sleep(0.05)
    raise RuntimeError("Firefox did not start.")
