"""A save never changes meaning, and is never made poorer, without a notice and a kept copy."""

import json
import random
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import rulekeep as api
from rulekeep.hosts.terminal import opening
from rulekeep.hosts.terminal.saving import Saver
from rulekeep.play.session import Session
from rulekeep.play.setup import Playable, Setup

pytestmark = pytest.mark.usefixtures("surroundings")

LOOT = """
    kind Loot in loot:
        name: text
    setting hard: bool = false
    state got: optional Loot = none
    question go_on() -> bool:
        prompt "You found {{got}}."
        default true
    rule campaign() -> bool:
        got = {draw}
        return ask go_on()
"""
ENTRIES = ["  sword: {name: a sword}", "  rat: {name: a rat}"]
COUNTING = """
    setting hard: bool = false
    state turns: int = 0
    question more() -> bool:
        prompt "Turn {turns}"
        default true
    rule turn() -> bool:
        if not ask more():
            return true
        turns += 1
        go turn()
    rule campaign() -> bool:
        go turn()
"""


def loot_pack(make_pack, draw, entries=ENTRIES):
    return make_pack({"a.rules": LOOT.format(draw=draw), "c.yaml": "\n".join(["loot:", *entries])})


def saved_by(rulekeep, *packs, typed="", more=()):
    options = [word for pack in packs for word in ("-p", pack)]
    return rulekeep("play", *options, "--seed", 1, "--save", "s.json", *more, input=typed)


@pytest.mark.parametrize(
    "draw", ["pick(loot)", "shuffle(loot)[1]", "pick({item: 3 for item in loot})"]
)
def test_a_lot_draws_the_same_thing_from_a_list_in_another_order(draw, make_pack):
    game = api.load(loot_pack(make_pack, draw)).play(seed=1)
    resumed = api.load(loot_pack(make_pack, draw, ENTRIES[::-1])).resume(game.save())
    assert (resumed.value("got"), resumed.notices) == (game.value("got"), ())


def test_a_die_that_now_means_something_else_is_noticed(make_pack):
    game = api.load(loot_pack(make_pack, "loot[roll d2]")).play(seed=1)
    resumed = api.load(loot_pack(make_pack, "loot[roll d2]", ENTRIES[::-1])).resume(game.save())
    assert "not as you left it: got." in resumed.notices[0]


def test_a_lot_in_a_save_of_format_1_is_owned_up_to(make_pack):
    rules = api.load(loot_pack(make_pack, "pick(loot)"))
    save = json.loads(rules.play(seed=1).save()) | {"format": 1}
    del save["story"], save["now"], save["untouched"], save["tail"][0]["drawn"]
    [notice] = rules.resume(json.dumps(save)).notices
    assert "cannot be sure" in notice


def test_the_api_keeps_a_saves_settings_unless_it_is_given_others(make_pack):
    pack = loot_pack(make_pack, "loot[1]")
    save = api.load(pack, set={"hard": True}).play().save()
    kept = api.load(pack).resume(save)
    assert (kept.value("hard"), kept.notices) == ("true", ())
    assert json.loads(kept.save())["set"] == ["hard=True"]
    changed = api.load(pack, set={"settings.hard": False}).resume(save)
    assert changed.notices == ("`hard` was `True`, and is now `False`.",)


def test_two_windows_on_one_save_both_keep_their_progress(make_pack, capsys):
    game, path = Playable.load(Setup([make_pack({"a.rules": COUNTING})])), Path("s.json")
    first, second = Session(game, 1), Session(game, 1)
    savers = [Saver(session, path, None) for session in (first, second)]
    for session, saver, turns in zip((first, second), savers, (20, 1), strict=True):
        session.begin()
        for _ in range(turns):
            session.answer("true")
            saver.save()
    kept = [json.loads(Path(name).read_bytes()) for name in ("s.json", "s-2.json")]
    assert [save["checkpoint"]["state"]["sample::turns"] for save in kept] == [20, 1]
    assert "goes on in s-2.json" in capsys.readouterr().err


def test_an_unfinished_game_is_offered_though_another_has_ended_since(
    make_pack, rulekeep, monkeypatch
):
    monkeypatch.setattr(opening, "is_attended", lambda: True)
    pack = make_pack({"a.rules": COUNTING})
    rulekeep("play", "-p", pack, input="yes\n")
    assert "The end" in rulekeep("play", "-p", pack, "--set", "hard=true", input="no\n").output
    assert "Resume your game" in rulekeep("play", "-p", pack, input="").output


