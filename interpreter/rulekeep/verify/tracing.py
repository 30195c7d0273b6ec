"""Adds probes to a program that tell, among its narration, what the rules are doing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import PurePath
from typing import Any

from rulekeep.loading import Misuse
from rulekeep.play.listener import running_rules
from rulekeep.runtime.errors import Fault, Origin
from rulekeep.runtime.events import Trace
from rulekeep.runtime.host import Host
from rulekeep.runtime.values import described
from rulekeep_dsl.diagnostics import suggest
from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.outline import Reaction
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Condition, Routine
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import NOTHING, CodeType, Type

_TRACED = (Role.RULE, Role.VALUE, Role.EVENT, Role.FORMULA)
_SILENT = (Role.VIEW, Role.QUESTION, Role.ANSWER, Role.TEMPLATE, Role.DEFAULT, Role.COMMAND)
"""What is done for a menu, a policy or a view is no part of the game's own course."""
_MOST_LINES = 20_000
_LONGEST_VALUE = 60
_DEEPEST_INDENT = 20

Wording = Callable[..., tuple[str, set[str]] | None]
"""Given a probe's values: its line and any more names that it is about, or none to say nothing."""


def traced(program: Program, only: str | None = None) -> Program:
    """With `only`, it tells just of what has that name, and of all that happens inside it."""
    if only is not None:
        paths = (path for _, path, _ in program.named())
        names = {name for path in paths for name in (path, path.rpartition(".")[2])}
        if only not in names:
            raise Misuse(f"nothing is called `{only}`", suggest(only, names))
    return program.rewritten(_Tracer(program, only and only.rpartition(".")[2]).body)


def _shown(value: Value, type_: Type) -> str:
    try:
        text = "..." if isinstance(type_, CodeType) else described(value, type_)
    except Fault:
        return "..."
    is_whole = len(text) <= _LONGEST_VALUE or isinstance(value, int)
    return text if is_whole else f"{text[:_LONGEST_VALUE]}..."


