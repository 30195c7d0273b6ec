"""Finds the described rule behind something that was shown, or behind a word."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from rulekeep.ir.graphs import components
from rulekeep.play.knowledge.minds import minds_of
from rulekeep.play.listener import TracedEvent
from rulekeep.play.seats import Seat
from rulekeep.play.session import Session
from rulekeep.runtime.errors import Origin
from rulekeep.runtime.events import Event, Rolled
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.docs import lines_of
from rulekeep_dsl.syntax.tree import Doc, Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.outline import Declaration, Form
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Policy
from rulekeep_dsl.typed.types import Symbol

_NOT_RULES = (Role.TEST, Role.CHECK, Role.INVARIANT, Role.GOAL)
_DOINGS = {Form.MODIFIER: "It changes", Form.HANDLER: "It acts on", Form.UNTIL: "It can end on"}


class Reason(NamedTuple):
    """`line` is the whole line that the description stands above."""

    doc: Doc
    line: Span


class Explanation(NamedTuple):
    """A reason as a player reads it. `example` is a line of the story that it lies behind."""

    example: str
    clauses: Sequence[str]
    text: str
    ruling: str
    place: str


def explain(
    session: Session, seat: Seat | None, story: Sequence[TracedEvent], words: str
) -> list[Explanation]:
    """The rules that have these words; with none, those behind the story that the seat has seen."""
    program = session.game.program
    if words:
        return [_explanation(reason, []) for reason in reasons_about(program, words)]
    told = zip((event for event, _ in story), minds_of(session).tellers(seat, story), strict=True)
    return [_explanation(*found) for found in _reasons_for(program, told).items()]


def _explanation(reason: Reason, events: Sequence[Event]) -> Explanation:
    doc, line = reason
    examples = [event for event in events if isinstance(event, Rolled)] or events
    example = str(examples[0]).partition("\n")[0] if examples else ""
    place = f"{line.pack}, {PurePath(line.source.path).name}, line {line.line}"
    return Explanation(example, doc.clauses, doc.text, doc.ruling, place)


def _reasons_for(
    program: Program, told: Iterable[tuple[Event, Sequence[Sequence[Origin]]]]
) -> dict[Reason, list[Event]]:
    """The innermost described declaration running for each event, in order of first use.

    If a secret decides which rule showed an event, to name it would give that away.
    """

    def innermost(chain: Sequence[Origin]) -> Reason | None:
        return next(filter(None, (_nearest(program, origin) for origin in reversed(chain))), None)

    found: dict[Reason, list[Event]] = {}
    for event, chains in told:
        reasons = set(map(innermost, chains))
        if len(reasons) == 1 and (reason := reasons.pop()):
            found.setdefault(reason, []).append(event)
    return {reason: found[reason] for reason in _rules_first(found)}


def _says_something(doc: Doc) -> bool:
    return bool(doc.told() or doc.clauses)


def _rules_first(reasons: Iterable[Reason]) -> list[Reason]:
    unique = dict.fromkeys(reasons)
    return sorted(unique, key=lambda reason: not (reason.doc.clauses or reason.doc.ruling))


def _of_bots(program: Program) -> set[Symbol]:
    """What serves only policies and defaults, and so is no rule of the game."""

    def used(node: Node) -> Sequence[Symbol]:
        return [node.variable] if isinstance(node, t.GetVariable) else program.callees(node)

    calls: dict[Symbol, list[Symbol]] = {variable: [] for variable in program.initial}
    advising: list[Symbol] = [
        answer for policy in program.policies for answer in policy.answers.values()
    ]
    for routine, body in program.bodies.items():
        nodes = list(t.walk(*body))
        defaults = (
            node
            for node in nodes
            if isinstance(node, t.HostCall) and node.request is Request.DEFAULT
        )
        suggesting = set(t.walk(*defaults))
        advising += (callee for node in suggesting for callee in used(node))
        calls[routine] = [
            callee for node in nodes if node not in suggesting for callee in used(node)
        ]

    def reached(roots: Iterable[Symbol]) -> set[Symbol]:
        return {
            routine for circle in components(roots, calls, calls.__getitem__) for routine in circle
        }

    bots = reached(advising)
    others = (
        routine for routine in program.bodies.keys() - bots if not program.is_fixture(routine.span)
    )
    return bots - reached(routine for routine in others if routine.role is not Role.TEST)


def reasons_about(program: Program, words: str) -> list[Reason]:
    """Those with this clause number or name, and then those with these words; rules first."""
    wanted = words.casefold().replace("_", " ")
    known = list(_named_reasons(program))
    by_clause = [reason for _, reason in known if wanted in map(str.casefold, reason.doc.clauses)]
    if by_clause:
        return list(dict.fromkeys(by_clause))
    pattern = re.compile(rf"\b{re.escape(wanted)}", re.IGNORECASE)
    shortest_first = sorted(known, key=lambda pair: len(pair[0]))
    named = [reason for name, reason in shortest_first if pattern.search(name.replace("_", " "))]
    mentioning = [
        reason for _, reason in known if pattern.search(f"{reason.doc.text} {reason.doc.ruling}")
    ]
    return _rules_first([*named, *mentioning])


def _named_reasons(program: Program) -> Iterator[tuple[str, Reason]]:
    """Each reason, once for each name that a player may know it by."""
    bots = _of_bots(program)
    for declaration in program.declarations:
        is_bot = declaration.target in bots or isinstance(declaration.target, Policy)
        if declaration.role in _NOT_RULES or (is_bot and not declaration.doc.clauses):
            continue
        for part in declaration.with_parts:
            if _says_something(part.doc) and part.form is not Form.POLICY:
                yield part.name, Reason(part.doc, part.start)
        if declaration.form is Form.CONDITION:
            # Players meet a condition by name whether it is described or not.
            docs = [
                (part.doc, part.start)
                for part in declaration.with_parts
                if _says_something(part.doc)
            ]
            if not _says_something(declaration.doc):
                docs.insert(0, (_summary(declaration), declaration.start))
            for name in filter(None, (declaration.name, declaration.label)):
                yield from ((name, Reason(doc, line)) for doc, line in docs)


def _summary(condition: Declaration) -> Doc:
    title = condition.label or condition.name.replace("_", " ").capitalize()
    sentences = [f"{title} is a condition."]
    for form, doing in _DOINGS.items():
        targets = dict.fromkeys(f"`{part.name}`" for part in condition.parts if part.form is form)
        if targets:
            sentences.append(f"{doing} {', '.join(targets)}.")
    return Doc(" ".join(sentences))


def _nearest(program: Program, origin: Origin) -> Reason | None:
    """Handlers and wraps run inside another's routine, so the place decides, not the routine."""
    routine, span = origin
    for declaration in program.declarations:
        if declaration.holds(span):
            for part in (*declaration.parts, declaration):
                if _says_something(part.doc) and part.holds(span):
                    return Reason(part.doc, part.start)
            return None
    # Code in YAML takes the description of the field that holds it.
    if routine.doc.clauses or routine.doc.ruling:
        line = routine.span.line
        return Reason(routine.doc, lines_of(routine.span.source, line, line))
    return None
