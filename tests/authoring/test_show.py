"""`rulekeep show`: a resolved entry or rule, and who set each part."""

import json

import pytest


@pytest.fixture
def show(rulekeep):
    def lines(path, *packs):
        result = rulekeep("show", path, *(word for pack in packs for word in ("-p", pack)))
        assert result.exit_code == 0, result.output
        return [" ".join(line.split()) for line in result.stdout.splitlines()]

    return lines


WOLF_HP = "set by base (content.yaml:8)"


@pytest.mark.parametrize(
    ("patches", "path", "expected"),
    [
        ([], "beasts.wolf.hp", f"8 # {WOLF_HP}"),
        ([], "beasts.wolf.size", "small # default of base (kinds.rules:17)"),
        ([], "beasts.dire_wolf.hp", f"8 # {WOLF_HP}; based on beasts.wolf"),
        ([], "beasts.dire_wolf.size", "large # set by base (content.yaml:14)"),
        ([], "beasts.wolf.moves.nip.then", "maul # set by base (content.yaml:12)"),
        (["beasts.wolf.hp, set: 5"], "beasts.wolf.hp", f"5 # {WOLF_HP}; set by mod (mod.yaml:2)"),
        (
            ["beasts.wolf.hp, add: 1", "beasts.dire_wolf.hp, add: 2"],
            "beasts.dire_wolf.hp",
            f"11 # {WOLF_HP}; mod adds 1 (mod.yaml:2); based on beasts.wolf; "
            "mod adds 2 (mod.yaml:3)",
        ),
        (
            ["beasts.wolf.hp, multiply: 150%"],
            "beasts.wolf.hp",
            f"12 # {WOLF_HP}; mod multiplies by 150% (mod.yaml:2)",
        ),
        (
            ["beasts.wolf.hp, remove: true"],
            "beasts.wolf.hp",
            f"10 # {WOLF_HP}; mod removes it (mod.yaml:2)",
        ),
        (
            ["beasts.rat.senses, append: touch"],
            "beasts.rat.senses",
            "[sight, smell, touch] # default of base (kinds.rules:22); "
            "mod appends touch (mod.yaml:2)",
        ),
        (
            ["beasts.wolf.loot.large, add: 2"],
            "beasts.wolf.loot.large",
            "2 # mod adds 2 (mod.yaml:2)",
        ),
        (["beasts.wolf, set: {name: W}"], "beasts.wolf.name", "W # set by mod (mod.yaml:2)"),
        (
            ["settings.harsh, set: true"],
            "settings.harsh",
            "true # set by base (kinds.rules:33); set by mod (mod.yaml:2)",
        ),
    ],
)
def test_a_value_and_its_history(patch, show, patches, path, expected):
    assert show(path, patch(*(f"at: {one}" for one in patches))) == [f"{path}: {expected}"]


@pytest.mark.parametrize(
    ("place", "path", "expected"),
    [
        ("rows.4+.coin", "rows.4+.coin", "3 # set by sample (a.yaml:1); sample adds 1 (p.yaml:1)"),
        ("rows.1, 3.coin", "rows.1, 3.coin", "6 # set by sample (a.yaml:1); sample adds 1 (p.yaml:1)"),  # noqa: E501
        ("sizes.1, 3", "sizes.3", "8 # set by sample (a.yaml:1); sample adds 1 (p.yaml:1)"),
        ("extras.salt", "extras", "# default of sample (a.rules:6)"),
    ],
)  # fmt: skip
def test_the_history_of_a_row_and_of_a_default_with_a_new_key(
    make_pack, show, place, path, expected
):
    rules = """\
        kind Row:
            coin: int
        kind Table in tables:
            rows: map of range to Row
            sizes: map of range to int
            extras: map of text to int
    """
    table = "tables: {t: {rows: {'1, 3': {coin: 5}, 4+: {coin: 2}}, sizes: {'1, 3': 7}}}"
    patch = f"patch: [{{at: 'tables.t.{place}', add: 1}}]"
    pack = make_pack({"a.rules": rules, "a.yaml": table, "p.yaml": patch})
    assert show(f"tables.t.{path}", pack)[0] == f"tables.t.{path}: {expected}"


def test_a_record_written_in_place_has_the_history_of_its_base(make_pack, base, show):
    files = {
        "a.rules": "kind Den in dens:\n    owner: Beast",
        "a.yaml": "dens: {cave: {owner: {based_on: wolf}}}\npatch: [{at: beasts.wolf.hp, add: 1}]",
    }
    assert show("dens.cave.owner.hp", make_pack(files, "mod", ["base"])) == [
        f"dens.cave.owner.hp: 9 # {WOLF_HP}; mod adds 1 (a.yaml:2); based on beasts.wolf"
    ]


def test_the_index_has_settings_and_journals(make_pack, rulekeep):
    pack = make_pack({"a.rules": "setting most: int = 3\njournal diary(line: text)"})
    found = json.loads(rulekeep("show", "-p", pack, "--json").stdout)["found"]
    listed = {sort["name"]: [part["name"] for part in sort["parts"]] for sort in found}
    assert listed == {"settings": ["most"], "journals": ["diary"]}


