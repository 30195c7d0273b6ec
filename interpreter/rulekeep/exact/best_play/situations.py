"""What the players know at a node of choice, by name."""

from __future__ import annotations

from collections.abc import Container, Iterator

from rulekeep.exact.best_play.exploring import Explorer, Position, frames_of
from rulekeep.exact.world import thaw
from rulekeep.runtime.values import Record, text_of
from rulekeep_dsl.typed.symbols import Local, Variable
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import INT, CodeType, Field, Type

Situation = dict[str, int | str]


class Situations:
    def __init__(self, explorer: Explorer) -> None:
        self._explorer = explorer
        self._texts: dict[tuple[Value, Type, int], str] = {}

    def at(self, node: int) -> Situation:
        """The question's arguments first; then the state, and the waiting rules' variables."""
        positions, totals = self._explorer.positions(node), self._explorer.totals_at(node)
        first, *others = (self._facts(position, totals) for position, _ in positions)
        return {
            name: value
            for name, value in first.items()
            if all(other.get(name) == value for other in others)
        }

    def answer(self, node: int, place: int) -> str:
        question, options = self._explorer.question_at(node)
        self._explorer.runner.world.state = self._explorer.positions(node)[0][0][2]
        return self._text(options[place], question.result)

    def _facts(self, position: Position, totals: Container[object]) -> Situation:
        self._explorer.runner.world.state = position[2]
        facts: Situation = {}
        for owner, place, value in self._named(position):
            name = place.name
            if not name and place.type is INT:  # A roll's total goes by how the roll is written.
                name = " ".join(place.span.text.split())
            if name and place not in totals and not isinstance(place.type, CodeType):
                name = f"{owner.id}.{name}" if owner else name
                facts.setdefault(
                    name, value if place.type is INT else self._text(value, place.type)
                )
        return facts

    def _text(self, frozen: Value, type_: Type) -> str:
        world = self._explorer.runner.world
        if (key := (frozen, type_, world.state)) not in self._texts:
            self._texts[key] = text_of(thaw(world.as_they_stand(frozen)), type_) or "none"
        return self._texts[key]

    def _named(
        self, position: Position
    ) -> Iterator[tuple[Record | None, Local | Field | Variable, Value]]:
        runner = self._explorer.runner
        (_, _, (question, *arguments), _), _, state = position
        yield from ((None, *pair) for pair in zip(question.parameters, arguments, strict=False))
        for owner, place, value in runner.world.contents(state):
            is_counter = isinstance(place, Variable) and place not in runner.machine.program.initial
            if not is_counter:
                yield owner, place, value
        for then, saved in frames_of(position):
            named = zip(runner.saved_at(then), saved, strict=True)
            yield from ((None, local, value) for local, value in named)
