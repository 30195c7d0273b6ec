"""Time and memory at the usual size and at ten times it. Each is measured in a fresh process."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ASKING = "question more() -> bool:\n    default true\n"


def quest(scenes):
    def scene(at):
        way = (
            f"choices: {{go: {{text: On, next: s{at + 1}}}}}" if at % 5 == 0 else f"next: s{at + 1}"
        )
        return f"      s{at}: {{text: Scene {at}., {way}}}\n"

    start = "quests:\n  q:\n    name: Q\n    final: true\n    scenes:\n"
    end = f"      s{scenes}: {{ending: success}}\n"
    rules = "rule campaign() -> Outcome:\n    go hub()\n"
    return {"q.yaml": start + "".join(map(scene, range(scenes))) + end, "a.rules": rules}


def journal(answers):
    rules = f"""journal deeds(what: text)
{ASKING}
rule day(number: int) -> bool:
    log deeds("Day {{number}}: the party rests")
    if number > {answers}:
        return true
    ask more()
    go day(number + 1)
rule campaign() -> bool:
    go day(1)
"""
    return {"a.rules": rules}


def filling(entries):
    rules = f"""state seen: map of int to int
rule fill() -> int:
    for number in 1..{entries}:
        seen[number] = number
    return count(seen)
"""
    return {"a.rules": rules}


def menu(options):
    rules = f"""question card() -> int:
    for at in 1..{options}:
        option at:
            preview "Win": roll 3d20 + at > 40
rule campaign() -> int = ask card()
"""
    return {"a.rules": rules}


CASES = [
    ("scenes, check", quest, 200, ["check", "."]),
    ("scenes, playtest", quest, 200, ["playtest", "-p", ".", "--seed", "1"]),
    ("answers with a journal", journal, 1_000, ["play", "-p", ".", "--save", ".s.json"]),
    ("entries in a map", filling, 10_000, ["run", "-p", ".", "fill()"]),
    ("options with previews", menu, 100, ["play", "-p", "."]),
]

# It leaves out starting Python and the imports, which would flatter every ratio.
MEASURED = """
import json, resource, sys, time
import jsonschema, psutil, rulekeep.hosts.cli.playing, rulekeep.exact, rulekeep.verify.playtest
from rulekeep.hosts.cli import main
def peak(): return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
start = time.process_time()
try: main(sys.argv[1:])
except SystemExit as end: assert not end.code
print(json.dumps([time.process_time() - start, peak()]), file=sys.stderr)
"""


def cost(files, arguments, typed):
    with tempfile.TemporaryDirectory() as name:
        requires = "[quests]" if "q.yaml" in files else "[]"
        manifest = f"name: sized\nversion: 1.0.0\nrequires: {requires}\ntitle: {name}\n"
        for file, text in {"pack.yaml": manifest, **files}.items():
            Path(name, file).write_text(text, "utf-8")
        command = [sys.executable, "-c", MEASURED, *arguments]
        done = subprocess.run(command, cwd=name, input=typed, capture_output=True, check=True)
    return json.loads(done.stderr.splitlines()[-1])


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for name, make, usual, arguments in CASES:
        (few, small), (many, large) = (
            cost(make(size), arguments, b"1\n" if make is menu else b"\n" * size)
            for size in (usual, 10 * usual)
        )
        print(
            f"{name:<24} {usual:>6,}: {few:5.2f} s {small:4.0f} MB   ten times: {many:5.2f} s "
            f"{large:4.0f} MB   {many / few:4.1f}x and {large / small:3.1f}x (at most 12x)"
        )


if __name__ == "__main__":
    main()
