"""Writes a world as the tape that leads a rollout through it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator

from rulekeep.play.knowledge.hidden import Deck, Pin
from rulekeep.play.knowledge.worlds import World
from rulekeep.play.log import Choice, Face
from rulekeep.play.search.rollouts import token
from rulekeep.simulate.in_python import FRESH, tape_of


def tape_for(world: World, answer: Callable[[Choice], int]) -> Iterator[int]:
    """Each rollout deals afresh the cards that the world leaves open."""
    steps = list(world.all_steps())
    pinned: dict[Deck, dict[int, int]] = defaultdict(dict)
    for step in steps:
        if isinstance(step, Pin):
            pinned[step.deck][step.slot] = step.sort
    for step in steps:
        if isinstance(step, Face):
            yield tape_of(step.sides, step.face)
        elif isinstance(step, Choice):
            yield answer(step)
        elif isinstance(step, Deck) and step.size > 1:
            yield from (_shuffle if step.is_shuffled else _pick)(step, pinned[step])


def _pick(deck: Deck, sorts: dict[int, int]) -> Iterator[int]:
    yield tape_of(deck.size, deck.places[sorts[0]][0] + 1) if sorts else FRESH


def _shuffle(deck: Deck, sorts: dict[int, int]) -> Iterator[int]:
    """A key for each card, which sorts the pinned ones first; then, for each slot, which it has."""
    keys, taken = [FRESH] * deck.size, [0] * len(deck.values)
    for rank, sort in enumerate(sorts.values()):
        keys[deck.places[sort][taken[sort]]] = token(rank)
        taken[sort] += 1
    yield from keys
    ranks = {slot: rank for rank, slot in enumerate(sorts)}
    loose = iter(range(len(sorts), deck.size))
    for slot in range(deck.size):
        yield tape_of(deck.size, (ranks[slot] if slot in ranks else next(loose)) + 1)
