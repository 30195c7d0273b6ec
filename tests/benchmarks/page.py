"""How long an exported page takes to ask its first question, and to draw a late answer."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from harness import python, report, side_by_side, timed

from rulekeep.hosts.web.site import PYODIDE_VERSION

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from browsing import RUNTIME, chromium, served, settled

BARE_WORKER = f"""
    import {{ loadPyodide }} from "./pyodide/{PYODIDE_VERSION}/pyodide.mjs";
    postMessage((await loadPyodide()).runPython("1"));
"""
BARE_PAGE = """<script>
    new Worker("bare.js", { type: "module" }).onmessage = () => document.body.id = "prompt";
</script><body>Starting"""
# One turn over and over, so that a late answer differs from an early one only by what came before.
ENDLESS = """
state blows: int = 0
question blow() -> int:
    option 1
    option 2
    default 1
rule campaign():
    go bout()
## [B-1] A blow is rolled.
rule bout():
    show spotlight("Ann")
    blows += ask blow()
    let harm = roll 2d6 + 1 called "Blow"
    show setback("Ann hits for {harm}.")
    show spotlight("Bob")
    let parry = roll d20 called "Parry"
    say "Bob parries with {parry}."
    go bout()
command roster:
    show token("Bob", "Foes", "near", 3, 6, ["{blows} blows"])
"""
ANSWER = """async (count) => {
    const seconds = [];
    while (seconds.length < count) {
        const start = performance.now();
        document.querySelector(".entered").click();
        await new Promise((resolve) => {
            const watcher = new MutationObserver(() => resolve(watcher.disconnect()));
            watcher.observe(document.body, { attributeFilter: ["class"] });
        });
        seconds.push((performance.now() - start) / 1000);
    }
    return seconds;
}"""

with tempfile.TemporaryDirectory() as site, served(site) as address, chromium() as browser:
    python("-m", "rulekeep", "export", "-o", site, "--runtime", RUNTIME)
    Path(site, "bare.js").write_text(BARE_WORKER)
    Path(site, "bare.html").write_text(BARE_PAGE)

    def first_visit(name):
        def measure():
            with browser.new_context() as context:
                page = context.new_page()
                page.set_default_timeout(180_000)
                return timed(
                    lambda: (page.goto(address + name), page.wait_for_selector("#prompt"))
                )()

        return measure

    ours, theirs = side_by_side(first_visit("index.html"), first_visit("bare.html"))
    report("first question / Pyodide's start", ours, theirs, 2)

    pack = Path(site, "bout")
    pack.mkdir()
    (pack / "pack.yaml").write_text("name: bout\nversion: 1.0.0\n")
    (pack / "bout.rules").write_text(ENDLESS)
    python("-m", "rulekeep", "export", "-p", pack, "-o", site, "--runtime", RUNTIME)
    page = browser.new_page()
    page.goto(address)
    settled(page)
    seconds = page.evaluate(ANSWER, 1005)
    report("thousandth answer / tenth", median(seconds[994:]), median(seconds[4:15]), 2)
