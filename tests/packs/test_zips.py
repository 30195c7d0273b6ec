"""A zip is a pack wherever a folder is."""

import zipfile
from pathlib import Path

import pytest

import rulekeep as api

FEN = Path(__file__).parents[2] / "examples" / "mods" / "the-fever-fen"
MANIFEST = "name: small\nversion: 1.0.0\n"
RULES = "question go_on() -> bool:\n    default true\nrule campaign() -> bool = ask go_on()\n"


def zip_of(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.mark.slow
def test_what_pack_writes_checks_tests_and_is_the_same_each_time(rulekeep, tmp_path):
    first, second = tmp_path / "fen.zip", tmp_path / "again.zip"
    for output in first, second:
        assert rulekeep("pack", FEN, "--output", output).exit_code == 0
    assert first.read_bytes() == second.read_bytes()
    assert "the-fever-fen/README.md" in zipfile.ZipFile(first).namelist()
    assert rulekeep("test", first).output == rulekeep("test", FEN).output


def test_a_pack_with_a_mistake_is_not_written(rulekeep, make_pack, tmp_path):
    result = rulekeep("pack", make_pack({"a.rules": "rul"}), "--output", tmp_path / "a.zip")
    assert (result.exit_code, list(tmp_path.glob("*.zip"))) == (1, [])


@pytest.mark.parametrize("around", ["", "small/", "small-main/small/", "small\\"])
def test_it_may_have_folders_around_it_and_clutter(tmp_path, around):
    files = {f"{around}pack.yaml": MANIFEST, f"{around}a.rules": RULES, "__MACOSX/._a.rules": "\0"}
    assert (
        api.load(zip_of(tmp_path / "a.zip", files)).run("campaign()", policy="usual").result
        == "true"
    )


def test_it_can_be_required_and_saved_with(rulekeep, make_pack, tmp_path):
    zipped = zip_of(tmp_path / "a.zip", {"pack.yaml": MANIFEST, "a.rules": RULES})
    assert not api.check(make_pack({}, "mod", ["small"]))
    save = tmp_path / "save.json"
    rulekeep("play", "-p", zipped, "--save", save, input="quit\n")
    assert "The end: true" in rulekeep("play", "--save", save, input="\n").output


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o120777 << 16
    return member


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"../a.rules": RULES}, "leads out of it"),
        ({"/a.rules": RULES}, "leads out of it"),
        ({link("a.rules"): "../secret"}, "it is a link"),
        ({"a.rules": "#" * 9_000_000}, "at most 8 MB"),
        ({f"{n}.rules": "#" * 7_000_000 for n in range(10)}, "64 MB"),
        ({"other/pack.yaml": MANIFEST}, "second pack.yaml"),
        ({"a.rules": "rul"}, "a.zip/a.rules:1:1"),
    ],
)
def test_it_is_held_to_the_limits_of_a_folder(tmp_path, files, words):
    [found] = api.check(zip_of(tmp_path / "a.zip", {"pack.yaml": MANIFEST, **files}))
    assert words in str(found).replace("\\", "/")


def test_damage_anywhere_is_reported_or_harmless(tmp_path):
    whole = zip_of(tmp_path / "a.zip", {"pack.yaml": MANIFEST, "a.rules": RULES}).read_bytes()
    messages = set()
    for at in range(len(whole)):
        (tmp_path / "b.zip").write_bytes(whole[:at] + bytes([whole[at] ^ 0x5B]) + whole[at + 1 :])
        messages |= {found.message.partition(":")[0] for found in api.check(tmp_path / "b.zip")}
    assert {"this zip cannot be read", "this file cannot be read"} <= messages


def test_a_name_from_macos_is_found(tmp_path):
    manifest = MANIFEST + "spreadsheets: {beasts: besti\u00e1rio.csv}"
    files = {"pack.yaml": manifest, "a.rules": "kind B in beasts", "bestia##rio.csv": "id\nox"}
    path = zip_of(tmp_path / "a.zip", files)
    path.write_bytes(path.read_bytes().replace(b"##", "\u0301".encode()))  # With no flag to say so.
    assert api.load(path).run("count(beasts)").result == "1"


def test_only_what_a_pack_reads_is_published_from_a_zip_as_from_a_folder(
    rulekeep, make_pack, tmp_path
):
    own = {"pack.yaml": MANIFEST, "a.rules": RULES, "README.md": "Hello", "LICENSE": "Free"}
    private = {".env": "KEY=1", ".git/config": "", "notes.txt": "", "costs.csv": "", "x/README": ""}
    zipped = zip_of(tmp_path / "a.zip", {f"in/{k}": v for k, v in (own | private).items()})
    for number, pack in enumerate([zipped, make_pack(own | private)]):
        assert rulekeep("pack", pack, "--output", tmp_path / f"{number}.zip").exit_code == 0
    assert set(zipfile.ZipFile(tmp_path / "0.zip").namelist()) == {f"small/{name}" for name in own}
    assert (tmp_path / "0.zip").read_bytes() == (tmp_path / "1.zip").read_bytes()
