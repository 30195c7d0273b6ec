"""Arithmetic that traps before it can overflow."""

from __future__ import annotations

from rulekeep.backends.wasm.kernel.words import Word, inline, instruction, trap
from rulekeep.runtime.ordinary import NUMBER_BITS


@instruction("(i64.div_s {0} {1})")
def toward_zero(number: Word, divisor: Word) -> Word: ...


@instruction("(i64.shr_s {0} {1})")
def signed_shift(number: Word, bits: Word) -> Word: ...


@instruction("(i64.clz {0})")
def leading_zeros(number: Word) -> Word: ...


@inline
def checked(number: Word) -> Word:
    """Traps if the number is too large. It has no long constant, which would take up a register."""
    return trap() if signed_shift(number, NUMBER_BITS) != signed_shift(number, 63) else number


@inline
def add(first: Word, second: Word) -> Word:
    return checked(first + second)


@inline
def multiply(first: Word, second: Word) -> Word:
    bits = 128 - leading_zeros(absolute(first)) - leading_zeros(absolute(second))
    return trap() if bits > NUMBER_BITS else first * second


@inline
def divide_down(number: Word, divisor: Word) -> Word:
    quotient = toward_zero(number, divisor)
    return quotient - (quotient * divisor != number and (number < 0) != (divisor < 0))


def divide_up(number: Word, divisor: Word) -> Word:
    return -divide_down(-number, divisor)


def modulo(number: Word, divisor: Word) -> Word:
    return number - divide_down(number, divisor) * divisor


@inline
def absolute(number: Word) -> Word:
    return max(number, -number)
