"""Writes a script that replays a game: one line for each answer, with the dice that followed it."""

from __future__ import annotations

import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from rulekeep import files
from rulekeep.loading import Misuse
from rulekeep.play.log import Answer, Move
from rulekeep.play.session import Session
from rulekeep.play.setup import CAMPAIGN, Setup
from rulekeep_dsl.packs.locate import manifest_path
from rulekeep_dsl.typed.names import split

FORMAT = 1
_NEEDS_NO_QUOTES = re.compile(r"(?!null$|Null$|NULL$)-?[\w./][\w./=()+-]*")


def write_script(
    path: Path,
    setup: Setup,
    seed: int,
    log: Iterable[Move],
    *,
    last_step: Mapping[str, str],
    checkpoint: Mapping[str, Any] | None = None,
    all_dice: bool = True,
    comment: str = "",
) -> None:
    """Writes the log as a script. It replaces only a recording, and otherwise raises OSError.

    `last_step` holds any checks to make after the log, and `checkpoint` is where a game that was
    resumed from a save began. Without `all_dice`, the seed rolls any that the log lacks.
    """
    lines = [f"# {line}".rstrip() for line in comment.splitlines()]
    lines += [f"format: {FORMAT}", f"packs: {_list(setup.packs_from(path.resolve().parent))}"]
    if setup.start != CAMPAIGN:
        lines.append(f"start: {_scalar(setup.start)}")
    if setup.assignments:
        lines.append(f"set: {_list(map(str, setup.assignments))}")
    if checkpoint:
        lines += ["checkpoint: |", f"  {json.dumps(checkpoint)}"]
    steps = [f"  - {{{step}}}" for step in _steps(log)]
    steps += (f"  - {key}: {_scalar(value)}" for key, value in last_step.items())
    lines += [f"seed: {seed}", f"all_dice: {json.dumps(all_dice)}"]
    lines += ["steps:", *steps] if steps else ["steps: []"]
    files.write(path, "\n".join(lines) + "\n", over=files.RECORDING)


def refuse_place_in_pack(path: Path, option: str) -> None:
    """Raises `Misuse` if a pack would read a script that is written at or under this path."""
    for place in (whole := Path(os.path.realpath(path)), *whole.parents):
        if manifest_path(place):
            raise Misuse(
                f"the pack in {place} would read {path} as content; give {option} a place "
                "outside that pack's folder, or in a folder whose name starts with a dot"
            )
        if place.name.startswith("."):
            return


def write_session(path: Path, session: Session) -> None:
    played = session.game.setup, session.seed, session.log
    write_script(
        path,
        *played,
        last_step={} if session.result is None else {"result": session.result},
        checkpoint=session.opening,
        all_dice=not session.wanted,
    )


def _steps(log: Iterable[Move]) -> Iterator[str]:
    steps: list[tuple[list[str], list[str]]] = [([], [])]
    for move in log:
        if isinstance(move, Answer):
            fields = [f"ask: {_scalar(split(move.question)[1])}", f"answer: {_scalar(move.id)}"]
            steps.append((fields, []))
        else:
            steps[-1][1].append(str(move))
    for fields, dice in steps:
        if fields or dice:
            yield ", ".join([*fields, f"dice: {_list(dice)}"] if dice else fields)


def _list(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(_scalar, texts))}]"


def _scalar(text: str) -> str:
    """Reading a file composes its accents, and refuses what cannot be seen, unless escaped."""
    quoted = json.dumps(text, ensure_ascii=False)
    if not (text.isprintable() and unicodedata.is_normalized("NFC", text)):
        return "".join(each if each.isascii() else f"\\U{ord(each):08x}" for each in quoted)
    return text if _NEEDS_NO_QUOTES.fullmatch(text) else quoted
