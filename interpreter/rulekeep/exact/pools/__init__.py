"""Keeps pools and decks from multiplying the solver's states.

`demand` finds all that the rules can tell of each list. Where a list comes from dice, from a
repeated roll or from a shuffle, `sources` has it dealt as just one stand-in for each set of lists
that cannot be told apart, and the rules then run on that unchanged. `decks` leaves any other
shuffle undone until a card is looked at.
"""

from __future__ import annotations

from collections.abc import Sequence

from rulekeep.exact.pools.decks import with_lazy_decks
from rulekeep.exact.pools.sources import with_stand_ins
from rulekeep.ir import nodes as ir
from rulekeep_dsl.typed.symbols import Routine


def with_fewer_states(flat: ir.FlatProgram, roots: Sequence[Routine]) -> ir.FlatProgram:
    """The first root is what is asked about, and the rest are watched after it."""
    return with_lazy_decks(with_stand_ins(flat, roots), roots[1:])
