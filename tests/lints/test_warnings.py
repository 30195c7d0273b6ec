"""Each case marks the lines that should be warned of with `#!` and the code. No other may be."""

import json
import re
from pathlib import Path

import pytest

import rulekeep as api
from rulekeep import loading
from rulekeep.verify.checking import diagnose

MONSTERS = "kind Monster in monsters:\n    hp: int = 1\n    prey: optional Monster\n"

CASES = {
    "unused rules": """
        rule lonely() -> int = 1  #! unused-rule
        value luck() = 1  #! unused-rule
        view sheet():  #! unused-rule
            say "Sheet"
        question sure() -> bool:  #! unused-rule
            prompt "Sure?"
        event dawn()  #! unused-rule
        condition asleep  #! unused-rule
    """,
    "a rule that only calls itself": """
        rule down(n: int) -> int = 0 if n == 0 else down(n - 1)  #! unused-rule
        rule again():  #! unused-rule
            go again()
    """,
    "entry points and tested rules are used": """
        rule campaign():
            go hub()
        rule hub():
            pass
        rule offered() -> int = 1
        policy idle
        command sheet:
            say "Sheet"
        test "offered":
            expect offered() == 1
    """,
    "variables": """
        state coin: int = 0  #! unused-variable
        setting deadly: bool = false  #! unused-variable
        journal deeds(what: text)  #! unused-variable
        rule campaign(ignored: int = 0):
            let idle = 1  #! unused-variable
            let written = 0  #! unused-variable
            written += 1
            let _on_purpose = roll d6
            let read = 1
            read += read
            ignored = 2
            for turn in 1..3:
                say "Again"
    """,
    "a variable that only a question's label reads": """
        question door() -> int:
            let label = "Left"
            option 1 as label
        rule campaign() -> int = ask door()
    """,
    "unreachable code": """
        rule act(n: int) -> int:
            for each in 1..n:
                continue
                say "Never"  #! unreachable-code
                say "Said once is enough"
            if false:
                say "Never"  #! unreachable-code
            if n > 1:
                return 1
            else:
                return 2
            say "Never"  #! unreachable-code
        rule campaign():
            while true:
                act(1)
            say "Never"  #! unreachable-code
    """,
    "a handler after one that always cancels": """
        event dawn()
        on dawn:
            cancel
        on dawn:
            say "Never"  #! unreachable-code
    """,
    "jumps that the checker adds are not the author's": """
        event dawn()
        on dawn:
            cancel
        question door(keys: int) -> int:
            for each in 1..2:
                option each:
                    require keys > each else "Locked"
                    detail "Open"
            option 3:
                require false else "Walled up"
        rule campaign() -> bool:
            require true else "Never"
            while true:
                if any(one > 1 for one in [ask door(1)]):
                    break
            return true
    """,
    "comments silence warnings": """
        rule beside() -> int = 1  # allow: unused-rule
        # allow: unused-rule, unused-variable (it is for the command line)
        ## A description may stand between.
        rule above():
            let idle = 1
        rule after() -> int = 1  #! unused-rule
        rule other() -> int = 1  # allow: unused-entry #! unused-rule
        rule quoted() -> text = "so # allow: unused-rule"  #! unused-rule
        # allow: unused-rules #! unknown-warning
    """,
    "entries": {
        "a.rules": MONSTERS + "rule campaign() -> int = monsters.cat.hp",
        "a.yaml": """
            monsters:
              cat: {prey: rat}
              rat: {based_on: vermin}
              vermin: {}
              yeti: {}  #! unused-entry
              yak: {}  # allow: unused-entry
        """,
    },
    "a comment on a collection covers its entries": {
        "a.rules": MONSTERS,
        "a.yaml": "# allow: unused-entry\nmonsters:\n  rat: {}\n\n  cat: {}\n",
        "b.yaml": "monsters:\n  yeti: {}  #! unused-entry\n",
    },
    "a collection that code goes through": {
        "a.rules": MONSTERS + "rule campaign() -> Monster = pick(monsters)",
        "a.yaml": "monsters: {rat: {}}",
    },
    "a collection that only a check goes through": {
        "a.rules": MONSTERS + 'check "some":\n    require count(monsters) > 0 else "None"',
        "a.yaml": "monsters: {rat: {}}  #! unused-entry",
    },
    "entries that a rule plays out are for the command line": {
        "a.rules": MONSTERS
        + "question won() -> bool:\n    pass\n"
        + "rule fight(foe: Monster) -> bool = ask won()  # allow: unused-rule",
        "a.yaml": "monsters: {rat: {}}",
    },
    "code in YAML": {
        "a.rules": "kind Feat in feats:\n    use: rule()\nrule campaign():\n    feats.dash.use()",
        "a.yaml": """
            feats:
              dash:
                use: |
                  let idle = 1  #! unused-variable
                  let fine = 1  # allow: unused-variable
                  return
                  say "Never"  #! unreachable-code
        """,
    },
}


