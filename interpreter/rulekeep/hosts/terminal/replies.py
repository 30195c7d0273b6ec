"""Reads what a player types as an answer: by number, name or prefix, in any case."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from rulekeep.play.subjects import folded
from rulekeep.runtime.events import Menu, Option
from rulekeep_dsl.diagnostics import either, suggest
from rulekeep_dsl.typed import types

_NUMBER = re.compile(r"[-+]?[0-9]{1,18}")


class InvalidReply(Exception):
    """What was typed cannot be acted on. The message tells the player why."""


def number_in(typed: str) -> int | None:
    typed = typed.replace("\u2212", "-").replace("\u2013", "-")
    return int(typed) if _NUMBER.fullmatch(typed) else None


def keys_of(menu: Menu) -> list[str]:
    """The number that picks each option. Where answers are numbers, one never means another."""
    if menu.numbers or types.present(menu.question.result) is types.INT:
        return [
            str(option.value) if isinstance(option.value, int) else "" for option in menu.options
        ]
    return [str(place) for place in range(1, len(menu.options) + 1)]


def _names(option: Option) -> tuple[str, str]:
    return folded(option.label), folded(option.id)


def exact_answer(menu: Menu, typed: str) -> str | None:
    """The id that Enter, a number or a whole name stands for."""
    if not typed:
        allowed = [option.id for option in menu.options if option.refusal is None]
        if menu.default is None and (menu.numbers or len(allowed) != 1):
            raise InvalidReply(f"There is no default here. {_advice(menu)}")
        return allowed[0] if menu.default is None else menu.default
    if menu.longest_text and not (menu.options and typed in keys_of(menu)):
        return _matching(menu, typed, str.__eq__)
    if (number := number_in(typed)) is not None:
        keyed = zip(keys_of(menu), menu.options, strict=True)
        if id_ := _the_one([option for key, option in keyed if key == str(number)][:1], typed):
            return id_
        if any(number in span for span in menu.numbers):
            return str(number)
        raise InvalidReply(f"{number} is not on offer. {_advice(menu)}")
    if option := menu.option(typed):
        return _the_one([option], typed)
    return _matching(menu, typed, str.__eq__)


def partial_answer(menu: Menu, typed: str) -> str | None:
    """The id of the option that starts this way, or else has a word that does."""
    return _matching(menu, typed, str.startswith) or _matching(
        menu, typed, lambda name, start: f" {start}" in name
    )


def answer_to(menu: Menu, typed: str) -> str | None:
    return exact_answer(menu, typed) or partial_answer(menu, typed)


def not_understood(menu: Menu, typed: str, commands: Sequence[str]) -> InvalidReply:
    near = suggest(typed, [*(option.label for option in menu.options), *commands])
    advice = near[0].upper() + near[1:] if near.endswith("?") else _advice(menu)
    return InvalidReply(f"`{typed[:40]}` is not an answer here. {advice}")


def _matching(menu: Menu, typed: str, test: Callable[[str, str], bool]) -> str | None:
    wanted = folded(typed)
    found = [
        option
        for option in menu.options
        if wanted and any(test(name, wanted) for name in _names(option))
    ]
    return _the_one(found, typed)


def _the_one(found: Sequence[Option], typed: str) -> str | None:
    match [option for option in found if option.refusal is None]:
        case [only]:
            return only.id
        case [] if found:
            raise InvalidReply(f"{found[0].label} cannot be chosen: {found[0].refusal}")
        case []:
            return None
        case several:
            labels = either(option.label for option in several)
            raise InvalidReply(f"`{typed}` could be {labels}. Type more of it, or its number.")


def _advice(menu: Menu) -> str:
    ways = [str(span) for span in menu.numbers]
    if menu.longest_text:
        return "Type your answer, or `/help`."
    if menu.options:
        ways.append("a name from the list" if ways else "a number or a name from the list")
    return f"Type {either(ways)}, or `help`."
