"""Playing at the terminal and through the API, in a language other than the game's own."""

import json
import re

import pytest
from rich.cells import cell_len
from translator import fill, made_up

import rulekeep as api

RULES = """
    kind Beast in beasts:
        name: text
        description: text = ""
    enum Mark: hit, crit
    enum Fate: safe_home, lost

    question prey() -> Beast:
        prompt "Which beast?"
        for beast in beasts:
            option beast:
                detail "It is shy."
                preview "Caught": roll d6 > 2
    question herd() -> list of Beast:
        several from 0 to 3
        for beast in beasts:
            option beast
    question nickname() -> text:
        text up to 20

    ## A hunt takes one beast.
    rule hunt() -> Beast:
        let beast = ask prey()
        say "You take {beast}."
        return beast
    rule round_up() -> int = count(ask herd())
    rule christen():
        let name = ask nickname()
        say "{name} meets {beasts.ox}."
    rule throw():
        roll d{hit, [hit, crit], none}
    rule campaign() -> Fate:
        hunt()
        return safe_home
    goal "get home" in campaign = result == safe_home

    ## Shows a beast.
    command sheet(beast: optional Beast):
        if beast != none:
            say "This is {beast}."
    command bars:
        show gauge("Health", 3, 40, 0)
        show gauge("Luck", 1, 2, 0)
        show track("Pace", ["slow", "fast"], 1)
        show table(["Beast", "Legs"], [["{beast}", "4444"] for beast in beasts])
"""
DATA = """
    beasts:
      ox: {name: Ox, description: It pulls.}
      squirrel: {name: Squirrel}
      chat: {name: Stonechat}
      cat: {name: Cat}
"""
FRENCH = {
    "Ox": "Bœuf",
    "Squirrel": "L'écureuil roux",
    "Stonechat": "Tarier",
    "Cat": "Chat",
    "It pulls.": "Il tire.",
    "Which beast?": "Quelle bête ?",
    "You take {beast}.": "Pris : {beast}.",
    "This is {beast}.": "Voici {beast}.",
    "{name} meets {beasts_ox}.": "{name} voit {beasts_ox}.",
    "A hunt takes one beast.": "Une chasse prend une bête.",
    "sheet": "fiche détaillée",
    "why": "pourquoi",
    "none": "aucun",
    "hit": "touché",
    "crit": "coup critique",
    "safe home": "sain et sauf",
}


@pytest.fixture
def translated(make_pack, rulekeep):
    def translate(words, locale="fr"):
        pack = make_pack({"a.rules": RULES, "a.yaml": DATA})
        made = rulekeep("translate", pack, "--locale", locale)
        assert made.exit_code == 0, made.output
        fill(pack / "locales" / f"{locale}.po", words)
        return pack

    return translate


@pytest.fixture
def play(translated, rulekeep):
    pack = translated(FRENCH)

    def played(typed, *options, locale="fr"):
        return rulekeep("play", "-p", pack, "--locale", locale, *options, input=f"{typed}\n").output

    return played


def test_an_option_is_typed_by_its_translated_name_or_its_id(play):
    for typed, taken in {
        "BŒUF": "Bœuf",
        "boeuf": "Bœuf",
        "ecu": "L'écureuil roux",
        "squirrel": "L'écureuil roux",
        "chat": "Chat",  # It is also the id of another.
    }.items():
        assert f"Pris : {taken}." in play(typed)
    assert "sain et sauf" in play("ox")


def test_commands_and_their_subjects_are_typed_in_either_language(play):
    for typed in ("fiche detaillee écu", "FICHE boe", "sheet ox"):
        assert "Voici " in play(typed)
    assert "Une chasse prend une bête." in play("pourquoi BETE")
    assert "Il tire." in play("why boeuf")


def test_several_options_faces_and_names(play):
    assert ": 2 " in play("tarier, bœuf", "--start", "round_up()")
    assert ": 0 " in play("Aucun", "--start", "round_up()")
    assert "[touché+coup critique]" in play(
        "coup critique+touche", "--start", "throw()", "--own-dice"
    )
    assert "Ox voit Bœuf." in play("Ox", "--start", "christen()")


def test_a_recording_is_the_same_in_every_language(play, rulekeep, tmp_path):
    french, english = tmp_path / "fr.yaml", tmp_path / "en.yaml"
    play("boeuf", "--seed", 1, "--record", french)
    play("ox", "--seed", 1, "--record", english, locale="en")
    assert french.read_text() == english.read_text()
    assert "Pris : Bœuf." in play("", "--script", english)


def test_the_terminal_has_no_words_of_its_own_left_in_english(translated, rulekeep):
    pack = translated(made_up, "de")  # Rulekeep has no catalogue of its own for it.
    typed = "help\nwhy\nhint\nundo\nback\n99\n\nauto 0\ndice\n1\n"
    shown = rulekeep("play", "-p", pack, "--locale", "de", input=typed).output
    told = "".join(line for line in shown.splitlines() if not line.startswith(">"))
    assert set(re.findall("[a-z]{2,}", told)) <= {"sample", "rules", "game", "json"}


@pytest.mark.parametrize("word", ["生命力の残り", "Lebenskraftreservenanzeige" * 2])
def test_wide_letters_and_long_words_keep_columns_straight(translated, rulekeep, word):
    words = {"Health": word, "Ox": word, "sheet": word, "It is shy.": f"{word}1/2" * 9}
    pack = translated(words, "ja")
    shown = rulekeep("play", "-p", pack, "--locale", "ja", input="bars\nhelp\n").output
    lines = shown.splitlines()
    assert max(map(cell_len, lines)) <= 80

    def columns(*marks):
        found = [line[: line.index(mark)] for line in lines for mark in marks if mark in line]
        assert len(found) > 1
        return set(map(cell_len, found))

    assert len(columns("■■■□", "■□ 1/2", "[slow]")) == 1
    assert len(columns("Legs", "4444")) == 1
    assert len(columns("Shows a beast.", "Leaves the game.")) == 1
    assert len(columns("66.7%")) == 1


def test_json_has_told_texts_and_the_same_ids(translated, rulekeep):
    options = "--locale", "fr", "--dice", "hit", "--json"
    [event] = json.loads(rulekeep("run", "-p", translated(FRENCH), *options, "throw()").output)[
        "events"
    ]
    assert event["symbols"] == ["hit"] and "[touché]" in event["text"]


def test_the_api_gives_plain_told_texts(translated):
    rules = api.load(translated(FRENCH), locale="fr")
    game = rules.play(seed=1)
    option = game.question.option("ox")
    assert (game.locale, game.question.prompt, option.label) == ("fr", "Quelle bête ?", "Bœuf")
    assert type(option.label) is type(option.details[0]) is str
    assert [event.text for event in game.view("sheet", "boeuf")] == ["Voici Bœuf."]
    english = rules.resume(game.save(), locale="en")
    for each, told in ((game, "Pris : Bœuf."), (english, "You take Ox.")):
        each.answer("ox")
        assert (each.events[0].text, each.result) == (told, "safe_home")
    assert "[touché]" in rules.run("throw()", dice=["hit"]).events[0].text
    with pytest.raises(api.Error, match="nothing here is translated"):
        rules.play(locale="tlh")