def test_an_entry_shows_what_is_written_inside_it(base, show):
    lines = show("beasts.wolf", base)
    assert lines[0] == "beasts.wolf: # from base (content.yaml:6)"
    assert "loot: {small: 3} # set by base (content.yaml:10)" in lines
    assert "power: 3 # set by base (content.yaml:13)" in lines


def test_code_and_worked_out_defaults(make_pack, base, show):
    files = {
        "a.rules": "extend kind Beast:\n    speed: int = hp * 2",
        "a.yaml": "beasts:\n  fox:\n    name: Fox\n    on_hit: |\n      say 1\n      say 2\n",
    }
    lines = show("beasts.fox", make_pack(files, "mod", ["base"]))
    assert lines[-4:] == [
        "on_hit: | # set by mod (a.yaml:4)",
        "say 1",
        "say 2",
        "speed: 20 # default of mod (a.rules:2)",
    ]


def test_a_rule_shows_each_layer_that_runs(mod, show):
    mod("replace rule heal(amount: int) -> int = 2\n", "a", file="a.rules")
    wrap = "## Twice.\nwrap rule heal(amount: int) -> int:\n    return original(amount) * 2\n"
    assert show("heal", mod(f"{wrap}\n# The end.\n", "b", ["a"], "b.rules")) == [
        "# from base (kinds.rules:36)",
        "# (replaced)",
        "",
        "# replaced by a (a.rules:1)",
        "replace rule heal(amount: int) -> int = 2",
        "",
        "# wrapped by b (b.rules:2)",
        *(line.strip() for line in wrap.splitlines()),
    ]


def test_a_type_shows_what_extends_it(mod, show):
    lines = show("Size", mod("extend enum Size: huge after large", file="a.rules"))
    assert lines[-2:] == ["# extended by mod (a.rules:1)", "extend enum Size: huge after large"]


def test_an_id_in_two_packs_shows_both_unless_one_is_named(mod, show):
    own = mod("traits: {sly: {name: Mine}}")
    assert len([line for line in show("traits.sly", own) if "# from" in line]) == 2
    assert show("traits.mod::sly.name", own) == [
        "traits.mod::sly.name: Mine # set by mod (mod.yaml:1)"
    ]


def test_json(patch, rulekeep):
    mod = patch("at: beasts.rat.hp, add: 1")
    [found] = json.loads(rulekeep("show", "beasts.rat.hp", "-p", mod, "--json").stdout)["found"]
    assert (found["value"], found["type"]) == ("3", "int")
    assert [(one["action"], one["pack"], one["line"]) for one in found["origins"]] == [
        ("set", "base", 5),
        ("add", "mod", 2),
    ]


@pytest.mark.parametrize(
    ("path", "hint"),
    [
        ("baests", "did you mean `beasts`?"),
        ("beasts.wlof", "did you mean `wolf`?"),
        ("wolf", "did you mean `beasts.wolf`?"),
        ("beasts.wolf.hp.most", "has no `most`"),
        ("", "nothing to show"),
    ],
)
def test_an_unknown_path_is_misuse(base, rulekeep, path, hint):
    result = rulekeep("show", path, "-p", base)
    assert result.exit_code == 2
    assert hint in result.output


def test_what_is_declared_is_listed_by_sort_without_test_fixtures(rulekeep, show):
    assert any(
        line.startswith("rolled: (who: Creature)") for line in show("events", "heros-gambit")
    )
    everything = rulekeep("show", "-p", "heros-gambit").stdout
    assert "hurried: on Hero" in everything
    assert "tireless_recruit" not in everything


def test_a_map_that_dotted_keys_fill_is_credited_to_their_entry(show, make_pack):
    files = {
        "a.rules": "kind Card in cards:\n    cost: map of text to int",
        "c.yaml": "cards:\n  axe: {cost.ruby: 2}\n  heir: {based_on: axe, cost.ruby: 3}\n",
        "c.csv": "id,cost.ruby\nbow,1\ncap,4\n",
    }
    pack = make_pack(files)
    with (pack / "pack.yaml").open("a") as manifest:
        manifest.write("\nspreadsheets: {cards: c.csv}\n")
    for id_, place in ("axe", "c.yaml:2"), ("heir", "c.yaml:3"), ("cap", "c.csv:3"):
        [line] = show(f"cards.{id_}.cost", pack)
        assert line.endswith(f"({place})")


def test_a_formula_shows_what_a_patch_has_made_of_it(show, make_pack):
    rules = "kind Thing in things:\n    size: formula() -> int"
    content = "things: {a: {size: 10}}\npatch: [{at: things.a.size, add: 2}]"
    [line] = show("things.a.size", make_pack({"a.rules": rules, "a.yaml": content}))
    assert line.startswith("things.a.size: 12 #")
