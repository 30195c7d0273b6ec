"""What a player does on an exported page, in Chromium."""

import re
from pathlib import Path

import pytest
from browsing import PHONE, barriers, press, settled, tap
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("surroundings")]
expect.set_options(timeout=60_000)

EXAMPLES = Path(__file__).parents[2] / "examples/games"


def test_a_fight_on_a_phone_is_read_looked_into_and_carried_to_the_terminal(
    publish, visit, rulekeep
):
    page = visit(publish("heros-gambit") + "?seed=1", PHONE)
    page.get_by_role("link", name="sheet").tap()
    expect(page.locator("#sheet")).to_contain_text("Arden")
    page.go_back()
    expect(page.locator("#prompt")).to_be_visible()
    while not (page.locator(".turn .roll").count() and page.get_by_text("Suggested turn").count()):
        press(page, "Enter")
    expect(page.locator("#status")).to_be_in_viewport()
    expect(page.locator("#status")).to_contain_text(re.compile(r"Arden \d/4 \d+ ft"))
    assert page.evaluate("scroller.scrollWidth <= innerWidth")

    asked = settled(page)
    steps = page.locator(".whole b").text_content().split(" · ")
    tap(page, "Suggested turn")
    expect(page.locator(".head", has_text=steps[0]).last).to_contain_text(steps[-1])
    assert tap(page, "Undo") == asked

    page.locator(".turn .roll button").last.tap()
    expect(page.locator(".parts:visible")).to_contain_text("=")
    assert barriers(page) == []
    page.locator(".turn:has(.roll) .why").last.tap()
    expect(page.locator("#why-view")).to_contain_text("HG-")
    page.go_back()
    name = page.locator(".head .term").last.text_content()
    page.locator(".head .term").last.tap()
    expect(page.locator(".entry h2:visible").first).to_contain_text(name)
    page.get_by_role("searchbox").press_sequentially(" zzz")
    expect(page.locator("#found")).to_have_text("0 entries found")

    tap(page, "Sheet")
    expect(page.locator("#sheet")).to_contain_text("Arden")
    assert barriers(page) == []
    asked = tap(page, "Auto")
    expect(page.locator("#prompt")).to_be_in_viewport()
    assert page.locator(".setback, .downfall").count() > 0

    tap(page, "Game")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download save").click()
    download.value.save_as("game.json")
    assert asked[:20] in rulekeep("play", "--save", "game.json", input="").output
    page.set_input_files("#file", "game.json")
    expect(page.locator("#prompt")).to_be_visible()
    assert settled(page) == asked
    expect(page.locator("#alerts")).to_be_empty()


def test_each_view_is_used_by_keyboard_and_shows_an_authors_words_as_words(
    publish, visit, riddle, markup
):
    page = visit(publish(riddle))
    assert (settled(page), page.title()) == (f"Stake? {markup}", markup)
    expect(page.locator(".option.default")).to_contain_text(f"Win {markup} 33.3%")
    page.keyboard.press("h")
    tap(page, "Cancel")
    expect(page.locator("#hint")).to_be_empty()
    page.keyboard.press("h")
    expect(page.locator("#hint")).to_contain_text("The mean result")
    press(page, "2")
    expect(page.locator("#sheet")).to_have_text(f"Purse 2 {markup}")
    for keys, view, words in (
        ("w", "why", f"A stake is paid at once. {markup}"),
        ("rpaid", "rules", f"A stake is paid at once. {markup}"),
        ("o2d6 + gold >= 13\n", "odds", "1/12"),
        ("g", "game", markup),
    ):
        page.keyboard.type(keys)
        expect(page.locator(f"#{view}-view")).to_contain_text(words)
        assert barriers(page) == []
        press(page, "Escape")

    tap(page, "Odds")
    page.fill("#expression", "1000d1000")
    tap(page, "Work out")
    expect(page.locator("#odds")).to_contain_text("Try fewer or smaller dice")
    page.set_viewport_size({"width": 640, "height": 400})  # As at 200% zoom.
    press(page, "Escape")
    expect(page.locator("#question")).to_be_visible()
    assert page.evaluate("scroller.scrollWidth <= innerWidth")
    page.set_viewport_size({"width": 1280, "height": 800})
    tap(page, "Rules")
    assert press(page, "1") == "The end: 3"
    assert page.locator("img").count() == 0


@pytest.fixture
def tavern(make_pack):
    rules = """
        kind Guest in guests:
            name: text
        question called() -> text:
            prompt "Name?"
            text up to 8
            default "Nobody"
        question starter(guest: Guest) -> int:
            prompt "Course 1?"
            option 1 as "Soup"
            option 2 as "Pie"
            default 1
        question dinner(guest: Guest) -> int:
            prompt "Course 2?"
            option 1 as "Soup"
            option 2 as "Pie"
            default 1
        rule campaign():
            let name = ask called()
            say "Hello, {name}."
            repeat 3 times:
                let eaten = (ask starter(guests.ann)) + (ask dinner(guests.ann))
                let thrown = roll d6
                say "Ate {eaten}, and threw {thrown}."
    """
    return make_pack({"a.rules": rules, "a.yaml": "guests: {ann: {name: Ann}}"}, "tavern")


