"""Habits in words."""

from __future__ import annotations

from rulekeep.play.habits.features import Feature, Sort
from rulekeep.play.habits.habit import NO_LEAST, NO_MOST, Condition, Habit, How, Lesson, Step
from rulekeep.play.habits.keys import Keys
from rulekeep.play.habits.policy import HabitPolicy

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
    entry = keys.entry(key)
    return keys.name_of(entry) if entry else keys.written(key)


def _option(policy: HabitPolicy, step: Step) -> str:
    keys = policy.keys[step.question]
    if step.how in (How.WITH, How.WITHOUT):
        return (
            f"as {'many' if step.how is How.WITH else 'few'} `{keys.written(step.key)}` as allowed"
        )
    if step.how is not How.PLACE:
        return f"{'the last ' if step.how is How.LAST else ''}`{keys.written(step.key)}`"
    if keys.are_ordered:
        return "the lowest number" if step.key else "the highest number"
    return f"the {_PLACES[int(step.key)]} option"


def _test(feature: Feature, condition: Condition) -> str:
    _, low, high = condition
    subject = "the default" if feature.sort is Sort.DEFAULT else f"`{feature.name}`"
    if low == NO_LEAST:
        return f"{subject} is {high} or less"
    if high == NO_MOST:
        return f"{subject} is {low} or more"
    return f"{subject} is `{feature.keys.written(low)}`"
