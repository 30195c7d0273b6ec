"""Exported sites, end to end in Chromium."""

import json
from pathlib import Path

import pytest
from browsing import DESKTOP, PHONE, RUNTIME, chromium, served, settled
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("surroundings")]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, rulekeep, tmp_path):
    """Exports packs and opens the page. An error in its scripts fails the test."""
    errors = []
    with served(tmp_path / "site") as address:

        def visiting(*packs, device=DESKTOP, prepare=lambda page: None, query="?seed=1"):
            named = [word for pack in packs for word in ("-p", pack)]
            exported = rulekeep("export", *named, "-o", "site", "--runtime", RUNTIME)
            assert exported.exit_code == 0, exported.output
            page = browser.new_page(**device)
            page.on("pageerror", errors.append)
            page.on("dialog", errors.append)
            prepare(page)
            page.goto(address + query)
            return page

        yield visiting
        for context in browser.contexts:
            context.close()
    assert [error for error in errors if "answered 404" not in str(error)] == []


def press(page, key):
    page.keyboard.press(key)
    return settled(page)


def test_a_quest_is_played_resumed_and_carried_to_the_terminal_and_back(visit, rulekeep):
    page = visit("heros-gambit")
    assert settled(page) == "Which quest?"
    prompts = [press(page, "Enter") for _ in range(5)]
    story = page.text_content("#transcript")

    page.reload()
    assert (settled(page), page.text_content("#transcript")) == (prompts[-1], story)
    assert press(page, "u") == prompts[-2]
    while press(page, "Enter") != "What now?":
        pass
    expect(page.get_by_role("log")).to_contain_text("The party gains 15 coin")

    page.keyboard.press("g")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download save").click()
    download.value.save_as("game.json")
    played = rulekeep("play", "--save", "game.json", input="1\n")
    assert "What now?" in played.output and "Which quest?" in played.output

    page.set_input_files("#file", "game.json")
    expect(page.locator("#prompt")).to_have_text("Which quest?")
    expect(page.locator("#alerts")).to_be_empty()


@pytest.mark.parametrize("game", ["tales-and-tails", "smash-and-flash"])
def test_the_other_games_play_and_fit_a_phone(visit, game):
    page = visit(game, device=PHONE)
    for _ in range(12):
        settled(page)
        assert page.evaluate("scroller.scrollWidth <= innerWidth")
        page.locator(".option.default, #question form button").first.tap()
    page.get_by_role("button", name="Sheet").first.tap()
    expect(page.locator("#sheet")).not_to_be_empty()
    expect(page.locator("#question")).to_be_hidden()


def test_every_view_shows_an_authors_words_as_words(visit, riddle, markup):
    page = visit(riddle)
    assert settled(page) == f"Stake? {markup}"
    assert page.title() == markup
    expect(page.get_by_role("button", name="One")).to_contain_text(f"Win {markup} 33.3%")
    press(page, "2")
    expect(page.locator("#sheet")).to_have_text(f"Purse 2 {markup}")
    page.keyboard.press("w")
    expect(page.locator("#reasons")).to_contain_text(f"A stake is paid at once. {markup}")
    page.keyboard.press("r")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text(markup)
    page.keyboard.press("o")
    page.keyboard.type("2d6 + gold >= 13\n")
    expect(page.get_by_role("row", name="true")).to_contain_text("1/12")
    press(page, "Escape")
    assert press(page, "1") == "The end: 3"
    assert not any(frame.locator("img").count() for frame in page.frames)


def test_a_save_that_cannot_be_opened_or_kept_is_reported(visit, riddle):
    full = "Storage.prototype.setItem = () => { throw new DOMException('full') }"
    page = visit(riddle, prepare=lambda page: page.add_init_script(full))
    settled(page)
    expect(page.locator("#alerts")).to_contain_text("will not save the game")
    Path("notes.json").write_text(json.dumps(["milk"]))
    page.set_input_files("#file", "notes.json")
    expect(page.locator("#alerts")).to_contain_text("notes.json")
    page.locator(".option.default").click()
    expect(page.get_by_role("log")).to_contain_text("Gold 1")


@pytest.mark.parametrize("missing", ["game.zip", "pyodide/pyodide.asm.wasm", "worker.js"])
def test_a_site_that_cannot_load_says_so(visit, riddle, missing):
    page = visit(riddle, prepare=lambda page: Path("site", missing).unlink())
    expect(page.locator("#failure")).to_contain_text("The game could not be loaded")


def test_a_file_that_opens_with_a_notice_is_kept_as_it_was(visit, riddle, make_pack, rulekeep):
    rulekeep("play", "-p", make_pack({}, "extra", ["riddle"]), "--save", "s.json", input="2\n")
    page = visit(riddle)
    settled(page)
    page.set_input_files("#file", "s.json")
    expect(page.locator("#alerts")).to_contain_text("kept under Game")
    stored = page.evaluate("Object.values(localStorage).map((game) => JSON.parse(game).save)")
    assert Path("s.json").read_text("utf-8") in stored


def test_what_release_2_stored_in_the_browser_opens(visit):
    released = Path(__file__).parents[1] / "released/release_2/page-storage.json"
    storage = json.loads(released.read_bytes())
    [stored] = map(json.loads, storage.values())
    fill = f"Object.assign(localStorage, {json.dumps(storage)})"
    page = visit("heros-gambit", prepare=lambda page: page.add_init_script(fill), query="")
    settled(page)
    expect(page.locator("#alerts")).to_be_empty()
    expect(page.locator(".passage")).to_have_count(len(stored["passages"]))
    games = page.evaluate("Object.values(localStorage).map((game) => JSON.parse(game))")
    assert [game["answers"] for game in games] == [stored["answers"]]
