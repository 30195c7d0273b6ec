import errno
import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulekeep as api
from rulekeep.play.checkpoints.dice import dice_from_json
from rulekeep_dsl.typed.dice import CLAMPS, KEEPS, Dice, make_dice

pytestmark = pytest.mark.usefixtures("surroundings")

FIXTURES = Path(__file__).parent / "fixtures"
SAVE = ["--save", "game.json"]


def answered(rules, *answers, seed=3):
    game = rules.play(seed=seed)
    for answer in answers:
        game.answer(answer)
    return game


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pack", "seed", "answers"),
    [
        *((FIXTURES / "vault", seed, 40) for seed in range(4)),
        ("heros-gambit", 1, 30),
        ("tales-and-tails", 1, 12),
        ("smash-and-flash", 1, 12),
    ],
)
def test_twins_agree_though_one_is_reloaded_after_every_answer(pack, seed, answers):
    rules = api.load(pack)
    steady, twin = rules.play(seed=seed), rules.play(seed=seed)
    for turn in range(answers):
        if steady.question is None:
            break
        answer = steady.suggest("random" if turn % 3 == 2 else None)
        steady.answer(answer)
        twin.answer(answer)
        assert twin.events == steady.events
        twin = rules.resume(twin.save())
        assert twin.notices == ()
        assert (twin.question, twin.result) == (steady.question, steady.result)
        assert twin.view("sheet") == steady.view("sheet")
        assert twin.save() == steady.save()


def test_the_format_1_fixture_opens():
    game = api.load(FIXTURES / "vault").resume((FIXTURES / "vault-1.json").read_text("utf-8"))
    assert game.notices == ()
    assert game.question.id == "force"
    assert game.value("certain(thieves.kit.charm).owner") == "kit"
    assert game.value("thieves.zoe has shaken") == "true"
    assert "Kit | calm | Bent wire: 1 | 2d6ro=1kh1-1" in game.view("sheet")[0].text
    assert game.view("sheet")[-1].text == "Kit set a pin of the Brass lock."


def test_the_format_1_fixture_of_the_tutorial_opens():
    game = api.load("heros-gambit").resume((FIXTURES / "heros-gambit-1.json").read_text("utf-8"))
    assert game.question is not None
    assert game.value("quests.toll_bridge.completed and heroes.sil.skills.stealth >= 4") == "true"
    assert any("needed 4 on a d6, rolled 4" in one.text for one in game.view("sheet"))


def test_a_checkpoint_has_what_play_has_changed_or_made(vault):
    checkpoint = json.loads(answered(api.load(vault), "cellar").save())["checkpoint"]
    assert checkpoint == {
        "format": 3,
        "dice": 1,
        "answers": 1,
        "rule": "vault::pick_lock",
        "arguments": {"room": "vault::rooms.cellar", "lock": "#1"},
        "entries": {"vault::rooms.cellar": {"vault::visits": 1}},
        "records": {
            "#1": {
                "kind": "vault::Lock",
                "id": "iron",
                "like": "vault::locks.iron",
                "fields": {"vault::set": 0},
            }
        },
    }


def test_a_save_opens_after_a_mod_adds_fields_members_and_entries(vault, make_pack):
    game = answered(api.load(vault), "hall", "wire", 0, "wire", 0, "wire", seed=11)
    rules = """
        extend enum Mood: bored before calm
        extend enum Tool: pin before wire
        extend kind Charm:
            glow: int = power + 10
            colour: text = "red"
        extend kind Lock:
            rust: int = 0
        extend question force:
            say "Rust {locks.brass.rust}"
    """
    data = "rooms: {attic: {name: Attic, lock: iron}}\npatch: [{at: locks.brass.rust, set: 4}]"
    mod = make_pack({"mod.rules": rules, "mod.yaml": data}, "mod", ["vault"])
    resumed = api.load(mod).resume(game.save())
    assert resumed.notices == ()
    assert resumed.view("sheet") == game.view("sheet")
    assert resumed.value("certain(thieves.kit.charm).glow") == "11"
    assert resumed.value("certain(thieves.kit.charm).colour") == "red"


