"""The cache is the user's own and is checked, and start-up imports only what it needs."""

import os
import subprocess
import sys

import pytest

import rulekeep as api
from rulekeep import loading
from rulekeep_dsl import cache
from rulekeep_dsl.cache import cache_folder


@pytest.mark.skipif(os.name != "posix", reason="Windows has no HOME, and no modes for folders")
def test_the_cache_is_the_users_own(monkeypatch, tmp_path):
    monkeypatch.delenv("RULEKEEP_CACHE")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    assert cache_folder().is_relative_to(tmp_path)
    assert cache_folder().stat().st_mode & 0o077 == 0


def test_rolling_dice_imports_no_slow_library_that_it_does_not_need():
    command = [sys.executable, "-X", "importtime", "-m", "rulekeep", "run", "--json", "d6"]
    log = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"jsonschema", "pygls", "prompt_toolkit", "distributed"})


def test_a_damaged_cache_is_not_believed(make_pack, monkeypatch):
    pack = make_pack({"a.rules": 'setting motto: text = "steadfast"'})
    name = loading.cache_name(loading.load([pack]).files, ())
    path = cache.cache_folder() / name
    path.write_bytes(path.read_bytes().replace(b"steadfast", b"steedfast"))
    assert api.load(pack).run("motto").result == "steadfast"
    monkeypatch.setattr(cache, "VERSION", "9.9")
    assert loading.cache_name(loading.find([pack]), ()) != name
