"""The descriptions that a player can look up: by a clause's number, a name or some words."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from rulekeep.ir.graphs import reached
from rulekeep.languages import ORIGINAL, Language
from rulekeep.play.spelling import mentions
from rulekeep.runtime.phrases import Capitalised, description, phrase, sentences
from rulekeep.runtime.values import label_called
from rulekeep_dsl.roles import Role
from rulekeep_dsl.source import Span
from rulekeep_dsl.syntax.tree import Doc, Node
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.outline import Declaration, Form
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Condition, Policy
from rulekeep_dsl.typed.types import Symbol

_NOT_RULES = (Role.TEST, Role.CHECK, Role.INVARIANT, Role.GOAL)


class Reason(NamedTuple):
    """A description of a rule, and the whole `line` that it stands above."""

    doc: Doc
    line: Span

    @property
    def texts(self) -> tuple[str, str]:
        """The description and the ruling, as phrases."""
        return description(self.doc.text, self.line), description(self.doc.ruling, self.line)

    @property
    def key(self) -> str:
        """It stands for the words, so a host can keep it for as long as they are the same."""
        return f"r{crc32(ascii((self.doc.clauses, self.doc.told())).encode()):x}"


def rules_first(reasons: Iterable[Reason]) -> list[Reason]:
    return sorted(dict.fromkeys(reasons), key=lambda reason: not reason.doc.is_clause)


def reasons_about(
    program: Program, words: str, bundled: Container[str] = (), language: Language = ORIGINAL
) -> list[Reason]:
    """Those with this clause number or name, and then those with these words; rules first."""
    wanted = words.casefold().replace("_", " ")
    known = list(named_reasons(program, bundled))
    by_clause = [reason for _, reason in known if wanted in map(str.casefold, reason.doc.clauses)]
    if by_clause:
        return list(dict.fromkeys(by_clause))
    named = [
        reason
        for name, reason in sorted(known, key=lambda pair: len(pair[0]))
        if mentions(f"{name} {language(name)}", words)
    ]
    mentioning = [
        reason for _, reason in known if mentions(" ".join(map(language, reason.texts)), words)
    ]
    return rules_first([*named, *mentioning])


def named_reasons(program: Program, bundled: Container[str]) -> Iterator[tuple[str, Reason]]:
    """Each reason that can be looked up, once for each name that a player may know it by.

    What a bundled library describes with no number is its workings, which are for authors.
    """
    libraries = {
        pack.name for pack in program.manifests if pack.is_library and pack.name in bundled
    }
    bots = _of_bots(program)
    for declaration in program.declarations:
        is_bot = declaration.target in bots or isinstance(declaration.target, Policy)
        if declaration.role in _NOT_RULES or (is_bot and not declaration.doc.clauses):
            continue
        parts = (part for part in declaration.with_parts if part.doc.says_something)
        described = {part: Reason(part.doc, part.start) for part in parts}
        for part, reason in described.items():
            is_working = part.pack in libraries and not part.doc.is_clause
            if part.form is not Form.POLICY and not is_working:
                yield part.name, reason
        if declaration.form is Form.CONDITION:
            # Players meet a condition by name whether it is described or not.
            reasons = list(described.values())
            if not declaration.doc.says_something:
                reasons.insert(0, Reason(_summary(declaration), declaration.start))
            for name in (declaration.name, _label_of(declaration)):
                yield from ((name, reason) for reason in reasons)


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
        requests = (node for node in nodes if isinstance(node, t.HostCall))
        defaults = (call for call in requests if call.request is Request.DEFAULT)
        suggesting = set(t.walk(*defaults))
        advising += (callee for node in suggesting for callee in used(node))
        calls[routine] = [
            callee for node in nodes if node not in suggesting for callee in used(node)
        ]

    def used_by(roots: Iterable[Symbol]) -> set[Symbol]:
        return set(reached(roots, lambda symbol: calls.get(symbol, ())))

    bots = used_by(advising)
    others = (
        routine for routine in program.bodies.keys() - bots if not program.is_fixture(routine.span)
    )
    return bots - used_by(routine for routine in others if routine.role is not Role.TEST)


def _label_of(condition: Declaration) -> str:
    target = condition.target
    assert isinstance(target, Condition)
    return label_called(target.label, target.name, target.pack)


def _summary(condition: Declaration) -> Doc:
    def names(form: Form) -> str:
        targets = dict.fromkeys(f"`{part.name}`" for part in condition.parts if part.form is form)
        return ", ".join(targets)

    values, events, endings = map(names, (Form.MODIFIER, Form.HANDLER, Form.UNTIL))
    summary = sentences(
        phrase("{name} is a condition.", name=Capitalised(_label_of(condition))),
        values and phrase("It changes {values}.", values=values),
        events and phrase("It acts on {events}.", events=events),
        endings and phrase("It can end on {events}.", events=endings),
    )
    return Doc(summary)
