"""Habits in words."""

from __future__ import annotations

from rulekeep.play.habits.features import Feature, Sort
from rulekeep.play.habits.habit import NO_LEAST, NO_MOST, Condition, Habit, How, Lesson, Step
from rulekeep.play.habits.keys import Keys
from rulekeep.play.habits.policy import HabitPolicy
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.requests import Request

_PLACES = "last", "first", "second", "third", "fourth"


def sentences(policy: HabitPolicy, lesson: Lesson) -> list[str]:
    """One for each habit, by question. Those of one question stay in the order they are tried."""
    ordered = sorted(lesson.habits, key=lambda habit: habit.question)
    return [_sentence(policy, habit) for habit in ordered]


def _sentence(policy: HabitPolicy, habit: Habit) -> str:
    features = policy.features[habit.question]
    who, tests = "", []
    for condition in habit.conditions:
        if (feature := features[condition.feature]).sort is Sort.PARTICIPANT:
            who = f"{_name(feature.keys, condition.low)} takes"
        else:
            tests.append(_test(feature, condition))
    is_personal = bool(features) and features[0].sort is Sort.PARTICIPANT
    who = who or ("everyone takes" if is_personal else "take")
    way = " and then ".join(_option(policy, step) for step in habit.steps)
    when = f" if {' and '.join(tests)}" if tests else ""
    whose = " (against)" if policy.is_against else ""
    return f"At `{policy.questions[habit.question]}`{whose}, {who} {way}{when}."


def _name(keys: Keys, key: int) -> str:
    """A name that two entries share gives way to the id."""
    if not (entry := keys.entry(key)):
        return keys.written(key)
    name = keys.name_of(entry)
    return name if [*map(keys.name_of, keys.entries)].count(name) == 1 else f"`{entry.id}`"


def _option(policy: HabitPolicy, step: Step) -> str:
    keys = policy.keys[step.question]
    if step.how in (How.WITH, How.WITHOUT):
        return (
            f"as {'many' if step.how is How.WITH else 'few'} `{keys.written(step.key)}` as allowed"
        )
    if step.how is not How.PLACE:
        return f"{'the last ' if step.how is How.LAST else ''}`{keys.written(step.key)}`"
    calls = list(t.each(t.HostCall, *policy.program.bodies[policy.questions[step.question].menu]))
    if not keys.are_ordered or any(call.request is Request.OPTION for call in calls):
        return f"the {_PLACES[int(step.key)]} option"  # Options need not be listed by size.
    if step.key:
        return "the lowest number"
    ends = (call.arguments[1] for call in calls if call.request is Request.NUMBER)
    is_open = all(isinstance(end, t.Const) and end.value is None for end in ends)
    return "the tenth lowest number" if is_open else "the highest number"


def _test(feature: Feature, condition: Condition) -> str:
    _, low, high = condition
    subject = "the default" if feature.sort is Sort.DEFAULT else f"`{feature.name}`"
    if low == NO_LEAST:
        return f"{subject} is {high} or less"
    if high == NO_MOST:
        return f"{subject} is {low} or more"
    return f"{subject} is `{feature.keys.written(low)}`"
