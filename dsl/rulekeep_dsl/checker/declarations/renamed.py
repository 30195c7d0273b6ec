"""Holds each line of `renamed` to what its pack now declares."""

from __future__ import annotations

from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import nearest


def check(checker: Checker) -> None:
    renames = checker.program.renames
    if not renames or checker.doubtful or checker.entries_missing:
        return
    present = {(symbol.pack, path, sort) for sort, path, symbol in checker.program.named()}
    former = {
        (pack, old, sort) for pack, path, sort in present for old in renames.former(pack, path)
    }
    carried = {(pack, old) for pack, old, _ in former}
    reused = {(pack, old) for pack, old, _ in former & present}
    for rename in renames:
        if (rename.pack, rename.old) not in carried:
            near = nearest(rename.new, (path for pack, path, _ in present if pack == rename.pack))
            hint = f"did you mean `{near}`?" if near else "the new name goes after the colon"
            message = f"`{rename.pack}` has nothing called `{rename.new}`"
            checker.error(Code.RENAMED, message, rename.span, hint)
        elif (rename.pack, rename.old) in reused:
            message = f"`{rename.old}` is still declared, so that name could mean either"
            checker.error(Code.RENAMED, message, rename.span, "give that one another name")
