"""Writes quiet flat code as one WebAssembly module."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from typing import assert_never

from rulekeep.backends.wasm import wat
from rulekeep.backends.wasm.expressions import OWED, VARIABLES, ExpressionWriter
from rulekeep.backends.wasm.kernel import dice, lists, maps, runs, twister, words
from rulekeep.backends.wasm.layout import Layout
from rulekeep.backends.wasm.transpile import Function, Kernel, define
from rulekeep.ir import nodes as ir
from rulekeep.ir.optimise import emboldened
from rulekeep_dsl import limits
from rulekeep_dsl.typed.symbols import Routine

_PAGE_BYTES = 2**16


def module_text(flat: ir.FlatProgram, roots: Sequence[Routine], layout: Layout) -> str:
    """It exports its `memory`, the `end` of its constants, a list of the entries that may be
    `changed`, and `sample` and `remember`.
    """
    return _ModuleWriter(emboldened(flat, for_python=False), layout).module(roots)


class _ModuleWriter:
    def __init__(self, flat: ir.FlatProgram, layout: Layout) -> None:
        self._flat = flat
        self._layout = layout
        self._kernel = Kernel()
        self._write = ExpressionWriter(layout, self._kernel)
        self._names = {routine: f"r{number}" for number, routine in enumerate(flat.bodies)}
        self._loops = count()
        self._paying = self._leaving = ""
        self._asking = flat.leading_to(lambda node: isinstance(node, ir.Renew))

    def module(self, roots: Sequence[Routine]) -> str:
        functions = [*map(self._function, self._flat.bodies), self._roots(roots)]
        exported = (self._kernel.define(function) for function in (runs.sample, maps.remember))
        exports = [f'(export "{name}" (func ${name}))' for name in exported]
        entries = self._layout.entries
        changed = self._write.constant(tuple(e for e in entries if e not in self._flat.unchanged))
        constants, routines = self._write.constants, self._layout.routines
        elements = (
            f"(elem (i32.const {place}) ${self._names[routine]})"
            for routine, place in routines.items()
            if routine in self._names
        )
        data = "\\" + constants.words.tobytes().hex("\\") if constants.words else ""
        parts = (
            f'(memory (export "memory") {constants.end // _PAGE_BYTES + 1})',
            f'(global (export "end") i64 {wat.number(constants.end)})',
            f'(global (export "changed") i64 {changed})',
            f'(data (i32.const {constants.address}) "{data}")',
            f"(table {len(routines)} funcref)",
        )
        return "\n".join(["(module", *parts, *elements, *exports, *functions, f"{self._kernel})"])

    def _do(self, function: Function, *arguments: str) -> str:
        return f"(drop {self._kernel.call(function, *arguments)})"

    def _roots(self, roots: Sequence[Routine]) -> str:
        at, body = wat.get("at"), list[str]()
        for root in roots:
            body += (
                self._do(words.renew, wat.number(0)),
                wat.set_item(wat.get("results"), at, f"(call ${self._names[root]})"),
                wat.put("at", f"(i64.add {at} (i64.const 1))"),
            )
        return define("roots", ["results", "at"], wat.sequence(*body, at))

    def _function(self, routine: Routine) -> str:
        entering = self._paying = ""
        if any(
            isinstance(node, ir.Pay | ir.Charged) for node in ir.walk(*self._flat.bodies[routine])
        ):
            self._paying = self._do(words.pay, OWED) + wat.put("owed", wat.number(0))
        self._leaving = self._paying
        if levels := self._flat.levels.get(routine):
            entering = self._do(words.deepen, wat.number(levels))
            self._leaving += self._do(words.deepen, wat.number(-levels))
        body = self._block(self._flat.bodies[routine])
        whole = wat.sequence(entering, body, self._leaving, self._write.constant(None))
        return define(self._names[routine], list(map(self._write.name, routine.parameters)), whole)

    def _block(self, block: ir.Block) -> str:
        return "\n".join(map(self._statement, block))

    def _statement(self, node: ir.Statement) -> str:
        write = self._write
        match node:
            case ir.Set():
                return wat.put(write.name(node.local), write(node.value))
            case ir.Perform(local=local):
                may_ask = not self._asking.isdisjoint(self._flat.callees(node.action))
                result = self._action(node.action)
                kept = wat.put(write.name(local), result) if local else f"(drop {result})"
                return self._paying + kept if may_ask else kept
            case ir.If():
                branches = self._block(node.then), self._block(node.otherwise)
                return write.either(node.condition, *branches)
            case ir.Return():
                return f"{write(node.value)} {self._leaving} (return)"
            case ir.Pay():
                return write.pay(write(node.steps))
            case ir.For():
                return self._for(node)
            case ir.Loop():
                return wat.loop(self._turn(node.body))
            case ir.Break():
                return "(br $break)"
            case ir.Continue():
                return "(br $continue)"
            case ir.Check():
                return f"(drop {write(node.value)})"
            case ir.Gather():
                name = write.name(node.local)
                longer = self._kernel.call(lists.gather, wat.get(name), write(node.value))
                return wat.put(name, longer)
            case ir.SetVariable():
                place = self._layout.variables[node.variable]
                return wat.set_item(VARIABLES, place, write(node.value))
            case ir.SetField():
                place = self._layout.fields[node.field]
                return wat.set_item(write(node.record), place, write(node.value))
            case ir.Go():
                arguments = " ".join(map(write, node.arguments))
                return f"{arguments} {self._leaving} (return_call ${self._names[node.routine]})"
            case ir.Renew(is_asking=True):
                return self._paying + self._do(words.renew, wat.number(limits.STEPS_PER_QUESTION))
            case ir.Renew():  # What follows an answer shares the policy's steps.
                return ""
            case ir.Fail() | ir.Log() | ir.Narrate():  # Quiet code has only the first.
                return self._do(words.trap)
            case _:
                assert_never(node)

    def _turn(self, body: ir.Block) -> str:
        """Work between two looks at what is owed is bounded, as all that could repeat it pays."""
        pays = any(isinstance(node, ir.Pay | ir.Charged) for node in ir.walk(*body))
        return (self._do(words.check_owed, OWED) if pays else "") + self._block(body)

    def _for(self, node: ir.For) -> str:
        write, loop = self._write, f"loop{next(self._loops)}"
        heavy = ir.For | ir.Loop | ir.Charged
        is_brief = not isinstance(node.items, ir.Numbers) and not any(
            isinstance(inner, heavy) for inner in ir.walk(*node.body)
        )
        name, body = write.name(node.local), (self._block if is_brief else self._turn)(node.body)
        if isinstance(node.items, ir.Numbers):
            stop = f"(i64.add {write(node.items.most)} (i64.const 1))"
            turn = wat.put(name, wat.get(loop)) + body
            return wat.counting(loop, write(node.items.least), stop, turn)
        items = f"{loop}.items"
        turn = wat.put(name, wat.item(wat.get(items), wat.get(loop))) + body
        turns = wat.counting(loop, wat.number(0), wat.length(wat.get(items)), turn)
        whole = wat.put(items, write.items(node.items)) + turns
        if isinstance(node.items, ir.Charged) and isinstance(node.items.value, ir.GetVariable):
            return wat.branch(wat.length(write(node.items.value)), whole, "")  # It is often empty.
        return whole

    def _action(self, action: ir.Action) -> str:
        write, call = self._write, self._kernel.call
        match action:
            case ir.Call():
                arguments = " ".join(map(write, action.arguments))
                return f"(call ${self._names[action.routine]} {arguments})"
            case ir.CallField(arguments=[record, *rest]):
                code = wat.item(wat.get("owner"), self._layout.fields[action.field])
                given = " ".join([f"(local.tee $owner {write(record)})", *map(write, rest)])
                signature = f"(param{' i64' * len(action.arguments)}) (result i64)"
                return f"(call_indirect {signature} {given} (i32.wrap_i64 {code}))"
            case ir.New():
                return self._new(action)
            case ir.Lot():
                return call(twister.lot, write(action.count))
            case ir.Throw():
                return self._throw(action)
        raise AssertionError(f"quiet code has no {type(action).__name__}")

    def _new(self, new: ir.New) -> str:
        write, layout, kind = self._write, self._layout, new.kind
        given = {
            layout.fields[field]: value for field, value in zip(new.fields, new.values, strict=True)
        }
        if new.original:
            record = wat.get("copied")
            copied = wat.put("copied", self._kernel.call(words.copy, write(new.original)))
            changes = (wat.set_item(record, place, write(value)) for place, value in given.items())
            return wat.sequence(copied, *changes, record)
        head = layout.numbers[kind], kind.name, layout.label(kind, kind.name)
        fields = (write(given[place]) for place in range(words.FIRST_FIELD, layout.sizes[kind]))
        return self._kernel.block_of([*map(write.constant, head), *fields], words.Tag.RECORD)

    def _throw(self, throw: ir.Throw) -> str:
        """Plain dice are rolled without being made."""
        write, call = self._write, self._kernel.call
        if throw.type is ir.THROWN:
            return call(dice.thrown, write(throw.dice))
        match ir.plain_dice(throw.dice):
            case ir.Const(value=1), ir.Const(value=sides) if 0 < sides <= limits.SIDES:
                return call(twister.lot, wat.number(sides))
            case number, sides:
                return call(dice.plain_dice, write(number), write(sides))
        return call(dice.natural_of, write(throw.dice))
