"""`translate` writes and updates a catalogue, and `check` reads it as a stranger's file."""

import json

import pytest
from translator import entries, fill

from rulekeep import check

RULES = """
    enum Mood: calm, cross "Very cross"
    kind Beast in beasts:
        name: text
        cry: template() = "{self} growls."
    question flee(beast: Beast) -> bool:
        prompt "Run from {beast}?"
        option true as "Run" id "run"
        option false as "Stay" id "stay"
    rule campaign():
        for beast in beasts where beast.name != "Compared":
            say beast.cry
            say plural(count(beasts), "{beast} bites once.", "{beast} bites often, and is {cross}.")
            require not ask flee(beast) else "For authors"
    test "is for authors too":
        expect "a" == "a"
"""
BEASTS = "beasts:\n  wolf: {name: Wolf}\n  bear: {name: Bear, cry: It roars at 50% of its might.}\n"


@pytest.fixture
def pack(make_pack):
    return make_pack({"a.rules": RULES, "a.yaml": BEASTS})


@pytest.fixture
def translate(rulekeep):
    def run(pack, locale="fr"):
        ran = rulekeep("translate", pack, "--locale", locale)
        assert ran.exit_code == 0, ran.output
        return pack / "locales" / f"{locale}.po"

    return run


def own(path):
    """The entries that are not Rulekeep's own words."""
    found = (message for message in entries(path) if message.id)
    return {each.id: each for each in found if not each.locations[0][0].startswith("rulekeep/")}


def test_it_has_what_players_see_with_its_place_and_nothing_else(pack, translate):
    found = own(translate(pack))
    assert set(found) == {
        *("Wolf", "Bear", "calm", "Very cross", "Run", "Stay", "Run from {beast}?"),
        *("Beasts", "Beast"),  # The reference's headings.
        "flee",  # Another seat hears of an answer by its question's name.
        *("{self} growls.", "It roars at 50% of its might."),
        ("{beast} bites once.", "{beast} bites often, and is {cross}."),
    }
    wolf = found["Wolf"]
    assert (wolf.context, wolf.locations) == ("Beast.name", [("a.yaml", 2)])
    assert "beasts.wolf.name" in wolf.auto_comments
    assert "{beast}: Beast" in found["Run from {beast}?"].auto_comments
    assert "python-format" not in (pack / "locales" / "fr.po").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("locale", "forms"), [("fr", 2), ("pl", 3), ("ja", 1), ("ar", 6), ("xx", 2)]
)
def test_a_plural_has_the_forms_of_its_language(pack, translate, locale, forms):
    [plural] = (each for each in own(translate(pack, locale)).values() if each.pluralizable)
    assert len(plural.string) == forms


def test_updating_keeps_marks_and_never_loses_a_translation(pack, translate):
    path = translate(pack)
    fill(
        path, {"Wolf": "Loup", "Bear": "Ours", "Run from {beast}?": "Fuir {beast} ?", "Run": "Fuir"}
    )
    rules = pack / "a.rules"
    rules.write_text(rules.read_text().replace("Run from", "Run away from").replace("flee", "bolt"))
    (pack / "a.yaml").write_text("beasts:\n  wolf: {name: Dire hound}\n")
    found = own(translate(pack))
    told = {id_: (each.string, each.fuzzy) for id_, each in found.items() if any(each.string)}
    assert told == {
        "Dire hound": ("Loup", True),
        "Run away from {beast}?": ("Fuir {beast} ?", True),
        "Run": ("Fuir", False),
    }
    once = path.read_text(encoding="utf-8")
    assert '#| msgid "Wolf"' in once
    assert translate(pack).read_text(encoding="utf-8") == once
    (pack / "a.yaml").write_text(BEASTS)
    found = own(translate(pack))
    assert [(found[id_].string, found[id_].fuzzy) for id_ in ("Wolf", "Bear")] == [
        ("Loup", False),
        ("Ours", False),
    ]


