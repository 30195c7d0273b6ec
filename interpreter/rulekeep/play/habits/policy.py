"""The policy that follows habits, as rules. It reads them from a setting."""

from __future__ import annotations

from collections.abc import Collection
from enum import IntEnum
from typing import Any

from rulekeep.play.habits.features import Feature, features_of
from rulekeep.play.habits.habit import MOST_STEPS, Habit, How, Lesson, Step
from rulekeep.play.habits.keys import Keys
from rulekeep.play.habits.several import adjusting
from rulekeep.simulate.additions import Additions, Operand
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.symbols import Effect, Entry, Local, Policy, Question, Routine, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, TEXT, UNKNOWN, ListOf, Struct, Type

_CONDITION = Struct("condition", (("feature", INT), ("low", INT), ("high", INT)))
_ROW = Struct(
    "row",
    (
        ("habit", INT),
        ("after", INT),
        ("opens", INT),
        ("conditions", ListOf(_CONDITION)),
        ("how", INT),
        ("number", INT),
        ("text", TEXT),
    ),
)
"""One step. It may be taken only `after` the row that `opens` that number, if that is not 0."""
_MOST_NOTES = 3_000
_MOST_NUMBERS_NOTED = 100
_MOST_OPTIONS_NOTED = 2_000
_EXPLORING_ONE_IN = 4


class Watch(IntEnum):
    """What the policy does besides answering."""

    NOTHING = 0
    NOTES = 1
    EXPLORES = 2
    """It takes notes, and now and then answers by lot."""


