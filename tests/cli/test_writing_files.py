"""A command replaces only a file of the kind that it writes, and then as a whole."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from rulekeep import files

RULES = '## Gives 1.\nrule one() -> int = 1\ntest "one":\n    expect one() == 1\n'
WRITERS = {
    "rules.md": lambda pack, path: ("docs", "-p", pack, "-o", path),
    "rules.html": lambda pack, path: ("docs", "-p", pack, "-o", path),
    "tests.xml": lambda pack, path: ("test", pack, "--junit", path),
    "sample.zip": lambda pack, path: ("pack", pack, "--output", path),
    "pack.schema.json": lambda pack, path: ("schema", "-p", pack, "-o", path.parent),
}


@pytest.mark.parametrize("name", WRITERS)
def test_it_replaces_its_own_file_and_no_other(rulekeep, make_pack, tmp_path, name):
    path = tmp_path / "out" / name
    command = WRITERS[name](make_pack({"a.rules": RULES}), path)
    assert [rulekeep(*command).exit_code for _ in range(2)] == [0, 0]
    assert not [each for each in path.parent.iterdir() if each.name.startswith(".")]
    path.write_text("# Notes\n\nMy own.\n\n## Rules\n")
    refused = rulekeep(*command)
    assert (refused.exit_code, "the file there is not" in refused.stderr) == (1, True)
    assert path.read_text() == "# Notes\n\nMy own.\n\n## Rules\n"


def test_a_write_that_fails_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    files.write(path := tmp_path / "a.txt", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(files.CannotWrite, match="No space left"):
        files.write(path, "new", over=[b"old"])
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_of_several_writers_only_one_replaces_what_all_have_read(tmp_path):
    def attempt(number):
        with suppress(files.Overtaken):
            files.write(path, str(number), over=[b"old"])
            return str(number)

    files.write(path := tmp_path / "a.txt", "old")
    with ThreadPoolExecutor(4) as pool:
        assert list(filter(None, pool.map(attempt, range(4)))) == [path.read_text()]
