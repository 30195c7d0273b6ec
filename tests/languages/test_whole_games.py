"""Each game can be translated to the last word, and one is."""

import re

import pytest
from translator import fill, made_up

from rulekeep import loading
from rulekeep.authoring.translating import progress_of

GAMES = ["heros-gambit", "tales-and-tails", "smash-and-flash"]
NOT_ENGLISH = re.compile(r"`[^`]*`|\b\d*d[\dF%][\w!<>=]*|\b[A-Z]+-\d+\w?")
"""What is to be typed, dice, and the numbers of clauses."""


def english_in(text):
    return {line for line in text.splitlines() if re.search("[A-Za-z]", NOT_ENGLISH.sub("", line))}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_no_english_is_left_and_the_game_is_the_same(game, make_pack, rulekeep, tmp_path):
    mod = make_pack({}, "runes", [game])
    assert rulekeep("translate", mod, "--locale", "xx").exit_code == 0
    fill(mod / "locales" / "xx.po", made_up)
    looks = "help\nsheet\nstatus\nwhy\nlook\nnonsense\n"
    typed = "\n" * 3 + (looks + "\n" * 12 + "undo\nauto\n") * 4 + "auto all\n"
    told = {}
    for locale in ("en", "xx"):
        options = "--seed", 1, "--locale", locale, "--record", tmp_path / f"{locale}.yaml"
        told[locale] = rulekeep("play", "-p", mod, *options, input=typed).output
    assert english_in(told["xx"]) == set()
    assert len(told["xx"]) > 20_000
    assert (tmp_path / "xx.yaml").read_text() == (tmp_path / "en.yaml").read_text()


def test_heros_gambit_is_wholly_in_french():
    [progress] = progress_of(loading.load(["heros-gambit"]))
    assert (progress.locale, progress.translated) == ("fr", progress.texts)
