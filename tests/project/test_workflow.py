"""The commands of the example workflow and of the pre-commit hooks, run in a mod's repository."""

import shlex
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
WORKFLOW = (ROOT / "examples" / "ci" / "rulekeep.yml").read_text(encoding="utf-8")
HOOKS = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))
STEPS = yaml.safe_load(WORKFLOW)["jobs"]["mod"]["steps"]
COMMANDS = {
    **{one["name"]: one["run"] for one in STEPS if one.get("run", "").startswith("rulekeep ")},
    # A hook with no `args` is given the files that changed.
    **{
        one["id"]: shlex.join([*one["entry"].split(), *one.get("args", ["a.rules"])])
        for one in HOOKS
    },
}
GAME = "rule toll(coin: int) -> int = 1\nrule campaign() -> int = toll(0)"
MOD = 'replace rule toll(coin: int) -> int = {}\ntest "toll":\n    expect toll(1) == 2'


@pytest.mark.parametrize(
    ("toll", "failing"),
    [
        ("2", []),
        ("3", ["Test", "rulekeep-test"]),
        ("2 / coin rounded down", ["Playtest"]),
        ("two", ["Check", "Test", "Playtest", "rulekeep-check", "rulekeep-test"]),
    ],
)
def test_each_step_catches_its_own_kind_of_fault(toll, failing, make_pack, rulekeep, monkeypatch):
    make_pack({"a.rules": GAME}, "game")
    files = {"a.rules": MOD.format(toll), ".github/workflows/rulekeep.yml": WORKFLOW}
    monkeypatch.chdir(make_pack(files, "mod", ["game"]))
    statuses = {name: rulekeep(*shlex.split(line)[1:]).exit_code for name, line in COMMANDS.items()}
    assert statuses == {name: int(name in failing) for name in COMMANDS}
