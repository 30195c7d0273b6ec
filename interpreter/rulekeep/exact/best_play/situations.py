"""What the players know at a node of choice, by name."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from functools import cache

from rulekeep.exact.best_play.exploring import Explorer, Position, frames_of
from rulekeep.runtime.values import Record, text_of, thaw
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.symbols import Local, Variable
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import BOOL, INT, TEXT, CodeType, Enumeration, Field, Type

Situation = dict[str, int | str]
_NUMBERS = INT, types.ROLL, types.TRIAL


class Situations:
    """`alike` has the nodes that the side to answer cannot tell from a node, if there are any."""

    def __init__(self, explorer: Explorer, alike: Mapping[int, tuple[int, ...]]) -> None:
        self._explorer, self._alike = explorer, alike
        self._fact = cache(self._describe)
        self._shared = cache(self._shared_by)

    def at(self, node: int) -> Situation:
        """The question's arguments first; then the state, and the waiting rules' variables."""
        return self._shared(self._alike.get(node, (node,)))

    def _shared_by(self, nodes: tuple[int, ...]) -> Situation:
        places = {at: node for node in nodes for at in self._explorer.positions(node)}
        first, *others = (self._facts(at, self._explorer.totals_at(places[at])) for at in places)
        shared = set(first.items()).intersection(*(other.items() for other in others))
        return {name: value for name, value in first.items() if (name, value) in shared}

    def answers(self, node: int) -> list[str]:
        """The one that leads to each target. Those that would read alike are numbered."""
        question, options = self._explorer.question_at(node)
        (_, _, state), type_ = next(self._explorer.positions(node)), question.result
        texts = [self._text(option, type_, state) for option in options]
        uses, met, answers = Counter(texts), Counter[str](), []
        for text in texts:
            met[text] += 1
            answers.append(f"{text} ({met[text]} of {uses[text]})" if uses[text] > 1 else text)
        return answers

    def _facts(self, position: Position, totals: Container[object]) -> Situation:
        facts: Situation = {}
        for owner, place, value in self._named(position):
            if place not in totals and (fact := self._fact(owner, place, value, position[2])):
                name, shown = fact
                facts.setdefault(
                    f"{name} (line {place.span.line})" if name in facts else name, shown
                )
        return facts

    def _describe(
        self, owner: Record | None, place: Local | Field | Variable, value: Value, state: int
    ) -> tuple[str, int | str] | None:
        name = place.name
        if not name and _is_one_word(place.type):  # A roll or an answer goes by how it is written.
            name = " ".join(place.span.text.split())
        if not name or isinstance(place.type, CodeType):
            return None
        text = self._text(value, place.type, state)
        is_number = value is not None and types.present(place.type) in _NUMBERS
        shown = int(text) if is_number else text
        return f"{owner.id}.{name}" if owner else name, shown

    def _text(self, frozen: Value, type_: Type, state: int) -> str:
        world = self._explorer.runner.world
        world.state = state
        return text_of(thaw(world.as_they_stand(frozen)), type_) or "none"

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
            named = zip(runner.wait_at(then).saved, saved, strict=True)
            yield from ((None, local, value) for local, value in named)


def _is_one_word(type_: Type) -> bool:
    inner = types.present(type_)
    return inner in (INT, BOOL, TEXT) or isinstance(inner, Enumeration) or types.is_record(inner)
