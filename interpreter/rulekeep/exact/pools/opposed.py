"""Reads two pools together, from the highest value down, for a primitive that opposes them."""

from __future__ import annotations

from collections.abc import Sequence

from rulekeep.exact.pools.readers import END, Reader, State, Stream, reader_of
from rulekeep.exact.pools.views import View
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.tree import Value


class Opposed(Reader):
    """`view` is the first pool's. An item is a pool's place and a value, which is None if left out.

    A state holds the value being counted, how many of it each operand has, what must be remembered
    of higher values, and the state of the reader of the result.
    """

    def __init__(self, view: View, values: Sequence[Value]) -> None:
        op, self._ours = view.source
        self._primitive = op.primitive
        is_pairing = op.primitive is P.PAIR_OFF
        stream = Stream(None, 1, None) if is_pairing else Stream(values, -1, None)
        self._inner = reader_of(view.rest, stream)
        self.start = None, 0, 0, 0, self._inner.start

    def add(self, state: State, item: Value) -> State:
        pool, value = item
        if value is None:
            return state
        _, ours, theirs, memory, inner = self.before(state, item)
        is_ours = pool == self._ours
        return value, ours + is_ours, theirs + (not is_ours), memory, inner

    def before(self, state: State, item: Value) -> State:
        value, ours, theirs, memory, inner = state
        if value is not None and (item is END or item[1] != value):
            results, memory = self._results(value, ours, theirs, memory)
            for result in results:
                inner = self._inner.add(inner, result)
            state = None, 0, 0, memory, inner
        return (*self.start[:-1], self._inner.before(inner, END)) if item is END else state

    def _results(
        self, value: Value, ours: int, theirs: int, memory: int
    ) -> tuple[list[Value], int]:
        if self._primitive is P.UNMATCHED:
            return [value] * (ours - theirs), 0
        if self._primitive is P.BEATING:  # It remembers whether they have had any.
            is_beaten = bool(memory or theirs)
            return [] if is_beaten else [value] * ours, is_beaten
        # It remembers how many more of ours than of theirs are waiting to be paired.
        wins, losses = min(max(memory, 0), theirs), min(max(-memory, 0), ours)
        ties = min(ours - losses, theirs - wins)
        return [1] * wins + [-1] * losses + [0] * ties, memory + ours - theirs

    def is_done(self, state: State) -> bool:
        is_beaten = self._primitive is P.BEATING and bool(state[3])
        return is_beaten or self._inner.is_done(state[-1])
