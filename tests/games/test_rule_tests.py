"""The bundled packs' own tests, written in the language, which show that the games are right."""

import pytest

from rulekeep import loading

GAMES = {"heros-gambit", "smash-and-flash", "tales-and-tails"}


@pytest.mark.parametrize("pack", loading.bundled_names())
def test_a_pack_passes_its_own_tests(rulekeep, pack):
    done = rulekeep("test", pack, *(["--fail-under", 95] if pack in GAMES else []))
    assert done.exit_code == 0, done.output