def found_in(*folders):
    found = diagnose(loading.load(folders))
    return [(Path(one.span.source.path).name, one.span.line, one.code.value) for one in found]


@pytest.mark.parametrize("name", CASES)
def test_exactly_the_marked_lines_are_warned_of(name, make_pack):
    files = CASES[name]
    folder = make_pack(files if isinstance(files, dict) else {"a.rules": files.rstrip(" ")})
    marked = [
        (path.name, number, code)
        for path in sorted(folder.iterdir())
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        for code in re.findall(r"#! (\S+)", line)
    ]
    assert found_in(folder) == marked


def test_only_the_packs_named_are_warned_of(make_pack):
    game = make_pack({"a.rules": "rule idle():\n    return\n    say 1"}, "game")
    mod = make_pack({}, "mod", ["game"])
    assert found_in(mod) == []
    assert [code for *_, code in found_in(game, mod)] == ["unused-rule", "unreachable-code"]


def test_a_rule_that_was_meant_to_replace_another_says_how(make_pack):
    make_pack({"a.rules": "rule rest():\n    pass"}, "game")
    mod = make_pack({"a.rules": "rule rest():\n    pass"}, "mod", ["game"])
    (warning,) = diagnose(loading.load([mod]))
    assert "write `replace rule rest`" in warning.hint


def test_nothing_is_called_unused_while_there_are_errors(make_pack):
    folder = make_pack({"a.rules": "rule rest():\n    pass\nrule campaign():\n    rest(("})
    assert [code for *_, code in found_in(folder)] == ["syntax"]


def test_an_error_cannot_be_silenced(make_pack):
    rules = 'check "never":\n    require false else "No"  # allow: pack-check'
    assert found_in(make_pack({"a.rules": rules})) == [("a.rules", 2, "pack-check")]


def test_a_demand_that_a_patch_breaks_is_reported_at_the_patch(make_pack):
    rules = """
        kind Boss in bosses:
            name: text
            hp: int
        check "bosses are fair":
            advise bosses.lich.hp < 40 else "too tough" at bosses.lich
    """
    make_pack({"a.rules": rules, "a.yaml": "bosses: {lich: {name: Lich, hp: 30}}"}, "game")
    patch = "patch:\n- {at: bosses.lich.name, set: Lord}\n- {at: bosses.lich.hp, add: 20}"
    mod = make_pack({"mod.yaml": patch}, "mod", ["game"])
    assert found_in(mod) == [("mod.yaml", 3, "pack-check")]
    (mod / "mod.yaml").write_text(f"{patch}  # allow: pack-check", "utf-8")
    assert found_in(mod) == []


def test_strict_makes_a_warning_fatal(make_pack, rulekeep):
    folder = make_pack({"a.rules": "rule idle() -> int = 1"})
    lenient, strict = rulekeep("check", folder), rulekeep("check", folder, "--strict")
    assert (lenient.exit_code, strict.exit_code) == (0, 1)
    assert strict.output.endswith("0 errors, 1 warning\n")
    (row,) = json.loads(rulekeep("check", folder, "--format", "json").output)["diagnostics"]
    assert (row["severity"], row["code"], row["column"]) == ("warning", "unused-rule", 6)


def test_a_library_is_warned_only_of_what_no_other_pack_can_use(make_pack):
    files = {
        "pack.yaml": "name: sample\nversion: 1.0.0\nlibrary: true\n",
        "a.rules": "rule offered() -> int = 1\nprivate rule forgotten() -> int = 1",
    }
    found = diagnose(loading.load([make_pack(files)]))
    assert [warning.span.text for warning in found] == ["forgotten"]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("starved-until", "condition c:\n    on tick:\n        cancel\n    until tick"),
        ("hidden-name", "event tick()"),
        ("hidden-name", "state herd: int = 0"),
        ("shared-entry", "rule summon():\n    herd += [beasts.wolf]"),
        (None, "rule summon():\n    herd += [spawn(beasts.wolf)]"),
        (None, "condition c:\n    on tick:\n        remove self\n        cancel\n    until tick"),
    ],
)
def test_mistakes_that_would_be_silent_are_warned_of(code, text, make_pack):
    base = """
        event tick()
        kind Beast in beasts:
            changing hp: int = 1
        state herd: list of Beast
        rule muster():
            herd = [spawn(beast) for beast in beasts]
    """
    make_pack({"a.rules": base, "c.yaml": "beasts: {wolf: {}}"}, "base")
    found = api.check(make_pack({"m.rules": text}, "mod", ["base"]))
    assert {it.code for it in found if not it.code.startswith("unused")} == {code} - {None}
