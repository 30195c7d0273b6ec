"""Takes the README's picture of an exported page. Run it from the root of the repository."""

import subprocess
import sys
import tempfile

sys.path.insert(0, "tests/support")
from browsing import DESKTOP, RUNTIME, chromium, served, settled

with tempfile.TemporaryDirectory() as site, served(site) as address, chromium() as browser:
    subprocess.run(
        [sys.executable, "-m", "rulekeep", "export", "-o", site, "--runtime", RUNTIME], check=True
    )
    page = browser.new_page(**DESKTOP)
    page.goto(f"{address}?seed=1")
    settled(page)
    while page.locator(".turn .setback").count() < 2:
        page.keyboard.press("Enter")
        settled(page)
    page.evaluate("scroller.scrollTop = question.offsetTop - 300")
    page.screenshot(path="docs/page.png")
