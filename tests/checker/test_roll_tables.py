"""Tables whose rows are headed as rulebooks print them."""

import pytest

import rulekeep as api

KINDS = """
    kind Move in moves:
        ranged: map of range to text
        numbered: map of int to text
"""
D66 = ", ".join(f"{tens}1-{tens}6: t{tens}" for tens in range(1, 7))


@pytest.fixture
def move(make_pack):
    return lambda fields, more="": make_pack(
        {"a.rules": KINDS, "a.yaml": f"moves:\n  m: {{{fields}}}\n{more}"}
    )


def errors(pack):
    return [found for found in api.check(pack) if found.severity == "error"]


@pytest.mark.parametrize(
    "rows",
    [
        "6-: a, '7,8,9': b, 10+: c",
        "10 or more: c, 6 or less: a, 7\u20139: b",
        "≤6: a, '7, 8-9': b, ≥10: c",
        "<7: a, 7 to 9: b, '>9': c",
    ],
)
def test_an_open_row_holds_every_number_beyond_it(move, rows):
    rules = api.load(move(f"ranged: {{{rows}}}"))
    looked_up = rules.run("[moves.m.ranged[n] for n in [-5000, 6, 7, 9, 10, 123456789]]")
    assert looked_up.result == "[a, a, b, b, c, c]"


def test_a_total_that_no_row_has_stops_the_run(move):
    with pytest.raises(Exception, match="no row of this table has 4"):
        api.load(move("ranged: {1-3: a, 5+: b}")).run("moves.m.ranged[4]")


def test_a_patch_finds_a_row_however_it_is_spelt(move):
    pack = move("ranged: {01-50: a, 51 or more: b}", "patch: [{at: moves.m.ranged.1-50, set: z}]")
    assert api.load(pack).run("moves.m.ranged[7]").result == "z"


@pytest.mark.parametrize(
    ("rows", "numbers", "found"),
    [
        ("01-50: a, 51\u201399: b, 00: c", [1, 50, 51, 100], "[a, a, b, c]"),
        (D66, [11, 26, 66], "[t1, t2, t6]"),
    ],
)
def test_a_map_of_int_has_a_key_for_each_number(move, rows, numbers, found):
    rules = api.load(move(f"numbered: {{{rows}}}"))
    assert rules.run(f"[moves.m.numbered[n] for n in {numbers}]").result == found


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("numbered: {01-50: a, 53-00: b}", "no row has 51 to 52"),
        ("numbered: {11-16: a, 22-26: b, 31-36: c}", "no row has 21"),
        ("numbered: {1-100: a, 7: b}", "two rows both have 7"),
        ("numbered: {1-3: a, 9-4: b}", "`9-4` is not a range"),
        ("numbered: {1-99999: a}", "at most 10,000"),
        ("numbered: {1-9: a, 10+: b}", "`map of range to ...`"),
        ("ranged: {10+: a, 12+: b}", "two rows both have 12 or more"),
        ("ranged: {'1,000': a}", "`1,000` is not a range"),
        ("ranged: {7,8: a}", "a comma ends the key"),
    ],
)
def test_a_mistake_in_the_headings(move, fields, words):
    [error] = errors(move(fields))
    assert words in str(error)


@pytest.mark.parametrize(
    ("dice", "least", "most", "total"),
    [
        ("d6*10+d6", 17, 20, "none"),
        ("d6*10+d6", 17, 30, "21"),
        ("d6!", 6, 6, "none"),
        ("d6!", 5001, 9000, "5001"),
        ("d6!-d6!", -9000, -5001, "-5001"),
        ("2d{0,5}", 1, 9, "5"),
        ("4d6kh3", 19, 99, "none"),
    ],
)
def test_a_rule_can_tell_what_dice_can_roll(make_pack, dice, least, most, total):
    pack = make_pack({"a.rules": f"setting thrown: dice = {dice}"})
    assert api.load(pack).run(f'"{{total_in(thrown, {least}, {most})}}"').result == total


TABLES = """
roll_tables:
  digits: {dice: d6*10+d6, rows: {11-36: , 41-66: }}
  exploding: {dice: d6!, rows: {1-5: , 7+: {roll_on: exploding}}}
  short: {dice: d6!, rows: {1-12: }}
  gappy: {dice: d6*10+d6, rows: {11-16: , 31-66: }}
  boxes: {dice: d2, rows: {1-2: {roll_on: sacks}, 3: }}
  sacks: {dice: d2, rows: {1-2: {roll_on: boxes}}}
  outer: {dice: d2, rows: {1: , 2: {roll_on: {dice: d4, rows: {1-3: }}}}}
  woven: {dice: d6, rows: {'1, 3, 5': , '2, 4, 6': }}
"""


def test_the_quests_pack_checks_each_table_against_its_dice(make_pack):
    found = errors(make_pack({"a.yaml": TABLES}, requires=["quests"]))
    assert [(each.line, each.message.split(",")[0]) for each in found] == [
        (5, "d6! can roll 13"),
        (6, "10*d6+d6 can roll 21"),
        (7, "every row that this table can roll leads to another roll"),
        (9, "d4 can roll 4"),
    ]


def test_open_rows_run_on_the_native_engine(move, rulekeep):
    pack = move("ranged: {6-: a, 7+: b}")
    asked = 'moves.m.ranged[roll d2 + 6] == "b"', "--runs", 50, "--engine", "native"
    result = rulekeep("sim", "-p", pack, *asked)
    assert (result.exit_code, "100" in result.stdout) == (0, True)
