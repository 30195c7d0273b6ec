"""A save never changes meaning, and is never made poorer, without a notice and a kept copy."""

import json
from pathlib import Path
from textwrap import dedent

import pytest

import rulekeep as api
from rulekeep.hosts.terminal import opening
from rulekeep.hosts.terminal.saving import Saver
from rulekeep.play.rulebook import Rulebook
from rulekeep.play.session import Session
from rulekeep.play.setup import Setup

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
    assert json.loads(kept.save())["set"] == ["hard=true"]
    changed = api.load(pack, set={"settings.hard": False}).resume(save)
    assert changed.notices == ("`hard` was `true`, and is now `false`.",)


def test_two_windows_on_one_save_both_keep_their_progress(make_pack, capsys):
    game, path = Rulebook.load(Setup([make_pack({"a.rules": COUNTING})])).playable(), Path("s.json")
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


NIGHTS = """
    state coin: int = 10
    question onward() -> bool:
        default true
    rule campaign() -> int:
        go night()
    rule night(number: int = 1) -> int:
        say "Night {number}, coin {coin}"
        ask onward()
        coin += 5 if number mod 2 == 1 else -5
        go night(number + 1)
"""
FOES = """
    kind Foe in foes:
        soak: int
        changing is_dead: bool = false
    state fighting: list of Foe
    question strike() -> bool:
        default true
    rule campaign() -> bool:
        fighting = [spawn(foes.rat), spawn(foes.rat)]
        for foe in fighting:
            if ask strike() and foe.soak < 1:
                foe.is_dead = true
        return true
"""


def after(answers, pack):
    game = api.load(pack).play(seed=1)
    for _ in range(answers):
        game.answer(game.suggest())
    return game.save()


def in_format_2(save, **parts):
    """The parts are as release 2 wrote them for the same play."""
    document = json.loads(save) | {"format": 2, **parts}
    del document["now"], document["untouched"]
    return json.dumps(document)


def test_a_fallen_foe_does_not_stand_up_in_silence(make_pack):
    def rats(soak):
        return make_pack({"a.rules": FOES, "a.yaml": f"foes: {{rat: {{soak: {soak}}}}}"})

    save = after(1, rats(0))
    marks = {"#rat 2.sample::is_dead": "6d05e552", "sample::fighting": "37225823"}
    old = in_format_2(save, marks=marks | {"let campaign foe": "7483cc2a"})
    for text in (save, old):
        assert api.load(rats(0)).resume(text).notices == ()
        [notice] = api.load(rats(1)).resume(text).notices
        assert notice.endswith("not as you left it: rat (is dead).")


@pytest.mark.parametrize("rules", [NIGHTS, NIGHTS.replace("go night(n", "return night(n")])
def test_a_value_that_play_took_away_and_back_is_kept(rules, make_pack):
    save = after(2, make_pack({"a.rules": rules}))
    game = api.load(make_pack({"a.rules": rules.replace("= 10", "= 50")})).resume(save)
    assert (game.value("coin"), game.notices) == ("10", ())


def test_a_value_that_play_has_not_touched_follows_the_packs_and_says_so(make_pack):
    save = after(0, make_pack({"a.rules": NIGHTS}))
    game = api.load(make_pack({"a.rules": NIGHTS.replace("= 10", "= 50")})).resume(save)
    assert game.value("coin") == "50"
    assert "coin was 10 and is now 50" in game.notices[0]


def test_a_save_of_format_2_is_completed_from_the_pack_that_is_replaced(make_pack, rulekeep):
    checkpoint = {"dice": 0, "answers": 2, "rule": "sample::night", "arguments": {"number": 3}}
    save = after(2, make_pack({"a.rules": NIGHTS}))
    Path("s.json").write_text(in_format_2(save, checkpoint=checkpoint, marks={}))
    manifest = "name: sample\nversion: 1.1.0"
    newer = make_pack({"a.rules": NIGHTS.replace("= 10", "= 50"), "pack.yaml": manifest}, "newer")
    assert "Night 3, coin 10" in saved_by(rulekeep, newer).output


def test_a_parameter_that_is_gone_is_named(make_pack):
    save = after(6, make_pack({"a.rules": NIGHTS}))
    game = api.load(make_pack({"a.rules": NIGHTS.replace("number", "day")})).resume(save)
    assert game.notices == ("This is no longer in the game, and is left out: number.",)


def test_the_stock_of_two_things_that_became_one_is_added_up(make_pack, rulekeep):
    rules = """
        kind Item in items:
            name: text
        state bag: map of Item to int
        question go_on() -> bool:
            default true
        rule campaign() -> bool:
            for item in items:
                bag[item] = 2 + place(items, item)
            go camp()
        rule camp() -> bool = ask go_on()
    """
    iron, old = "items:\n  iron_bar: {name: iron bars}\n", "  old_bar: {name: old bars}\n"
    first = make_pack({"a.rules": rules, "a.yaml": iron + old})
    manifest = "name: sample\nversion: 1.1.0\nrenamed: {items.old_bar: items.iron_bar}"
    second = make_pack({"a.rules": rules, "a.yaml": iron, "pack.yaml": manifest}, "second")
    game = api.load(second).resume(after(0, first))
    assert game.value("bag") == "{iron_bar: 7}"
    assert game.notices == ("Two things that you had are now one: iron bars in bag.",)
    assert "are now one" in rulekeep("check", second, "--against", first).output


def test_a_name_is_not_read_as_text(make_pack):
    rules = "enum Mood: calm, grim\nstate mood: Mood = calm\n" + dedent(NIGHTS)
    save = after(1, make_pack({"a.rules": rules.replace("coin +=", "mood = grim\n    coin +=")}))
    retyped = make_pack({"a.rules": 'state mood: text = ""\n' + dedent(NIGHTS)})
    with pytest.raises(api.BadSave, match="mood cannot be read"):
        api.load(retyped).resume(save)


def test_a_new_question_that_can_be_declined_costs_no_progress(make_pack):
    rules = dedent(NIGHTS).replace("go night(n", "return night(n")
    save = after(3, make_pack({"a.rules": rules}))
    offer = "question tip() -> optional int:\n    option 1\n    option none\n"
    edited = offer + rules.replace(
        "    ask onward", "    coin -= ask tip() otherwise 0\n    ask onward"
    )
    game = api.load(make_pack({"a.rules": edited})).resume(save)
    assert (game.question.id, game.value("coin"), game.notices) == ("onward", "15", ())


def test_a_copy_keeps_a_field_that_spawn_gave_it_though_its_entry_had_the_same(make_pack):
    rules = """
        kind Sword in swords:
            plus: int
            weight: int
        state bag: list of Sword
        question go_on() -> bool:
            default true
        rule campaign() -> bool:
            bag = [spawn(swords.plain, plus: n) for n in 1..2]
            go camp()
        rule camp() -> bool = ask go_on()
    """

    def rules_with(number):
        entry = f"swords: {{plain: {{plus: {number}, weight: {number}}}}}"
        return api.load(make_pack({"a.rules": rules, "a.yaml": entry}))

    game = rules_with(9).resume(rules_with(1).play().save())
    assert game.value("[[sword.plus, sword.weight] for sword in bag]") == "[[1, 9], [2, 9]]"
    assert not game.notices
