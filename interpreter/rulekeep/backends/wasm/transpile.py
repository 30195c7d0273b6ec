"""Turns the kernel's Python into WebAssembly text.

It takes assignments, `if`, `while`, `for` over a range or a block, and `return`. `x[i]` and `len`
work on blocks, and `[a, b]` makes a list. `//`, `%` and `>>` are for numbers that are not negative.
"""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from rulekeep.backends.wasm import wat
from rulekeep.backends.wasm.kernel import twister
from rulekeep.backends.wasm.kernel.words import (
    INLINED,
    INSTRUCTIONS,
    REGISTERS,
    Tag,
    Word,
    new,
    run,
)

Function = Callable[..., Word]

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.FloorDiv: "div_u", ast.Mod: "rem_u",
    ast.LShift: "shl", ast.RShift: "shr_u", ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor",
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt_s", ast.LtE: "le_s", ast.Gt: "gt_s", ast.GtE: "ge_s",
}  # fmt: skip
_STORED = re.compile(r"\(local\.(?:set|tee) \$([\w.]+)")
_NO_BLOCK = wat.number(0)


class Kernel:
    """The functions that have been called so far."""

    def __init__(self) -> None:
        self._definitions: dict[Function, str] = {}
        self._bodies: dict[Function, str] = {}

    def __str__(self) -> str:
        return "\n".join(self._definitions.values())

    def call(self, function: Function, *arguments: str) -> str:
        if function in INSTRUCTIONS:
            return INSTRUCTIONS[function].format(*arguments)
        if function in INLINED:
            # All the arguments are worked out first, as they may be calls of this function too.
            stores = (wat.put(name, "") for name in reversed(_parameters(function)))
            return wat.sequence(*arguments, *stores, self._body(function))
        return f"(call ${self.define(function)} {' '.join(arguments)})"

    def define(self, function: Function) -> str:
        name = function.__name__
        if function not in self._definitions:
            self._definitions[function] = ""
            self._definitions[function] = define(name, _parameters(function), self._body(function))
        return name

    def block_of(self, items: Sequence[str], tag: Tag = Tag.LIST) -> str:
        length = wat.number(len(items))
        made = wat.put("made", self.call(new, wat.number(tag), length, length))
        stores = (
            wat.put("part", "") + wat.set_item(wat.get("made"), place, wat.get("part"))
            for place in reversed(range(len(items)))
        )
        return wat.sequence(*items, made, *stores, wat.get("made"))

    def _body(self, function: Function) -> str:
        if function not in self._bodies:
            statements = _Writer(self, function).block(_tree(function).body)
            self._bodies[function] = f"(block $return (result i64) {statements} (i64.const 0))"
        return self._bodies[function]


def define(name: str, parameters: Sequence[str], body: str) -> str:
    """A function, with a local for each name that its body stores."""
    vectors = {f"lanes{at}" for at in range(twister.VECTORS)}
    stored = (local for local in dict.fromkeys(_STORED.findall(body)) if local not in parameters)
    declared = (f"(local ${local} {'v128' if local in vectors else 'i64'})" for local in stored)
    listed = " ".join(f"(param ${parameter} i64)" for parameter in parameters)
    return f"(func ${name} {listed} (result i64) {' '.join(declared)}\n{body})"


def extreme(how: str, first: str, second: str) -> str:
    """The lesser or the greater, without a branch."""
    left, right = wat.get("left"), wat.get("right")
    chosen = f"(select {left} {right} (i64.{how} {left} {right}))"
    return wat.sequence(first, second, wat.put("right", ""), wat.put("left", ""), chosen)


