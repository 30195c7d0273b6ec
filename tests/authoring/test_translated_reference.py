"""`rulekeep docs --locale`."""

import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po, write_po

pytestmark = pytest.mark.usefixtures("surroundings")

GAME = {
    "pack.yaml": "name: hunt\nversion: 1.0.0\ntitle: The Hunt\ndescription: A chase.\n",
    "a.rules": """
        enum Size: small, large
        ## [2, 1] A beast flees. Ruling: always.
        rule campaign():
            pass
        ## It cannot run.
        condition snared on Beast:
            strength: int = 1
        kind Beast in beasts:
            name: text
            ## How much room it takes.
            size: Size
            pace: formula(age: int) -> int
            summary: template(age: int) = "It is {age} years old."
    """,
    "a.yaml": "beasts: {hare: {name: Hare, size: small, pace: 9 - age}}",
}


def hidden(text):
    """Every word becomes stars, but a gap stays."""
    return re.sub(r"(\{[^{}]*\})|[A-Za-z]+", lambda match: match[1] or "★", text)


@pytest.fixture
def hunt(make_pack, rulekeep):
    pack = make_pack(GAME, "hunt")
    translated = rulekeep("translate", pack, "--locale", "he")
    assert translated.exit_code == 0, translated.output
    with (pack / "locales/he.po").open("r+b") as file:
        catalogue = read_po(file)
        for message in catalogue:
            if message.id and not message.pluralizable:
                message.string = hidden(message.id)
        file.seek(0)
        write_po(file, catalogue)
        file.truncate()
    return pack


def test_every_word_of_a_reference_is_in_the_catalogue(hunt, rulekeep):
    english = rulekeep("docs", "-p", hunt).output
    for words in ("A chase.", "always.", "Snared", "small", "9 - age", "It is … years", "See 2."):
        assert words in english
    hebrew = rulekeep("docs", "-p", hunt, "--locale", "he").output
    assert re.findall("[A-Za-z]+", re.sub("<!--.*-->", "", hebrew)) == []
    page = rulekeep("docs", "-p", hunt, "--locale", "he", "--format", "html").output
    assert '<html lang="he" dir="rtl">' in page
    assert re.findall("[A-Za-z]+", re.sub(r"(?s)<style>.*</style>|<.*?>", "", page)) == []


@pytest.mark.parametrize("name", ["rules.md", "rules.html"])
def test_a_translated_reference_can_be_replaced(hunt, rulekeep, name):
    for options in (["--locale", "he"], []):
        assert rulekeep("docs", "-p", hunt, "-o", name, *options).exit_code == 0
    assert "The Hunt" in Path(name).read_text("utf-8")
