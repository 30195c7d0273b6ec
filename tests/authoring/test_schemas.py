"""The schemas agree with the checker: on every bundled file, and on planted mistakes."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from jsonschema import Draft7Validator

from rulekeep import loading
from rulekeep.authoring.schemas import CONTENT, MANIFEST, SCRIPT, schemas

ROOT = Path(__file__).parents[2]
PACKS = sorted(
    path.parent
    for place in ("rulesets", "examples", "tests/reference")
    for path in (ROOT / place).rglob("pack.yaml")
)


class AsEditorsRead(yaml.SafeLoader):
    """In YAML 1.2, words such as `no` and `on` are text."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [one for one in found if not one[0].endswith(":bool") or first in "tTfF"]
        for first, found in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


def faults(schema, text):
    document = json.loads(json.dumps(yaml.load(text, AsEditorsRead)))
    return [one.message for one in Draft7Validator(schema).iter_errors(document)]


@pytest.mark.slow
@pytest.mark.parametrize("folder", PACKS, ids=lambda folder: folder.name)
def test_every_bundled_file_is_accepted(folder):
    loaded = loading.load([folder])
    found = schemas(loaded.runnable())
    assert faults(found[MANIFEST], (folder / "pack.yaml").read_text("utf-8")) == []
    for source in loaded.files[-1].sources:
        if source.path.endswith(".yaml"):
            assert faults(found[CONTENT], source.text) == [], source.path


def test_every_bundled_script_is_accepted():
    schema = schemas(loading.load([]).program)[SCRIPT]
    texts = [path.read_text("utf-8") for path in (ROOT / "examples").rglob("*.yaml")]
    scripts = [text for text in texts if re.search("^steps:", text, re.MULTILINE)]
    assert [faults(schema, text) for text in scripts] == [[]] * len(scripts)
    assert faults(schema, "format: 1\nsteps: [{ask: door, answer: 2}, {dice: [3, d20=4]}]") == []


@pytest.fixture
def written(game, rulekeep, tmp_path):
    assert rulekeep("schema", "-p", game, "-o", tmp_path / "out").exit_code == 0
    return {path.name: json.loads(path.read_text("utf-8")) for path in (tmp_path / "out").iterdir()}


@pytest.mark.parametrize("patch", ["at: yetis.yeti.fur, add: 1", "at: foes.orc.tier, set: icy"])
def test_a_patch_for_an_optional_pack_may_name_what_is_not_loaded(written, patch):
    assert faults(written[CONTENT], f"patch: [{{{patch}}}]")
    assert faults(written[CONTENT], f"patch: [{{{patch}, if_loaded: winter}}]") == []


def foe(fields):
    return f"foes: {{imp: {{name: Imp, tier: basic, {fields}}}}}"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "foes:",
        "foes: {ünd: {name: 7, tier: 'game::basic'}}",
        "foes: {imp: {based_on: orc}}",
        foe("flying: yes, soak: '2', bite: 3, rival: none, friends: , on_hit: "),
        foe("rival: {based_on: rat, soak: 2}, friends: [orc, foes.rat, {name: A, tier: {dc: 1}}]"),
        foe("friends: {pup: {based_on: rat}}, fears: {hurt: 1}, habit: {every: 2}"),
        "foes: {imp: {name: Imp, tier.dc: 3}}",
        "foes: {imp: {name: Imp, 'game::tier': basic}}",
        "patch: [{at: foes.rat, remove: true}, {at: settings.deadly, set: true}]",
        "patch: [{at: foes.orc.friends, append: rat}, {at: foes.orc.fears.hurt, add: 1}]",
    ],
)
def test_what_the_checker_accepts_is_accepted(written, make_mod, text):
    assert loading.load([make_mod({"mod.yaml": text})]).errors == []
    assert faults(written[CONTENT], text) == []


@pytest.mark.parametrize(
    "text",
    [
        "fose: {}",
        "foes: [{name: Imp}]",
        "foes: {two words: {based_on: orc}}",
        "foes: {imp: {name: Imp}}",
        "foes: {imp: {name: Imp, tier: basik}}",
        "foes: {imp: {based_on: ork}}",
        foe("sook: 1"),
        foe("soak: lots"),
        foe("soak: 1.5"),
        foe("flying: maybe"),
        foe("bite: hard"),
        foe("health: fine"),
        foe("friends: orc"),
        foe("fears: {scared: 1}"),
        foe("habit: {evry: 2}"),
        foe("on_hit: [harm]"),
        "patch: {at: foes.orc.soak, set: 1}",
        "patch: [{at: foes.orc.soak}]",
        "patch: [{at: foes.orc.soak, set: 1, add: 1}]",
        "patch: [{at: foes.orc.sook, set: 1}]",
        "patch: [{at: foes.orc.soak, set: lots}]",
        "patch: [{at: foes.orc.friends, append: nobody}]",
        "patch: [{at: settings.dedly, set: true}]",
        "patch: [{at: settings.deadly, set: 3}]",
    ],
)
def test_a_planted_mistake_is_rejected(written, make_mod, text):
    assert loading.load([make_mod({"mod.yaml": text})]).errors
    assert faults(written[CONTENT], text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (MANIFEST, "name: mod"),
        (MANIFEST, "{name: mod, version: one}"),
        (MANIFEST, "{name: mod, version: 1.0, require: [game]}"),
        (SCRIPT, "{format: 1, steps: [{answer: red}]}"),
        (SCRIPT, "{format: 1, steps: [{dice: [high]}]}"),
    ],
)
def test_a_mistake_in_a_manifest_or_script_is_rejected(written, name, text):
    assert len(faults(written[name], text)) == 1


def test_they_are_valid_and_hold_descriptions_defaults_and_ids(written):
    for schema in written.values():
        Draft7Validator.check_schema(schema)
    definitions = written[CONTENT]["definitions"]
    fields = definitions["game.Foe"]["properties"]
    assert fields["soak"]["description"] == "Taken off each blow. (int)"
    assert [fields[name]["default"] for name in ("soak", "bite", "health")] == [1, "d4", "healthy"]
    ids = definitions["game.Foe.id"]["anyOf"][0]
    assert (ids["enum"], ids["enumDescriptions"]) == (["orc", "rat"], ["Orc", "Rat"])


def test_a_folder_that_cannot_be_written_is_reported(game, rulekeep):
    result = rulekeep("schema", "-p", game, "-o", game / "pack.yaml" / "inside")
    assert result.exit_code == 1
    assert "cannot write" in result.output


THINGS = 'kind Thing in things:\n    name: text = ""\n    tags: list of text\n'


def test_schemas_accept_what_check_does(make_pack):
    kinds = THINGS + "kind Tool extends Thing in tools\n"
    program = loading.load(
        [make_pack({"a.rules": kinds, "c.yaml": "things: {bow: {}}"}, "my-base")]
    ).program
    content = yaml.safe_load("my_base::tools: {saw: {based_on: bow}}\nmy-base::things: {axe: {}}")
    jsonschema.validate(content, schemas(program)[CONTENT])
    pattern = schemas(program)[MANIFEST]["properties"]["name"]["pattern"]
    jsonschema.validate("caf\u00e9", {"pattern": f"(?a){pattern}"})
