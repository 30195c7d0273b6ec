"""`rulekeep docs`."""

from __future__ import annotations

from pathlib import Path

import click

from rulekeep import files, loading
from rulekeep.authoring.reference import compose, markdown, page
from rulekeep.hosts.cli import options
from rulekeep.languages import language_for

_RENDERERS = {
    "markdown": (markdown.render, files.REFERENCE_TEXT),
    "html": (page.render, files.REFERENCE_PAGE),
}


@click.command("docs")
@options.packs
@click.option(
    "--format",
    "form",
    type=click.Choice(list(_RENDERERS)),
    help="Markdown unless FILE ends in .html.",
)
@options.file("-o", "--output", "path", help="Write here instead of to standard output.")
@click.option("--spoilers", is_flag=True, help="Add the story and its graphs, for an author.")
@click.option("--locale", metavar="CODE", help="Write it in this language, such as fr.")
def command(
    packs: tuple[str, ...], form: str | None, path: Path | None, spoilers: bool, locale: str | None
) -> None:
    """Write a printable rules reference for a game and its mods."""
    if not packs:
        raise click.UsageError(f"name a pack with -p, such as {', '.join(loading.bundled_names())}")
    is_page = path and path.suffix.lower() in (".html", ".htm")
    render, kind = _RENDERERS[form or ("html" if is_page else "markdown")]
    loaded = loading.load(packs)
    language = language_for([pack.manifest for pack in loaded.files], locale)
    content = render(compose(loaded, spoilers=spoilers), language).encode()
    if path is None:
        click.echo(content, nl=False)  # As bytes, since the page says that it is UTF-8.
        return
    files.write(path, content, over=kind)
    click.echo(f"Wrote {path}")