class _Tracer:
    def __init__(self, program: Program, only: str | None) -> None:
        self._program = program
        self._only = only
        self._lines = 0

    # Adding probes

    def body(self, routine: Routine, body: t.Block) -> t.Block:
        if routine.role not in (*_TRACED, Role.TEST):
            return body
        reactions = [each for each in self._program.reactions if each.target is routine]
        body = t.rebuild_all(self._reacting(body, reactions), partial(self._changing, routine))
        if routine.role is Role.TEST or not routine.pack:
            return body

        def entering(*values: Value) -> tuple[str, set[str]]:
            pairs = zip(routine.parameters, values, strict=True)
            given = ", ".join(
                f"{local.name}: {_shown(value, local.type)}" for local, value in pairs
            )
            return f"{routine.role} {routine}({given})", set()

        arguments = map(build.get, routine.parameters)
        return self._probe(routine.span, entering, *arguments, is_heading=True), *body

    def _probe(
        self, span: Span, wording: Wording, *values: t.Expression, is_heading: bool = False
    ) -> t.Aside:
        probe = t.Const(span, NOTHING, partial(self._tell, span, wording, is_heading))
        return build.aside(Request.TRACE, span, probe, *values)

    def _changing(self, routine: Routine, node: Any) -> Any:
        if not isinstance(node, t.Aside):
            node = t.rebuild(node, partial(self._changing, routine))
        before: list[t.Statement] = []
        match node:
            case t.Return(value=value) if (
                value.type is not NOTHING and routine.pack and routine.role is not Role.EVENT
            ):
                result = build.held(value, before)
                probe = self._probe(
                    node.span, lambda it: (f"gives {_shown(it, value.type)}", set()), result
                )
                return *before, probe, replace(node, value=result)
            case t.Return(value=t.Op(operands=[*_, t.Const(value=True)])) if (
                routine.role is Role.EVENT
            ):
                return self._probe(node.span, lambda: ("cancelled", set())), node
            case t.SetVariable():
                place: t.Expression = build.variable(node.variable, node.span)
                wording, owners = partial(self._changed, node.variable), []
            case t.SetField():
                node = replace(node, record=build.held(node.record, before))
                place, owners = build.field(node.record, node.field), [node.record]
                wording = partial(self._changed, node.field)
            case _:
                return node
        old = build.held(place, before)
        return *before, node, self._probe(node.span, wording, old, place, *owners)

    def _changed(
        self, place: Any, old: Value, new: Value, owner: Any = None
    ) -> tuple[str, set[str]] | None:
        if old == new:
            return None
        if getattr(place, "role", None) is Storage.ACTIVE:
            return f"{place}: {_bearers(self._host, place.type.item, old, new)}", {place.name}
        name, type_ = f"{owner.id}.{place}" if owner else place.name, place.type
        if isinstance(new, dict):
            keys = [key for key in old | new if old.get(key) != new.get(key)]
            if len(keys) == 1:
                name, type_ = f"{name}[{_shown(keys[0], type_.key)}]", type_.value
                old, new = old.get(keys[0]), new.get(keys[0])
        names = {place.name, owner.id} if owner else {place.name}
        return f"{name}: {_shown(old, type_)} -> {_shown(new, type_)}", names

    def _reacting(self, block: t.Block, reactions: list[Reaction]) -> t.Block:
        """A reaction's code lies in its target's, and is known by its place in the files."""

        def owner(node: t.Statement) -> Reaction | None:
            return next((reaction for reaction in reactions if reaction.holds(node.span)), None)

        groups = groupby(block, owner)
        return tuple(
            node
            for reaction, nodes in groups
            for node in (self._announced(reaction, tuple(nodes)) if reaction else nodes)
        )

    def _announced(self, reaction: Reaction, block: t.Block) -> t.Block:
        title = f"{reaction.form} {reaction}"
        names = {reaction.condition.name} if reaction.condition else set()
        title += "".join(f" in {name}" for name in names)

        def telling(words: str) -> t.Aside:
            return self._probe(reaction.span, lambda: (f"{title}: {words}", names))

        match block:
            case [t.For(local=local) as loop] if local is reaction.instance:
                turns = replace(loop, body=self._announced(reaction, loop.body))
                is_idle = build.equal(loop.items, t.Const(loop.span, loop.items.type, ()))
                idle = t.If(loop.span, is_idle, (telling("passed over, as nobody has it"),))
                return (idle, turns) if self._only else (turns,)
            case [
                t.If(
                    condition=t.Op(primitive=P.CONTAINS, operands=[_, t.Get(local=local)])
                ) as alive
            ] if local is reaction.instance and alive.span.start <= reaction.span.start:
                return (replace(alive, then=self._announced(reaction, alive.then)),)
            case [t.If() as guard] if (
                guard.span.start <= reaction.span.start
                and guard.condition.span.start > reaction.span.start
            ):
                reason = f"passed over, as `{' '.join(guard.condition.span.text.split())}` is false"
                running = telling("runs"), *guard.then
                return (replace(guard, then=running, otherwise=(telling(reason),)),)
        return telling("runs"), *block

    # Telling

    def _tell(
        self,
        span: Span,
        wording: Wording,
        is_heading: bool,
        host: Host,
        origin: Origin,
        *values: Value,
    ) -> None:
        running = [each for each, _ in reversed(running_rules(host.machine)) if each.pack]
        if self._lines > _MOST_LINES or any(routine.role in _SILENT for routine in running):
            return
        self._host = host
        if (worded := wording(*values)) is None:
            return
        words, names = worded
        inside = [at for at, routine in enumerate(running) if self._is_sought(routine)]
        if self._only and not (inside or self._only in names):
            return
        depth = sum(routine.role in _TRACED for routine in running) - is_heading
        if self._only:
            depth = max(inside) + 1 - is_heading if inside else 0
        place = f"{PurePath(span.source.path).name}:{span.line}"
        line = f"{'| ' * min(depth, _DEEPEST_INDENT)}{words}  [{place}]"
        self._lines += 1
        if self._lines > _MOST_LINES:
            line = f"(The trace stops after {_MOST_LINES:,} lines. Narrow it with --trace-only.)"
        host.events.append(Trace(origin, line))

    def _is_sought(self, routine: Routine) -> bool:
        return self._only in routine.name.split(".")


def _bearers(host: Host, condition: Condition, old: Value, new: Value) -> str:
    changes = (("applied to", set(new) - set(old), new), ("removed from", set(old) - set(new), old))
    return ", ".join(
        f"{words} {host.machine.get(case, condition.bearer).id}"
        for words, changed, cases in changes
        for case in cases
        if case in changed
    )
