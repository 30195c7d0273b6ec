"""One live state that lines of code are run on, one after another.

Between lines the state is a snapshot, by name. Each line gets a new machine, and its snapshot is
kept only if it ends well. So a mistake changes nothing, and the packs can change under the state.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random

from rulekeep import loading
from rulekeep.backends.python.module import compile_module
from rulekeep.exact import odds_of_call
from rulekeep.play.checkpoints import restoring, snapshots
from rulekeep.play.checkpoints.baseline import Baseline
from rulekeep.play.checkpoints.reading import by_key
from rulekeep.play.checkpoints.snapshots import Snapshot
from rulekeep.play.players import PolicyPlayer
from rulekeep.play.seating import player_for
from rulekeep.play.seats import Seats
from rulekeep.query.findings import Findings
from rulekeep.query.odds import quantity_of
from rulekeep.query.query import Query
from rulekeep.runtime.dice import SeededDice
from rulekeep.runtime.events import Event
from rulekeep.runtime.host import Host
from rulekeep.runtime.machine import Machine
from rulekeep.runtime.outcomes import data_fields
from rulekeep.runtime.run import Pause, Run
from rulekeep.runtime.values import Deferred, Record, described
from rulekeep_dsl.checker.lines import Line, check_line
from rulekeep_dsl.source import Fragment, Source
from rulekeep_dsl.typed import types
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Local, Policy
from rulekeep_dsl.typed.tree import Value
from rulekeep_dsl.typed.types import NOTHING, Type


class Workbench:
    def __init__(self, query: Query, seed: int) -> None:
        self._query = query
        self._dice, self._random = SeededDice(seed), Random(seed)
        self._state: Snapshot = query.start or {}
        self._numbers = count(1)
        self.variables: list[Local] = []
        self.program = Program()
        self.reload()
        query.refuse_hidden(self.program)

    def run(self, text: str, show: Callable[[Event], None]) -> list[str]:
        """The lines that describe its result, if it has one."""
        line, dice = self._checked(text), replace(self._dice)
        host, baseline, restored = self._set_up(line, dice)
        policy = self._policy_in(line.program)

        def flush() -> None:
            for event in host.take_events():
                show(event)

        def answer(pause: Pause) -> Value:
            flush()
            return pause.ask_policy(policy, self._random)

        try:
            result, *values = Run(host, line.routine, restored.arguments).finish(answer)
        finally:
            flush()
        described_lines = (
            [] if line.result is NOTHING else _parts(host.machine, result, line.result)
        )
        held = {
            (local.name, local.type): value
            for local, value in zip(line.variables, values, strict=True)
        }
        self._state = snapshots.take_holding(baseline, held)
        self.variables, self._dice = line.variables, dice
        return described_lines

    def odds(self, text: str) -> Findings:
        line = self._checked(text, alone=True)
        host, _, restored = self._set_up(line, SeededDice(0))
        call, policy = Deferred(line.routine, restored.arguments), self._policy_in(line.program)
        found = odds_of_call(host.machine, call, policy)
        return Findings(quantity_of(host.machine, text, line.result, found), [], 0)

    def reload(self) -> list[str]:
        """Reads the packs again, and names what they have lost. If it fails, nothing changes."""
        program = loading.load(self._query.packs, self._query.assignments).runnable()
        self._policy_in(program)
        retyped = ((local, self._type_in(program, local.type)) for local in self.variables)
        variables = [replace(local, type=type_) for local, type_ in retyped if type_]
        line = check_line(program, Fragment.whole(Source("reload", "pass")), variables)
        *_, restored = self._set_up(line, self._dice)
        self.program, self.variables = program, variables
        return restored.losses.left_out

    def _type_in(self, program: Program, type_: Type) -> Type | None:
        """The type of the same name there. A tuple must have no part that is new or changed."""
        there = partial(self._type_in, program)
        match type_:
            case types.Kind() | types.Enumeration():
                return by_key(program.types).get(type_.key)
            case types.ListOf(inner) | types.Optional(inner) | types.DiceOf(inner):
                return (found := there(inner)) and type(type_)(found)  # type: ignore[arg-type]
            case types.MapOf(key, item):
                new_key, new_item = there(key), there(item)
                return new_key and new_item and types.MapOf(new_key, new_item)
            case types.Struct(name, parts):
                new = types.Struct(name, tuple((at, it) for at, of in parts if (it := there(of))))
                keys = (each.key for each in self.program.tuples if each.type == type_)
                if declared := by_key(program.tuples).get(next(keys, "")):
                    held = {program.place_in(declared.type, part): of for part, of in new.parts}
                    fits = all(held.get(at) == it.type for at, it in enumerate(declared.parts))
                    return declared.type if fits else None
                return new if len(new.parts) == len(parts) else None
        return type_

    def _checked(self, text: str, *, alone: bool = False) -> Line:
        fragment = Fragment.whole(Source(f"input {next(self._numbers)}", text))
        return check_line(self.program, fragment, self.variables, alone=alone)

    def _policy_in(self, program: Program) -> Policy | None:
        seats = Seats.of(program, self._query.seats, self._query.policy)
        if not isinstance(player := player_for(program, seats), PolicyPlayer):
            raise loading.Misuse(
                f"`{player}` plays by trial, and the REPL answers only by a policy that is written "
                "in rules; `run` and `sim` take it"
            )
        return player.policy

    def _set_up(self, line: Line, dice: SeededDice) -> tuple[Host, Baseline, restoring.Restored]:
        """A new machine for the line, with the state put back in it."""
        host = Host(compile_module(line.program, [line.routine]), dice)
        baseline = Baseline(host.machine)
        try:
            return host, baseline, restoring.restore(baseline, self._state, line.routine)
        except restoring.Unusable as error:
            raise loading.Misuse(error.said_of("the state")) from None


def _parts(machine: Machine, value: Value, type_: Type) -> list[str]:
    lines = [described(value, type_)]
    if isinstance(value, Record):
        fields = data_fields(machine.kind_of(value))
        lines += (
            f"  {field}: {described(machine.get(value, field), field.type)}" for field in fields
        )
    return lines
