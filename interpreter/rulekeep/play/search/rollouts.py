"""The program that a rollout runs.

No back end can copy the rules that are waiting on a question. So each rollout plays the game again
from a checkpoint, with its dice and answers on a tape. Once the tape has run out the rollout is
*live*: the dice are fresh, and an ordinary policy answers.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from enum import IntEnum
from typing import Any

from rulekeep.ir import Mode
from rulekeep.ir.graphs import reached
from rulekeep.play.search.goals import Chains
from rulekeep.play.seats import Seat, Seats
from rulekeep.simulate.additions import Additions
from rulekeep.simulate.in_python import tape_of
from rulekeep.simulate.job import Job, Rewrite, all_state
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.requests import Request
from rulekeep_dsl.typed.symbols import Local, Policy, Question, Routine, SeatedPolicy
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, NOTHING, TEXT, ListOf, Struct

_TOKEN_SIDES = 2**50
_TOKENS = 2**30
"""A token puts a number on a tape, as a small face of a huge die that a fresh roll all but never
shows.
"""
_CARDS_PER_ROLL = 4
"""Shuffling so many takes about as long as a roll and what comes of it."""
_MOST_QUESTIONS = 5_000
"""After so many in one rollout, the policy is taken to be going round for ever."""


class Ending(IntEnum):
    """Why a rollout stopped, unless it was for a goal, which is told by its place from 0."""

    RESULT = -1
    NO_GOAL = -2
    NO_SUCH_ANSWER = -3
    UNFINISHED = -4


def token(number: int) -> int:
    return tape_of(_TOKEN_SIDES, number + 1)


class Rollouts:
    """A rollout's outcomes are its score, its ending, and how many rolls it made while live.

    A tape begins with the token of one of the `starts`. A number, a text or an entry is written as
    its place in `literals`, which the host fills, as it does the `arguments` of the start. `fixed`
    seats follow their policies. With `by_goals`, a rollout stops when the innermost rule that was
    running and has a goal does. The packs' policy does not answer the questions in `peeked_at`.
    """

    def __init__(
        self,
        program: Program,
        main: Routine,
        starts: Sequence[Routine],
        seats: Seats,
        fixed: Mapping[Seat, Policy],
        *,
        by_goals: bool,
        peeked_at: Collection[Question] = (),
    ) -> None:
        self._main = main
        self.starts = starts
        self.goals = program.goals if by_goals else {}
        self._places = {rule: place for place, rule in enumerate(self.goals)}
        self.finishing = policy = _finishing_policy(program, peeked_at)
        if fixed:
            own = {entry: fixed.get(seat, policy) for seat in seats for entry in seat.entries}
            rest = fixed.get(seats.rest, policy)
            policy = SeatedPolicy(policy.name, policy.span, policy.doc, rest, seated={**own})
        self._more = more = Additions(program, main.span)
        self._is_live, self._leaving = more.variable(BOOL, False), more.variable(BOOL, False)
        self._score, self._ending, self._rolls, self._asked = (
            more.variable(INT, 0) for _ in range(4)
        )
        self.literals = more.variable(ListOf(types.UNKNOWN), ())
        self.arguments = {
            start: [more.variable(parameter.type, None) for parameter in start.parameters]
            for start in starts
        }
        self._answering = {question: self._answerer(question) for question in program.questions}
        self._aim = more.variable(INT, 0)
        """One more than the place of the goal that `go` has led to since the last call began."""
        self._chains = chains = Chains(program, starts) if self.goals else None
        called = chains.called if chains else ()
        self._judging = {
            rule: self._judge(rule)
            for rule in program.bodies
            if rule in called and self._goals_from(rule)
        }
        roots = [self._root(), *map(more.reader, (self._score, self._ending, self._rolls))]
        given = (variable for listed in self.arguments.values() for variable in listed)
        unsettled = all_state(program) | {*given, self.literals}
        mode = Mode(False, policy, True, unsettled=unsettled, leaving=self._leaving)
        self.job = Job(more.program, roots, mode, Rewrite(self._rewrite, (by_goals, [*starts])))

    def token_of(self, number: int, *, is_literal: bool, is_last: bool) -> int:
        """That of an answer, by its place among the choices or the literals."""
        return token(4 * number + 2 * is_literal + is_last)

    def _rewrite(self, routine: Routine, body: t.Block) -> t.Block:
        more = self._more

        def change(node: Any) -> Any:
            if isinstance(node, t.Aside):
                return node
            node = t.rebuild(node, change)
            match node:
                case t.Ask():
                    answerer = self._answering[node.question]
                    return t.Call(node.span, node.type, answerer, node.arguments)
                case t.Call() if node.routine in self._judging:
                    return t.Call(node.span, node.type, self._judging[node.routine], node.arguments)
                case t.Go():
                    return self._go(node)
                case t.Shuffle():
                    return self._shuffled(node)
                case t.Roll():
                    return build.do([more.add(self._rolls)], node)
            return node

        return body if routine in more.routines else t.rebuild_all(body, change)

    def _shuffled(self, shuffle: t.Shuffle) -> t.Expression:
        """Sorts by keys drawn by lot. On the tape, a second round of lots then fills each slot.

        So a tape can pin any cards to any slots, and leave the rest to chance.
        """
        more, span, listed = self._more, shuffle.span, shuffle.type
        item = listed.item if isinstance(listed, ListOf) else types.UNKNOWN
        pair = Struct("keyed", (("key", INT), ("item", item)))
        cards, card = Local("", listed, span), Local("", item, span)
        key = t.Lot(span, INT, more.value(_TOKEN_SIDES))
        pairs = build.for_each(card, build.get(cards), build.op(P.LIST, pair, key, card))
        slots = build.for_each(card, build.get(cards), build.picked(build.get(cards), item, span))
        mixing = more.when(
            build.less(1, build.count(cards)),
            t.Set(span, cards, build.op(P.SORTED_BY_KEY, listed, pairs)),
            more.unless(self._is_live, t.Set(span, cards, slots)),
        )
        work = build.op(P.DIVIDE_DOWN, INT, build.count(cards), _CARDS_PER_ROLL)
        counting = more.add(self._rolls, work)
        return build.do([t.Set(span, cards, shuffle.items), mixing, counting], build.get(cards))

    def _stop(self, ending: int, score: t.Expression | None = None) -> t.Block:
        more = self._more
        if score and score.type is BOOL:
            score = t.Choose(more.span, INT, score, more.value(1), more.value(0))
        stores = [more.store(self._score, score)] if score else []
        return *stores, more.store(self._ending, ending), more.store(self._leaving, True)

    def _next_token(self, body: list[t.Statement]) -> t.Expression:
        return build.held(build.op(P.SUBTRACT, INT, self._more.lot(_TOKEN_SIDES), 1), body)

    def _root(self) -> Routine:
        more, main = self._more, self._main
        body: list[t.Statement] = []
        which = self._next_token(body)
        for place, start in enumerate(self.starts):
            go = t.Go(more.span, start, tuple(map(more.value, self.arguments[start])))
            body.append(more.when(build.equal(which, place), *self._go(go)))
        begin = more.routine((), main.result, (*body, t.Go(more.span, main, ())))
        body = []
        result = build.held(more.call(begin), body)
        first = more.program.bodies[main][0]
        called = first.routine if isinstance(first, t.Go) else main
        body += self._judged(called, self.starts, result)
        if main.result in (INT, BOOL):
            body += self._stop(Ending.RESULT, result)
        return more.routine((), NOTHING, (*body, *self._stop(Ending.NO_GOAL)))

    def _goals_from(self, *rules: Routine) -> list[Routine]:
        return self._chains.goals_from(rules) if self._chains else []

    def _go(self, go: t.Go) -> t.Block:
        if not (self._chains and self._chains.aims):
            return (go,)
        more, aim = self._more, self._chains.aims.get(go.routine)
        noting = more.store(self._aim, self._places[aim] + 1 if aim else 0)
        return more.unless(self._is_live, noting), go

    def _judged(self, called: Routine, onward: Sequence[Routine], result: t.Expression) -> t.Block:
        """Stops at the goal that `go` has led to, or else at that of the rule that was called."""
        more = self._more

        def stop(rule: Routine) -> t.Block:
            return self._stop(self._places[rule], more.verdict(rule, result))

        rules = self._goals_from(called, *onward)
        tests = (
            more.when(build.equal(self._aim, self._places[rule] + 1), *stop(rule))
            for rule in rules
            if rule is not called
        )
        return *tests, *(stop(called) if called in rules else ())

    def _judge(self, rule: Routine) -> Routine:
        more = self._more
        body: list[t.Statement] = []
        was_live = build.held(more.value(self._is_live), body)
        outer = build.held(more.value(self._aim), body)
        body.append(more.store(self._aim, 0))
        result = build.held(more.call(rule, *rule.parameters), body)
        has_turned = build.both(more.value(self._is_live), build.negated(was_live))
        body.append(more.when(has_turned, *self._judged(rule, (), result)))
        body += more.store(self._aim, outer), more.give(result)
        return more.routine(rule.parameters, rule.result, tuple(body))

    def _answerer(self, question: Question) -> Routine:
        more, arguments = self._more, tuple(map(build.get, question.parameters))

        def is_odd(number: t.Expression) -> t.Op:
            return build.equal(build.op(P.MOD, INT, number, 2), 1)

        live = (
            more.add(self._asked),
            more.unless(build.less(self._asked, _MOST_QUESTIONS), *self._stop(Ending.UNFINISHED)),
            more.give(t.Ask(more.span, question.result, question, arguments)),
        )
        body: list[t.Statement] = [more.when(self._is_live, *live)]
        number, refusing = self._next_token(body), self._stop(Ending.NO_SUCH_ANSWER)
        place = build.op(P.DIVIDE_DOWN, INT, number, 4)
        body += (
            more.unless(build.less(number, _TOKENS), *refusing),
            more.store(self._is_live, is_odd(number)),
            more.store(self._rolls, 0),
        )
        if (result := types.present(question.result)) in (INT, TEXT) or types.is_record(result):
            is_literal = is_odd(build.op(P.DIVIDE_DOWN, INT, number, 2))
            literal = build.op(P.ITEM, question.result, self.literals, place)
            body.append(more.when(is_literal, more.give(literal)))
        count, answer_at = build.answers_to(question, body)
        is_there = build.op(P.AT_MOST, BOOL, place, count)
        body += more.unless(is_there, *refusing), more.give(answer_at(place))
        return more.routine(question.parameters, question.result, tuple(body))


def starts_of(program: Program, *first: Routine) -> list[Routine]:
    """Those rules, and all that a checkpoint can be at after them."""
    return reached(first, lambda rule: (go.routine for go in t.each(t.Go, *program.bodies[rule])))


def _finishing_policy(program: Program, peeked_at: Collection[Question]) -> Policy:
    """The packs' own; where that has no answer, the question's default; and failing that, a lot."""
    random = program.policies.called("random")[0]
    finishing = Policy("search", random.span, random.doc, random)
    for question in program.questions:
        own = program.default_policy and program.default_policy.answer_to(question)
        requests = (call.request for call in t.each(t.HostCall, *program.bodies[question.menu]))
        if isinstance(own, Routine) and own is not question.usual and question not in peeked_at:
            finishing.answers[question] = own
        elif Request.DEFAULT in requests:
            finishing.answers[question] = question.usual
    return finishing
