"""`rulekeep fmt`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

import click

from rulekeep.files import content_of, write
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems, plural, printable
from rulekeep_dsl.formatter import formatted
from rulekeep_dsl.packs.files import pack_files, read_source, whole_file
from rulekeep_dsl.source import COMMAND_LINE, RULES_SUFFIX


@click.command("fmt")
@click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@click.option("--check", is_flag=True, help="Change nothing, and fail if a file would change.")
def command(paths: tuple[Path, ...], check: bool) -> None:
    """Lay out .rules files in the one style. PATH is a file, or a folder to search."""
    problems = Problems()
    files = list(dict.fromkeys(file for path in paths for file in _rules_files(path, problems)))
    changed = 0
    for file in files:
        if _format(file, problems, check=check):
            changed += 1
            click.echo(printable(f"{'Would format' if check else 'Formatted'} {file}"))
    outcome = "would change" if check else "changed"
    click.echo(f"{changed:,} of {plural(len(files), 'file')} {outcome}.")
    problems.raise_errors()
    raise SystemExit(1 if check and changed else 0)


def _rules_files(path: Path, problems: Problems) -> Iterator[Path]:
    if path.is_dir():
        return (file for file in pack_files(path, problems) if file.suffix.lower() == RULES_SUFFIX)
    if path.suffix.lower() != RULES_SUFFIX:
        raise click.UsageError(printable(f"{path} is neither a {RULES_SUFFIX} file nor a folder"))
    return iter([path])


def _format(file: Path, problems: Problems, *, check: bool) -> bool:
    """Whether the file has changed, or with `check` whether it would."""
    found = content_of(file) or b""  # First, so that an edit made from now on is not written over.
    if (source := read_source(file, COMMAND_LINE, problems)) is None:
        return False
    try:
        with problems.catching():
            text = formatted(source)
            if text != source.text and not check:
                write(file, _saved_like(found, text), over=[found])
            return text != source.text
    except OSError as error:
        problems.error(
            Code.FILE, f"this file cannot be written: {error.strerror}", whole_file(file)
        )
    return False


def _saved_like(content: bytes, text: str) -> bytes:
    """The encoding and the line ends are for the author's editor and Git to choose."""
    encoding = json.detect_encoding(content)
    line_end = "\r\n" if "\r\n" in content.decode(encoding) else "\n"
    return text.replace("\n", line_end).encode(encoding)
