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
        (CLEAN.replace("Rat,,", "Rat,1.500,"), "could be 1500, or 1.5 (row 3, column C)", 4),
        (CLEAN.replace("Rat", "#REF!"), "could not work this cell out (row 3, column B)", 4),
        (CLEAN.replace("Rat,,", "Rat,Err:509,"), "could not work this cell out", 4),
        (CLEAN.replace("rat,", "#N/A,"), "could not work this cell out (row 3, column A)", 4),
        (CLEAN.replace("rat,Rat,,", ",#3366ff,2,"), "this row has no id (row 3, column A)", 4),
        (CLEAN.replace("Rat", '"Rat') + 'elk,"Elk"\n', 'this `"` is never closed', 4),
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


CARDS = """
    enum Gem: ruby, onyx
    kind Card in cards:
        name: text
        power: int = 0
        cost: map of Gem to int
        loot: list of int
        rare: bool = false
        becomes: optional Card
        price: formula() -> optional int = none
        is_sold: formula() -> bool = true
        bite: dice = 1
        moves: list of Move
    kind Move:
        gem: Gem
        power: int = 0
"""


@pytest.fixture
def cards(make_pack):
    def make(sheet, layout=""):
        manifest = f"name: sample\nversion: 1\nspreadsheets:\n  cards: {{file: c.csv, {layout}}}"
        return make_pack({"pack.yaml": manifest, "a.rules": CARDS, "c.csv": sheet.encode()})

    return make


def dump(pack, each="{c.id}={c.power}"):
    return api.load(pack).run(f'join(["{each}" for c in cards], " | ")').result


@pytest.mark.parametrize(
    ("headings", "cells", "each", "expected"),
    [
        ("price", '"1,500"', "{c.price()}", "1500"),
        ("price", "12.00", "{c.price()}", "12"),
        ("price", '"max(1,500)"', "{c.price()}", "500"),
        ("bite", "02", "{c.bite}", "2"),
        ("Is sold", "FALSE", "{c.is_sold()}", "no"),
        ("Is sold", "x", "{c.is_sold()}", "yes"),
        ("cost", "Ruby: 2.00; ONYX: 1", "{c.cost}", "ruby: 2, onyx: 1"),
        ("cost", "{Ruby: 2}", "{c.cost}", "ruby: 2"),
        ("Moves.Jab.Gem,moves.jab.Power", "Onyx,3.0", "{c.moves[1].gem} {c.moves[1].power}", "onyx 3"),  # noqa: E501
    ],
)  # fmt: skip
def test_a_cell_reads_alike_in_a_formula_a_map_or_a_record(cards, headings, cells, each, expected):
    assert dump(cards(f"id,name,{headings}\na,A,{cells}\n"), each) == expected


def test_a_sheet_may_write_a_former_name_as_people_do(cards):
    pack = cards("id,name,Hit Points,cost,becomes\na,A,3,Red Gem: 1,Old A\n")
    renamed = (
        "\nrenamed: {Card.hit_points: Card.power, Gem.red_gem: Gem.ruby, cards.old_a: cards.a}"
    )
    (pack / "pack.yaml").write_text((pack / "pack.yaml").read_text() + renamed)
    assert dump(pack, "{c.power} {c.cost} {c.becomes}") == "3 ruby: 1 A"


def faults(pack):
    return [found for found in api.check(pack) if not found.code.startswith("unused")]


def test_a_sheet_made_for_something_else_loads_once_its_columns_are_named(cards):
    sheet = (
        "My cards\n"
        ",No.,Card,Sp. Atk,Ruby,Drop 1,Drop 2,Rare,Becomes,Artist\n"
        '0,7,#1 Fan,"1,500",2,4,5,x,Giant\'s Axe +1,Kim\n'
        "1,8,Giant's Axe +1,-,-,6,,,,#REF!\n"
        "Total,,,1500\n"
    )
    layout = (
        "id: Card, ignore: [A, No., Artist], ignore_rows: Total, blank: '-', columns: "
        "{Card: name, Sp. Atk: power, Ruby: cost.ruby, Drop 1: loot, Drop 2: loot}"
    )
    each = "{c.id} {c} {c.power} {c.cost.ruby} {c.loot} {c.rare} {c.becomes}"
    assert dump(cards(sheet, layout), each) == (
        "_1_fan #1 Fan 1500 2 4, 5 yes Giant's Axe +1 | "
        "giants_axe_plus_1 Giant's Axe +1 0 0 6 no none"
    )


@pytest.mark.parametrize(
    ("sheet", "layout", "found"),
    [
        ("id,name,power\n1,A,4\n2,B,5", "id: id", "_1=4 | _2=5"),
        ("Name,Power,Set\nA,4,x\nA,5,y", "id: [Set, Name]", "x_a=4 | y_a=5"),
        ("Name,Power,Art\nA,4,x\nA,5,y", "id: row, ignore: others", "row_2=4 | row_3=5"),
        ("A;1.500\nB;2", "id: A, header: 0, thousands: ., columns: {A: name, B: power}", "a=1500 | b=2"),  # noqa: E501
        ("name,power\n# 1,4\n# 2,5", "id: row", "row_2=4 | row_3=5"),
        ("# notes,name,id\n#1 priority,A,a\n,#3366ff,b\n,C,#c\n# the end", "", "a=0 | b=0"),
        ("id,name\nnull,Null\n" + ",\n" * 100_000, "", "null=0"),
    ],
    ids=["numbered", "two columns", "by row", "no header", "hashed names", "hashes", "empty rows"],
)  # fmt: skip
def test_every_row_becomes_an_entry(cards, sheet, layout, found):
    assert dump(cards(sheet, layout)) == found


@pytest.mark.parametrize(
    ("header", "row", "layout", "words"),
    [
        ("id,name", "{n},A", "", "{file: c.csv, id: id}"),
        ("Card name,Power", "A{n},1", "", "id: Card name"),
        ("id,name,artist", "a{n},A,Kim", "", "list it under `ignore`"),
        ("id,power", "a{n},1", "", "needs `name` (row 2, column A), and likewise in 599 more"),
        ("id,name,power", "a{n},A,1/{n}", "", "likewise in 599 more rows"),
        ("id,name,loot", 'a{n},A,"1,000"', "", "the one number 1000, or the numbers 1; 000"),
        ("id,name,power", "a{n},A,N/A", "", "`blank: ['N/A']`"),
        ("id,name", "a{n},A,stray", "", "`ignore: [C]`"),
        ("name", "A", "id: name", "or else `row`"),
        ("name", "A{n}", "id: nmae", "did you mean `name`?"),
        ("a,A,1\nid,name,power", "b{n},B,1", "", "above the headings"),
        ("id,name,# of Power", "a{n},A,1", "", "does not fill `power`"),
    ],
)
def test_one_cause_gives_one_message(cards, header, row, layout, words):
    sheet = "\n".join([header, *(row.format(n=n) for n in range(600))])
    [found] = faults(cards(sheet, layout))
    assert words in str(found)
