"""`rulekeep preview`: its server, and the page that follows an author's edits."""

import json
import re
import subprocess
import sys
from http.client import HTTPConnection
from threading import Thread

import pytest
from browsing import PHONE, RUNTIME, barriers, press, settled, tap
from playwright.sync_api import expect

from rulekeep.hosts.web.previewing import Preview, server_for

pytestmark = pytest.mark.usefixtures("surroundings")


def edit(pack, old, new):
    path = pack / "road.rules"
    path.write_text(path.read_text().replace(old, new))


def test_it_serves_only_the_site_and_only_under_its_own_name(make_road):
    road = make_road()
    edit(road, "miles +=", "mils +=")
    preview = Preview([road], None, "campaign()")
    with server_for(preview, 0) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def get(path, host="localhost"):
            connection = HTTPConnection(*server.server_address)
            connection.request("GET", path, headers={"Host": host})
            with connection.getresponse() as reply:
                return reply.status, reply.read()

        assert server.server_address[0] == "127.0.0.1" and preview.refresh()
        assert "did you mean `miles`" in json.loads(get("/preview.json")[1])["mistake"]
        edit(road, "mils +=", "miles +=")
        assert preview.refresh() and not preview.refresh()
        assert b"try_shortcut(shortcuts.ford)" in get("/?seed=1")[1]
        for path in ("/road/road.rules", "/../road/road.rules", "/packs/", f"/{road}/pack.yaml"):
            assert get(path)[0] == 404
        for host in ("games.example", "localhost.example:80", ""):
            assert get("/", host)[0] == get("/preview.json", host)[0] == 403
        server.shutdown()


@pytest.mark.browser
def test_the_game_goes_on_through_edits_and_mistakes(make_road, visit):
    road = make_road()
    command = ["-m", "rulekeep", "preview", "-p", road, "--runtime", RUNTIME, "--port", "0"]
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True) as server:
        try:
            page = visit(re.search(r"http\S+", server.stdout.readline())[0])
            tap(page, "Game")
            page.get_by_label("Start at").fill("try_shortcut(shortcuts.ford)")
            assert tap(page, "Start") == "Mile 40?"
            press(page, "5")
            edit(road, '"Mile {miles}?"', '"League {mils}?"')
            expect(page.get_by_role("dialog")).to_contain_text("did you mean `miles`")
            page.set_viewport_size(PHONE["viewport"])
            assert page.locator("#mistake pre").evaluate("it => it.scrollWidth <= it.clientWidth")
            assert barriers(page) == []
            edit(road, "{mils}", "{miles}")
            expect(page.locator("#prompt")).to_have_text("League 45?", timeout=60_000)
            assert settled(page) and press(page, "1") == "League 46?"
        finally:
            server.terminate()
