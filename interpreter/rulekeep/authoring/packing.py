"""Writes a pack as one zip. The same files always give the same bytes."""

from __future__ import annotations

import zipfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs import files
from rulekeep_dsl.packs.locate import PackFiles

_PAPERS = ("readme", "licence", "license", "copying", "notice", "changelog", "credits")


def zipped(pack: PackFiles) -> bytes:
    """All that is read of it and its papers, such as a README, inside a folder of its name."""
    folder, content = pack.manifest.folder, BytesIO()
    sources = (pack.manifest.data.span.source, *pack.sources)
    with zipfile.ZipFile(content, "w") as archive:
        for path in sorted({*(Path(source.path) for source in sources), *_papers(folder)}):
            member = zipfile.ZipInfo(f"{pack.manifest.name}/{path.relative_to(folder).as_posix()}")
            member.external_attr = 0o100644 << 16
            archive.writestr(member, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _papers(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        is_paper = path.stem.lower() in _PAPERS and path.suffix.lower() in ("", ".md", ".txt")
        if is_paper and path.is_file() and files.stays_inside(path, folder, Problems()):
            yield path
