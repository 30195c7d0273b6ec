"""The terminal, the page, the API and scripts draw one game, so the same inputs play the same."""

import json
from pathlib import Path

import pytest
import yaml

import rulekeep as api
from rulekeep.hosts.web.bridge import PageHost
from rulekeep.play.rulebook import Rulebook
from rulekeep.play.setup import Setup

SEED = 3
ACTS = ("auto", "again", "undo")
# Each sitting after the first resumes the save of the one before. An answer names its question.
SITTINGS = [
    [("door", "cellar"), ("tool", "key"), ("force", "+2"), "undo", ("force", "3"), "auto", "undo"],
    ["auto", "again", "undo", "auto", ("tool", "wire"), "undo", "again", "auto"],
]


def in_terminal(rulekeep, vault):
    for inputs in SITTINGS:
        typed = "".join(f"{each if each in ACTS else each[1]}\n" for each in inputs)
        played = rulekeep("play", "-p", vault, "--seed", SEED, "--save", "t.json", input=typed)
        assert played.exit_code == 0, played.output
        yield Path("t.json").read_text("utf-8")


def by_script(rulekeep, vault):
    for inputs in SITTINGS:
        steps = [{"do": e} if e in ACTS else {"ask": e[0], "answer": e[1]} for e in inputs]
        script = {"format": 1, "packs": ["./vault"], "seed": SEED, "steps": steps}
        Path("s.yaml").write_text(yaml.safe_dump(script))
        played = rulekeep("play", "--script", "s.yaml", "--save", "s.json")
        assert played.exit_code == 0, played.output
        yield Path("s.json").read_text("utf-8")


def through_api(rulekeep, vault):
    rules = api.load(vault)
    game = rules.play(seed=SEED)
    for inputs in SITTINGS:
        for each in inputs:
            if each in ACTS:
                getattr(game, each)()
            else:
                game.answer(each[1])
        yield game.save()
        game = rules.resume(game.save())


def on_page(rulekeep, vault):
    opening = ["begin", str(SEED)]
    for inputs in SITTINGS:
        host = PageHost(Rulebook.load(Setup([vault])))
        for request in [opening, *([e] if e in ACTS else ["answer", e[1]] for e in inputs)]:
            save = json.loads(host.handle(json.dumps(request)))["value"]["save"]
        yield save
        opening = ["resume", save, "the save"]


def test_the_same_inputs_give_the_same_game_in_every_host(rulekeep, vault):
    hosts = in_terminal, by_script, through_api, on_page
    first, *others = ([json.loads(save) for save in host(rulekeep, vault)] for host in hosts)
    assert others == [first] * 3
    assert 0 < first[0]["checkpoint"]["answers"] < first[1]["checkpoint"]["answers"]


def test_undo_takes_back_a_whole_auto_in_the_api_too(vault):
    game = api.load(vault).play(seed=SEED)
    game.answer("cellar")
    before = game.save()
    game.auto()
    assert game.save() != before
    assert game.undo() and game.save() == before


@pytest.mark.parametrize("typed", ["+2", "02", " 2", "\uff12"])
def test_a_number_is_taken_however_it_is_written_and_kept_plainly(vault, typed):
    game = api.load(vault).play(seed=SEED)
    for answer in ("cellar", "key", typed):
        game.answer(answer)
    game.record("game.yaml")
    assert "ask: force, answer: 2," in Path("game.yaml").read_text("utf-8")


def test_a_scripts_input_that_cannot_be_done_fails_at_its_line(rulekeep, vault):
    Path("s.yaml").write_text("format: 1\npacks: [./vault]\nsteps:\n  - do: undo\n")
    failed = rulekeep("play", "--script", "s.yaml")
    assert failed.exit_code == 1
    assert "There is nothing to undo" in failed.stderr and "s.yaml:4:" in failed.stderr


def test_the_page_offers_a_seat_to_a_character_and_not_to_a_shop(make_pack):
    rules = """
        kind Thing in things:
            name: text
            changing uses: int = 0
        question go_on(about: Thing) -> bool:
            option true
        rule campaign():
            let bought = ask go_on(things.shop)
            show spotlight(things.kit.name)
            say "Kit's turn."
            while ask go_on(things.kit):
                pass
    """
    data = "things: {shop: {name: Shop}, kit: {name: Kit}}"
    host = PageHost(Rulebook.load(Setup([make_pack({"a.rules": rules, "a.yaml": data})])))
    for request in (["begin", str(SEED)], ["answer", "true"], ["answer", "true"]):
        seats = json.loads(host.handle(json.dumps(request)))["value"]["seats"]
    assert [seat["name"] for seat in seats] == ["Kit"]
