"""Completion, by asking the checker.

A made-up name is put at the cursor and the pack is checked. Whatever the checker searched before
it called that name unknown is exactly what can stand there.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rulekeep.hosts.lsp.meanings import Meaning
from rulekeep.hosts.lsp.workspace import Workspace
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.expressions.builtins import BUILT_INS
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Source, Span
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.syntax.words import DECLARATIONS, EXPRESSIONS, STATEMENTS
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.names import Namespace, S
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Local, Variable
from rulekeep_dsl.typed.types import Field, Kind, Struct, Symbol

_PROBE = "name_being_typed"
_CLOSERS = {"(": ")", "[": "]", "{": "}", '"': '"'}
_NEEDED_AFTER = {
    "announce|ask|go|log|new|show|rule|view": "()",
    "apply": " to none",
    "answer": " with none",
    "map of": " to int",
}
_OPENS_BLOCK = re.compile(
    r"\s*(if|elif|for|while|on|modify|option|rule|value|view|question|wrap|replace)\b"
)


@dataclass(frozen=True, slots=True)
class Offer:
    """A keyword or a built-in has no `meaning`."""

    name: str
    meaning: Meaning | None = None


@dataclass
class _Sought:
    """What the checker searched for the made-up name."""

    offers: list[Offer] = field(default_factory=list)
    is_expression: bool = False

    def note(self, what: str, namespaces: Iterable[Namespace[S]], also: Iterable[str]) -> None:
        named = [
            Offer(text, symbol)
            for namespace in namespaces
            for text, symbols in namespace.by_name.items()
            for symbol in symbols
        ]
        given = also if isinstance(also, dict) else dict.fromkeys(also)
        others = [
            Offer(text, meaning if isinstance(meaning, Local) else None)
            for text, meaning in given.items()
        ]
        self.offers += [*others, *named] if what == "variable" else [*named, *others]
        # Where any expression may stand, the checker also offers the names in scope.
        self.is_expression |= given is also and all(
            isinstance(meaning, Local | s.Node) for meaning in given.values()
        )


def _listening(sought: _Sought) -> type[Checker]:
    class Listener(Checker):
        def unknown(
            self,
            what: str,
            name: s.Name,
            namespaces: Iterable[Namespace[S]],
            also: Iterable[str] = (),
            message: str = "",
        ) -> t.Const:
            if name.text == _PROBE:
                sought.note(what, namespaces, also)
            return build.invalid(name.span)  # Nobody reads this check's messages.

        def find_field(self, kind: Kind, name: s.Name) -> Field | None:
            if name.text == _PROBE:
                sought.offers += [Offer(field.name, field) for field in kind.fields]
            return super().find_field(kind, name)

    return Listener


def word_at(source: Source, offset: int) -> Span:
    """The whole name that the cursor is in or beside, which may be empty."""
    start = source.text.rfind("\n", 0, offset) + 1
    before = re.split(r"\W", source.text[start:offset])[-1]
    after = re.compile(r"\w*").match(source.text, offset)
    return Span(source, offset - len(before), after.end() if after else offset)


def complete(workspace: Workspace, folder: Path, word: Span) -> tuple[Program, list[Offer]]:
    """What can stand in place of the word, likeliest first, and the program that it belongs to."""
    path, text = Path(word.source.path), word.source.text
    before = text[word.start - word.column + 1 : word.start]
    if word.source.is_code and not before:
        return Program(), [Offer(name) for name in DECLARATIONS]
    above = text[: word.start - len(before)]
    for start, ending in _guesses(before, text[word.end :]):
        sought, probed = _Sought(), above + start + _PROBE + ending
        analysis = workspace.supposing(folder, {path: probed}, _listening(sought))
        program = analysis.program
        if not sought.offers and before.endswith("."):
            sought.offers += _parts(program, analysis.sources.get(path), len(above + start) - 1)
        if sought.is_expression:
            sought.offers += _anywhere(program, starts_line=not before.strip())
        if sought.offers:
            return program, _visible(program, sought.offers, word.pack)
    return Program(), []


def _guesses(before: str, rest: str) -> Iterator[tuple[str, str]]:
    """What may stand on either side of the name: what does, and then repairs of its line."""
    below = "\n" + rest.partition("\n")[2]
    indent = before[: len(before) - len(before.lstrip())]
    if re.search(r"\bnew \w+\(([^()]*,)? *$", before):
        yield before, f": 0{_closers(before)}{below}"  # Only the name of a field can stand here.
    endings = (ending + below for ending in _line_endings(before, indent, below))
    yield from ((before, ending) for ending in dict.fromkeys((rest, *endings)))
    in_prose = "#" in before or _closers(before).startswith('"')
    if indent and not in_prose and not re.search(r"\b(let|for) +$", before):
        # Failing all else, the name is tried alone, after any dots that lead to it.
        subject = re.split(r"[^\w.]", before)[-1]
        yield f"{indent}say {subject}", below


def _line_endings(before: str, indent: str, below: str) -> Iterator[str]:
    needed = (
        words for last, words in _NEEDED_AFTER.items() if re.search(rf"\b({last}) +$", before)
    )
    closers = _closers(before)
    finished = next(needed, "") + closers
    if re.match(r"\s*let [^=]*:[^=]*$", before):
        finished += " = 0"
    if before.startswith("question ") and "->" not in before:
        finished += " -> int"
    if re.match(rf"(\n\s*)*?\n{indent}[ \t]+[^\s#]", below):
        yield f"{finished}:"
    elif _OPENS_BLOCK.match(before):
        yield f"{finished}: pass"
    else:
        yield finished
    if before == indent or before.rstrip().endswith(("{", ",")):
        yield f": 0{closers}"  # In YAML, it may be a key.
    if path := re.search(r"\bat: +[\w.:]*$", before):
        between = ", " if closers else "\n" + " " * path.start()
        yield f"{between}set: 0{closers}"  # A patch with no operation is not read.


def _closers(line: str) -> str:
    """What would close the brackets and quotes that the line leaves open."""
    waiting: list[str] = []
    for character in re.sub(r"\\.", "", line):
        if waiting[-1:] == [character]:
            waiting.pop()
        elif character in ("{" if waiting[-1:] == ['"'] else _CLOSERS):
            waiting.append(_CLOSERS[character])
    return "".join(reversed(waiting))


def _parts(program: Program, source: Source | None, dot: int) -> Iterator[Offer]:
    """After a dot the checker searches no fields of a roll, or of a record that may be none."""
    ends_here = (
        meaning for at, meaning in program.references if at.source is source and at.end == dot
    )
    subject = next(ends_here, None)
    if isinstance(subject, Local | Field | Variable):
        match types.present(subject.type):
            case Kind() as kind:
                yield from (Offer(field.name, field) for field in kind.fields)
            case Struct() as struct:
                derived = types.OF_A_TRIAL.items() if struct == types.TRIAL else ()
                for name, type_ in (*struct.parts, *derived):
                    yield Offer(name, Local(name, type_, subject.span))


def _anywhere(program: Program, *, starts_line: bool) -> Iterator[Offer]:
    """What can begin any expression."""
    yield from (
        Offer(routine.name, routine)
        for routine in program.routines
        if routine.role is not Role.VIEW
    )
    yield from (Offer(variable.name, variable) for variable in program.variables)
    if starts_line:
        yield from map(Offer, STATEMENTS)
    yield from map(Offer, [*BUILT_INS, *EXPRESSIONS])
    yield from (Offer(enum.name, enum) for enum in program.enums)


def _visible(program: Program, offers: Iterable[Offer], pack: str) -> list[Offer]:
    found: dict[str, Offer] = {}
    for offer in offers:
        meaning = offer.meaning
        is_hidden = isinstance(meaning, Symbol) and not program.visibility.shows(meaning, pack)
        if offer.name != _PROBE and not is_hidden:
            found.setdefault(offer.name, offer)
    return list(found.values())
