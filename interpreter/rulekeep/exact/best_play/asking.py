"""Rewrites a program so that it stops wherever a player chooses, or is shown anything."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from rulekeep.exact.open_questions import openness_of, refusing_open_lists
from rulekeep.ir.answering import answerer
from rulekeep_dsl.source import Span
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.participants import is_played_by
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Entry, Policy, Question, Routine
from rulekeep_dsl.typed.types import NOTHING

BEGIN, WIDEN, END_SECRET = "\0begin", "\0widen", "\0end"
"""Marks that are shown among the narration, and that no author's text can be.

What follows `BEGIN` is seen by the sides that it names, ours and theirs, and what follows `WIDEN`
by those as well as any who would have seen it. Each lasts until its `END_SECRET`.
"""


@dataclass(frozen=True)
class Sides:
    """Who plays against us, and who is left to the policy. All other participants are ours."""

    theirs: Sequence[Entry] = ()
    fixed: Sequence[Entry] = ()


def with_choices(
    program: Program,
    policy: Policy | None,
    chosen: Collection[Question],
    showing: Question | None,
    sides: Sides,
) -> tuple[Program, Policy | None]:
    """Gives each chosen question three more arguments: whether it is theirs, whether it is open,
    and its listed answers.

    With `showing`, all narration becomes that question, whose arguments are what is shown. So do
    answers, and the menus of all questions but those that the policy answers in a game with sides.
    """
    added: dict[Routine, t.Block] = {}
    listings = {question: replace(question.choices) for question in chosen}
    openness: dict[Question, Routine] = {}
    for question, listing in listings.items():
        added[listing] = program.bodies[question.choices]
        if found := openness_of(program, question):
            openness[question], added[found[0]] = found
    program, policy = refusing_open_lists(program, policy)
    answerers: dict[Question, Routine] = {}
    for question in chosen if sides.fixed else ():
        routine, added[routine] = answerer(program, question, policy, None)
        answerers[question] = routine
    rewriter = _Rewriter(program, sides, showing, listings, openness, answerers)
    bodies = {
        to: t.rebuild_all(body, rewriter.change) for to, body in (program.bodies | added).items()
    }
    return replace(program, bodies=bodies), policy


@dataclass(frozen=True)
class _Rewriter:
    """`listings` has each chosen question, and `answerers` put those to the fixed seats."""

    program: Program
    sides: Sides
    showing: Question | None
    listings: dict[Question, Routine]
    openness: dict[Question, Routine]
    answerers: dict[Question, Routine]

    def change(self, node: Any) -> Any:
        if isinstance(node, t.Aside) and not self.showing:
            return ()
        node = t.rebuild(node, self.change)
        match node:
            case t.Ask() if self.showing or node.question in self.listings:
                return self._ask(node)
            case t.Aside():
                return node.body
            case t.Evaluate(value=t.HostCall(request=Request.PREVIEW | Request.DEFAULT)):
                return ()
            case t.Evaluate(value=t.HostCall(request=Request.OPTION, arguments=[_, *names])):
                return self._show(*names)
            case t.Evaluate(value=t.HostCall(request=Request.BEGIN_SECRET, arguments=[witnesses])):
                return self._begin_secret(witnesses)
            case t.Evaluate(value=t.HostCall(request=Request.END_SECRET)):
                return self._mark(node.span, END_SECRET)
            case t.Evaluate(value=t.HostCall(arguments=[_, *_] as arguments)) if self.showing:
                return self._show(*arguments)
            case t.Roll() if self.showing:
                body: list[t.Statement] = []
                rolled = build.held(node, body)
                return build.do([*body, self._show(node.title, rolled)], rolled)
        return node

    def _ask(self, node: t.Ask) -> t.Expression:
        span, question, code = node.span, node.question, build.Writer(node.span)
        body: list[t.Statement] = []
        arguments = tuple(build.held(argument, body) for argument in node.arguments)
        who = arguments[0] if arguments else build.constant(span, None)
        is_ours, is_theirs = (build.held(test, body) for test in self._sides_of(who))
        if self.showing and (question in self.listings or not self.sides.theirs):
            body += self._looking(span)
            menu = t.Evaluate(span, code.call(question.menu, *arguments))
            given = (self._show(*arguments),) if arguments else ()
            body += self._among(span, BEGIN, (is_ours, is_theirs), *given, menu)
        asking: t.Expression = replace(node, arguments=arguments)
        if question in self.listings:
            opener = self.openness.get(question)
            is_open = code.call(opener, *arguments) if opener else build.constant(span, False)
            more = is_theirs, is_open, code.call(self.listings[question], *arguments)
            asking = replace(node, arguments=(*arguments, *more))
        if routine := self.answerers.get(question):
            is_chosen = build.one_of(is_ours, is_theirs)
            asking = t.Choose(span, node.type, is_chosen, asking, code.call(routine, *arguments))
        answer = build.held(asking, body)
        if self.showing:
            named = (who,) if types.is_record(types.present(who.type)) else ()
            told = self._show(build.constant(span, question.key), *named, answer)
            body += self._among(span, WIDEN, (is_ours, is_theirs), told)
        return build.do(body, answer)

    def _looking(self, span: Span) -> t.Block:
        """Anyone may use the packs' commands at any question."""
        calls = []
        for command in self.program.commands:
            nobody = tuple(build.constant(span, None) for _ in command.parameters)
            calls.append(t.Evaluate(span, t.Call(span, NOTHING, command, nobody)))
        everyone = build.constant(span, True), build.constant(span, True)
        return self._among(span, BEGIN, everyone, *calls) if calls else ()

    def _begin_secret(self, witnesses: t.Expression) -> t.Block:
        assert isinstance(witnesses.type, types.ListOf)
        code = build.Writer(span := witnesses.span)
        each, seen = code.local(witnesses.type.item), [code.local(types.BOOL) for _ in range(2)]
        tests = zip(seen, self._sides_of(build.get(each)), strict=True)
        noting = tuple(code.when(test, code.store(local, True)) for local, test in tests)
        return (
            *(code.store(local, False) for local in seen),
            code.loop(each, witnesses, t.If(span, build.is_none(build.get(each)), (), noting)),
            self._mark(span, BEGIN, *map(build.get, seen)),
        )

    def _sides_of(self, who: t.Expression) -> tuple[t.Expression, t.Expression]:
        """Code that says whether the participant is ours, and whether it is theirs."""

        def is_any(*entries: Entry) -> t.Expression:
            tests = filter(None, (is_played_by(self.program, who, entry) for entry in entries))
            no: t.Expression = build.constant(who.span, False)
            return reduce(lambda rest, test: build.one_of(test, rest), tests, no)

        theirs, fixed = self.sides.theirs, self.sides.fixed
        return build.negated(is_any(*theirs, *fixed)), is_any(*theirs)

    def _among(
        self, span: Span, mark: str, sides: Sequence[t.Expression], *body: t.Statement
    ) -> t.Block:
        return self._mark(span, mark, *sides), *body, self._mark(span, END_SECRET)

    def _mark(self, span: Span, mark: str, *sides: t.Expression) -> t.Evaluate:
        return self._show(build.constant(span, mark), *sides)

    def _show(self, *values: t.Expression) -> t.Evaluate:
        assert self.showing is not None
        span = values[0].span
        return t.Evaluate(span, t.Ask(span, NOTHING, self.showing, values))
