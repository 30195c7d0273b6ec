"""An exported page in a player's own language."""

import json
from pathlib import Path

import pytest
from babel.messages.pofile import read_po, write_po
from browsing import PHONE, barriers, press, settled, tap
from hosting import host_of
from playwright.sync_api import expect

from rulekeep.hosts.web.previewing import Preview

pytestmark = pytest.mark.usefixtures("surroundings")
expect.set_options(timeout=60_000)

RULES = """
    kind Herb in herbs:
        name: text
        use: text
    question way() -> int:
        prompt "Which way?"
        option 1 as "Uphill":
            preview "Luck": roll d3 == 1
        option 2 as "Downhill"
        default 1
    question called() -> text:
        text up to 8
        default "Nobody"
    rule campaign():
        show heading("The wood")
        while (ask way()) == 1:
            say "You pick {herbs.mint}."
        let name = ask called()
        say "Farewell, {name}."
"""
IN_POLISH = {
    "Walk": "Spacer",
    "Which way?": "Którędy?",
    "Uphill": "Pod górę",
    "The wood": "Las",
    "You pick {herbs_mint}.": "{herbs_mint} <img src=x> w koszyku.",
    "Mint": "Mięta",
    "It settles the stomach.": "Koi żołądek.",
    "Nobody": "Nikt",
    "Game": "Gra",
    "Language": "Język",
    "Fetching the game…": "Pobieranie…",
}


@pytest.fixture
def walk(make_pack, rulekeep):
    """A game in English, with a little of it in Polish and less in Arabic."""
    herbs = "herbs: {mint: {name: Mint, use: It settles the stomach.}}"
    manifest = "name: walk\nversion: 1.0.0\ntitle: Walk\n"
    pack = make_pack({"pack.yaml": manifest, "a.rules": RULES, "a.yaml": herbs}, "walk")
    entries = ("{count} hasło", "{count} hasła", "{count} haseł")
    polish = IN_POLISH | {"{count} entry found": entries}
    for locale, words in (("pl", polish), ("ar", {"Which way?": "إلى أين؟"})):
        assert rulekeep("translate", pack, "--locale", locale).exit_code == 0
        path = pack / f"locales/{locale}.po"
        with path.open("rb") as file:
            catalogue = read_po(file)
        for message in catalogue:
            original = message.id[0] if message.pluralizable else message.id
            message.string = words.get(original, message.string)
        with path.open("wb") as file:
            write_po(file, catalogue)
    return pack


def language_file(tag):
    [path] = Path("site").glob(f"*/{tag}.json")
    return json.loads(path.read_bytes())


def test_a_language_changes_the_words_of_what_was_kept_and_no_answer(walk, rulekeep):
    assert rulekeep("export", "-p", walk, "-o", "site").exit_code == 0
    ask = host_of(Path("site"))
    ask("begin", "1")
    english = ask("answer", "1")
    ask("speak", language_file("pl")["catalogue"])
    [polish] = ask("reword", english["passages"])
    assert (polish["label"], polish["events"][0]["text"]) == (
        "Pod górę",
        "Mięta <img src=x> w koszyku.",
    )
    assert ask("standing")["save"] == english["save"]
    assert ask("previews")[0][0]["figure"] == "33,3%"
    assert ask("answer", "2")["question"]["default"] == "Nobody"
    ask("speak", language_file("en")["catalogue"])
    assert ask("reword", [polish]) == english["passages"]
    for damage in ({"wording": 7}, {"wording": polish["wording"][:40]}, {"events": []}):
        assert ask("reword", [polish | damage])[0]["label"] == "Pod górę"


def test_a_site_can_start_in_one_language_and_refuses_one_that_it_lacks(walk, rulekeep):
    assert rulekeep("export", "-p", walk, "-o", "site", "--locale", "pl").exit_code == 0
    index = Path("site/index.html").read_text("utf-8")
    assert '<html lang="pl" dir="ltr">' in index and ">Pobieranie…<" in index
    counted = language_file("pl")["counted"]["entriesFound"]
    nouns = [counted["forms"][int(counted["places"][n])].split()[1] for n in (1, 2, 5, 112, 122)]
    assert nouns == ["hasło", "hasła", "haseł", "haseł", "hasła"]
    refused = rulekeep("export", "-p", walk, "-o", "other", "--locale", "de")
    assert refused.exit_code == 2 and "`pl`" in refused.output and not Path("other").exists()


def test_a_preview_follows_a_catalogue(walk):
    preview, path = Preview([walk], None, "campaign()", "pl"), walk / "locales/pl.po"
    assert preview.refresh() and not preview.refresh()
    path.write_text(path.read_text("utf-8").replace("Spacer", "{Marsz}"), "utf-8")
    assert preview.refresh() and "pl.po" in preview.mistake
    path.write_text(path.read_text("utf-8").replace("{Marsz}", "Marsz"), "utf-8")
    assert preview.refresh() and b">Marsz<" in preview.file("index.html")


@pytest.mark.browser
def test_it_starts_in_the_browsers_language_changes_and_remembers_with_no_network(
    walk, publish, new_tab
):
    page, fetched = new_tab(PHONE | {"locale": "pl-PL"}), []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(publish(walk))
    assert (settled(page), page.title()) == ("Którędy?", "Spacer")
    press(page, "1")
    expect(page.get_by_role("log")).to_contain_text("Mięta <img src=x> w koszyku.")
    page.get_by_role("link", name="Mięta").tap()
    expect(page.locator("#entries")).to_contain_text("Koi żołądek.")
    expect(page.locator("#found")).to_have_text("1 hasło")
    tap(page, "Gra")
    expect(page.locator("#saves li")).to_contain_text("Las")
    page.wait_for_function("navigator.serviceWorker.controller !== null")
    assert not any("/ar." in address for address in fetched)

    page.get_by_label("Język").select_option("ar")
    expect(page.locator("#saves li")).to_contain_text("The wood")
    assert settled(page) == "إلى أين؟" and barriers(page) == []
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    expect(page.locator("#transcript")).to_contain_text("You pick Mint.")

    page.context.route("**", lambda route: route.abort())
    page.context.set_offline(True)
    page.reload()
    assert settled(page) == "إلى أين؟"
    tap(page, "Game")
    page.get_by_label("Language").select_option("pl")
    expect(page.locator("#transcript")).to_contain_text("Mięta")
    assert settled(page) == "Którędy?" and page.locator("img").count() == 0
