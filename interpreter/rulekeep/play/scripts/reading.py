"""Reads a script: answers by id, with dice and expectations. Each part keeps its place."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from rulekeep.play.checkpoints.snapshots import Snapshot
from rulekeep.play.saves.formats import Damaged, read_snapshot
from rulekeep.play.scripts.recording import FORMAT
from rulekeep.play.setup import CAMPAIGN, Setup, pack_named_in
from rulekeep.runtime import several
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import InvalidInput, Problems, mistake
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.packs.data import Data, Mapping, Scalar, Sequence, read_yaml, scalars
from rulekeep_dsl.packs.files import read_source
from rulekeep_dsl.packs.locate import manifest_path
from rulekeep_dsl.packs.schema import TEXTS, Schema, locate, validated
from rulekeep_dsl.source import COMMAND_LINE, Source, Span

_DIE = re.compile(r"^(?:d([0-9]{1,9})=)?([0-9]{1,9})$")
_TEXT: Schema = {"type": "string"}
_STEP: Schema = {
    "type": "object",
    "additionalProperties": False,
    "minProperties": 1,
    "dependentRequired": {"answer": ["ask"], "until": ["policy"], "seat": ["policy"]},
    "properties": {
        **dict.fromkeys(("ask", "policy", "until", "command", "result"), _TEXT),
        **dict.fromkeys(("answer", "seat", "expect", "said"), TEXTS),
        "do": {"type": "string", "enum": ["auto", "again", "undo", "back"]},
        "way_on": {"type": "boolean", "const": True, "description": "write `way_on: true`"},
        "dice": {
            "type": "array",
            "items": {**_TEXT, "pattern": _DIE.pattern, "description": "write `15` or `d20=15`"},
        },
    },
}
SCHEMA: Schema = {
    "type": "object",
    "required": ["format", "steps"],
    "additionalProperties": False,
    "properties": {
        "format": {"type": "integer", "minimum": 1, "description": f"write `format: {FORMAT}`"},
        "packs": {"type": "array", "items": _TEXT},
        "start": _TEXT,
        "set": {"type": "array", "items": _TEXT},
        "checkpoint": _TEXT,
        "seed": {"type": "integer"},
        "all_dice": {"type": "boolean"},
        "steps": {"type": "array", "items": _STEP},
    },
}


class GivenDie(NamedTuple):
    span: Span
    sides: int | None
    face: int


@dataclass(frozen=True)
class Step:
    span: Span
    ask: Scalar | None = None
    answer: Scalar | None = None
    policy: Scalar | None = None
    do: Scalar | None = None
    until: Scalar | None = None
    command: Scalar | None = None
    way_on: Scalar | None = None
    result: Scalar | None = None
    seat: tuple[Scalar, ...] = ()
    expect: tuple[Scalar, ...] = ()
    said: tuple[Scalar, ...] = ()
    dice: tuple[GivenDie, ...] = ()

    @property
    def acts(self) -> bool:
        return bool(self.answer or self.policy or self.do)


@dataclass(frozen=True)
class Script:
    span: Span
    setup: Setup
    start: Scalar | None
    checkpoint: Snapshot | None
    seed: int
    all_dice: bool
    steps: tuple[Step, ...]
    set_at: dict[Source, Span]
    """Where each of its assignments is written."""

    @contextmanager
    def owning_errors(self) -> Iterator[None]:
        """Meanwhile an error in one of its assignments is reported at the script's own line."""
        try:
            yield
        except InvalidInput as refusal:
            placed = [
                replace(found, span=self.set_at.get(found.span.source, found.span))
                for found in refusal.diagnostics
            ]
            raise InvalidInput(placed) from None


def read_script(path: Path, *, with_packs: bool = True) -> Script:
    """Raises `InvalidInput`. Without `with_packs`, the packs that it names need not be there."""
    problems = Problems()
    source = read_source(path, COMMAND_LINE, problems)
    data = read_yaml(source, problems) if source else None
    problems.raise_errors()
    assert data is not None
    version = data.get("format") if isinstance(data, Mapping) else None
    if isinstance(version, Scalar) and (version.as_int() or 0) > FORMAT:
        message = f"this script is of format {version.text}, and this Rulekeep reads {FORMAT}"
        problems.error(Code.SCRIPT, message, version.span, "upgrade Rulekeep")
        problems.raise_errors()
    plain = validated(data, SCHEMA, problems)
    problems.raise_errors()
    assert isinstance(data, Mapping)

    named = scalars(data.get("packs")) if with_packs else ()
    packs = [_pack(path.resolve().parent, name, problems) for name in named]
    steps = tuple(_step(locate(data, ["steps", at])) for at in range(len(plain["steps"])))
    for at, step in enumerate(steps):
        _check_step(step, problems, is_first=at == 0)
    start, checkpoint = (next(iter(scalars(data.get(k))), None) for k in ("start", "checkpoint"))
    problems.raise_errors()
    assigned = [(Assignment.parse(each.text), each.span) for each in scalars(data.get("set"))]
    return Script(
        data.pairs["steps"][0].span,
        Setup(packs, plain.get("start", CAMPAIGN), [assignment for assignment, _ in assigned]),
        start,
        checkpoint and _checkpoint(checkpoint),
        plain.get("seed", 0),
        plain.get("all_dice", False),
        steps,
        {assignment.source: span for assignment, span in assigned},
    )


def _pack(folder: Path, name: Scalar, problems: Problems) -> Path:
    found = pack_named_in(folder, name.text)
    if not manifest_path(found):
        message = f"`{name.text}` is neither a bundled pack nor a pack's folder"
        problems.error(Code.UNKNOWN_PACK, message, name.span, "a folder is relative to the script")
    return found


def _checkpoint(written: Scalar) -> Snapshot:
    try:
        return read_snapshot(written.text)
    except Damaged as error:
        raise mistake(Code.SCRIPT, f"this is not a checkpoint: {error}", written.span) from None


def _step(data: Data) -> Step:
    assert isinstance(data, Mapping)
    fields: dict[str, Any] = {key.text: value for key, value in data}
    fields |= {key: tuple(scalars(data.get(key))) for key in ("seat", "expect", "said")}
    if isinstance(listed := data.get("answer"), Sequence):
        fields["answer"] = Scalar(listed.span, several.id_of(id_.text for id_ in scalars(listed)))
    fields["dice"] = tuple(
        GivenDie(die.span, int(match[1]) if match[1] else None, int(match[2]))
        for die in scalars(data.get("dice"))
        if (match := _DIE.match(die.text))
    )
    return Step(data.span, **fields)


def _check_step(step: Step, problems: Problems, *, is_first: bool) -> None:
    for second in [act for act in (step.answer, step.policy, step.do) if act][1:2]:
        message = "a step has only one of `answer`, `policy` and `do`"
        problems.error(Code.SCRIPT, message, second.span)
    if step.dice and not (step.acts or is_first):
        hint = "put them in the step whose answer leads to the roll"
        problems.error(Code.SCRIPT, "nothing is rolled in this step", step.dice[0].span, hint)