class HabitPolicy:
    """Adds `policy` to a program. Where no habit answers, `base` does, or else the default.
    If it `is_against` the expression, it plays for a no or a low number.

    `notes` gets, for each question of a watched run: its number, how many have been asked since the
    last roll, and the keys of its features, of its options and of its answer.
    """

    def __init__(self, more: Additions, name: str, base: Policy | None, is_against: bool) -> None:
        self.is_against = is_against
        self._more, self._base = more, base
        program, span = more.program, more.span
        self.questions = list(program.questions)
        self.keys = [Keys(program, question.option_type) for question in self.questions]
        self.features = [features_of(program, question) for question in self.questions]
        self._rows = more.variable(ListOf(ListOf(_ROW)), self._table(Lesson()), Storage.SETTING)
        self.unsettled = frozenset([self._rows])
        self._patience, self._longest, self._watch = (
            more.variable(INT, 0, Storage.SETTING) for _ in range(3)
        )
        self._asked, self._since_roll, self._way, self._barred = (
            more.variable(INT, 0) for _ in range(4)
        )
        self.notes = more.variable(ListOf(UNKNOWN), ())
        for routine, body in program.bodies.items():
            if Effect.ROLLS in program.effects[routine] and routine not in more.routines:
                program.bodies[routine] = self._noticing_rolls(body)
        self.policy = Policy(name, span, program.policies.called("first")[0].doc)
        for number, question in enumerate(self.questions):
            self.policy.answers[question] = self._answering(number, question)
        program.policies = Namespace.of(program.policies.noun, [*program.policies, self.policy])

    def settings(self, lesson: Lesson, watch: Watch = Watch.NOTHING) -> dict[Variable, t.Value]:
        """The values with which the policy plays by this lesson."""
        return {
            self._rows: self._table(lesson),
            self._patience: lesson.patience,
            self._longest: lesson.longest,
            self._watch: int(watch),
        }

    def takes_any(self, entries: Collection[Entry], habit: Habit) -> bool:
        steps = (step for step in habit.steps if step.how not in (How.PLACE, How.WITHOUT))
        return any(self.keys[step.question].entry(step.key) in entries for step in steps)

    def habits_for(self, entry: Entry) -> tuple[Habit, ...]:
        """Those that take the entry wherever it is offered."""
        found = []
        for number, (question, keys) in enumerate(zip(self.questions, self.keys, strict=True)):
            if keys.is_record and types.fits(entry.kind, keys.type):
                how = How.WITH if question.several else How.VALUE
                found.append(Habit((), (Step(number, how, keys.entries.index(entry) + 1),)))
        return tuple(found)

    def _table(self, lesson: Lesson) -> t.Value:
        """For each question, its rows. Those that go on with a way come first."""
        rows: list[list[t.Value]] = [[] for _ in self.questions]
        for habit, (conditions, steps) in enumerate(lesson.habits, 1):
            after = 0
            for place, (question, how, key) in enumerate(steps, 1):
                opens = habit * MOST_STEPS + place if place < len(steps) else 0
                tests = () if after else tuple(map(tuple, conditions))
                keys = (0, key) if isinstance(key, str) else (key, "")
                row = habit, after, opens, tests, int(how), *keys
                rows[question].insert(0 if after else len(rows[question]), row)
                after = opens
        return tuple(map(tuple, rows))

    def _noticing_rolls(self, block: t.Block) -> t.Block:
        def change(node: Any) -> Any:
            own = node
            match node:
                case t.Aside():
                    return node
                case t.If():
                    own, branches = node.condition, (node.then, node.otherwise)
                    node = t.If(node.span, own, *map(self._noticing_rolls, branches))
                case t.For():
                    own = node.items
                    node = t.For(node.span, node.local, own, self._noticing_rolls(node.body))
                case t.Loop():
                    return t.Loop(node.span, self._noticing_rolls(node.body))
            if any(isinstance(part, t.Roll) for part in t.walk(own)):
                return self._more.store(self._since_roll, 0), node
            return node

        return t.rebuild_all(block, change)

    # One question

    def _answering(self, number: int, question: Question) -> Routine:
        more = self._more
        arguments = tuple(map(build.get, question.parameters))
        feature = self._feature_reader(question, self.features[number])
        choosing = self._choosing(number, question, feature)
        body: list[t.Statement] = [more.count(self._asked), more.count(self._since_roll)]
        answer = build.held(more.call(choosing, *arguments), body)
        watched = more.call(self._watching(number, question, feature), *arguments, answer)
        is_watched = self._test(P.LESS, 0, more.read(self._watch))
        body += more.when(is_watched, self._give(watched)), self._give(answer)
        return more.routine(question.parameters, question.result, tuple(body))

    def _feature_reader(self, question: Question, features: list[Feature]) -> Routine:
        which = self._local(INT)
        body: list[t.Statement] = []
        for number, feature in enumerate(features):
            key = feature.keys.key_of(feature.value, is_tested=True)
            body.append(self._more.when(self._is(build.get(which), number), self._give(key)))
        ending = self._give(self._more.constant(0))
        return self._more.routine((*question.parameters, which), INT, (*body, ending))

    def _choosing(self, number: int, question: Question, feature: Routine) -> Routine:
        """A way that cannot be gone on with is barred, so that it is not begun again at once."""
        more, span = self._more, self._more.span
        arguments = tuple(map(build.get, question.parameters))
        body: list[t.Statement] = []
        after = build.held(more.read(self._way), body)
        habit = build.op(P.DIVIDE_DOWN, INT, after, more.constant(MOST_STEPS))
        barring = more.store(self._way, 0), more.store(self._barred, habit)
        body.append(more.when(self._test(P.LESS, 0, after), *barring))
        row, keys = build.get(self._local(_ROW)), self.keys[number]
        rows = build.op(P.ITEM, ListOf(_ROW), more.read(self._rows), more.constant(number + 1))
        answer = self._base_answer(question, arguments)
        if question.several:  # Each habit adjusts the answer, and the first has the last word.
            local = self._local(question.result)
            body.append(t.Set(span, local, answer))
            answer, rows = build.get(local), build.op(P.REVERSED, rows.type, rows)
            is_with = self._is(_part(row, "how"), int(How.WITH))
            acting = adjusting(more, question, keys, local, _key_in(row, keys), is_with)
        else:
            acting = self._taking(question, keys, row)
        turn = *self._skips(row, after, feature, arguments), *acting
        body.append(more.when(self._are_habits_on(), t.For(span, row.local, rows, turn)))
        body.append(self._give(answer))
        return more.routine(question.parameters, question.result, tuple(body))

    def _are_habits_on(self) -> t.Expression:
        read = self._more.read
        is_patient = self._test(P.AT_MOST, read(self._since_roll), read(self._patience))
        return build.both(is_patient, self._test(P.AT_MOST, read(self._asked), read(self._longest)))

    def _skips(
        self, row: t.Get, after: t.Expression, feature: Routine, arguments: tuple[t.Get, ...]
    ) -> t.Block:
        """Goes on to the next row, unless this one applies."""
        more, span = self._more, self._more.span
        skip, fits = t.Continue(span), self._local(BOOL)
        condition = build.get(self._local(_CONDITION))
        test: list[t.Statement] = []
        key = build.held(more.call(feature, *arguments, _part(condition, "feature")), test)
        is_low = self._test(P.LESS, key, _part(condition, "low"))
        is_high = self._test(P.LESS, _part(condition, "high"), key)
        failing = t.Set(span, fits, more.constant(False)), t.Break(span)
        test.append(more.when(build.one_of(is_low, is_high), *failing))
        is_barred = self._is(_part(row, "habit"), more.read(self._barred))
        beginning = (
            t.Set(span, fits, more.constant(True)),
            t.For(span, condition.local, _part(row, "conditions"), tuple(test)),
            more.when(build.negated(build.get(fits)), skip),
            more.when(is_barred, more.store(self._barred, 0), skip),
        )
        going_on = more.when(build.negated(self._is(_part(row, "after"), after)), skip)
        return (t.If(span, self._is(_part(row, "after"), 0), beginning, (going_on,)),)

    def _taking(self, question: Question, keys: Keys, row: t.Get) -> t.Block:
        """Returns the row's option, if it is allowed."""
        more, span = self._more, self._more.span
        arguments = tuple(map(build.get, question.parameters))
        how, number = _part(row, "how"), _part(row, "number")

        def take(value: t.Expression) -> t.Block:
            freeing = more.when(
                self._test(P.LESS, 0, _part(row, "after")), more.store(self._barred, 0)
            )
            return freeing, more.store(self._way, _part(row, "opens")), self._give(value)

        listing: list[t.Statement] = []
        choices = build.held(more.call(question.choices, *arguments), listing)
        count, place, found = build.op(P.COUNT, INT, choices), self._local(INT), self._local(INT)
        option = build.op(P.ITEM, question.result, choices, build.get(place))
        has_key = self._is(keys.key_of(option), _key_in(row, keys))
        is_placed = build.one_of(self._is(build.get(place), number), self._is(number, 0))
        is_wanted = t.Choose(span, BOOL, self._is(how, int(How.PLACE)), is_placed, has_key)
        stopping = more.when(self._is(how, int(How.FIRST)), t.Break(span))
        turn = more.when(is_wanted, t.Set(span, found, build.get(place)), stopping)
        chosen = build.op(P.ITEM, question.result, choices, build.get(found))
        listing += (
            t.Set(span, found, more.constant(0)),
            t.For(span, place, build.op(P.RANGE, ListOf(INT), more.constant(1), count), (turn,)),
            more.when(self._test(P.LESS, 0, build.get(found)), *take(chosen)),
        )
        if not keys.are_numbers:
            return tuple(listing)
        direct: list[t.Statement] = []
        value = build.held(keys.value_of(number), direct)
        direct.append(more.when(more.call(question.allows, *arguments, value), *take(value)))
        return (t.If(span, self._is(how, int(How.VALUE)), tuple(direct), tuple(listing)),)

    def _base_answer(self, question: Question, arguments: tuple[t.Get, ...]) -> t.Expression:
        more = self._more
        way = (self._base and self._base.answer_to(question)) or question.usual
        if isinstance(way, Routine):
            return more.call(way, *arguments)
        return self._by_place(question, arguments, is_drawn=way == "random")

    def _by_place(
        self, question: Question, arguments: tuple[t.Get, ...], *, is_drawn: bool
    ) -> t.Expression:
        """The first answer, or one by lot."""
        more, several = self._more, question.several
        body: list[t.Statement] = []
        if several:
            count: t.Expression = more.call(several.how_many, *arguments)
        else:
            choices = build.held(more.call(question.choices, *arguments), body)
            count = build.op(P.COUNT, INT, choices)
        place = t.Lot(more.span, INT, count) if is_drawn else more.constant(1)
        if several:
            return more.call(several.at, *arguments, place)
        return build.do(body, build.op(P.ITEM, question.result, choices, place))

    def _watching(self, number: int, question: Question, feature: Routine) -> Routine:
        """Takes the answer that would be given, and gives the one that is."""
        more, span, keys = self._more, self._more.span, self.keys[number]
        arguments = tuple(map(build.get, question.parameters))
        given, answer = self._local(question.result), self._local(question.result)
        body: list[t.Statement] = [t.Set(span, answer, build.get(given))]
        listing = question.several.options if question.several else question.choices
        choices = build.held(more.call(listing, *arguments), body)
        is_turn = self._is(t.Lot(span, INT, more.constant(_EXPLORING_ONE_IN)), 1)
        explores = build.both(self._is(more.read(self._watch), int(Watch.EXPLORES)), is_turn)
        drawing = t.Set(span, answer, self._by_place(question, arguments, is_drawn=True))
        body.append(more.when(build.both(self._are_habits_on(), explores), drawing))

        count = build.op(P.COUNT, INT, choices)
        most = more.constant(_MOST_NUMBERS_NOTED if keys.are_ordered else _MOST_OPTIONS_NOTED)
        rest = build.op(P.MAX, INT, most, build.op(P.SUBTRACT, INT, count, more.constant(1)))
        ends = (
            build.op(how, choices.type, choices, n) for how, n in ((P.TAKE, most), (P.DROP, rest))
        )
        features = (
            more.call(feature, *arguments, more.constant(place))
            for place in range(len(self.features[number]))
        )
        parts = (
            more.constant(number),
            more.read(self._since_roll),
            build.struct(ListOf(INT), span, *features),
            keys.keys_of(build.op(P.JOIN_LISTS, choices.type, *ends)),
            (keys.keys_of if question.several else keys.key_of)(build.get(answer)),
        )
        noting: list[t.Statement] = []
        note = build.held(build.struct(ListOf(UNKNOWN), span, *parts), noting)
        noting.append(more.store(self.notes, build.appended(more.read(self.notes), note)))
        has_room = self._test(P.AT_MOST, more.read(self._asked), _MOST_NOTES)
        body += more.when(has_room, *noting), self._give(build.get(answer))
        return more.routine((*question.parameters, given), question.result, tuple(body))

    # Shorthands

    def _local(self, type_: Type) -> Local:
        return Local("", type_, self._more.span)

    def _give(self, value: t.Expression) -> t.Return:
        return t.Return(self._more.span, value)

    def _test(self, primitive: P, left: Operand, right: Operand) -> t.Op:
        return build.op(primitive, BOOL, self._more.operand(left), self._more.operand(right))

    def _is(self, left: Operand, right: Operand) -> t.Op:
        return self._test(P.EQUAL, left, right)


def _key_in(row: t.Get, keys: Keys) -> t.Expression:
    return _part(row, "number" if keys.are_numbers else "text")


def _part(struct: t.Get, name: str) -> t.GetPart:
    assert isinstance(struct.type, Struct)
    place = [part for part, _ in struct.type.parts].index(name)
    return t.GetPart(struct.span, struct.type.parts[place][1], struct, place)
