"""Whole turns, hopeless options, pages and the status line."""

import os
import sys

import pytest

GAME = """
    kind Hero in heroes:
        name: text
        changing hits: int = 0
    enum Deed: knife, bow "Long bow", several
    enum Die: big, small, tiny

    question deed(who: Hero) -> Deed:
        default knife
    question more(who: Hero, so_far: int) -> optional Deed:
        option knife
        option none as "That is all" id "done"
        default knife if so_far < 3 else none
    question foe(who: Hero) -> int:
        number from 1 to 2
        default 2
    question die(who: Hero) -> Die:
        for each in Die:
            option each:
                advise strongly each != tiny else "Cannot succeed"
        default big
    rule campaign():
        for hero in heroes:
            let deeds = [ask deed(hero)]
            while deeds[1] == several:
                let next = ask more(hero, count(deeds))
                if next == none:
                    break
                deeds += [next]
            let target = 1 if deeds[1] == bow else ask foe(hero)
            let size = ask die(hero)
            hero.hits += roll d2 - 9
            say "DID {hero} {join(deeds, "+")} {target} {size}."
        for n in 1..40:
            say "Line {n}."
    command sheet(who: optional Hero):
        say "SHEET {[hero for hero in heroes where who in [none, hero]]}."
    command status:
        say "STATUS {count(hero for hero in heroes where hero.hits < 0)} done"
"""


@pytest.fixture
def game(make_pack):
    return make_pack(
        {"a.rules": GAME, "a.yaml": "heroes: {sil: {name: Sil}, arden: {name: Arden}}"}
    )


@pytest.mark.parametrize(
    ("lines", "did"),
    [
        (["knife 1 small"], "knife 1 small"),
        (["knife small"], "knife 2 small"),
        (["long bow 1 small"], "Long bow 1 small"),
        (["knife, knife, small"], "several+knife+knife 2 small"),
        (["knife 1 small small", "", "", "3"], "knife 2 tiny"),
        (["knife 1", "back", "back", "back", "2", ""], "Long bow 1 big"),
    ],
)
def test_a_line_answers_several_questions_or_none(lines, did, game, rulekeep):
    assert f"DID Sil {did}." in rulekeep("play", "-p", game, input="\n".join(lines) + "\n").output


def test_a_command_shows_one_record(game, rulekeep):
    output = rulekeep("play", "-p", game, input="sheet ARD\nsheet\nsheet zed\n").output
    assert (
        "SHEET Arden." in output and "SHEET Sil, Arden." in output and "nothing to show" in output
    )


def converse(game, tmp_path, steps, term="xterm"):
    """Plays at a terminal. Each step has the words that are awaited, and what is then typed."""
    if sys.platform == "win32":
        pytest.skip("pexpect needs a pty")
    import pexpect

    settings = os.environ | {
        "TERM": term,
        "NO_COLOR": "1",
        "RULEKEEP_SAVES": str(tmp_path / "saves"),
    }
    arguments = ["-m", "rulekeep", "play", "-p", str(game)]
    child = pexpect.spawn(
        sys.executable, arguments, env=settings, dimensions=(24, 80), encoding="utf-8", timeout=60
    )
    for shown, typed in steps:
        for words in shown:
            child.expect_exact(words)
        if typed is not None:
            child.sendline(typed)
    return child


def test_at_a_terminal(game, tmp_path):
    steps = [
        (["STATUS 0 done", "[Knife, 2, Big] >"], ""),
        (["DID Sil knife 2 big.", "STATUS 1 done", "[Knife, 2, Big] >"], "bow"),
        (["Hopeless: Tiny.", "[Big] >"], "3"),
        (["Tiny: Cannot succeed. Choose it anyway?", "[No] >"], "yes"),
        (["Line 20.", "Enter for more"], None),
    ]
    child = converse(game, tmp_path, steps)
    assert "Line 22." not in child.before
    child.sendline("")
    child.expect_exact("Line 40.")
    child.close()


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_a_line_that_is_typed_at_a_full_screen_is_not_lost(make_pack, tmp_path, term):
    rules = """
        question name() -> text:
            text up to 20
            default "Kit"
        rule campaign():
            for day in 1..4:
                for n in 1..30:
                    say "Line {n}."
                let name = ask name()
                say "Day {day} for {name}."
        command sheet:
            say "SHEET"
    """
    steps = [
        (["Enter for more"], "sheet"),
        (["Line 30.", "SHEET", "[Kit] >"], ""),
        (["Day 1 for Kit.", "Enter for more"], "Sam"),
        (["Line 30.", "[Sam] >"], ""),
        (["Day 2 for Sam.", "Enter for more"], "s"),
        (["Line 30.", "[Kit] >"], ""),
        (["Day 3 for Kit.", "Enter for more"], "quit"),
        (["Saved. To go on"], None),
    ]
    child = converse(make_pack({"a.rules": rules}), tmp_path, steps, term)
    assert "Line 30." not in child.before
    child.close()


def test_why_leaves_out_what_only_bots_use(rulekeep):
    output = rulekeep("play", "--seed", 1, input="why foe\nwhy worth\n").output
    assert "[HG-" in output and "tactics.rules" not in output and "support.rules" not in output