def test_a_mod_gets_its_own_texts_and_what_is_left_untranslated(pack, make_pack, translate):
    fill(translate(pack), {"Wolf": "Loup"})
    mod = make_pack({"b.yaml": "beasts: {rat: {name: Rat}}"}, "mod", ["sample"])
    found = own(translate(mod))
    assert "Wolf" not in found
    assert found["Bear"].locations == [("sample/a.yaml", 3)]
    assert found["Rat"].locations == [("b.yaml", 1)]


def test_check_says_how_much_is_translated(pack, translate, rulekeep):
    path = translate(pack, "de")
    fill(path, {"Wolf": "Wolf", "Bear": "Bär"})
    texts = len(entries(path))
    assert f"sample in de: 2 of {texts} texts are translated" in rulekeep("check", pack).output
    [progress] = json.loads(rulekeep("check", "--format", "json", pack).output)["translations"]
    assert progress == {"pack": "sample", "locale": "de", "translated": 2, "texts": texts}


HEADER = 'msgid ""\nmsgstr ""\n"Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
PLURAL = 'msgid "a {n}"\nmsgid_plural "b {n}"\n'


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (HEADER + 'msgid "Hi {beast}"\nmsgstr "{baest}"\n', 6, "no placeholder `{baest}`"),
        (HEADER + 'msgid "Hi {a}"\nmsgstr ""\n"{a.__class__}"\n', 6, "no placeholder"),
        (HEADER + 'msgid "Hi {a}"\nmsgstr "{roll d6}"\n', 6, "no placeholder"),
        (HEADER + 'msgid "Hi {a}"\nmsgstr "{a"\n', 6, "`{` by itself"),
        (HEADER + 'msgid "Hi"\nmsgstr "\x1b[2J"\n', 6, "U+001B"),
        (HEADER + 'msgid "Hi"\nmsgstr "a\\rb"\n', 6, "U+000D"),
        (HEADER + 'msgid "Hi"\nmsgstr "a\u202eb"\n', 6, "U+202E"),
        (HEADER + 'msgid "Hi"\nmsgstr "Salut\n', 6, "cannot be read"),
        (HEADER + 'msgid "Hi"\nmsgstr "say "hi""\n', 6, "cannot be read"),
        (HEADER + 'msgid "Hi"\nmsgstr "a"\n\nmsgid "Hi"\nmsgstr "b"\n', 8, "twice"),
        (HEADER + 'msgid "Hi"\n', 5, "missing msgstr"),
        (HEADER + 'msgid "Hi"\nmsgstr[0] "a"\nmsgstr[1] "b"\n', 6, "no plural"),
        (HEADER + PLURAL + 'msgstr[0] "x"\n', 7, "form 1 of this plural is empty"),
        (HEADER + PLURAL + 'msgstr[0] "x"\nmsgstr[1] "y"\nmsgstr[2] "z"\n', 5, "only 2 forms"),
        (HEADER.replace("n > 1", "n"), 3, "each number"),
        (HEADER.replace("n > 1", "1/(n-n)"), 3, "each number"),
        (HEADER.replace("n > 1", "__import__('os')"), 3, "each number"),
        (HEADER.replace("=2", "=INTEGER"), 3, "nplurals"),
        (HEADER.replace("=2", "=999999999"), 3, "nplurals"),
        ("<html>\n", 1, "cannot be read"),
    ],
)
def test_check_reports_a_broken_catalogue_at_its_line(make_pack, text, line, words):
    [found] = check(make_pack({"locales/fr.po": text.encode()}))
    assert (found.file.endswith("fr.po"), found.line) == (True, line)
    assert words in found.message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_catalogue_reads_however_it_was_saved(pack, translate, rulekeep, encoding):
    path = translate(pack)
    fill(path, {"Bear": "Bête"})
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert own(translate(pack))["Bear"].string == "Bête"


def test_a_file_that_is_no_catalogue_is_left_alone(make_pack, rulekeep):
    pack = make_pack({"locales/fr.po": "My notes", "locales/french.po": ""})
    assert rulekeep("translate", pack, "--locale", "fr").exit_code == 1
    assert (pack / "locales" / "fr.po").read_text() == "My notes"
    assert "not named for a language" in rulekeep("check", pack).output


