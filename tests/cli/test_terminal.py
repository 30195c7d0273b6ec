"""The real command, in a pseudo-terminal."""

import io
import json
import os
import re
import signal
import sys
from pathlib import Path

import pexpect
import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no pseudo-terminals")


@pytest.fixture
def spawn(vault):
    children = []

    def start(*options, **environment):
        child = pexpect.spawn(
            sys.executable,
            ["-m", "rulekeep", "play", "-p", str(vault), *options],
            env={**os.environ, "TERM": "xterm", **environment},
            encoding="utf-8",
            dimensions=(40, 80),
            timeout=60,
        )
        child.logfile_read = io.StringIO()
        children.append(child)
        return child

    yield start
    for child in children:
        child.close(force=True)


def prompt(child, default):
    child.expect_exact(f"[{default}] >")


def status(child):
    child.expect(pexpect.EOF)
    child.close()
    assert "Traceback" not in child.logfile_read.getvalue()
    return child.exitstatus


def asking(name="1.json"):
    return json.loads(Path("autosaves/vault", name).read_text("utf-8"))["asking"]


def test_completion_history_and_resuming_after_each_way_of_leaving(spawn):
    child = spawn()
    prompt(child, "Go home")
    child.send("cel\t")
    child.expect("lar")
    child.send("\r")
    prompt(child, "Bent wire, 0")
    child.send("undo\r")
    child.expect("Which way")
    prompt(child, "Go home")
    child.send("hal\r")
    child.expect("Kit use")
    prompt(child, "Bent wire, 0")
    child.send("\x1b[A\x1b[A")
    child.expect("undo")
    child.sendintr()
    assert status(child) == 0
    assert asking() == "vault::tool"

    child = spawn()
    prompt(child, "Yes")
    child.send("\r")
    prompt(child, "Bent wire, 0")
    child.send("1\r")
    prompt(child, "0")
    child.kill(signal.SIGKILL)
    child.wait()
    assert asking() == "vault::force"

    child = spawn()
    prompt(child, "Yes")
    child.send("n\r")
    prompt(child, "Go home")
    child.sendeof()
    assert status(child) == 0
    assert (asking(), asking("2.json")) == ("vault::force", "vault::door")


def test_a_damaged_autosave_is_named_and_kept_and_no_color_has_no_colour(spawn):
    Path("autosaves/vault").mkdir(parents=True)
    Path("autosaves/vault/1.json").write_text("{")
    child = spawn(NO_COLOR="1", LC_ALL="C")
    child.expect_exact("1.json")
    prompt(child, "Go home")
    child.send("hall\r")
    prompt(child, "Bent wire, 0")
    child.send("quit\r")
    assert status(child) == 0
    assert Path("autosaves/vault/1.json").read_text("utf-8") == "{"
    shown = child.logfile_read.getvalue()
    assert shown.isascii()
    codes = {code for found in re.findall(r"\x1b\[([\d;]*)m", shown) for code in found.split(";")}
    assert codes <= {"", "0", "1", "2"}


def test_an_autosave_is_not_offered_to_a_game_with_other_packs(spawn, make_pack):
    child = spawn()
    prompt(child, "Go home")
    child.send("hall\r")
    prompt(child, "Bent wire, 0")
    child.send("quit\r")
    assert status(child) == 0
    saved = Path("autosaves/vault/1.json").read_text("utf-8")

    child = spawn("-p", str(make_pack({}, "extra", ["vault"])))
    prompt(child, "Go home")
    child.send("cellar\r")
    child.sendintr()
    child.expect(pexpect.EOF)
    assert Path("autosaves/vault/1.json").read_text("utf-8") == saved
