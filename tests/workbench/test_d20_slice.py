from pathlib import Path

PACK = Path(__file__).parents[2] / "examples" / "d20-slice"


def test_the_d20_slice_is_clean_and_passes_its_own_tests(rulekeep):
    for arguments in ("check", "--strict"), ("test",):
        result = rulekeep(*arguments, PACK)
        assert result.exit_code == 0, result.output
