"""Drives the Firefox on the path by WebDriver BiDi. Playwright can drive only its own build."""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr")
ENTER = "\ue007"
_PATIENCE = 90
"""In seconds."""


@contextmanager
def firefox(profile):
    """Gives its one tab. The `profile` is a folder that is made for it."""
    profile.mkdir()
    # Optimising all of Pyodide takes longer than a test lasts.
    (profile / "user.js").write_text('user_pref("javascript.options.wasm_optimizingjit", false);')
    command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with (
        (profile / "log.txt").open("w") as log,
        subprocess.Popen(command, stdout=log, stderr=log) as process,
    ):
        try:
            listening = profile / "WebDriverBiDiServer.json"
            text = _awaited(lambda: listening.exists() and listening.read_text(), "Firefox")
            address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(text))
            with connect(address, proxy=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


class Tab:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self._send("session.new", capabilities={})
        self._id = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def goto(self, address):
        self._send("browsingContext.navigate", context=self._id, url=address, wait="complete")

    def type(self, keys):
        actions = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": actions}
        self._send("input.performActions", context=self._id, actions=[keyboard])

    def wait_for(self, expression):
        """Gives the expression's value, once that is a true one."""
        asking = {"expression": expression, "target": {"context": self._id}, "awaitPromise": True}
        return _awaited(
            lambda: self._send("script.evaluate", **asking).get("result", {}).get("value"),
            expression,
        )

    def text(self, selector):
        """Waits for an element that has some."""
        return self.wait_for(f"document.querySelector({json.dumps(selector)})?.innerText")

    def _send(self, method, **parameters):
        self._socket.send(
            json.dumps({"id": next(self._ids), "method": method, "params": parameters})
        )
        reply = json.loads(self._socket.recv(_PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]


def _awaited(look, what):
    deadline = time.monotonic() + _PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return found
