"""What a player does on an exported page, in Firefox."""

import pytest
from browsing import RUNTIME, served
from firefox import ENTER, FIREFOX, firefox

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed"),
    pytest.mark.usefixtures("surroundings"),
]

PROMPT = "body:not(.busy) #prompt"


def test_a_game_is_played_and_goes_on_after_a_reload_with_no_network(rulekeep, make_road, tmp_path):
    assert rulekeep("export", "-p", make_road(), "-o", "site", "--runtime", RUNTIME).exit_code == 0
    with firefox(tmp_path / "profile") as tab:
        with served(tmp_path / "site") as address:
            tab.goto(address)
            assert tab.text(PROMPT) == "Mile 0?"
            tab.type("5")
            assert tab.text(PROMPT) == "Mile 5?"
            tab.type(ENTER)
            assert tab.text(PROMPT) == "Mile 6?"
            tab.wait_for("navigator.serviceWorker.controller !== null")
        tab.goto(address)
        assert tab.text(PROMPT) == "Mile 6?"
        assert "Inn 5" in tab.text("#transcript")
