"""`rulekeep test`."""

from __future__ import annotations

from pathlib import Path

import click

from rulekeep import loading
from rulekeep.files import TEST_REPORT, check_writable, write
from rulekeep.hosts.cli import options
from rulekeep.reports import junit
from rulekeep.verify import coverage, rule_tests
from rulekeep_dsl.diagnostics import printable

_LINES_OF_CONTEXT = 12


@click.command("test")
@click.argument("packs", metavar="PACK...", nargs=-1, required=True)
@click.option(
    "-k", "text", metavar="TEXT", default="", help="Run only the tests with this in their name."
)
@click.option("--coverage", "measure", is_flag=True, help="List the lines that no test runs.")
@click.option(
    "--fail-under",
    type=click.FloatRange(0, 100),
    metavar="PERCENT",
    help="Measure coverage, and fail if it is below this.",
)
@options.file("--junit", "junit_file", help="Also write the results as JUnit XML.")
@options.tracing
def command(
    packs: tuple[str, ...],
    text: str,
    measure: bool,
    fail_under: float | None,
    junit_file: Path | None,
    trace: bool,
    trace_only: str | None,
) -> None:
    """Run the rule tests of the packs named."""
    if junit_file:
        check_writable(junit_file, over=TEST_REPORT)
    loaded = loading.load(packs)
    tests = rule_tests.select(loaded.program, loaded.named, text)
    if junit_file and (loaded.errors or not tests):
        write(junit_file, junit.refusal(loaded.errors), over=TEST_REPORT)
    program = options.traced(loaded.runnable(), trace, trace_only)
    is_traced = program is not loaded.program
    if is_traced and (measure or fail_under is not None):
        raise click.UsageError("choose one of tracing and coverage")
    if not tests:
        raise click.ClickException(
            f"no test has `{text}` in its name" if text else "there are no tests to run"
        )
    files = None
    if measure or fail_under is not None:
        verdicts, files = rule_tests.run_with_coverage(program, tests, loaded.named)
    else:
        verdicts = list(rule_tests.run_tests(program, tests))

    failed = [verdict for verdict in verdicts if verdict.failure]
    for verdict in verdicts if is_traced else failed:
        shown = "\n".join(verdict.transcript).splitlines()
        lines = [f"  > {line}" for line in (shown if is_traced else shown[-_LINES_OF_CONTEXT:])]
        if verdict.failure:
            lines.append(str(verdict.failure))
        if lines:
            title = f"{'FAILED' if verdict.failure else 'passed'} {verdict.test}"
            click.echo(printable("\n".join([title, *lines]).rstrip() + "\n"))
    if files is not None:
        click.echo(printable(coverage.table(files)))
    click.echo(f"{len(tests) - len(failed)} passed, {len(failed)} failed")
    if junit_file:
        write(junit_file, junit.report(verdicts), over=TEST_REPORT)
    if files is not None and fail_under is not None and not coverage.percent(files) >= fail_under:
        raise click.ClickException(f"coverage is {coverage.percent(files)}%, under {fail_under:g}%")
    raise SystemExit(1 if failed else 0)
