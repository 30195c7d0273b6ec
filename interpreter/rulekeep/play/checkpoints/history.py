"""The checkpoints of one session, kept so that a long game takes linear time and bounded memory."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rulekeep.play.checkpoints.snapshots import Snapshot, size_of
from rulekeep.play.log import Move

_SMALL = 3_000
_VALUES_PER_MOVE = 20
"""A snapshot that is not small is taken only once enough moves have been made to pay for it."""
_MOST_KEPT = 64

Story = Sequence[Sequence[str]]
"""The type and the text of some events, and then, for a secret, those who saw it."""


class Checkpoint(NamedTuple):
    """`story` is what had just been shown, and `moves` is the length that the log had."""

    snapshot: Snapshot
    story: Story = ()
    moves: int = 0


class Past(NamedTuple):
    """What led up to the checkpoint that a session began at, from before the oldest open secret.

    The first `trusted` moves hide nothing. `is_lost` if there was an earlier past, not kept.
    """

    checkpoint: Snapshot = {}  # noqa: RUF012
    moves: Sequence[Move] = ()
    trusted: int = 0
    is_lost: bool = False


class History:
    """Any checkpoint but the first can be done without, at the price of replaying more."""

    def __init__(self, first: Checkpoint) -> None:
        self._kept = [first]
        self._size = size_of(first.snapshot)

    @property
    def last(self) -> Checkpoint:
        return self._kept[-1]

    def before(self, moves: int) -> Checkpoint:
        """The last that was taken when the log was no longer than this."""
        return next(kept for kept in reversed(self._kept) if kept.moves <= moves)

    def is_due(self, moves: int) -> bool:
        return self._size < _SMALL + (moves - self.last.moves) * _VALUES_PER_MOVE

    def add(self, checkpoint: Checkpoint) -> None:
        if checkpoint.moves == self.last.moves:
            self._kept.pop()
        self._kept.append(checkpoint)
        self._size = size_of(checkpoint.snapshot)
        if len(self._kept) > _MOST_KEPT:
            del self._kept[1 : _MOST_KEPT // 2 : 2]

    def forget_after(self, moves: int) -> None:
        self._kept = [checkpoint for checkpoint in self._kept if checkpoint.moves <= moves]
        self._size = size_of(self.last.snapshot)
