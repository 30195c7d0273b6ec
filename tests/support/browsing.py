"""Serves an exported site on loopback, and opens it in Chromium."""

import os
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import sync_playwright

RUNTIME = Path(os.environ.get("PYODIDE", Path(__file__).parents[2] / ".venv/node_modules/pyodide"))
AXE = RUNTIME.parent / "axe-core/axe.min.js"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def served(folder):
    """Gives the folder's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def chromium():
    """The one on the path, or else Playwright's own. Its bare shell opens a tab much sooner."""
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def settled(page):
    """Waits until a question or an ending is shown, and gives its words."""
    page.wait_for_selector("body:not(.busy) #prompt", state="attached", timeout=90_000)
    return page.text_content("#prompt")


def press(page, key):
    page.keyboard.press(key)
    return settled(page)


def tap(page, name):
    """Presses the button whose name has these words, and gives the next question."""
    page.get_by_role("button", name=name).first.click()
    return settled(page)


def barriers(page):
    """What axe-core finds wrong with the page as it stands, light and dark."""
    page.evaluate(f"window.axe || (() => {{ {AXE.read_text('utf-8')}\n }})() && 0")
    found = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        found += page.evaluate("""async () => (await axe.run()).violations.map(
            ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)""")
    return found