def test_a_name_is_typed_a_double_tap_is_one_answer_and_a_turn_is_repeated(publish, visit, tavern):
    page = visit(publish(tavern), PHONE)
    page.keyboard.type("Mara the Mighty\n")
    expect(page.get_by_text("That is not an answer here.")).to_be_in_viewport()
    expect(page.get_by_role("textbox")).to_be_in_viewport()
    assert barriers(page) == []
    page.keyboard.type("<b>Mara\n")
    expect(page.get_by_role("log")).to_contain_text("Hello, <b>Mara.")
    settled(page)

    page.keyboard.type("rsauce")
    expect(page.get_by_role("searchbox")).to_have_value("sauce")

    tap(page, "Game")
    page.get_by_label("Roll my own dice").check()
    pie = page.get_by_role("button", name="Pie")
    pie.tap(trial=True)
    box = pie.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        page.wait_for_timeout(200)
    assert settled(page) == "Course 2?"
    assert tap(page, "Back a step") == "Course 1?"
    tap(page, "Pie")
    assert tap(page, "Pie") == "Roll a d6. What does it show?"
    tap(page, "6")
    tap(page, "Again: Pie · Pie")
    tap(page, "5")
    expect(page.get_by_role("log")).to_contain_text(
        re.compile("Ate 4, and threw 6.*4, and threw 5")
    )


def test_two_people_share_a_screen_and_then_one_plays_the_computer(publish, visit):
    page = visit(publish(EXAMPLES / "magpies") + "?seed=1")
    first = settled(page)
    assert first.startswith("Pass the screen to") and barriers(page) == []
    tap(page, "I am")
    hand = page.text_content("#status")
    while not page.locator(".option[aria-pressed]").count():
        press(page, "Enter")
    page.locator(".option[aria-pressed]").first.click()
    assert barriers(page) == []
    assert tap(page, "Take 1 option").startswith("Next is")
    assert tap(page, "Clear the screen") != first
    assert page.text_content("#transcript") == page.text_content("#sheet") == ""
    tap(page, "I am")
    assert page.text_content("#status") != hand

    tap(page, "Game")
    page.get_by_role("combobox").first.select_option(index=1)
    assert settled(page) and tap(page, "Let the game play to its end")
    page.get_by_role("dialog").get_by_role("button", name="Auto").click()
    expect(page.locator("#prompt")).to_contain_text("The end")


def test_long_work_is_cancelled_and_the_game_goes_on(publish, visit, make_pack):
    rules = """
        question again() -> bool:
            prompt "More?"
            option true
            option false
            default true
        rule campaign():
            while ask again():
                say "{sum(n * n for n in 1..2000)}"
    """
    page = visit(publish(make_pack({"a.rules": rules})))
    press(page, "Enter")
    page.keyboard.press("a")
    assert tap(page, "Cancel") == "More?"
    assert press(page, "2") == "The end"


@pytest.mark.parametrize("missing", ["game.zip", "pyodide.asm.wasm", "worker.js"])
def test_a_site_that_cannot_load_says_so(publish, new_tab, riddle, missing):
    address, page = publish(riddle), new_tab()
    next(Path("host").rglob(missing)).unlink()
    page.goto(address)
    expect(page.locator("#failure")).to_contain_text("The game could not be loaded")


def test_an_ordinary_word_is_no_link_though_an_entry_has_it_for_a_name(publish, visit, make_pack):
    rules = """
        kind Wound in wounds:
            name: text
            harm: int
        kind Charm in charms:
            name: text
            cost: int
        question go_on() -> bool:
            default true
        rule campaign():
            say "Down the stairs is a bow, and a light."
            say "The Unwritten hates {charms.light} and {charms.fire}."
            ask go_on()
    """
    data = """
        wounds:
          down: {name: down, harm: 3}
          bow: {name: a bow, harm: 2}
          light: {name: light, harm: 1}
          unwritten: {name: the Unwritten, harm: 4}
        charms: {light: {name: Light, cost: 7}, fire: {name: 火, cost: 8}}
    """
    page = visit(publish(make_pack({"a.rules": rules, "a.yaml": data})))
    assert page.locator(".say .term").all_text_contents() == ["The Unwritten", "Light", "火"]
    page.get_by_role("link", name="Light").click()
    expect(page.locator(".entry:visible").first).to_contain_text("Cost 7")
