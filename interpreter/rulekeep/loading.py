"""From the names of packs to a checked program, by way of the user's cache.

The checker is imported on use, since an exported page starts from a program already checked.
"""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from hashlib import sha256
from operator import attrgetter
from pathlib import Path

from rulekeep.runtime.memory import without_collecting
from rulekeep_dsl import cache
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic, InvalidInput, Problems, suggest
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.packs.containers import is_zip
from rulekeep_dsl.packs.locate import PackFiles, gather, manifest_path
from rulekeep_dsl.packs.manifest import Manifest
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import COMMAND_LINE, Fragment, Source, Span
from rulekeep_dsl.syntax.notation import FOREIGN_RULES
from rulekeep_dsl.typed import stored
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Policy, Routine
from rulekeep_dsl.typed.types import BOOL, UNKNOWN

_PACKAGE = Path(__file__).parent
BUNDLED = (
    _PACKAGE / "rulesets" if (_PACKAGE / "rulesets").is_dir() else _PACKAGE.parents[1] / "rulesets"
)

_ON_CHECK = ContextVar[Callable[[], None] | None]("on_check", default=None)

PackName = str | os.PathLike[str]


class Misuse(Exception):
    """A pack or policy was asked for that does not exist."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(f"{message}; {hint}" if hint else message)


@dataclass(frozen=True)
class Loaded:
    """Packs, checked together. `program` can run only if no diagnostic is an error."""

    files: Sequence[PackFiles]
    program: Program
    diagnostics: Sequence[Diagnostic]

    @property
    def named(self) -> list[str]:
        """The packs that were asked for, without those that they only require."""
        return [pack.manifest.name for pack in self.files if pack.named]

    @property
    def errors(self) -> list[Diagnostic]:
        return [problem for problem in self.diagnostics if problem.is_error]

    def runnable(self) -> Program:
        if self.errors:
            raise InvalidInput(self.errors)
        return self.program


def bundled_names() -> list[str]:
    """Those of the packs that come with Rulekeep. An exported page has none."""
    return sorted(folder.name for folder in BUNDLED.glob("*") if manifest_path(folder))


def is_bundled(pack: Manifest) -> bool:
    """Whether it comes with Rulekeep, however its folder was named."""
    return pack.folder.resolve().parent == BUNDLED.resolve()


def folder_of(pack: PackName) -> Path:
    """A pack here comes before a bundled one of its name. A pack.yaml stands for its folder."""
    path = Path(pack)
    if os.fspath(pack) in bundled_names() and not manifest_path(path):
        return BUNDLED / path
    with suppress(OSError):  # A name can be too long to be a path.
        if path.is_dir() or is_zip(path):
            return path
    if path == manifest_path(path.parent):
        return path.parent
    hint = suggest(str(pack), bundled_names())
    raise Misuse(f"`{pack}` is neither a folder, a zip nor a bundled pack", hint)


def find(packs: Sequence[PackName]) -> list[PackFiles]:
    """The text of the packs and of all that they require."""
    problems = Problems()
    files = gather([folder_of(pack) for pack in packs], BUNDLED, problems)
    problems.raise_errors()
    return files


def load(packs: Sequence[PackName], assignments: Sequence[Assignment] = ()) -> Loaded:
    try:
        return load_files(find(packs), assignments)
    except InvalidInput as refusal:
        return Loaded([], Program(), refusal.diagnostics)


@contextmanager
def telling_of_checks(tell: Callable[[], None]) -> Iterator[None]:
    """Meanwhile `tell` is called before packs that are not in the cache are checked."""
    token = _ON_CHECK.set(tell)
    try:
        yield
    finally:
        _ON_CHECK.reset(token)


def load_files(files: Sequence[PackFiles], assignments: Sequence[Assignment] = ()) -> Loaded:
    """It touches no pack's folder, so it works where only the packs' text has been sent."""
    name = cache_name(files, assignments)
    with without_collecting():
        if files and (cached := cache.fetch(name)):
            return Loaded(files, *stored.loads(cached))
        from rulekeep_dsl.packs import edits

        outline = _name_of(files, assignments, edits.without_digits, "outline")
        if program := _renumbered(files, outline):
            return Loaded(files, program, [])
        if tell := _ON_CHECK.get():
            tell()
        loaded = _checked(files, assignments)
        if files and not loaded.errors:
            with suppress(RecursionError):
                cache.store(name, stored.dumps(loaded.program, loaded.diagnostics))
        if files and not loaded.diagnostics:
            digits = [edits.digits_in(source) for pack in files for source in pack.sources]
            cache.store(outline, pickle.dumps((name, digits)))
    return loaded


def _renumbered(files: Sequence[PackFiles], outline: str) -> Program | None:
    """The program, if it differs only in numbers from the last one that had this outline."""
    if not (note := cache.fetch(outline)):
        return None
    from rulekeep_dsl.checker.content.reassigning import renumber
    from rulekeep_dsl.packs import edits

    name, digits = pickle.loads(note)
    if not (cached := cache.fetch(name)):
        return None
    sources = (source for pack in files for source in pack.sources)
    every = {each.path: edits.Edits(each, old) for each, old in zip(sources, digits, strict=True)}
    edited = {path: found for path, found in every.items() if found.starts}

    def move(old: tuple[Source, int, int]) -> Span:
        found = edited.get(old[0].path)
        return found.moved(*old) if found else stored.make_span(old)

    program, _ = stored.loads(cached, move)
    places = [place for found in edited.values() for place in found.places]
    return program if renumber(program, places) else None


def _checked(files: Sequence[PackFiles], assignments: Sequence[Assignment]) -> Loaded:
    from rulekeep_dsl.checker import check
    from rulekeep_dsl.packs.pack import read
    from rulekeep_dsl.syntax.stored import with_stored_syntax
    from rulekeep_dsl.typed.identity import code_identity

    problems, checker = Problems(), cache.digest_of(cache.CHECKER)
    with ExitStack() as afterwards:
        packs = []
        for pack in files:
            sources = with_stored_syntax((checker, str(pack.manifest.folder)), pack.sources)
            packs.append(replace(pack, sources=afterwards.enter_context(sources)))
        program = check(read(packs, problems), problems, assignments)
    code = code_identity(program, (source for pack in files for source in pack.sources))
    program = replace(program, identity=(checker, code), loaded_bodies=program.bodies)
    return Loaded(files, program, list(problems))


def cache_name(files: Sequence[PackFiles], assignments: Sequence[Assignment]) -> str:
    return _name_of(files, assignments, attrgetter("text"), "program")


def _name_of(
    files: Sequence[PackFiles],
    assignments: Sequence[Assignment],
    text_of: Callable[[Source], str],
    suffix: str,
) -> str:
    manifests = [pack.manifest.data.span.source for pack in files]
    texts = [(source.pack, source.path, source.text) for source in manifests]
    texts += [(each.pack, each.path, text_of(each)) for pack in files for each in pack.sources]
    digests = [
        (*place, sha256(text.encode(errors="surrogatepass")).digest()) for *place, text in texts
    ]
    key = cache.digest_of(cache.CHECKER), digests, list(map(str, assignments))
    return cache.name_for(key, suffix)


def check_expressions(
    program: Program, written: Sequence[tuple[Fragment, Role]], problems: Problems
) -> tuple[Program, list[Routine]]:
    from rulekeep_dsl.checker import lines
    from rulekeep_dsl.syntax.stored import with_stored_syntax

    if "lark" in sys.modules:  # It is loading the parser that takes time, and not using it.
        return lines.check_expressions(program, written, problems)
    with ExitStack() as afterwards:
        parsed = []
        for fragment, role in written:
            key = cache.digest_of(cache.CHECKER), fragment.source.path, fragment.source.text
            [source] = afterwards.enter_context(with_stored_syntax(key, [fragment.source]))
            parsed.append((replace(fragment, source=source), role))
        return lines.check_expressions(program, parsed, problems)


def expressions(
    program: Program, text: str, watched: Sequence[str] = ()
) -> tuple[Program, list[Routine]]:
    """Routines for an expression from outside the packs and then for those watched after it."""
    written = [
        (Fragment.whole(Source("EXPR", text)), Role.RULE),
        *((Fragment.whole(Source("--watch", code)), Role.WATCH) for code in watched),
    ]
    problems = Problems()
    checked = check_expressions(program, written, problems)
    unknown = next((found for found in problems if found.code is Code.UNKNOWN_NAME), None)
    if unknown and not program.manifests and unknown.span.text not in FOREIGN_RULES:
        raise InvalidInput([replace(unknown, hint="no pack is loaded; name one with -p")])
    problems.raise_errors()
    return checked


def with_setup(program: Program, main: Routine, texts: Sequence[str]) -> Program:
    """A program in which these statements run before an expression's routine does its own work."""
    if not texts:
        return program
    from rulekeep_dsl.checker import lines

    problems = Problems()
    fragments = [Fragment.whole(Source("--setup", text)) for text in texts]
    program = lines.check_setup(program, main, fragments, problems)
    problems.raise_errors()
    return program


