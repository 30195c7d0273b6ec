"""`rulekeep new`."""

from __future__ import annotations

from pathlib import Path

import click

from rulekeep.authoring import scaffold
from rulekeep.hosts.cli.options import DEFAULT_PACK, FOLDER
from rulekeep.hosts.cli.output import quoted
from rulekeep_dsl.diagnostics import printable


@click.command("new")
@click.argument("folder", type=FOLDER)
@click.option(
    "-p",
    "--pack",
    "packs",
    metavar="PACK",
    multiple=True,
    help=f"What the mod builds on: a bundled name or a folder. Repeats.  [default: {DEFAULT_PACK}]",
)
@click.option("--game", is_flag=True, help="Start a game of its own, not a mod.")
@click.option("--name", metavar="NAME", help="The pack's name, if not the folder's.")
def command(folder: Path, packs: tuple[str, ...], game: bool, name: str | None) -> None:
    """Start a mod or a game in FOLDER, ready to check, test and play."""
    if game and packs:
        raise click.UsageError("a new game builds on no pack: leave out --game or -p")
    if game:
        written = scaffold.start_game(folder, name)
    else:
        written = scaffold.start_mod(folder, packs or (DEFAULT_PACK,), name)
    needed = [str(folder), *(() if scaffold.is_complete_alone(folder) else packs)]
    lines = [f"Wrote {path}" for path in written]
    lines += ["", "Try it with:"]
    lines += [f"  rulekeep {verb} {' '.join(map(quoted, needed))}" for verb in ("check", "test")]
    lines += [f"  rulekeep play {' '.join(f'-p {quoted(pack)}' for pack in needed)}"]
    click.echo(printable("\n".join(lines)))
