"""`rulekeep show`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from rulekeep import loading
from rulekeep.authoring.provenance import Contribution, Part, index, trace
from rulekeep.hosts.cli import options
from rulekeep_dsl.diagnostics import padded, printable, width_of
from rulekeep_dsl.typed.program import Program

_WIDEST_VALUE = 44
_EMPTY = '""'
_PHRASES = {
    "declare": "from {pack}",
    "set": "set by {pack}",
    "default": "default of {pack}",
    "based_on": "based on {detail}",
    "add": "{pack} adds {detail}",
    "multiply": "{pack} multiplies by {detail}",
    "append": "{pack} appends {detail}",
    "remove": "{pack} removes {detail}",
    "wrap": "wrapped by {pack}",
    "replace": "replaced by {pack}",
    "extend": "extended by {pack}",
    "modify": "modified by {pack}",
    "handle": "handled by {pack}",
}


@click.command("show")
@click.argument("path", required=False)
@options.packs
@options.as_json
def command(path: str | None, packs: tuple[str, ...], as_json: bool) -> None:
    """Print an entry or a rule as the packs leave it, and which pack set each part.

    PATH is a collection, `collection.id`, a field inside that, `settings`, `settings.name`, or the
    name of a rule, value, view, event, question, command, policy, kind, enum or condition.
    `events`, `rules`, `conditions` and so on list that sort; with no PATH, every sort is listed.
    """
    program = loading.load(packs).runnable()
    if path is None and not packs:
        raise click.UsageError("name a pack with -p")
    found = list(index(program).values()) if path is None else trace(program, path)
    if as_json:
        click.echo(json.dumps({"found": [_as_json(part) for part in found]}))
    else:
        printer = _Printer(program)
        click.echo(printable("\n\n".join(map(printer.text, found))))


def _as_json(part: Part) -> dict[str, Any]:
    origins = [
        {
            "action": origin.action,
            "detail": origin.detail,
            "pack": origin.span.pack,
            "file": origin.span.source.path,
            "line": origin.span.line,
        }
        for origin in part.origins
    ]
    parts = [_as_json(inner) for inner in part.parts]
    named = {"name": part.name, "type": part.type}
    return {**named, "value": part.value, "origins": origins, "parts": parts}


class _Printer:
    """Lays data out like YAML, with the origins as comments."""

    def __init__(self, program: Program) -> None:
        self._folders = {manifest.name: manifest.folder for manifest in program.manifests}

    def text(self, part: Part) -> str:
        if part.is_code:
            return "\n\n".join(
                f"# {self._story(inner)}\n{inner.value or '# (replaced)'}" for inner in part.parts
            )
        rows = list(self._rows(part, ""))
        widths = (width_of(left) for left, _ in rows)
        width = max((width for width in widths if width <= _WIDEST_VALUE), default=0)
        return "\n".join(
            f"{padded(left, width)}  # {story}" if story else left for left, story in rows
        )

    def _rows(self, part: Part, indent: str) -> Iterator[tuple[str, str]]:
        head, story = f"{indent}{part.name}:", self._story(part)
        if part.value is None or any(inner.origins != part.origins for inner in part.parts):
            yield head, story
            for inner in part.parts:
                yield from self._rows(inner, f"{indent}  ")
        elif "\n" in part.value:
            yield f"{head} |", story
            yield from ((f"{indent}  {line}", "") for line in part.value.split("\n"))
        else:
            yield f"{head} {part.value or _EMPTY}", story

    def _story(self, part: Part) -> str:
        return "; ".join(map(self._origin_text, part.origins))

    def _origin_text(self, origin: Contribution) -> str:
        span = origin.span
        phrase = _PHRASES[origin.action].format(pack=span.pack, detail=origin.detail or "it")
        if origin.action == "based_on":
            return phrase
        file = Path(span.source.path).relative_to(self._folders[span.pack]).as_posix()
        return f"{phrase} ({file}:{span.line})"
