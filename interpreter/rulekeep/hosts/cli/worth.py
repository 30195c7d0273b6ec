"""`rulekeep worth`."""

from __future__ import annotations

import json
import re
import textwrap
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rulekeep import files, loading
from rulekeep.hosts.cli import measuring, options
from rulekeep.reports import charts
from rulekeep.simulate.plan import Plan
from rulekeep_dsl.diagnostics import printable

if TYPE_CHECKING:
    from rulekeep.reports.worth import WorthReport

_NUMBER = re.compile(r"[0-9]{0,18}\.?[0-9]{1,18}|[0-9]{1,18}/[1-9][0-9]{0,17}")


@options.query("worth")
@click.option(
    "--max-worth",
    metavar="LIMIT",
    help="Fail unless every entry is shown to be worth at most this, as in 20% or 1.5.",
)
@options.file("--report", "page", metavar="FILE.html", help="Also write a page with a chart.")
@click.option("--seed", default=1, show_default=True, metavar="N", help="Fix the dice.")
@measuring.plan_options()
def command(
    as_json: bool, max_worth: str | None, page: Path | None, plan: Plan, **asked: Any
) -> None:
    """Show how far each entry that a mod adds moves the chance or the mean of EXPR.

    Each is tried alone, and among the rest. Unless --policy is given, each side is played with
    habits learnt for it. Ctrl-C prints what there is so far.
    """
    from rulekeep.query.worth import Appraisal, mods_in
    from rulekeep.reports.worth import WorthReport

    if page:
        files.check_writable(page, over=files.BALANCE_REPORT)
    query = options.make_query(**asked)
    added = {loading.folder_of(pack).resolve() for pack in asked["packs"]}  # A save names more.
    named = zip((pack for pack in query.files if pack.named), query.packs, strict=True)
    mods = mods_in([pack for pack, place in named if place.resolve() in added] or query.files)
    appraisal = Appraisal(query, mods, plan)
    with closing(appraisal):
        limit = None if max_worth is None else _limit(max_worth, appraisal.is_chance)
        is_whole = measuring.follow(appraisal.run(), "Trials", appraisal.steps)
    report = WorthReport(appraisal, limit, is_whole)
    if as_json:
        click.echo(json.dumps(report.as_json()))
    else:
        _print(report)
    if page:
        files.write(page, report.page(), over=files.BALANCE_REPORT)
        click.echo(f"The report is in {page}.", err=as_json)
    failures = list(report.failures())
    if not is_whole:
        done = f"{len(appraisal.found):,} of the {len(appraisal.places):,}"
        click.echo(f"Stopped after {done} entries.", err=True)
    elif not appraisal.found:
        failures.append("no entry could be tried")
    for failure in failures:
        click.echo(printable(f"error: {failure}"), err=True)
    if failures or not is_whole:
        raise SystemExit(1)


def _limit(text: str, is_chance: bool) -> Fraction:
    if not is_chance:
        if not _NUMBER.fullmatch(text):
            raise click.UsageError("EXPR has a mean, so write --max-worth as a number, as in 1.5")
        return Fraction(text)
    try:
        limit = measuring.chance(text)
    except click.BadParameter as error:
        raise click.BadParameter(error.message, param_hint="--max-worth") from None
    if limit == 1:
        raise click.UsageError("no chance can move by more than 100%; for one point, write 1%")
    return limit


def _print(report: WorthReport) -> None:
    if report.shown:
        charts.print_table(report.title, list(report.rows()), left=(0, 4))
        click.echo()
    if report.unseen:
        _print_wrapped(f"Never came up: {', '.join(report.unseen)}.", indent=2)
    if report.untried:
        click.echo("Not tried:")
    for path, reason in report.untried:
        _print_wrapped(f"  {path}: {reason}", indent=4)
    if report.unseen or report.untried:
        click.echo()
    if caution := report.caution:
        _print_wrapped(caution, indent=0)
    click.echo(printable(report.summary))


def _print_wrapped(text: str, indent: int) -> None:
    """A path stays on one line, so that it can be copied."""
    wrapper = textwrap.TextWrapper(
        80, subsequent_indent=" " * indent, break_long_words=False, break_on_hyphens=False
    )
    click.echo(printable(wrapper.fill(text)))