def test_a_checkpoint_can_be_the_layer_under_a_wrap(vault, make_pack):
    wrap = """
        wrap rule pick_lock(room: Room, lock: Lock) -> Outcome:
            coin += 1
            go original(room, lock)
    """
    rules = api.load(make_pack({"mod.rules": wrap}, "mod", ["vault"]))
    save = answered(rules, "hall").save()
    assert rules.resume(save).value("coin") == "1"
    without_the_mod = api.load(vault).resume(save)
    assert without_the_mod.question == rules.resume(save).question
    assert "mod" in "".join(without_the_mod.notices)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("roll d20 +", "roll d12 +"),
        ("ask force(who)", "0"),
        ("    let used = ask tool", "    let calm_enough = ask ready()\n    let used = ask tool"),
        ("number from 0 to 3", "number from 0 to 1"),
        ("    who.picks[used] += 1\n", "    who.picks[used] += roll d4\n"),
    ],
)
def test_a_tail_that_no_longer_fits_goes_back_to_the_checkpoint(vault, edit, old, new):
    save = answered(api.load(vault), "hall", "wire", 2).save()
    edit("vault.rules", old, new)
    game = api.load(vault).resume(save)
    assert "last checkpoint" in game.notices[0]
    assert (game.value("rooms.hall.visits"), game.value("thieves.kit.picks")) == ("1", "{}")


def test_a_checkpoint_that_nothing_leads_to_any_more_still_opens(vault, edit):
    save = answered(api.load(vault), "hall").save()
    edit("vault.rules", "    go pick_lock(room, spawn(room.lock))", "    return poor")
    assert api.load(vault).resume(save).question.id == "tool"


@pytest.mark.parametrize(
    ("traps", "bite"),
    [([7, 1, 2], "2"), ([2], "2"), ([2, 1], "2"), ([1, 5], "5"), ([1], None), ([3, 4], None)],
)
def test_a_record_with_no_id_is_never_found_by_place_alone(vault, edit, traps, bite):
    save = answered(api.load(vault), "hall").save()
    written = "".join(f"      - {{bite: {one}}}\n" for one in traps)
    edit("content.yaml", "      - {bite: 1}\n      - {bite: 2}\n", written)
    game = api.load(vault).resume(save)
    if bite:
        assert (game.value("certain(sprung).bite"), game.notices) == (bite, ())
    else:
        assert game.value("sprung") == "none"
        assert "left out: traps 2 in sprung" in game.notices[-1]


def test_a_record_with_no_id_follows_the_entry_that_it_is_in(vault, edit):
    save = answered(api.load(vault), "hall").save()
    edit("content.yaml", "  hall:", "  foyer:")
    edit("pack.yaml", "policy:", "renamed: {rooms.hall: rooms.foyer}\npolicy:")
    game = api.load(vault).resume(save)
    assert (game.value("certain(sprung).bite"), game.notices) == ("2", ())


def test_content_that_is_needed_and_gone_is_named(play, edit):
    play("cellar", options=SAVE)
    before = Path("game.json").read_bytes()
    edit("content.yaml", "  cellar:", "  crypt:")
    result = play("", options=SAVE)
    assert result.exit_code == 1
    assert "game.json needs what the packs no longer have: `vault::rooms.cellar`" in result.stderr
    assert Path("game.json").read_bytes() == before


def test_content_that_is_gone_but_not_needed_is_named_too(play, edit):
    play("cellar", "auto 2", "auto", "auto", "auto", "auto", "auto", options=SAVE)
    assert "vault::rooms.hall" in Path("game.json").read_text("utf-8")
    edit("content.yaml", "  cellar:", "  crypt:")
    result = play(options=SAVE)
    assert result.exit_code == 0
    assert "left out: cellar." in " ".join(result.stdout.split())


def test_a_save_finds_its_own_packs(play, rulekeep, vault, monkeypatch):
    play("hall", options=["--save", "saves/game.json"])
    monkeypatch.chdir("saves")
    assert "What does Kit use?" in rulekeep("play", *SAVE).stdout
    vault.rename(vault.with_name("moved"))
    assert "needs the pack `../vault`" in rulekeep("play", *SAVE).stderr
    assert "What does Kit use?" in rulekeep("play", *SAVE, "-p", "../moved").stdout


