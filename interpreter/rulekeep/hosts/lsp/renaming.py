"""Renames a thing in every pack that the editor has, and refuses if that would change a meaning."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rulekeep.hosts.lsp.edits import Edit, applied
from rulekeep.hosts.lsp.renamed_lines import renamed_lines
from rulekeep.hosts.lsp.uses import Place, uses_of
from rulekeep.hosts.lsp.workspace import Analysis, Workspace, pack_of
from rulekeep.loading import BUNDLED, Misuse
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic
from rulekeep_dsl.packs.spreadsheets.grid import Sheet
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.words import NAME, RESERVED


@dataclass(frozen=True, slots=True)
class Renaming:
    edits: list[Edit]
    offered: list[Edit]
    """The `renamed` lines for pack.yaml, which the author may decline."""


def references(workspace: Workspace, folder: Path, declared: Span) -> list[Span]:
    """In the pack, in those that it requires, and in the editor's others that require the owner."""
    found: dict[Place, Span] = {}
    for each in _folders(workspace, folder, declared):
        found |= uses_of(workspace.analysis(each), Place.of(declared))
    return [found[place] for place in sorted(found)]


def _folders(workspace: Workspace, folder: Path, declared: Span) -> list[Path]:
    return list(dict.fromkeys([folder, *workspace.packs_that_mention(declared)]))


def require_renamable(workspace: Workspace, folder: Path, declared: Span) -> None:
    path = Place.of(declared).path
    is_bundled = path.is_relative_to(BUNDLED.resolve()) and pack_of(path) not in workspace.folders()
    if is_bundled or not (path.is_file() or path in workspace.open_paths):
        raise Misuse(f"`{declared.text}` belongs to `{declared.pack}`, which is not yours to edit")
    if isinstance(declared.source, Sheet) and declared.source.makes_ids:
        raise Misuse(f"this id is made from the cell `{declared.text}` of {path.name}: edit that")
    if errors := workspace.analysis(folder).errors:
        raise Misuse(f"a mistake may hide a use of this name, so mend it first: {_at(errors[0])}")


def rename(workspace: Workspace, folder: Path, declared: Span, name: str) -> Renaming:
    require_renamable(workspace, folder, declared)
    if not NAME.fullmatch(name) or name in RESERVED:
        raise Misuse(f"`{name}` cannot be a name: use letters, digits and `_`, and no keyword")
    if name == declared.text:
        return Renaming([], [])
    edits = [Edit(span, name) for span in references(workspace, folder, declared)]
    offered = renamed_lines(workspace.analysis(folder).program, declared, name)
    for each in _folders(workspace, folder, declared):
        before, after = workspace.analysis(each), _supposing(workspace, each, edits)
        # Without the new lines, an earlier `renamed` line may be left pointing at nothing.
        _require_no_new_error(before, after, name, excused=Code.RENAMED)
        _require_same_uses(before, after, declared, edits)
    if offered:
        with_lines = _supposing(workspace, folder, [*edits, *offered])
        _require_no_new_error(workspace.analysis(folder), with_lines, name)
    return Renaming(edits, offered)


def _supposing(workspace: Workspace, folder: Path, edits: Sequence[Edit]) -> Analysis:
    by_path = defaultdict(list)
    for edit in edits:
        by_path[Place.of(edit.span).path].append(edit)
    return workspace.supposing(folder, {path: applied(own) for path, own in by_path.items()})


def _require_no_new_error(
    before: Analysis, after: Analysis, name: str, excused: Code | None = None
) -> None:
    def line_of(error: Diagnostic) -> tuple[str, int, Code]:
        return error.span.source.path, error.span.line, error.code

    known = set(map(line_of, before.errors))
    for error in after.errors:
        if error.code is not excused and line_of(error) not in known:
            raise Misuse(f"calling it `{name}` would make a mistake: {_at(error)}")


def _require_same_uses(
    before: Analysis, after: Analysis, declared: Span, edits: Sequence[Edit]
) -> None:
    """A new name may hide another, or be hidden by one, with no error to show for it."""

    def moved(place: Place) -> Place:
        earlier = (edit for edit in edits if edit.span.start < place.offset)
        growth = sum(edit.growth for edit in earlier if Place.of(edit.span).path == place.path)
        return place._replace(offset=place.offset + growth)

    expected = {moved(place): span for place, span in uses_of(before, Place.of(declared)).items()}
    found = uses_of(after, moved(Place.of(declared)))
    if differing := expected.keys() ^ found.keys():
        span = (expected | found)[min(differing)]
        raise Misuse(f"`{edits[0].text}` already means something else at {_line(span)}")


def _at(error: Diagnostic) -> str:
    return f"{error.message}, at {_line(error.span)}"


def _line(span: Span) -> str:
    return f"{Path(span.source.path).name}:{span.line}"
