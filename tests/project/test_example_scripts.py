from pathlib import Path

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("surroundings")]

FOLDER = Path(__file__).parents[2] / "examples" / "scripts"


@pytest.mark.parametrize(
    "script", sorted(FOLDER.rglob("*.yaml")), ids=lambda path: path.relative_to(FOLDER).as_posix()
)
def test_the_script_replays(rulekeep, script):
    result = rulekeep("play", "--script", script)
    assert result.exit_code == 0, result.stderr
