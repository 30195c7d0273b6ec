"""`rulekeep test`."""

from __future__ import annotations

import click

from rulekeep import loading
from rulekeep.tools import rule_tests

_LINES_OF_CONTEXT = 12


@click.command("test")
@click.argument("packs", metavar="PACK...", nargs=-1, required=True)
@click.option(
    "-k", "text", metavar="TEXT", default="", help="Run only the tests with this in their name."
)
def command(packs: tuple[str, ...], text: str) -> None:
    """Run the rule tests of the packs named."""
    loaded = loading.load(packs)
    tests = rule_tests.select(loaded.runnable(), loaded.named, text)
    if not tests:
        raise click.ClickException(
            f"no test has `{text}` in its name" if text else "there are no tests to run"
        )
    failed = [one for one in rule_tests.run_tests(loaded.program, tests) if one.failure]
    for verdict in failed:
        click.echo(f"FAILED {verdict.test}")
        for line in verdict.transcript[-_LINES_OF_CONTEXT:]:
            click.echo(f"  > {line}")
        click.echo(f"{verdict.failure}\n")
    click.echo(f"{len(tests) - len(failed)} passed, {len(failed)} failed")
    raise SystemExit(1 if failed else 0)
