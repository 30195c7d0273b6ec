"""Declares everything that has code or holds state, and then checks the bodies."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rulekeep_dsl.checker import conflicts, statements, written_types
from rulekeep_dsl.checker.context import Checker
from rulekeep_dsl.checker.declarations import outline, starts
from rulekeep_dsl.checker.declarations.overrides import apply_overrides
from rulekeep_dsl.checker.expressions import lookups
from rulekeep_dsl.checker.statements import CodeScope, events, questions, values
from rulekeep_dsl.checker.statements.reactions import Unchecked
from rulekeep_dsl.codes import Code
from rulekeep_dsl.roles import Role, Storage
from rulekeep_dsl.syntax import tree as s
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import (
    Condition,
    Local,
    Question,
    Routine,
    Variable,
    typed_names,
)
from rulekeep_dsl.typed.types import BOOL, INT, NOTHING, Basic, Kind, ListOf, Optional, Struct

Traits = Mapping[Condition, Sequence[s.Condition]]


def _suits_command(parameters: Sequence[Local]) -> bool:
    match [parameter.type for parameter in parameters]:
        case [] | [Optional(Kind())] | [Basic.UNKNOWN]:
            return True
    return False


class Routines:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._program = checker.program
        self._routines: dict[Routine, s.Routine] = {}
        self._events: dict[Routine, s.Event] = {}
        self._questions: dict[Question, list[s.Block]] = {}
        self._variables: dict[Variable, s.Variable] = {}
        self._from_settings: dict[Variable, t.Expression] = {}
        self._parameter_defaults: dict[Local, s.Expression] = {}

    def declare(self, declarations: Sequence[s.Declaration]) -> None:
        for node in declarations:
            match node:
                case s.Routine(within=None):
                    self._routine(node)
                case s.Event():
                    self._event(node)
                case s.Question():
                    self._question(node)
                case s.Variable() | s.Journal():
                    self._variable(node)
        self._goals(s.only(s.Routine, declarations))

    def _goals(self, nodes: Sequence[s.Routine]) -> None:
        """A pack's goal for a rule overrules those of the packs that it requires."""
        checker, given = self._checker, defaultdict[Routine, list[Routine]](list)
        for node in nodes:
            if node.within and (rule := checker.look_up(self._program.routines, node.within)):
                result = (
                    () if rule.result is NOTHING else (Local("result", rule.result, node.span),)
                )
                goal = Routine(*node.named, Role.GOAL, result, BOOL)
                self._routines[goal] = node
                given[rule].append(goal)
        for rule, goals in given.items():
            standing = conflicts.settled(checker, goals, f"`{rule}` has two goals")
            self._program.goals[rule] = standing[-1]

    def _parameters(
        self, nodes: Sequence[s.Field], *, may_change: bool = False
    ) -> tuple[Local, ...]:
        found: dict[str, Local] = {}
        locals_ = []
        for node in nodes:
            self._checker.check_usable(node.name)
            local = Local(
                node.name.text, written_types.resolve(self._checker, node.type), node.name.span
            )
            if found.setdefault(local.name, local) is not local:
                self._checker.error(Code.DUPLICATE, f"`{local.name}` is declared twice", local.span)
            if node.changing and not may_change:
                self._checker.error(
                    Code.MISPLACED, "only an event's parameter can be `changing`", node.span
                )
            if node.default:
                self._parameter_defaults[local] = node.default
            locals_.append(local)
        return tuple(locals_)

    def _routine(self, node: s.Routine) -> None:
        checker, program = self._checker, self._program
        result = INT if node.role is Role.VALUE else written_types.resolve(checker, node.result)
        if node.result and node.role is not Role.RULE:
            checker.error(Code.TYPE, f"a {node.role} does not declare a result", node.result.span)
        parameters = self._parameters(node.parameters)
        routine = Routine(*node.named, node.role, parameters, result)
        self._routines[routine] = node
        listed = {
            Role.TEST: program.tests,
            Role.CHECK: program.checks,
            Role.INVARIANT: program.invariants,
        }
        if node.role in listed:
            listed[node.role].append(routine)
        else:
            checker.check_usable(node.name)
            checker.declare(
                program.commands if node.role is Role.COMMAND else program.routines, routine
            )
        if node.role is Role.COMMAND and not _suits_command(routine.parameters):
            hint = "write it as in `command sheet(who: optional Hero):`"
            checker.error(
                Code.TYPE, "a command can only take one optional record", routine.span, hint
            )
        if node.fails_with is not None:
            program.expected_failures[routine] = node.fails_with

    def _event(self, node: s.Event) -> None:
        fields = self._parameters(node.fields, may_change=True)
        result = Struct(node.name.text, (*typed_names(fields), ("cancelled", BOOL)))
        event = Routine(*node.named, Role.EVENT, fields, result)
        if self._checker.declare(self._program.events, event):
            self._events[event] = node

    def _question(self, node: s.Question) -> None:
        named, parameters = node.named, self._parameters(node.parameters)
        result = written_types.resolve(self._checker, node.result)
        menu = Routine(*named, Role.QUESTION, parameters, NOTHING)
        choices = Routine(*named, Role.QUESTION, parameters, ListOf(result))
        allows = Routine(
            *named, Role.QUESTION, (*parameters, Local("answer", result, node.name.span)), BOOL
        )
        usual = Routine(*named, Role.QUESTION, parameters, result)
        question = Question(*named, parameters, result, menu, choices, usual, allows)
        if line := next((line for line in node.body if isinstance(line, s.Several)), None):
            questions.declare_several(self._checker, question, line.span)
        if self._checker.declare(self._program.questions, question):
            self._questions[question] = [node.body]

    def _variable(self, node: s.Variable | s.Journal) -> None:
        self._checker.check_usable(node.name)
        if isinstance(node, s.Journal):
            line = Struct(f"line of {node.name.text}", typed_names(self._parameters(node.fields)))
            variable = Variable(*node.named, Storage.JOURNAL, ListOf(line))
            self._program.initial[variable] = t.Const(variable.span, variable.type, ())
        else:
            variable = Variable(
                *node.named, node.role, written_types.resolve(self._checker, node.type)
            )
            self._variables[variable] = node
        self._checker.declare(self._program.variables, variable)

    def check_constants(self) -> None:
        for local, default in self._parameter_defaults.items():
            self._program.parameter_defaults[local] = self._written_out(
                CodeScope.apart(self._checker, default.span).expect(default, local.type), default
            )
        for variable, node in self._variables.items():
            if node.initial:
                start = self._start(variable, node.initial)
            elif empty := lookups.empty(variable.type, node.span):
                start = empty
            else:
                message, hint = f"`{variable}` needs a value to start with", "add `=` and its value"
                start = self._checker.error(Code.MISSING_FIELD, message, node.span, hint)
            self._program.initial[variable] = start

    def _start(self, variable: Variable, node: s.Expression) -> t.Const:
        value = CodeScope.apart(self._checker, node.span).expect(node, variable.type)
        if variable.role is Storage.STATE and starts.is_from_settings(value):
            self._from_settings[variable] = value
            return build.invalid(node.span)
        return self._written_out(value, node)

    def work_out_starts(self) -> None:
        """Gives each state that starts from settings its value, once those are patched."""
        for variable, value in self._from_settings.items():
            self._program.initial[variable] = starts.worked_out(self._checker, variable, value)

    def _written_out(self, value: t.Expression, node: s.Expression) -> t.Const:
        if isinstance(value, t.Const):
            return value
        return self._checker.error(Code.TYPE, "this must be written out, not worked out", node.span)

    def check_bodies(self, declarations: Sequence[s.Declaration], conditions: Traits) -> None:
        checker, bodies = self._checker, self._program.bodies
        reactions = self._reactions(declarations, conditions)
        for routine, node in self._routines.items():
            scope = CodeScope.of(checker, routine)
            if routine.role is Role.VALUE:
                bodies[routine] = values.body(scope, node, reactions[routine])
            else:
                bodies[routine] = statements.routine_body(scope, node.body)
        for event, declared in self._events.items():
            scope = CodeScope.of(checker, event, Role.HANDLER)
            bodies[event] = events.body(scope, declared, reactions[event])
        for addition in s.only(s.ExtendQuestion, declarations):
            if question := checker.look_up(self._program.questions, addition.name):
                self._questions[question].append(addition.body)
        for question, blocks in self._questions.items():
            questions.define(CodeScope.of(checker, question.menu), question, blocks)
        apply_overrides(checker, s.only(s.Override, declarations))

    def _reactions(
        self, declarations: Sequence[s.Declaration], conditions: Traits
    ) -> dict[Routine, list[Unchecked]]:
        written = [(node, None) for node in declarations] + [
            (trait, condition)
            for condition, nodes in conditions.items()
            for node in nodes
            for trait in node.traits
        ]
        values = self._program.routines.where("value", lambda each: each.role is Role.VALUE)
        found: dict[Routine, list[Unchecked]] = defaultdict(list)
        for node, owner in written:
            if isinstance(node, s.Handler | s.Until | s.Modifier):
                namespace = values if isinstance(node, s.Modifier) else self._program.events
                if target := self._checker.look_up(namespace, node.name):
                    symbol = outline.reaction(node, target, owner)
                    self._program.reactions.append(symbol)
                    found[target].append(Unchecked(symbol, node))
        return found
