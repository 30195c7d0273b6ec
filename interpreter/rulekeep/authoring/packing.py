"""Writes a pack as one zip. The same files always give the same bytes."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Problems
from rulekeep_dsl.packs.catalogues import catalogue_paths
from rulekeep_dsl.packs.containers import container_around
from rulekeep_dsl.packs.files import whole_file
from rulekeep_dsl.packs.locate import PackFiles

_PAPER = re.compile(
    r"(readme|licen[cs]e(-\w+)?|copying|notice|changelog|credits)(\.md|\.txt|\.rst)?", re.IGNORECASE
)


def published(pack: PackFiles) -> dict[str, bytes]:
    """All that is read of a pack, and its papers, such as a README, by their paths inside it.

    Nothing else in its folder or zip is for other people. Raises `InvalidInput`.
    """
    folder, problems = pack.manifest.folder, Problems()
    kept = container_around(folder, problems)
    found = {}
    try:
        read = (Path(source.path) for source in (pack.manifest.data.span.source, *pack.sources))
        papers = (
            folder / name for name in (kept.names() if kept else ()) if _PAPER.fullmatch(name)
        )
        for path in sorted({*read, *papers, *catalogue_paths(folder).values()}):
            if kept and (content := kept.bytes_of(path)) is not None:
                found[path.relative_to(folder).as_posix()] = content
    except OSError as error:
        message = f"this file cannot be read: {error.strerror}"
        problems.error(Code.FILE, message, whole_file(error.filename))
    problems.raise_errors()
    return found


def zipped(pack: PackFiles) -> bytes:
    """What is published of it, inside a folder of its name."""
    name = pack.manifest.name
    return zip_of((f"{name}/{path}", stored) for path, stored in published(pack).items())


def zip_of(members: Iterable[tuple[str, bytes]]) -> bytes:
    content = BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, stored in members:
            member = zipfile.ZipInfo(path)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, stored, zipfile.ZIP_DEFLATED)
    return content.getvalue()
