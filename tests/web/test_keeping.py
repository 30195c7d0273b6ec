"""Saves in the browser: across tabs, exports, games and releases."""

import json
import os
from pathlib import Path

import pytest
from browsing import press, settled, tap
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("surroundings")]
expect.set_options(timeout=60_000)


def stored(page):
    return page.evaluate("({ ...localStorage })")


def test_two_tabs_keep_two_games_which_are_named_and_deleted_with_no_network(
    publish, visit, make_road
):
    address = publish(make_road())
    first = visit(address)
    press(first, "1")
    second = visit(address)
    assert press(second, "5") == "Mile 6?"
    first.wait_for_function("navigator.serviceWorker.controller !== null")
    first.context.route("**", lambda route: route.abort())
    first.context.set_offline(True)
    first.reload()
    assert settled(first) == "Mile 1?"
    tap(first, "Undo")
    expect(first.locator("#alerts")).to_contain_text("Undo cannot go further")

    tap(first, "Game")
    expect(first.locator("#saves li")).to_contain_text(["Inn 1Ann and Bob", "Inn 6Ann and Bob"])
    tap(first, "Rename: Inn 6")
    first.keyboard.type("Far\n")
    assert tap(first, "Resume: Far") == "Mile 6?"
    tap(first, "Delete: Inn 1")
    first.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(first.locator("#saves li")).to_contain_text(["Far"])
    expect(first.locator("#saves li")).to_have_count(1)


def test_a_save_follows_its_game_and_no_other(publish, visit, make_road, make_pack):
    road, mod = (
        make_road(),
        make_pack({"a.rules": 'command sheet:\n    say "New"'}, "mod", ["road"]),
    )
    address = publish(road)
    os.utime("host/site/index.html", (0, 0))  # So old that a browser will not ask for it again.
    page = visit(address, script="delete Navigator.prototype.serviceWorker")
    press(page, "5")
    before = stored(page)

    page.goto(publish(make_road("other", pace=2), at="other"))
    assert settled(page) == "Mile 0?"
    expect(page.locator("#alerts")).to_contain_text("may be of this game: Inn 5")
    assert press(page, "2") == "Mile 2?"
    assert before.items() < stored(page).items()

    page.goto(publish(road, mod))
    expect(page.locator("#sheet")).to_have_text("New")
    assert press(page, "1") == "Mile 6?"
    before = stored(page)
    page.goto(publish(road, mod, at="next-upload"))
    assert settled(page) == "Mile 6?"
    assert before.items() <= stored(page).items()


def test_a_file_is_kept_as_it_was_and_is_offered_in_a_frame_or_with_no_storage(
    publish, visit, make_road, make_pack, rulekeep
):
    road = make_road()
    address = publish(road)
    Path("host/frame.html").write_text('<h1 id="prompt">Games</h1><iframe src="site/" height=700>')
    page = visit(address + "../frame.html")
    game = page.frames[1]
    settled(game)
    tap(game, "5")
    expect(game.locator("#alerts")).to_contain_text("forget saves when they close")

    extra = make_pack({}, "extra", ["road"])
    rulekeep("play", "-p", extra, "--save", "s.json", input="5\n")
    game.set_input_files("#file", "s.json")
    expect(game.locator("#alerts")).to_contain_text("kept under Game")
    saves = [json.loads(each)["save"] for each in stored(page).values()]
    assert Path("s.json").read_text("utf-8") in saves

    game.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full') } }")
    assert tap(game, "5") == "Mile 10?"
    expect(game.locator("#alerts")).to_contain_text("will not save the game")
    with page.expect_download() as download:
        tap(game, "Download save")
    text = download.value.path().read_text()
    Path("torn.json").write_text(text[:100])
    game.set_input_files("#file", "torn.json")
    expect(game.locator("#alerts")).to_contain_text("torn.json is damaged")
    assert settled(game) == "Mile 10?"


def test_what_release_2_stored_is_offered_opens_whole_and_is_left_as_it_is(publish, visit):
    released = Path(__file__).parents[1] / "released/release_2/page-storage.json"
    storage = json.loads(released.read_bytes())
    [game] = map(json.loads, storage.values())
    fill = f"Object.assign(localStorage, {json.dumps(storage)})"
    page = visit(publish("heros-gambit"), script=fill)
    tap(page, "Open a copy")
    expect(page.locator("#alerts")).to_be_empty()
    story = page.text_content("#transcript")
    events = [event for passage in game["passages"] for event in passage["events"]]
    assert all(event["text"] in story for event in events if event["type"] == "say")
    press(page, "Enter")
    now = stored(page)
    assert storage.items() < now.items()
    assert max(json.loads(each)["answers"] for each in now.values()) > game["answers"]


@pytest.mark.parametrize(("block", "count"), [("secretly to who", 0), ("if true", 1)])
def test_a_save_counts_its_answers_unless_seats_have_secrets(
    publish, visit, make_pack, block, count
):
    rules = f"""
        kind Player in players:
            name: text
        question go_on(who: Player) -> bool:
            default true
        rule campaign():
            for who in players + players:
                {block}:
                    ask go_on(who)
    """
    files = {
        "pack.yaml": "name: plot\nversion: 1.0.0\nrivals: players\n",
        "a.yaml": "players: {ann: {name: Ann}, bob: {name: Bob}}",
        "a.rules": rules,
    }
    page = visit(publish(make_pack(files, "plot")))
    if not count:
        press(page, "Enter")  # Ann takes the screen.
    press(page, "Enter")
    tap(page, "Game")
    expect(page.locator("#saves li")).to_have_count(1)
    assert page.locator("#saves").text_content().count("answer") == count
    page.get_by_role("button", name="Delete").click()
    assert page.get_by_role("dialog").text_content().count("answer") == count
