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
    while not page.locator(".option .legend").count() > 3:
        page.keyboard.press("Enter")
        settled(page)
    page.locator(".option").last.scroll_into_view_if_needed()
    page.screenshot(path="docs/page.png")
