"""The policy that follows habits, as rules. It reads them from a setting."""

from __future__ import annotations

from collections.abc import Collection
from enum import IntEnum
from typing import Any

from rulekeep.play.habits.features import Feature, features_of
from rulekeep.play.habits.habit import MOST_STEPS, Habit, How, Lesson, Step
from rulekeep.play.habits.keys import Keys
from rulekeep.play.habits.several import adjusting
from rulekeep.simulate.additions import Additions
from rulekeep_dsl.roles import Storage
from rulekeep_dsl.typed import build, types
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.names import Namespace
from rulekeep_dsl.typed.symbols import Effect, Entry, Policy, Question, Routine, Variable
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import BOOL, INT, TEXT, UNKNOWN, ListOf, Struct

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
        self.program = program = more.program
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
                program.bodies[routine] = t.rebuild_all(body, self._noticing_rolls)
        self.policy = Policy(name, more.span, program.policies.called("first")[0].doc)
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

    def _noticing_rolls(self, node: Any) -> Any:
        """A statement that itself rolls first starts the count of questions again."""
        if isinstance(node, t.Aside | t.Typed):
            return node
        own = (part for part in t.children(node) if isinstance(part, t.Typed))
        noticing = [self._more.store(self._since_roll, 0)] if any(t.each(t.Roll, *own)) else []
        return *noticing, t.rebuild(node, self._noticing_rolls)

    # One question

    def _answering(self, number: int, question: Question) -> Routine:
        more = self._more
        feature = self._feature_reader(question, self.features[number])
        choosing = self._choosing(number, question, feature)
        body: list[t.Statement] = [more.add(self._asked), more.add(self._since_roll)]
        answer = build.held(build.call_for(question, choosing), body)
        watched = build.call_for(question, self._watching(number, question, feature), answer)
        is_watched = build.less(0, self._watch)
        body += more.when(is_watched, more.give(watched)), more.give(answer)
        return more.routine(question.parameters, question.result, tuple(body))

    def _feature_reader(self, question: Question, features: list[Feature]) -> Routine:
        more, which = self._more, self._more.local(INT)
        keys = (feature.keys.key_of(feature.value, is_tested=True) for feature in features)
        body = (more.when(build.equal(which, at), more.give(key)) for at, key in enumerate(keys))
        return more.routine((*question.parameters, which), INT, (*body, more.give(0)))

    def _choosing(self, number: int, question: Question, feature: Routine) -> Routine:
        """A way that cannot be gone on with is barred, so that it is not begun again at once."""
        more = self._more
        body: list[t.Statement] = []
        after = build.held(more.value(self._way), body)
        habit = build.op(P.DIVIDE_DOWN, INT, after, MOST_STEPS)
        barring = more.store(self._way, 0), more.store(self._barred, habit)
        body.append(more.when(build.less(0, after), *barring))
        row, keys = build.get(more.local(_ROW)), self.keys[number]
        rows = build.op(P.ITEM, ListOf(_ROW), self._rows, number + 1)
        answer = self._base_answer(question)
        if question.several:  # Each habit adjusts the answer, and the first has the last word.
            local = more.local(question.result)
            body.append(more.store(local, answer))
            answer, rows = build.get(local), build.op(P.REVERSED, rows.type, rows)
            is_with = build.equal(_part(row, "how"), int(How.WITH))
            acting = adjusting(more, question, keys, local, _key_in(row, keys), is_with)
        else:
            acting = self._taking(question, keys, row)
        turn = *self._skips(question, row, after, feature), *acting
        body.append(more.when(self._are_habits_on(), more.loop(row.local, rows, *turn)))
        body.append(more.give(answer))
        return more.routine(question.parameters, question.result, tuple(body))

    def _are_habits_on(self) -> t.Expression:
        is_patient = build.op(P.AT_MOST, BOOL, self._since_roll, self._patience)
        return build.both(is_patient, build.op(P.AT_MOST, BOOL, self._asked, self._longest))

    def _skips(
        self, question: Question, row: t.Get, after: t.Expression, feature: Routine
    ) -> t.Block:
        """Goes on to the next row, unless this one applies."""
        more, span = self._more, self._more.span
        skip, fits = t.Continue(span), more.local(BOOL)
        condition = build.get(more.local(_CONDITION))
        test: list[t.Statement] = []
        key = build.held(build.call_for(question, feature, _part(condition, "feature")), test)
        is_low = build.less(key, _part(condition, "low"))
        is_high = build.less(_part(condition, "high"), key)
        failing = more.store(fits, False), t.Break(span)
        test.append(more.when(build.one_of(is_low, is_high), *failing))
        is_barred = build.equal(_part(row, "habit"), self._barred)
        beginning = (
            more.store(fits, True),
            more.loop(condition.local, _part(row, "conditions"), *test),
            more.unless(fits, skip),
            more.when(is_barred, more.store(self._barred, 0), skip),
        )
        going_on = more.unless(build.equal(_part(row, "after"), after), skip)
        return (t.If(span, build.equal(_part(row, "after"), 0), beginning, (going_on,)),)

    def _taking(self, question: Question, keys: Keys, row: t.Get) -> t.Block:
        """Returns the row's option, if it is allowed."""
        more, span = self._more, self._more.span
        how, number = _part(row, "how"), _part(row, "number")

        def take(value: t.Expression) -> t.Block:
            freeing = more.when(build.less(0, _part(row, "after")), more.store(self._barred, 0))
            return freeing, more.store(self._way, _part(row, "opens")), more.give(value)

        listing: list[t.Statement] = []
        choices = build.held(build.call_for(question, question.choices), listing)
        count, place, found = build.count(choices), more.local(INT), more.local(INT)
        option = build.op(P.ITEM, question.result, choices, place)
        has_key = build.equal(keys.key_of(option), _key_in(row, keys))
        is_placed = build.one_of(build.equal(place, number), build.equal(number, 0))
        is_wanted = t.Choose(span, BOOL, build.equal(how, int(How.PLACE)), is_placed, has_key)
        stopping = more.when(build.equal(how, int(How.FIRST)), t.Break(span))
        turn = more.when(is_wanted, more.store(found, place), stopping)
        chosen = build.op(P.ITEM, question.result, choices, found)
        listing += (
            more.store(found, 0),
            more.loop(place, build.op(P.RANGE, ListOf(INT), 1, count), turn),
            more.when(build.less(0, found), *take(chosen)),
        )
        if not keys.are_numbers:
            return tuple(listing)
        direct: list[t.Statement] = []
        value = build.held(keys.value_of(number), direct)
        direct.append(more.when(build.call_for(question, question.allows, value), *take(value)))
        return (t.If(span, build.equal(how, int(How.VALUE)), tuple(direct), tuple(listing)),)

    def _base_answer(self, question: Question) -> t.Expression:
        way = (self._base and self._base.answer_to(question)) or question.usual
        if isinstance(way, Routine):
            return build.call_for(question, way)
        return self._by_place(question, is_drawn=way == "random")

    def _by_place(self, question: Question, *, is_drawn: bool) -> t.Expression:
        """The first answer, or one by lot."""
        body: list[t.Statement] = []
        count, answer_at = build.answers_to(question, body)
        return build.do(body, answer_at(self._more.lot(count) if is_drawn else self._more.value(1)))

    def _watching(self, number: int, question: Question, feature: Routine) -> Routine:
        """Takes the answer that would be given, and gives the one that is."""
        more, span, keys = self._more, self._more.span, self.keys[number]
        given, answer = more.local(question.result), more.local(question.result)
        body: list[t.Statement] = [more.store(answer, given)]
        listing = question.several.options if question.several else question.choices
        choices = build.held(build.call_for(question, listing), body)
        is_turn = build.equal(more.lot(_EXPLORING_ONE_IN), 1)
        explores = build.both(build.equal(self._watch, int(Watch.EXPLORES)), is_turn)
        drawing = more.store(answer, self._by_place(question, is_drawn=True))
        body.append(more.when(build.both(self._are_habits_on(), explores), drawing))

        count = build.count(choices)
        most = _MOST_NUMBERS_NOTED if keys.are_ordered else _MOST_OPTIONS_NOTED
        rest = build.op(P.MAX, INT, most, build.op(P.SUBTRACT, INT, count, 1))
        ends = (
            build.op(how, choices.type, choices, n) for how, n in ((P.TAKE, most), (P.DROP, rest))
        )
        features = (
            build.call_for(question, feature, more.value(place))
            for place in range(len(self.features[number]))
        )
        parts = (
            more.value(number),
            more.value(self._since_roll),
            build.struct(ListOf(INT), span, *features),
            keys.keys_of(build.op(P.JOIN_LISTS, choices.type, *ends)),
            (keys.keys_of if question.several else keys.key_of)(build.get(answer)),
        )
        noting: list[t.Statement] = []
        note = build.held(build.struct(ListOf(UNKNOWN), span, *parts), noting)
        noting.append(more.store(self.notes, build.appended(more.value(self.notes), note)))
        has_room = build.op(P.AT_MOST, BOOL, self._asked, _MOST_NOTES)
        body += more.when(has_room, *noting), more.give(answer)
        return more.routine((*question.parameters, given), question.result, tuple(body))


def _key_in(row: t.Get, keys: Keys) -> t.Expression:
    return _part(row, "number" if keys.are_numbers else "text")


def _part(struct: t.Get, name: str) -> t.GetPart:
    assert isinstance(struct.type, Struct)
    place = [part for part, _ in struct.type.parts].index(name)
    return t.GetPart(struct.span, struct.type.parts[place][1], struct, place)
