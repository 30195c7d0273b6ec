"""CSV files as spreadsheets save them."""

import pytest

import rulekeep as api

KINDS = """
    enum Size: small, very_large
    kind Trait in traits
    kind Beast in beasts:
        name: text
        hit_points: int = 1
        size: Size = small
        tame: bool = false
        bite: dice = 1
        traits: list of Trait
        speeds: map of text to int
        cry: template() = ""
"""
CLEAN = (
    "id,name,hit_points,size,tame,bite,traits,speeds.run,cry\n"
    'ox,"Ox, the ""big""",12,very_large,true,2d6,"slow, horned",20,"Moo\n{self.hit_points}"\n'
    "rat,Rat,,,,,,,\n"
)
SEEN = '"{[[b.name, "{b.hit_points} {b.size} {b.tame} {b.bite} {b.traits} {b.speeds}", b.cry()] for b in beasts]}"'  # noqa: E501


@pytest.fixture
def with_sheet(make_pack):
    def make(sheet, named="beasts.csv"):
        manifest = f"name: sample\nversion: 1.0.0\nspreadsheets: {{beasts: {named}}}\n"
        content = sheet if isinstance(sheet, bytes) else sheet.encode()
        files = {"a.rules": KINDS, "a.yaml": "traits: {slow: , horned: }", "beasts.csv": content}
        return make_pack({"pack.yaml": manifest, **files})

    return make


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        "Bestiary,,\n,,\n" + CLEAN.replace("\nrat", "\n,,,\n\n# vermin\nrat") + ",,,\n",
        "sep=;\n" + CLEAN.replace(", ", "\0").replace(",", ";").replace("\0", ", "),
        CLEAN.replace(", ", "\0").replace(",", "\t").replace("\0", ", "),
        CLEAN.replace("id,name,hit_points", " ID , Name,Hit Points"),
        CLEAN.replace("12,very_large,true", "12.00,Very Large,TRUE").replace("slow,", "Slow;"),
        CLEAN.replace("cry\n", "cry,# notes,\n").replace("Rat,,,,,,,", "Rat,,,,,,,,common,"),
        CLEAN.replace("speeds.run", "speeds").replace(",20,", ",run: 20,"),
    ],
)
def test_it_reads_as_a_clean_one_does(with_sheet, saved):
    clean = api.load(with_sheet(CLEAN)).run(SEEN, dice=[3, 4]).result
    assert 'Ox, the "big"' in clean and "12 very large yes 7 slow, horned run: 20" in clean
    assert api.load(with_sheet(saved)).run(SEEN, dice=[3, 4]).result == clean


@pytest.mark.parametrize(
    ("sheet", "words", "line"),
    [
        (CLEAN.replace("Rat,,", "Rat,many,"), "found `many` (row 3, column C)", 4),
        (CLEAN.replace("Rat,,", 'Rat,"1,000",'), "found `1,000` (row 3, column C)", 4),
        (CLEAN.replace("horned", "horny"), "no trait called `horny` (row 2, column G)", 2),
        (CLEAN.replace("tame", "tamed"), "no field called `tamed` (row 1, column E)", 1),
        (CLEAN.replace("rat,", ","), "this row has no id (row 3, column A)", 4),
        (CLEAN.replace("rat,", "ox,"), "`ox` is given twice (row 3, column A)", 4),
        (CLEAN.replace("rat,Rat", "rat,"), "needs `name` (row 3, column A)", 4),
        (CLEAN.replace("size", "Name"), "two columns are called `name`", 1),
        (CLEAN.replace("id,", "key,"), "no column is called `id`", 1),
        (CLEAN.replace("Rat,,,,,,,", "Rat,,,,,,,,stray"), "under no header (row 3, column J)", 4),
        (CLEAN.replace("Rat", '"Rat'), 'this `"` is never closed (row 3, column B)', 4),
        (CLEAN.replace("Rat", "R\xe4t").encode("cp1252"), "not UTF-8", 4),
    ],
)
def test_a_mistake_is_given_its_row_and_column(with_sheet, sheet, words, line):
    [found] = (found for found in api.check(with_sheet(sheet)) if found.severity == "error")
    assert words in found.message
    assert (found.file.endswith("beasts.csv"), found.line) == (True, line)


@pytest.mark.parametrize(
    ("named", "words"),
    [("Beasts.xlsx", "CSV UTF-8"), ("../beasts.csv", "outside"), ("beast.csv", "`beasts.csv`?")],
)
def test_a_file_that_cannot_be_used_is_reported_where_it_is_named(with_sheet, named, words):
    [found] = api.check(with_sheet(CLEAN, named))
    assert words in str(found)
    assert found.file.endswith("pack.yaml")
