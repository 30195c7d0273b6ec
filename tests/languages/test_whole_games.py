"""Each game can be translated to the last word, and one is."""

import re

import pytest
from translator import fill, made_up

from rulekeep import loading
from rulekeep.authoring.translating import progress_of

GAMES = ["heros-gambit", "tales-and-tails", "smash-and-flash"]
NOT_ENGLISH = re.compile(
    r"""`[^`]*` | >\ .*              # what may be typed, and what was
    | \b\d*d[\dF%][\w!<>=]*         # dice
    | \b[A-Z]+-\d+\w?               # a clause's number
    | \([\w-]+,\ [\w-]+\.\w+,       # a pack and its file
    | \[x\]                         # a box that is marked""",
    re.VERBOSE,
)


def english_in(text):
    return {line for line in text.splitlines() if re.search("[A-Za-z]", NOT_ENGLISH.sub("", line))}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_no_english_is_left(game, make_pack, rulekeep):
    mod = make_pack({}, "runes", [game])
    assert rulekeep("translate", mod, "--locale", "xx").exit_code == 0
    fill(mod / "locales" / "xx.po", made_up)
    looks = "help\nsheet\nstatus\nwhy\nlook\nnonsense\n"
    typed = "\n" * 3 + (looks + "\n" * 6 + "undo\nauto\n") * 3 + "auto all\n"
    told = rulekeep("play", "-p", mod, "--seed", 1, "--locale", "xx", input=typed).output
    assert len(told) > 20_000
    assert not english_in(told), "\n".join(english_in(told))


@pytest.mark.slow
def test_a_quest_is_the_same_game_in_french(rulekeep, tmp_path):
    for locale in ("en", "fr"):
        options = "--seed", 1, "--locale", locale, "--record", tmp_path / f"{locale}.yaml"
        rulekeep("play", "--start", "try_quest(toll_bridge)", *options, input="\n\nauto all\n")
    assert "answer" in (recording := (tmp_path / "en.yaml").read_text())
    assert (tmp_path / "fr.yaml").read_text() == recording


def test_heros_gambit_is_wholly_in_french():
    [progress] = progress_of(loading.load(["heros-gambit"]))
    assert (progress.locale, progress.translated) == ("fr", progress.texts)
