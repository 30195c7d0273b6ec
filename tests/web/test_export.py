"""The folder that `export` writes, and the host inside it, tried without a browser."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from hosting import archive_of, host_of

from rulekeep.hosts.web.bridge import GAME_FILE

pytestmark = pytest.mark.usefixtures("surroundings")


@pytest.fixture
def site(rulekeep, riddle):
    assert rulekeep("export", "-p", riddle, "-o", "site").exit_code == 0
    return Path("site")


@pytest.fixture
def ask(site):
    return host_of(site)


def test_a_game_is_played_undone_and_ended(ask):
    assert [option["id"] for option in ask("begin", "1")["question"]["options"]] == ["1", "2"]
    assert [own[0]["chance"] for own in ask("previews")] == [1 / 3, 1 / 6]
    assert ask("answer", "2")["passages"][0]["events"][0]["text"].startswith("Gold 2")
    assert ask("why")[0]["clauses"] == ["R-1"]
    assert ask("undo")["answers"] == 0
    assert ask("undo") == {"refusal": "There is nothing to undo."}
    assert "refusal" in ask("answer", "3")
    ended = ask("auto")
    assert (ended["isOver"], ended["result"]) == (True, "2")


def test_a_typed_answer_is_refused_in_a_players_words(ask):
    ask("begin", "1")
    for typed in ("3", "-1", "two", "1.5"):
        assert ask("answer_typed", typed) == {"refusal": "That is not an answer here."}
    assert ask("answer_typed", "2")["answers"] == 1


def test_a_passage_knows_who_answered_and_which_table_repeats_the_roster(rulekeep, make_pack):
    rules = """
        kind Fighter in fighters:
            name: text
        question parry(who: Fighter) -> bool:
            option true
            option false
        rule campaign():
            show spotlight("Ann")
            if ask parry(fighters.bob):
                show table(["Who"], [["Ann"], ["Bob"]])
                show table(["Loot"], [["Ann"], ["Coin"]])
        command roster:
            for who in fighters:
                show token(who.name, "", "", 1, 1, [])
    """
    pack = make_pack({"a.rules": rules, "a.yaml": "fighters: {ann: {name: Ann}, bob: {name: Bob}}"})
    assert rulekeep("export", "-p", pack, "-o", "duel").exit_code == 0
    ask = host_of(Path("duel"))
    ask("begin", "1")
    [passage] = ask("answer", "true")["passages"]
    assert (passage["spotlight"], passage["answerer"]) == ("Ann", "Bob")
    assert ["repeatsRoster" in event for event in passage["events"]] == [True, False]


def test_odds_start_from_the_present_state_and_change_nothing(ask):
    ask("begin", "1")
    ask("answer", "2")
    rows = ask("odds", "d2 + gold")["rows"]
    assert [(row["label"], row["fraction"]) for row in rows] == [("3", "1/2"), ("4", "1/2")]
    assert "did you mean `gold`" in ask("odds", "goold")["refusal"]
    assert ask("answer", "1")["result"] == "3"


def test_wide_odds_show_their_middle(ask):
    ask("begin", "1")
    found = ask("odds", "200d6")
    assert [found["rows"][150]["label"], found["leftOut"]] in (["700", 701], ["701", 701])
    assert ask("odds", "1000d1000")["reason"] in ("time", "memory")


def test_a_save_goes_to_the_terminal_beside_the_sites_zip(ask, site, rulekeep):
    ask("begin", "1")
    (site / "packs/riddle.json").write_text(ask("answer", "2")["save"])
    played = rulekeep("play", "--save", site / "packs/riddle.json", input="1\n")
    assert played.exit_code == 0 and "Gold 3" in played.output


def test_a_terminals_save_keeps_its_settings(ask, riddle, rulekeep):
    rulekeep("play", "-p", riddle, "--save", "s.json", "--set", "luck=1", input="2\n")
    assert ask("resume", Path("s.json").read_text(), "s.json")["notices"] == []
    assert ask("previews")[0][0]["chance"] == 1 / 2
    assert "notes.txt" in ask("resume", "Buy milk", "notes.txt")["refusal"]
    assert ask("answer", "2")["result"] == "4"


def test_the_archive_needs_nothing_but_python(riddle, make_pack, rulekeep):
    manifest = "name: koty\nversion: 1.0.0\nrequires: [riddle]\nlocale: pl\n"
    rules = 'command koty:\n    say plural(gold, "kot", "koty", "kotów")'
    mod = make_pack({"pack.yaml": manifest, "a.rules": rules}, "koty")
    assert rulekeep("export", "-p", mod, "-o", "site").exit_code == 0
    rulekeep("play", "-p", mod, "--save", "s.json", "--set", "luck=1", input="2\n")
    [polish] = Path("site").glob("*/pl.json")
    archive_of(Path("site")).extractall("unpacked")
    requests = [["begin", "1"], ["previews"], ["hint"], ["auto"], ["why"], ["odds", "2d6"]]
    requests.append(["speak", json.loads(polish.read_bytes())["catalogue"]])
    requests += [["resume", Path("s.json").read_text(), "s.json"], ["view", "koty"]]
    code = f"""if True:
        import json, sys
        sys.path.insert(0, "unpacked")
        sys.platform = "emscripten"
        from rulekeep.hosts.web.bridge import opened
        handle = opened("unpacked")
        print(*(next(iter(json.loads(handle(json.dumps(one))))) for one in {requests!a}))
    """
    done = subprocess.run([sys.executable, "-I", "-S", "-c", code], capture_output=True, text=True)
    assert done.stdout.split() == ["value"] * len(requests), done.stderr


def test_it_holds_no_markup_of_the_authors_and_no_folder_of_theirs(site, markup, tmp_path):
    for page in site.rglob("*.html"):
        text = page.read_text(encoding="utf-8")
        assert "&lt;img src=x" in text and markup not in text
    assert tmp_path.name.encode() not in archive_of(site).read(GAME_FILE)


def test_exporting_again_replaces_only_what_an_export_wrote(site, riddle, rulekeep):
    (site / "CNAME").write_text("mine")
    [earlier] = site.glob("*/game.zip")
    (riddle / "more.rules").write_text("rule two() -> int = 2")
    assert rulekeep("export", "-p", riddle, "-o", site).exit_code == 0
    assert not earlier.parent.exists()
    assert (site / "CNAME").read_text() == "mine"
    Path("notes").mkdir()
    Path("notes/exported.txt").write_text("mine")
    assert "would be replaced" in rulekeep("export", "-p", riddle, "-o", "notes").output
    Path("blog").mkdir()
    Path("blog/index.html").write_text("mine")
    refused = rulekeep("export", "-p", riddle, "-o", "blog")
    assert refused.exit_code == 2 and "would be replaced" in refused.output
    assert [path.read_text() for path in Path("blog").iterdir()] == ["mine"]


def test_what_cannot_be_exported_writes_nothing(riddle, make_pack, rulekeep):
    library = make_pack({"a.rules": "rule two() -> int = 2"})
    assert "campaign" in rulekeep("export", "-p", library, "-o", "site").output
    assert "npm install" in rulekeep("export", "-p", riddle, "-o", "site", "--runtime", ".").output
    assert not Path("site").exists()


def test_a_zip_is_published_as_its_folder_would_be(riddle, rulekeep):
    (riddle / "README.md").write_text("Hello")
    with ZipFile("riddle.zip", "w") as archive:
        for path in riddle.iterdir():
            archive.write(path, path.name)
        for name in (".env", ".git/config", "notes.txt"):
            archive.writestr(name, "private")
    assert rulekeep("export", "-p", "riddle.zip", "-o", "site").exit_code == 0
    published = ZipFile("site/packs/riddle.zip").namelist()
    assert sorted(published) == ["riddle/README.md", "riddle/pack.yaml", "riddle/riddle.rules"]
    assert not any("rulesets" in name for name in archive_of(Path("site")).namelist())
