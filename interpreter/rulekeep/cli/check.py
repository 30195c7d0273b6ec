"""`rulekeep check`."""

from __future__ import annotations

import json

import click

from rulekeep import loading
from rulekeep.tools.checking import diagnose


@click.command("check")
@click.argument("packs", metavar="PACK...", nargs=-1, required=True)
@click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", help="How to report."
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def command(packs: tuple[str, ...], form: str, strict: bool) -> None:
    """Check the packs together, and report every mistake."""
    found = diagnose(loading.load(packs))
    errors = sum(one.severity == "error" for one in found)
    if form == "json":
        rows = [
            {
                "severity": one.severity,
                "code": one.code,
                "message": one.message,
                "hint": one.hint,
                "file": one.span.source.path,
                "line": one.span.line,
                "column": one.span.column,
            }
            for one in found
        ]
        click.echo(json.dumps({"diagnostics": rows}))
    else:
        for one in found:
            click.echo(f"{one.render()}\n")
        click.echo(f"{errors} errors, {len(found) - errors} warnings")
    raise SystemExit(1 if errors or (strict and found) else 0)
