"""How a cold `check` of plain data grows with its size, and compares with only loading it."""

import os
import tempfile
from pathlib import Path

import yaml
from harness import report, side_by_side, timed

from rulekeep import loading
from rulekeep.verify.checking import diagnose

RULES = """\
enum Size: small, middling, large

kind Trait in traits:
    name: text

kind Beast in beasts:
    name: text
    size: Size
    bonus: int
    armour: int = 0
    flies: bool = false
    traits: list of Trait
    loot: map of Size to int

rule campaign() -> int = count(beasts) + count(traits)
"""
ENTRY = """\
  beast_{0}:
    name: Beast number {0}
    size: {1}
    bonus: {2}
    flies: {3}
    traits: [sly, tough]
    loot: {{small: 2, large: 1}}
"""


def write_pack(folder, count):
    sizes = ["small", "middling", "large"]
    entries = (ENTRY.format(n, sizes[n % 3], n % 9, str(n % 2 == 0).lower()) for n in range(count))
    folder.mkdir()
    (folder / "pack.yaml").write_text("name: bestiary\nversion: 1.0.0\n")
    (folder / "kinds.rules").write_text(RULES, "utf-8")
    traits = "traits:\n  sly: {name: Sly}\n  tough: {name: Tough}\n"
    (folder / "beasts.yaml").write_text(f"{traits}beasts:\n{''.join(entries)}", "utf-8")
    return folder


def checking(folder, cache):
    """All that `rulekeep check` does after starting up, with nothing cached for the pack."""

    def check():
        for stored in cache.glob("*.program"):
            stored.unlink()
        assert diagnose(loading.load([folder])) == []

    return timed(check)


def loading_only(folder):
    return timed(
        lambda: yaml.load((folder / "beasts.yaml").read_text("utf-8"), Loader=yaml.CSafeLoader)
    )


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["RULEKEEP_CACHE"] = str(cache := scratch / "cache")
        small, large = write_pack(scratch / "small", 1_000), write_pack(scratch / "large", 10_000)
        measures = checking(small, cache), checking(large, cache), loading_only(large)
        few, many, loaded = side_by_side(*measures, repeats=3)
    report("check 10,000 entries, against 1,000", many, few, 12)
    report("check 10,000, against PyYAML's C loader", many, loaded, 3)


if __name__ == "__main__":
    main()