def test_a_zip_carries_its_catalogues(pack, translate, rulekeep, tmp_path):
    fill(translate(pack), {"{self} growls.": "{self} grogne."})
    assert rulekeep("pack", pack, "--output", tmp_path / "a.zip").exit_code == 0
    told = rulekeep("run", "-p", tmp_path / "a.zip", "--locale", "fr", "campaign()").output
    assert "Wolf grogne." in told


def test_updating_keeps_all_that_a_translator_wrote(pack, translate):
    path = translate(pack)
    header = (
        '# PROJECT, by Ann. YEAR\n#\nmsgid ""\nmsgstr ""\n"Language: fr@x\\n"\n"X-Tool: 3\\n"\n'
    )
    comments = "# Short!\n#\n#   | a table |\n# " + "long " * 40 + "line\n"
    entry = '#, max-length:9\nmsgctxt "Beast.name"\nmsgid "Wolf"\nmsgstr "Loup"\n'
    path.write_text(f"{header}\n{comments}{entry}", encoding="utf-8")
    for content in (BEASTS, "beasts: {}", BEASTS):
        (pack / "a.yaml").write_text(content)
        text = translate(pack).read_text(encoding="utf-8")
        assert text.startswith(header)
        assert comments in text and "#, max-length:9\n" in text


def test_a_guess_is_still_fuzzy_when_its_text_comes_back(pack, translate):
    fill(translate(pack), {"Wolf": "Loup"})
    for name in ("Hound", "Wolf", "Hound"):
        (pack / "a.yaml").write_text(BEASTS.replace("Wolf", name))
        found = own(translate(pack))[name]
        assert (found.string, found.fuzzy) == ("Loup", name == "Hound")


def test_a_plural_that_becomes_a_plain_text_loses_no_form(make_pack, translate):
    rules = 'rule campaign():\n    say plural(2, "A rat", "Rats")\n'
    pack = make_pack({"my own.rules": rules})
    fill(translate(pack, "pl"), {"A rat": ("Szczur", "Szczury", "Szczurów")})
    (pack / "my own.rules").write_text('rule campaign():\n    say "A rat"\n')
    found = own(translate(pack, "pl"))["A rat"]
    assert (found.string, found.user_comments[:2]) == ("Szczur", ["Szczury", "Szczurów"])


def test_what_a_long_text_was_is_written_as_gettext_reads_it(make_pack, translate):
    long = "It goes on and on. " * 12
    pack = make_pack({"a.rules": f'rule campaign():\n    say "{long}Truly."\n'})
    fill(translate(pack), {f"{long}Truly.": "Long"})
    (pack / "a.rules").write_text(f'rule campaign():\n    say "{long}Really."\n')
    lines = translate(pack).read_text(encoding="utf-8").splitlines()
    was = [json.loads(line[3:].removeprefix("msgid ")) for line in lines if line.startswith("#| ")]
    assert "".join(was) == f"{long}Truly."


@pytest.mark.parametrize(
    "text",
    [
        HEADER + '#, fuzzy\n#~| msgid "Was"\n#~ msgid "Gone"\n#~ msgstr "Parti"\n',
        HEADER.replace("Forms: ", 'Forms: "\n"'),
        HEADER.replace('"Plural', '"Language: sr_Zzzz@a\\nPO-Revision-Date: soon\\n"\n"Plural'),
    ],
)
def test_what_other_tools_write_is_read(make_pack, text):
    assert not check(make_pack({"locales/fr.po": text.encode()}))


def test_a_label_of_the_game_is_not_taken_for_the_mods_own(make_pack, translate):
    make_pack({"a.rules": "enum Diet: meat\nkind Beast in beasts:\n    diet: Diet\n"})
    mod = make_pack({"b.yaml": "beasts: {rat: {diet: meat}}"}, "mod", ["sample"])
    with (mod / "pack.yaml").open("a") as manifest:
        manifest.write("\nlocale: pl\n")
    assert "meat" in own(translate(mod, "pl"))
    assert "meat" not in own(translate(mod, "en"))
