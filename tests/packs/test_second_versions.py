"""`renamed`, and `check --against`."""

import re

import pytest
import yaml

import rulekeep as api

RULES = """
    enum Mood: calm, cross
    kind Room in rooms:
        changing visits: int = 0
        doors: list of Door
    kind Door:
        changing opened: bool = false
    kind Pet in pets:
        changing mood: Mood = calm
    condition lit on Room
    state coin: int = 0
    state held: optional Pet
    setting price: int = 2
    question way() -> Room:
        for room in rooms:
            option room
    question sure() -> bool:
        option true id "yes"
    rule campaign() -> Room:
        held = spawn(pets.cat, mood: cross)
        apply lit to rooms.hut
        rooms.hut.doors.front.opened = true
        go explore(rooms.hut)
    rule explore(from_here: Room) -> Room:
        from_here.visits += 1
        coin += price
        let room = ask way()
        pick(rooms).visits += 10
        coin += 1
        ask sure()
        return room
"""
CONTENT = "rooms:\n  hut: {doors: {front: , back: }}\n  yard:\npets:\n  cat:\n"
RENAMES = {
    "rooms.hut": "rooms.hermitage",
    "rooms.hut.doors.front": "rooms.hut.doors.main",
    "pets.cat": "pets.tabby",
    "coin": "gold",
    "price": "fee",
    "explore": "roam",
    "explore.from_here": "explore.origin",
    "way": "whither",
    "lit": "glowing",
    "Pet": "Animal",
    "Room.visits": "Room.calls",
    "Mood.cross": "Mood.vexed",
}


@pytest.fixture
def version(make_pack):
    def make(folder, changed=None, declared=None, rules=RULES):
        files = {"a.rules": rules, "a.yaml": CONTENT}
        for old, new in (changed or {}).items():
            words = rf"\b{old.rpartition('.')[2]}\b", new.rpartition(".")[2]
            files = {name: re.sub(*words, text) for name, text in files.items()}
        manifest = {"name": "game", "version": "1.0", "renamed": declared}
        return make_pack(files | {"pack.yaml": yaml.dump(manifest, sort_keys=False)}, folder)

    return make


@pytest.mark.parametrize("answers", [[], ["hut"], ["hut", "yes"]])
def test_a_save_is_carried_across(version, answers):
    game = api.load(version("old")).play(seed=1)
    for answer in answers:
        game.answer(answer)
    resumed = api.load(version("new", RENAMES, RENAMES)).resume(game.save())
    assert not resumed.notices
    assert resumed.value("gold") == game.value("coin")
    assert resumed.value("rooms.hermitage.calls") == game.value("rooms.hut.visits")
    assert (
        resumed.value("rooms.hermitage.doors.main.opened and rooms.hermitage has glowing") == "true"
    )
    assert resumed.value('"{certain(held).id} {certain(held).mood}"') == "tabby vexed"


def test_so_is_a_script(version, rulekeep, tmp_path):
    script = tmp_path / "script.yaml"
    steps = "[{ask: way, answer: hut, expect: coin == 3}, {ask: sure, answer: 'yes', result: hut}]"
    script.write_text(f"format: 1\nsteps: {steps}")
    result = rulekeep("play", "-p", version("new", RENAMES, RENAMES), "--script", script)
    assert result.exit_code == 0, result.output


def test_so_is_a_mod_which_is_told_of_the_new_names(version, make_pack):
    version("new", RENAMES, RENAMES)
    wrap = """
        wrap rule explore(from_here: Room) -> Room:
            coin += from_here.visits + count(p for p in pets where p is Pet and p.mood != cross)
            go original(from_here: from_here)
    """
    patches = """
        patch:
          - {at: rooms.hut.visits, set: 5}
          - {at: rooms.hut.doors.front.opened, set: true}
          - {at: settings.price, add: 1}
    """
    mod = make_pack({"a.rules": wrap, "a.yaml": patches}, "mod", ["game"])
    assert api.load(mod).run("rooms.hermitage.doors.main.opened").result == "true"
    assert api.load(mod).play().value("gold") == "9"
    assert {found.code for found in api.check(mod)} == {"former-name"}


@pytest.mark.parametrize(
    ("declared", "words"),
    [
        ({"gold": "con"}, "did you mean `coin`?"),
        ({"price": "coin"}, "`price` is still declared"),
        ({"rooms.hovel": "hut"}, "write both in full"),
    ],
)
def test_a_line_that_does_not_fit_is_reported(version, declared, words):
    [found] = api.check(version("new", declared=declared))
    assert words in str(found)


def test_following_the_suggestions_once_leaves_nothing_broken(version, rulekeep):
    old = version("old")
    result = rulekeep("check", version("new", RENAMES), "--against", old)
    declared = dict(re.findall(r"`renamed: \{(\S+): (\S+)\}`", result.output))
    result = rulekeep("check", version("new", RENAMES, declared), "--against", old)
    assert result.exit_code == 0, result.output
    assert {old.rpartition(".")[2] for old in declared} == {
        old.rpartition(".")[2] for old in RENAMES
    }


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ("from_here", "start", "`renamed: {explore.from_here: explore.start}`"),
        (
            "(from_here: Room)",
            "(from_here: Room, far: int = 0)",
            "was `rule(from_here: Room) -> Room`",
        ),
        ('id "yes"', 'id "aye"', "no longer has the option `yes`"),
        ("    state coin", "    private state coin", "has become private"),
        ("kind Door:", "kind Door:\n        width: int", "needs `width`"),
        ("calm, cross", "cross, calm, sly", ""),
        ("    condition lit", "    private rule helper() = 1\n    condition lit", ""),
    ],
)
def test_what_else_would_break(version, rulekeep, before, after, words):
    new = version("new", rules=RULES.replace(before, after).replace("() = 1", "() -> int = 1"))
    result = rulekeep("check", new, "--against", version("old"))
    assert words in result.output
    assert result.exit_code == bool(words)


@pytest.mark.parametrize("renames", [{}, {"Pet": "Animal"}])
def test_a_new_field_needs_a_default_whatever_its_kind_is_now_called(version, rulekeep, renames):
    rules = RULES.replace("in pets:\n", "in pets:\n        legs: int\n")
    new = version("new", renames, renames, rules)
    (new / "a.yaml").write_text(CONTENT.replace("cat:", "cat: {legs: 4}"))
    result = rulekeep("check", new, "--against", version("old"))
    assert f"the new field `{renames.get('Pet', 'Pet')}.legs` has no default" in result.output
    assert result.exit_code == 1


def test_a_private_helper_may_go(version, rulekeep):
    old = version("old", rules=RULES + "    private rule helper() -> int = 1\n")
    assert rulekeep("check", version("new"), "--against", old).exit_code == 0


def test_a_mod_may_use_the_old_names_of_parts_and_of_an_events_parameters(make_pack):
    rules = """
        tuple Haul(petrol: int, parts: int)
        kind Cart in carts:
            load: Haul
        event paid(changing sum: int)
    """
    manifest = "name: sample\nversion: 2.0\nrenamed: {Haul.fuel: Haul.petrol, paid.due: paid.sum}"
    make_pack({"a.rules": rules, "pack.yaml": manifest})
    handler = "on paid:\n    due = due + carts.old.load.fuel\n"
    content = "carts: {old: {load: {parts: 1, fuel: 5}}}"
    mod = make_pack({"m.rules": handler, "m.yaml": content}, "mod", ["sample"])
    assert api.load(mod).run("(announce paid(due: 2)).due").result == "7"