def conditions(
    program: Program, option: str, texts: Sequence[str]
) -> tuple[Program, list[Routine]]:
    """Routines for the yes-or-no expressions that an option was given."""
    if not texts:
        return program, []
    problems = Problems()
    written = [(Fragment.whole(Source(option, text)), Role.WATCH) for text in texts]
    program, routines = check_expressions(program, written, problems)
    for routine in routines:
        if routine.result not in (BOOL, UNKNOWN):
            hint = f"compare it with something, as in `{routine} == ...`"
            problems.error(Code.TYPE, f"expected bool, found {routine.result}", routine.span, hint)
    problems.raise_errors()
    return program, routines


def notes_on(text: str) -> list[Diagnostic]:
    """The warnings that an expression earns whatever the packs, such as those on its dice."""
    problems = Problems()
    check_expressions(Program(), [(Fragment.whole(Source("EXPR", text)), Role.RULE)], problems)
    return [found for found in problems if not found.is_error]


def policy_called(program: Program, name: str | None, others: Iterable[str] = ()) -> Policy | None:
    """The policy of that name, or with none the packs' default. A hint may name the `others`."""
    if name is None:
        return program.default_policy
    match program.visibility.nearest(program.policies.called(name), name, COMMAND_LINE):
        case [only]:
            return only
        case []:
            hint = suggest(name, [*program.policies.by_name, *others])
            raise Misuse(f"there is no policy called `{name}`", hint)
        case several:
            raise Misuse(
                f"`{name}` could mean {' or '.join(f'`{policy.key}`' for policy in several)}"
            )
