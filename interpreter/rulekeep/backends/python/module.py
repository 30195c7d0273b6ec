"""Compiles some routines of a program, with all that they can reach, to a module for machines."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import assert_never

from rulekeep.backends.python.expressions import ExpressionWriter
from rulekeep.backends.python.names import Names
from rulekeep.backends.python.statements import StatementWriter
from rulekeep.ir import LISTENING, Mode, finished
from rulekeep.ir import nodes as ir
from rulekeep.ir.marking import with_marked_data
from rulekeep.runtime.errors import Origin
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Machine, Module
from rulekeep.runtime.ordinary import is_ordinary
from rulekeep.runtime.scripted import ScriptedDice
from rulekeep.runtime.values import label_called
from rulekeep_dsl import limits
from rulekeep_dsl.diagnostics import InvalidInput
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Condition, Effect, Local, Routine
from rulekeep_dsl.typed.types import INT, Kind, ListOf, MapOf


def compile_module(program: Program, roots: Iterable[Routine], mode: Mode = LISTENING) -> Module:
    return module_of(finished(program, roots, mode), mode)


def compile_for_players(
    program: Program, roots: Iterable[Routine], mode: Mode = LISTENING
) -> Module:
    """A module whose texts are phrases, so that a host can tell them in any language."""
    return compile_module(with_marked_data(program), roots, replace(mode, makes_phrases=True))


def starting_machine(program: Program) -> Machine:
    """It is as the packs start, with their defaults worked out, and has no rule to run."""
    return Host(compile_module(program, []), ScriptedDice()).machine


def module_of(flat: ir.FlatProgram, mode: Mode) -> Module:
    try:
        return ModuleWriter(flat, mode.listening).module()
    except InvalidInput:
        if not mode.fast:
            raise
        plain = replace(mode, fast=False)  # Inlining nests deeper.
        return compile_module(flat.program, flat.roots, plain)


def bold_module(fast: ir.FlatProgram) -> Module | None:
    """None if the code itself has something that is not ordinary."""
    from rulekeep.ir.optimise import emboldened  # Most commands never need it.

    flat = emboldened(fast, for_python=True)
    if all(is_ordinary(node.value) for node in flat.nodes() if isinstance(node, ir.Const)):
        with suppress(InvalidInput):
            return ModuleWriter(flat, listening=False, is_bold=True).module()
    return None


def _drafted(flat: ir.FlatProgram) -> set[ir.Place]:
    """The places that are changed where they stand. A local is worth it only in a loop."""
    found: set[ir.Place] = set()
    for node in flat.statements():
        if isinstance(node, ir.Log):
            found.add(node.journal)
        for store in ir.statements(node.body) if isinstance(node, ir.For | ir.Loop) else [node]:
            is_update = isinstance(getattr(store, "value", None), ir.Update)
            if is_update and (place := ir.updated_place(store)):
                is_lasting = not isinstance(place, Local) or store is not node
                if is_lasting and isinstance(place.type, ListOf | MapOf):
                    found.add(place)
    return found


class ModuleWriter(StatementWriter):
    """A kind becomes a class, a variable a global, and a routine that can ask a generator."""

    def __init__(self, flat: ir.FlatProgram, listening: bool, *, is_bold: bool = False) -> None:
        self._drafted = set() if is_bold else _drafted(flat)
        super().__init__(flat, ExpressionWriter(Names(), self._drafted))
        self._is_bold = is_bold
        self._listening = listening
        self._nodes = {routine: list(ir.actions(body)) for routine, body in flat.bodies.items()}
        actions = (node for nodes in self._nodes.values() for node in nodes)
        spawns = [new for new in actions if isinstance(new, ir.New) and new.original]
        self._spawned = {new.kind for new in spawns}
        self._spawned_with = {field for new in spawns for field in new.fields}
        self._going = {
            routine
            for routine, nodes in self._nodes.items()
            if any(isinstance(node, ir.Go) for node in nodes)
        }

    @cached_property
    def _paying(self) -> set[Routine]:
        spends = ir.Pay | ir.Charged
        return self.flat.leading_to(lambda node: any(isinstance(n, spends) for n in ir.walk(node)))

    def module(self) -> Module:
        flat, names = self.flat, self.names
        for kind in sorted(flat.program.kinds, key=lambda kind: len(list(kind.lineage))):
            self._class(kind)
        for routine, body in flat.bodies.items():
            self.function(routine, body, self._stored_by(routine))
            if routine in flat.remembered:
                keeper = "remembered" if routine in self._paying else "cached"
                self.line(f"recall_{names[routine]} = {keeper}({names[routine]})")
        stores = (node for nodes in self._nodes.values() for node in nodes)
        changed = list({node.field: None for node in stores if isinstance(node, ir.SetField)})
        with self.suite("def reset()"):  # It undoes a run. The machine fills each `start_` list.
            for slot in (names[field] for field in changed):
                self.line(f"for record, value in start_{slot}: record.{slot} = value")
        code = self.compile(), self.text, names.of_symbols, names.constants, self.origins
        facts = changed, self._drafted, flat.answerers, self._spawned_with, flat.unchanged
        return Module(flat.program, *code, *facts, self._is_bold)

    def _stored_by(self, routine: Routine) -> list[str]:
        stores = (
            node for node in self._nodes[routine] if isinstance(node, ir.SetVariable | ir.Log)
        )
        variables = (node.journal if isinstance(node, ir.Log) else node.variable for node in stores)
        return sorted({self.names[variable] for variable in variables})

    def _class(self, kind: Kind) -> None:
        names = self.names
        with self.suite(f"class {names[kind]}({names[kind.parent] if kind.parent else 'Record'})"):
            self.line(f"__slots__ = {tuple(names[field] for field in kind.own_fields)}")
            if not self._spawned.isdisjoint(kind.lineage):
                with self.suite("def copy(self)"):
                    self.line(f"copy = {names[kind]}()")
                    self.line("copy.id = self.id")
                    for field in kind.fields:
                        value = self.write.settled(field, f"self.{names[field]}")
                        self.line(f"copy.{names[field]} = {value}")
                    self.line("return copy")
            if kind.name_field:
                self.line(f"def label(self): return self.{names[kind.name_field]}")
            elif isinstance(kind, Condition):
                label = label_called(kind.label, kind.name, kind.pack)
                self.line(f"def label(self): return {names.constant(label)}")

    def perform(self, target: str, action: ir.Action) -> None:
        names, write = self.names, self.write
        match action:
            case ir.Call() if action.routine in self.flat.remembered:
                recall = f"recall_{names[action.routine]}{write.all(action.arguments)}"
                if action.routine not in self._paying:
                    return self.line(f"{target} = {recall}")
                self.line(f"{target}, price = {recall}")
                return self.pay("price")
            case ir.Call():
                return self._call(target, names[action.routine], action)
            case ir.CallField():
                code = f"{write(action.arguments[0])}.{names[action.field]}"
                return self._call(target, code, action)
            case ir.New():
                return self._new(target, action)
            case ir.HostCall():
                value = self._request(action.request.value, *map(write, action.arguments))
            case ir.Roll():
                rolled = (
                    write(action.dice),
                    write.all(action.bonuses),
                    names.constant(action.labels),
                )
                against = write(action.target) if action.target else "None"
                more = write(action.extra) if action.extra else "None", str(action.shows_total)
                value = self._request("roll", *rolled, against, write(action.title), *more)
                value += "[0]" if action.type is INT else ""
            case ir.Throw():
                value = self._throw(action)
            case ir.Lot(among=among) if among:
                listed = write(among), names.constant(among.type)
                value = self._request("draw", write(action.count), *listed)
            case ir.Lot() if self._listening:
                value = f"lot({write(action.count)})"
            case ir.Lot():
                value = f"floor(random() * _) + 1 if (_ := {write(action.count)}) > 1 else lot(_)"
            case ir.Shuffle():
                raise AssertionError("only the solver keeps shuffles whole")
            case ir.Ask():
                value = f"yield {names.constant(action.question)}, {write.all(action.arguments)}"
            case ir.Defer():
                # A machine would bind a bare routine to its function, so it goes inside an origin.
                routine = f"{names.constant(Origin(action.routine, action.span))}.routine"
                value = f"Deferred({routine}, {write.all(action.arguments)})"
            case _:
                assert_never(action)
        return self.line(f"{target} = {value}")

    def _request(self, method: str, *arguments: str) -> str:
        return f"host.{method}({', '.join([self.names.constant(self.origin), *arguments])})"

    def _call(self, target: str, function: str, call: ir.Call | ir.CallField) -> None:
        callees, effects = self.flat.callees(call), self.flat.program.effects
        asks = self._listening and any(
            Effect.ASKS in effects.get(to, Effect.NONE) for to in callees
        )
        resume = f"if type({target}) is Generator: {target} = yield from {target}"
        self.line(f"{target} = {function}{self.write.all(call.arguments)}")
        if asks:
            self.line(resume)
        if self._going.intersection(callees):
            with self.suite(f"while type({target}) is Go"):
                self.line(f"{target} = {target}.function(*{target}.arguments)")
                if asks:
                    self.line(resume)

    def _new(self, target: str, new: ir.New) -> None:
        record = self.names.temporary()
        if new.original:
            self.line(f"{record} = {self.write(new.original)}.copy()")
        else:
            self.line(f"{record} = {self.names[new.kind]}()")
            self.line(f"{record}.id = {self.names.constant(new.kind.name)}")
        for field, value in zip(new.fields, new.values, strict=True):
            self.line(f"{record}.{self.names[field]} = {self.write(value)}")
        self.line(f"{target} = {record}")

    def _throw(self, throw: ir.Throw) -> str:
        """One plain die is drawn on the spot."""
        dice = self.write(throw.dice)
        if throw.type is ir.THROWN:
            return f"throw({dice})"
        match ir.plain_dice(throw.dice):
            case ir.Const(value=1), ir.Const(value=sides) if 1 < sides <= limits.SIDES:
                return f"floor(random() * {sides}) + 1"
            case ir.Const(value=1), size:
                is_ordinary = f"1 < (_ := {self.write(size)}) <= {limits.SIDES}"
                return f"floor(random() * _) + 1 if {is_ordinary} else natural({dice})"
        return f"natural({dice})"
