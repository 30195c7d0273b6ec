"""`rulekeep playtest`."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import click

from rulekeep import loading
from rulekeep.files import portable
from rulekeep.hosts.cli import options
from rulekeep.hosts.cli.output import quoted
from rulekeep.play.scripts.recording import refuse_place_in_pack, write_script
from rulekeep.play.setup import CAMPAIGN, Playable, Setup
from rulekeep.reports import diagnostics
from rulekeep.verify import coverage
from rulekeep.verify.playtest import Failure, Report, playtest
from rulekeep_dsl.diagnostics import plural, printable
from rulekeep_dsl.packs.assignments import Assignment

_TITLES = {"error": "Run-time error", "invariant": "Broken invariant", "dead-end": "No way on"}


@click.command("playtest")
@options.packs
@options.seed
@options.assignments
@click.option(
    "--runs",
    type=click.IntRange(1),
    default=100,
    show_default=True,
    metavar="N",
    help="How many times a bot sets out.",
)
@click.option("--start", default=CAMPAIGN, metavar="EXPR", help="Play this, not the campaign.")
@options.folder(
    "--scripts",
    "folder",
    default=".playtest",
    help="Where to write a play script for each failure.",
)
@click.option("--coverage", "measure", is_flag=True, help="List the lines that no bot runs.")
@click.option("--strict", is_flag=True, help="Fail if an entry is never reached, too.")
@options.as_json
def command(
    packs: tuple[str, ...],
    seed: int,
    assignments: Sequence[Assignment],
    runs: int,
    start: str,
    folder: Path,
    measure: bool,
    strict: bool,
    as_json: bool,
) -> None:
    """Send bots through the campaign, to find errors, dead ends and content never reached."""
    refuse_place_in_pack(folder, "--scripts")
    loaded, setup = loading.load(packs, assignments), Setup(packs, start, assignments)
    report = playtest(Playable.of(loaded.runnable(), setup), loaded.named, runs, seed)
    scripts = {
        folder / f"{failure.kind}-{number}.yaml": failure
        for number, failure in enumerate(report.failures, 1)
    }
    if as_json:
        click.echo(_as_json(report, scripts, seed))
    else:
        click.echo(printable("\n".join(_as_text(report, scripts, seed, measure=measure))))
    for path, failure in scripts.items():
        title = printable(f"{_TITLES[failure.kind]}: {failure.error.message}")
        write_script(path, setup, seed, failure.log, last_step=failure.last_step, comment=title)
    raise SystemExit(1 if scripts or (strict and report.unreached) else 0)


def _as_text(
    report: Report, scripts: Mapping[Path, Failure], seed: int, *, measure: bool
) -> Iterator[str]:
    for path, failure in scripts.items():
        yield f"{_TITLES[failure.kind]}, after {plural(failure.answers, 'answer')}"
        yield str(failure.error)
        yield f"  to see it: rulekeep play --script {quoted(path.as_posix())}\n"
    if report.unreached:
        yield "Never reached"
        for entry in report.unreached:
            yield f"  {entry} at {portable(entry.span.source.path)}:{entry.span.line}"
        yield "Bots may only have missed these: try more --runs, or another --seed.\n"
    if measure:
        yield coverage.table(report.files)
    failed = report.runs - report.endings.total() - report.called_off
    fates = [*report.endings.most_common(), ("called off", report.called_off), ("failed", failed)]
    tally = ", ".join(f"{fate} ({count})" for fate, count in fates if count)
    played = f"{plural(report.runs, 'run')} and {plural(report.questions, 'question')}"
    yield f"{played} with seed {seed}: {tally}"
    yield (
        f"{plural(len(scripts), 'failure')}, {len(report.unreached)} never reached, "
        f"{coverage.percent(report.files)}% of lines run"
    )


def _as_json(report: Report, scripts: Mapping[Path, Failure], seed: int) -> str:
    failures = [
        {
            "kind": failure.kind,
            **diagnostics.as_row(failure.error.diagnostic()),
            "script": str(path),
            "command": failure.command and failure.command.name,
        }
        for path, failure in scripts.items()
    ]
    unreached = [
        {"entry": entry.name, **diagnostics.place(entry.span)} for entry in report.unreached
    ]
    return json.dumps(
        {
            "runs": report.runs,
            "seed": seed,
            "questions": report.questions,
            "result": report.endings,
            "called_off": report.called_off,
            "failures": failures,
            "unreached": unreached,
            "missed_lines": {
                file.path: sorted(file.missed) for file in report.files if file.missed
            },
        }
    )
