"""Shorthands for WebAssembly text in which every value is an i64."""

from __future__ import annotations

from rulekeep.backends.wasm.kernel.words import WORD_BYTES


def number(value: int) -> str:
    return f"(i64.const {int(value)})"


def get(local: str) -> str:
    return f"(local.get ${local})"


def put(local: str, value: str) -> str:
    return f"(local.set ${local} {value})"


def test(value: str) -> str:
    return f"(i64.ne {value} (i64.const 0))"


def compare(how: str, left: str, right: str) -> str:
    return f"(i64.extend_i32_u (i64.{how} {left} {right}))"


def negated(value: str) -> str:
    return f"(i64.extend_i32_u (i64.eqz {value}))"


def choose(condition: str, then: str, otherwise: str) -> str:
    return f"(if (result i64) {test(condition)} (then {then}) (else {otherwise}))"


def branch(condition: str, then: str, otherwise: str) -> str:
    return f"(if {test(condition)} (then {then}) (else {otherwise}))"


def sequence(*parts: str) -> str:
    """Some statements, and then a value."""
    return f"(block (result i64) {' '.join(parts)})"


def _place(block: str, index: int | str) -> str:
    if isinstance(index, int):
        return f"offset={WORD_BYTES * (index + 1)} (i32.wrap_i64 {block})"
    scaled = f"(i32.shl (i32.wrap_i64 {index}) (i32.const 3))"
    return f"offset={WORD_BYTES} (i32.add (i32.wrap_i64 {block}) {scaled})"


def item(block: str, index: int | str) -> str:
    return f"(i64.load {_place(block, index)})"


def set_item(block: str, index: int | str, value: str) -> str:
    return f"(i64.store {_place(block, index)} {value})"


def length(block: str) -> str:
    return f"(i64.load32_u (i32.wrap_i64 {block}))"


def loop(body: str) -> str:
    """Inside it, `$break` and `$continue` are what their names say."""
    return f"(block $break (loop $again (block $continue {body}) (br $again)))"


def counting(counter: str, start: str, stop: str, body: str) -> str:
    """The body sees `counter` take each number before `stop`, which is kept beside it."""
    end = f"{counter}.stop"
    onward = put(counter, f"(i64.add {get(counter)} (i64.const 1))")
    has_more = f"(i64.lt_s {get(counter)} {get(end)})"
    turns = f"(loop $again (block $continue {body}) {onward} (br_if $again {has_more}))"
    begun = f"(block $break (br_if $break (i32.eqz {has_more})) {turns})"
    return f"{put(counter, start)} {put(end, stop)} {begun}"
