"""pack.yaml: finding required packs, their versions, and cycles."""

import pytest

from rulekeep import loading


@pytest.fixture
def manifest(make_pack):
    return lambda text, folder="mod": make_pack({"pack.yaml": text}, folder)


def requiring(*names, name="mod"):
    return f"name: {name}\nversion: 1.0\nrequires:\n" + "".join(f"  - {one}\n" for one in names)


def order(*packs):
    return [one.name for one in loading.load(packs).runnable().manifests]


def test_required_packs_are_found_bundled_beside_or_named(manifest):
    manifest(requiring(name="near"), "any folder name")
    far = manifest(requiring(name="far"), "elsewhere/far")
    mod = manifest(requiring("quests", "near", "far"))
    assert order(mod, far) == order(far, mod) == ["far", "near", "quests", "mod"]


@pytest.mark.parametrize("far_name", ["early", "tardy"])
@pytest.mark.parametrize("way", ["base", "middle"])
def test_a_pack_beside_one_mod_serves_another_whatever_its_name(manifest, far_name, way):
    manifest(requiring(name="base"), "base")
    manifest(requiring("base", name="middle"), "middle")
    far = manifest(requiring("base", name=far_name), "elsewhere/far")
    assert {*order(manifest(requiring(way)), far)} == {"base", way, "mod", far_name}


@pytest.mark.parametrize("versions", [">=1.9", ">= 1.2, <2", "~=1.2", "==1.10", "==1.*", "!=1.1"])
def test_a_version_in_range(manifest, versions):
    manifest("name: base\nversion: 1.10", "base")
    assert order(manifest(requiring(f"base {versions}"))) == ["base", "mod"]


def test_a_version_out_of_range_names_both_places(manifest, refusal):
    manifest("name: base\nversion: 1.10", "base")
    error = refusal(manifest(requiring("base <1.9")))
    assert "`base` is version 1.10, which is not <1.9" in error.text
    assert (error.place, error.related) == ("mod/pack.yaml:4", ["base/pack.yaml:2"])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("name: mod", "`version` is missing"),
        ("Name: mod\nversion: 1", "did you mean `name`?"),
        ("name: my mod\nversion: 1", "a name is letters"),
        ("name: mod\nversion: v1", "a version is numbers"),
        ("name: mod\nversion: 1\nlanguage: 2", "reads language 1"),
        ("name: mod\nversion: 1\nrequires: base", "as a list"),
        ("name: mod\nversion: 1\nrequires: {base: '>=1'}", "as a list"),
        ("name: mod\nversion: 1\nrequires: [base >=1,<2]", "in quotes"),
        ("name: mod\nversion: 1\npolicy: frist", "did you mean `first`?"),
        ("- mod", "expected a mapping"),
        (requiring("bsae"), "did you mean `base`?"),
        (requiring("base ^1.0"), "not a range of versions"),
        (requiring("mod"), "`mod` requires `mod`"),
    ],
)
def test_a_bad_manifest(base, manifest, refusal, text, reason):
    error = refusal(manifest(text))
    assert reason in error.text
    assert error.place.startswith("mod/pack.yaml")


def test_a_cycle_is_spelt_out(manifest, refusal):
    manifest(requiring("b", name="a"), "a")
    manifest(requiring("a", name="b"), "b")
    assert "`a` requires `b` requires `a`" in refusal(manifest(requiring("a"))).text


def test_a_required_pack_whose_manifest_is_broken_says_so(manifest, refusal):
    manifest("name: [base", "base")
    assert refusal(manifest(requiring("base"))).place == "base/pack.yaml:1"


def test_two_packs_of_one_name(manifest, refusal):
    twins = [manifest(requiring(name="base"), folder) for folder in ("base", "base copy")]
    assert "two packs are called `base`" in refusal(*twins).text
    mod = manifest(requiring("base"))
    assert "name the one you mean" in refusal(mod).text
    assert order(mod, twins[1]) == ["base", "mod"]


def test_a_misnamed_manifest(base, refusal):
    (base / "pack.yaml").rename(base / "pack.yaml.txt")
    assert "rename pack.yaml.txt" in refusal(base).text


def test_a_pack_inside_a_pack(base, manifest, refusal):
    manifest(requiring("base"), "base/mod")
    assert "keep packs side by side" in refusal(base).text
