"""How long an exported Hero's Gambit takes to ask its first question, against Pyodide alone."""

import sys
import tempfile
from pathlib import Path

from harness import python, report, side_by_side, timed

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from browsing import RUNTIME, chromium, served

BARE_WORKER = """
    import { loadPyodide } from "./pyodide/pyodide.mjs";
    postMessage((await loadPyodide()).runPython("1"));
"""
BARE_PAGE = """<script>
    new Worker("bare.js", { type: "module" }).onmessage = () => document.body.id = "prompt";
</script><body>Starting"""

with tempfile.TemporaryDirectory() as site, served(site) as address, chromium() as browser:
    python("-m", "rulekeep", "export", "-o", site, "--runtime", RUNTIME)
    Path(site, "bare.js").write_text(BARE_WORKER)
    Path(site, "bare.html").write_text(BARE_PAGE)

    def first_visit(name):
        def measure():
            with browser.new_context() as context:
                page = context.new_page()
                return timed(
                    lambda: (page.goto(address + name), page.wait_for_selector("#prompt"))
                )()

        return measure

    ours, theirs = side_by_side(first_visit("index.html"), first_visit("bare.html"))
    report("first question / Pyodide's start", ours, theirs, 2)