@cache
def _tree(function: Function) -> ast.FunctionDef:
    definition = ast.parse(inspect.getsource(function)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    return definition


def _parameters(function: Function) -> list[str]:
    return [f"{function.__name__}.{parameter.arg}" for parameter in _tree(function).args.args]


class _Writer:
    def __init__(self, kernel: Kernel, function: Function) -> None:
        self._kernel = kernel
        self._function = function
        self._locals = function.__code__.co_varnames

    def _local(self, name: str) -> str:
        return f"{self._function.__name__}.{name}"

    def _scratch(self, node: ast.stmt | ast.expr) -> str:
        return self._local(f"{node.lineno}.{node.col_offset}")

    def block(self, statements: Sequence[ast.stmt]) -> str:
        return "\n".join(map(self._statement, statements))

    def _statement(self, node: ast.stmt) -> str:
        match node:
            case ast.Expr(value=ast.Constant()):
                return ""
            case ast.Expr():
                return f"(drop {self._value(node.value)})"
            case ast.Assign(targets=[ast.Tuple(elts=targets)]):
                whole = self._scratch(node)
                parts = (wat.item(wat.get(whole), place) for place in range(len(targets)))
                stores = map(self._store, targets, parts)
                return " ".join([wat.put(whole, self._value(node.value)), *stores])
            case ast.Assign(targets=[target]):
                return self._store(target, self._value(node.value))
            case ast.AnnAssign(value=ast.expr() as value):
                return self._store(node.target, self._value(value))
            case ast.AugAssign():
                operands = f"{self._value(node.target)} {self._value(node.value)}"
                return self._store(node.target, f"(i64.{_OPERATORS[type(node.op)]} {operands})")
            case ast.If():
                branches = self.block(node.body), self.block(node.orelse)
                return wat.branch(self._value(node.test), *branches)
            case ast.While():
                leave = f"(br_if $break (i64.eqz {self._value(node.test)}))"
                return wat.loop(leave + self.block(node.body))
            case ast.For(target=ast.Name(id=name)):
                return self._for(self._local(name), node)
            case ast.Break():
                return "(br $break)"
            case ast.Return():
                return f"(br $return {self._value(node.value) if node.value else wat.number(0)})"
        raise SyntaxError(ast.unparse(node))

    def _for(self, variable: str, node: ast.For) -> str:
        body, start = self.block(node.body), wat.number(0)
        match node.iter:
            case ast.Call(func=ast.Name(id="range"), args=[*first, stop]):
                start = self._value(first[0]) if first else start
                return wat.counting(variable, start, self._value(stop), body)
        items, place = self._scratch(node), f"{variable}.place"
        turn = wat.put(variable, wat.item(wat.get(items), wat.get(place))) + body
        turns = wat.counting(place, start, wat.length(wat.get(items)), turn)
        return wat.put(items, self._value(node.iter)) + turns

    def _store(self, target: ast.expr, value: str) -> str:
        if isinstance(target, ast.Name):
            return wat.put(self._local(target.id), value)
        return wat.set_item(*self._item(target), value)

    def _item(self, node: ast.expr) -> tuple[str, int | str]:
        if isinstance(node, ast.Attribute):
            return _NO_BLOCK, REGISTERS[node.attr] - 1
        assert isinstance(node, ast.Subscript)
        index = self._evaluated(node.slice) if self._is_fixed(node.slice) else None
        return self._value(node.value), self._value(node.slice) if index is None else int(index)

    def _is_fixed(self, node: ast.expr) -> bool:
        names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
        meanings = map(self._function.__globals__.get, names)
        needs_a_run = any(meaning is run or inspect.isfunction(meaning) for meaning in meanings)
        return names.isdisjoint(self._locals) and not needs_a_run

    def _evaluated(self, node: ast.expr) -> Any:
        return eval(compile(ast.Expression(node), "<kernel>", "eval"), self._function.__globals__)

    def _value(self, node: ast.expr) -> str:
        match node:
            case ast.List():
                return self._kernel.block_of(list(map(self._value, node.elts)))
            case _ if self._is_fixed(node):
                return wat.number(self._evaluated(node))
            case ast.Name():
                return wat.get(self._local(node.id))
            case ast.Attribute() | ast.Subscript():
                return wat.item(*self._item(node))
            case ast.BinOp():
                operands = f"{self._value(node.left)} {self._value(node.right)}"
                return f"(i64.{_OPERATORS[type(node.op)]} {operands})"
            case ast.Compare(ops=[how], comparators=[right]):
                return wat.compare(_OPERATORS[type(how)], *map(self._value, (node.left, right)))
            case ast.UnaryOp(op=ast.Not()):
                return wat.negated(self._value(node.operand))
            case ast.UnaryOp(op=ast.USub()):
                return f"(i64.sub (i64.const 0) {self._value(node.operand)})"
            case ast.BoolOp():
                return self._joined(node, node.values)
            case ast.IfExp():
                return wat.choose(*map(self._value, (node.test, node.body, node.orelse)))
            case ast.Call(func=ast.Name(id="len"), args=[block]):
                return wat.length(self._value(block))
            case ast.Call(func=ast.Name(id="min" | "max" as name)):
                return extreme("lt_s" if name == "min" else "gt_s", *map(self._value, node.args))
            case ast.Call():
                return self._kernel.call(self._evaluated(node.func), *map(self._value, node.args))
        raise SyntaxError(ast.unparse(node))

    def _joined(self, node: ast.BoolOp, operands: Sequence[ast.expr]) -> str:
        first = self._value(operands[0])
        if len(operands) == 1:
            return first
        rest = self._joined(node, operands[1:])
        if isinstance(node.op, ast.And):
            return wat.choose(first, rest, wat.number(0))
        return wat.choose(f"(local.tee $either {first})", wat.get("either"), rest)