def test_a_save_of_another_game_is_refused(play, make_pack):
    play("hall", options=SAVE)
    other = make_pack({"a.rules": "rule campaign():\n    pass\n"})
    assert "is a game of `vault`" in play(options=SAVE, pack=other).stderr


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: "", "is damaged"),
        (lambda text: text[: len(text) // 2], "is damaged"),
        (lambda text: "[]", "is damaged"),
        (lambda text: "[" * 100_000, "is damaged"),
        (lambda text: text.replace('"seed": 3', '"seed": 3.0'), "is damaged"),
        (lambda text: text.replace('"sides": 20', '"sides": 0'), "is damaged"),
        (
            lambda text: text.replace('"vault::visits": 1', '"vault::visits": "x"'),
            ": visits cannot be read",
        ),
        (lambda text: text.replace('"lock": "#1"', '"lock": "#9"'), "cannot go on from pick lock"),
        (lambda text: text.replace('"asking"', '"ask"'), "the question that was waiting cannot"),
        (lambda text: text.replace('"face"', '"fase"'), "its latest answers and dice cannot"),
        (lambda text: text.replace("campaign()", "gone()"), "`gone`"),
        (lambda text: text.replace('"format": 3', '"format": 4', 1), "from a newer Rulekeep"),
    ],
)
def test_a_bad_save_is_refused_by_name_and_left_alone(play, damage, message):
    play("hall", "", "", options=SAVE)
    Path("game.json").write_text(text := damage(Path("game.json").read_text("utf-8")), "utf-8")
    result = play("", options=SAVE)
    assert result.exit_code == 1
    assert "game.json" in result.stderr
    assert message in result.stderr
    assert Path("game.json").read_text("utf-8") == text


def test_a_full_disk_leaves_the_last_good_save(play, monkeypatch):
    play("hall", options=SAVE)
    before = Path("game.json").read_bytes()

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    result = play("", "", options=SAVE)
    assert result.exit_code == 1
    assert result.stderr.count("No space left") == 1
    assert "What does Zo" in result.stdout
    assert Path("game.json").read_bytes() == before
    assert sorted(one.name for one in Path().iterdir()) == ["game.json", "vault"]


def test_what_a_killed_save_left_behind_is_ignored_and_cleared(play):
    play("hall", options=SAVE)
    Path(".game.json.0123abcd.partial").write_text('{"format": 2, "ga')
    assert "What does Kit use?" in play(options=SAVE).stdout
    assert sorted(one.name for one in Path().iterdir()) == ["game.json", "vault"]


def test_a_copy_that_has_grown_like_a_namesake_keeps_code_that_play_never_runs(make_pack):
    rules = """
        kind Foe:
            changing hp: int
            story: template()
        kind Camp in camps:
            foes: list of Foe
        state foe: optional Foe = none
        question onward() -> bool:
            default true
        rule campaign() -> bool:
            foe = spawn(camps.south.foes[1], hp: 3)
            go resting()
        rule resting() -> bool = ask onward()
    """
    camps = """
        camps:
          north: {foes: [{hp: 3, story: From the ice}]}
          south: {foes: [{hp: 5, story: From the sand}]}
    """
    loaded = api.load(make_pack({"a.rules": rules, "a.yaml": camps}))
    game = loaded.resume(loaded.play().save())
    assert (game.notices, game.value("certain(foe).story")) == ((), "From the sand")


def test_a_failing_rule_leaves_the_last_good_save(play, edit):
    edit("vault.rules", "    who.picks[used] += 1\n", '    require false else "It broke"\n')
    assert "It broke" in play("hall", "", "", options=SAVE).stderr
    assert "How much force?" in play(options=SAVE).stdout


def test_only_a_named_save_is_written_from_a_pipe_or_by_a_policy(play):
    play("hall")
    play(options=["--policy", "steady"])
    assert [one.name for one in Path().iterdir()] == ["vault"]
    play(options=["--policy", "steady", *SAVE])
    assert "The end: rich" in play(options=SAVE).stdout


def test_an_endless_chain_of_checkpoints_meets_the_step_budget(play, make_pack):
    pack = make_pack({"a.rules": "rule campaign():\n    go campaign()\n"})
    assert "does a loop never stop?" in play(pack=pack).stderr


_STEPS = st.tuples(
    st.sampled_from([*KEEPS, *CLAMPS, "ro=", "ro<=", "cs>="]), st.integers(0, 30)
) | st.just(("!", 1))
_POOLS = st.builds(
    lambda number, sides, steps, weight: make_dice(
        number, sides, tuple(word for word, _ in steps), *(amount for _, amount in steps)
    ).times(weight),
    st.integers(0, 12),
    st.none() | st.integers(2, 100),
    st.lists(_STEPS, max_size=3),
    st.integers(-3, 3),
)


@settings(max_examples=60)
@given(st.lists(_POOLS, max_size=3), st.integers(-20, 20))
def test_dice_are_read_back_as_they_were_written(pools, constant):
    dice = Dice(tuple(term for pool in pools for term in pool.terms), constant)
    assert dice_from_json(str(dice)) == dice