def test_what_is_left_out_survives_in_a_copy(make_pack, rulekeep):
    pack = make_pack({"a.rules": COUNTING})
    saved_by(rulekeep, pack, typed="yes\n")
    before = Path("s.json").read_bytes()
    make_pack({"a.rules": COUNTING.replace("turns", "rounds")})
    assert "kept in s.json.1.bak" in saved_by(rulekeep, pack, typed="yes\n").output
    assert Path("s.json.1.bak").read_bytes() == before != Path("s.json").read_bytes()


def test_a_mod_that_kept_only_its_own_count_can_be_dropped(make_pack, rulekeep):
    pack = make_pack({"a.rules": COUNTING})
    wrap = "state seen: int = 0\nwrap rule turn() -> bool:\n    seen += 1\n    go original()"
    saved_by(rulekeep, make_pack({"m.rules": wrap}, "mod", ["sample"]), typed="yes\nyes\n")
    said = " ".join(saved_by(rulekeep, pack, more=["--without", "mod"]).output.split())
    assert "left out: seen." in said
    assert "Turn 2" in said
    assert "mod::seen" in Path("s.json.1.bak").read_text("utf-8")


def test_a_player_who_resumes_at_a_choice_sees_the_scene(make_pack, rulekeep):
    quest = """
        quests:
          ford:
            name: The Ford
            scenes:
              bank: {text: The river runs high., choices: {swim: {text: Swim, next: over}}}
              over: {ending: success}
    """
    pack = make_pack({"q.yaml": quest}, requires=["quests"])
    saved_by(rulekeep, pack, more=["--start", "try_quest(quests.ford)"])
    assert saved_by(rulekeep, pack, typed="look\n").output.count("The river runs high.") == 2


DELVE = """
    enum Mood: {moods}
    kind Room in rooms:
        name: text
        depth: int
        changing visits: int = 0
        {field}
    state mood: Mood = calm
    state found: list of Room
    state gold: int = 0
    question way(offered: list of Room) -> Room:
        prompt "{prompt}"
        for room in offered:
            option room
    rule delve(turn: int{parameter}) -> int:
        if turn > 4:
            return gold
        mood = pick(Mood)
        let deck = take(shuffle(rooms), 2)
        let room = ask way(deck)
        room.visits += 1
        gold += roll (room.depth)d6
        found += [pick({{other: other.depth for other in rooms}})]
        found += [ask way(rooms)]
        go delve(turn + 1)
    rule campaign() -> int:
        go delve(1)
"""
STATE = "[gold] + [room.visits for room in [rooms.a, rooms.b, rooms.c]]"
EDITS = ("reorder", "relabel", "field", "parameter", "entry", "member", "number")


def delve(make_pack, edits, order):
    rooms = {id_: {"name": id_.upper(), "depth": at} for at, id_ in enumerate("abc", 1)}
    moods = ["calm", "tense", "grim"]
    if "entry" in edits:
        rooms["e"] = {"name": "New", "depth": 1}
    if "member" in edits:
        moods.append("merry")
    if "number" in edits:
        rooms["b"]["depth"] = 1
    if "relabel" in edits:
        rooms = {id_: room | {"name": f"The {id_}"} for id_, room in rooms.items()}
    if "reorder" in edits:
        rooms = dict(order.sample(list(rooms.items()), len(rooms)))
        order.shuffle(moods)
    rules = DELVE.format(
        moods=", ".join(moods),
        field="changing lit: bool = false" if "field" in edits else "",
        parameter=", torch: bool = true" if "parameter" in edits else "",
        prompt="Where now?" if "relabel" in edits else "Which way?",
    )
    content = yaml.safe_dump({"rooms": rooms}, sort_keys=False)
    return api.load(make_pack({"a.rules": rules, "c.yaml": content}))


@settings(max_examples=20)
@given(edits=st.sets(st.sampled_from(EDITS)), seed=st.integers(0, 99))
def test_after_any_allowed_edit_each_prompt_resumes_the_same_or_says_so(edits, seed, make_pack):
    order = random.Random(seed)
    game, edited = delve(make_pack, (), order).play(seed=seed), delve(make_pack, edits, order)
    while game.question:
        resumed = edited.resume(game.save())
        if edits.isdisjoint({"entry", "number"}):
            assert resumed.notices == ()
        if not resumed.notices:
            for expression in (STATE, "mood", "found"):
                assert resumed.value(expression) == game.value(expression)
            offered = [{option.id for option in it.question.options} for it in (game, resumed)]
            assert offered[0] == offered[1] - {"e"}
        game.answer(game.suggest("random"))
