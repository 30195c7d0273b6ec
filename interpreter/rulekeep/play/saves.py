"""Saves: a session as versioned JSON, and the way back."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from rulekeep.play.checkpoints.restoring import Unusable
from rulekeep.play.checkpoints.snapshots import SECTIONS, Snapshot
from rulekeep.play.files import write_whole
from rulekeep.play.log import Answer, Face, Move
from rulekeep.play.session import Diverged, Session
from rulekeep.play.setup import Playable, Setup, pack_named_in
from rulekeep.runtime.errors import RuleError
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic, InvalidInput, printable
from rulekeep_dsl.packs.locate import manifest_path
from rulekeep_dsl.packs.schema import Schema
from rulekeep_dsl.source import Fragment, Source, Span

FORMAT = 1


def _object(required: Schema, optional: Schema | None = None) -> Schema:
    return {
        "type": "object",
        "required": list(required),
        "properties": required | (optional or {}),
        "additionalProperties": False,
    }


def _map_of(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


_TEXT: Schema = {"type": "string"}
_TEXTS: Schema = {"type": "array", "items": _TEXT}
_COUNT: Schema = {"type": "integer", "minimum": 0}
_VALUES: Schema = {"type": "object"}  # The packs' own types judge what is inside.
_CHECKPOINT = _object(
    {},
    {
        "dice": _COUNT,
        "answers": _COUNT,
        "rule": _TEXT,
        **dict.fromkeys(("arguments", *SECTIONS.values()), _VALUES),
        "entries": _map_of(_VALUES),
        "records": _map_of(
            _object({"kind": _TEXT, "id": _TEXT, "fields": _VALUES}, {"like": _TEXT})
        ),
        "unnamed": _map_of(_TEXTS),
    },
)
_MOVE: Schema = {
    "if": {"required": ["ask"]},
    "then": _object({"ask": _TEXT, "answer": _TEXT}),
    "else": _object({"sides": _COUNT, "face": _COUNT}),
}
SCHEMA = _object(
    {
        "format": {"const": FORMAT},
        "game": _TEXT,
        "packs": _TEXTS,
        "versions": _map_of(_TEXT),
        "start": _TEXT,
        "set": _TEXTS,
        "seed": {"type": "integer"},
        "own_dice": {"type": "boolean"},
        "checkpoint": _CHECKPOINT,
        "tail": {"type": "array", "items": _MOVE},
        "asking": {"type": ["string", "null"]},
        "result": {"type": ["string", "null"]},
    }
)


class BadSave(Exception):
    """A save is damaged, is too new, or needs what its packs no longer have."""


def save_text(session: Session, folder: Path) -> str:
    """`folder` is where it will be kept, which the packs' folders are relative to."""
    game, (checkpoint, tail) = session.game, session.since_checkpoint()
    document = {
        "format": FORMAT,
        "game": game.manifest.name if game.manifest else "",
        "packs": game.setup.packs_from(folder),
        "versions": {manifest.name: manifest.version for manifest in game.program.manifests},
        "start": game.setup.start,
        "set": list(game.setup.assignments),
        "seed": session.seed,
        "own_dice": session.own_dice,
        "checkpoint": checkpoint,
        "tail": [
            {"ask": move.question, "answer": move.id}
            if isinstance(move, Answer)
            else move._asdict()
            for move in tail
        ],
        "asking": _asking(session),
        "result": session.result,
    }
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in document.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def write_save(path: Path, session: Session) -> None:
    """Raises OSError, leaving the earlier save whole."""
    write_whole(path, save_text(session, path.resolve().parent))


def _asking(session: Session) -> str | None:
    return session.pause.question.key if session.pause else None


@dataclass(frozen=True)
class Save:
    """A save that is well formed. `name` is what messages call it."""

    name: str
    document: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> Save:
        if not path.is_file():
            _refuse(str(path), "is not an ordinary file")
        try:
            return cls.parse(path.read_bytes(), str(path))
        except OSError as error:
            _refuse(str(path), f"cannot be read: {error.strerror}")

    @classmethod
    def parse(cls, text: str | bytes, name: str) -> Save:
        try:
            document = _parsed(text)
            version = document.get("format") if isinstance(document, dict) else None
            if isinstance(version, int) and version > FORMAT:
                reads = f"this one reads format {FORMAT}"
                _refuse(name, f"is of format {version}, from a newer Rulekeep; {reads}")
            _validate(document, SCHEMA)
            for move in document["tail"]:
                if "face" in move and not 1 <= move["face"] <= move["sides"]:
                    raise ValueError(f"a d{move['sides']} has no face {move['face']}")
        except ValueError as error:
            _refuse(name, f"is damaged, or is not a save: {error}")
        return cls(name, document)

    @property
    def is_over(self) -> bool:
        return self.document["result"] is not None

    def setup(self) -> Setup:
        """Without its packs, which `packs` finds."""
        return Setup((), self.document["start"], self.document["set"])

    def is_of(self, setup: Setup, folder: Path) -> bool:
        """Whether it was played with just these packs, start and settings."""
        own = self.setup()
        return (own.start, set(own.assignments), set(self.document["packs"])) == (
            setup.start,
            set(setup.assignments),
            set(setup.packs_from(folder)),
        )

    def start(self) -> Fragment:
        """So that a mistake in it is reported under the save's name."""
        return Fragment.whole(Source(f"{self.name} (start)", self.document["start"]))

    def packs(self, folder: Path) -> list[Path]:
        """`folder` is where the save is kept."""
        found = {name: pack_named_in(folder, name) for name in self.document["packs"]}
        for reference in (name for name, pack in found.items() if not manifest_path(pack)):
            _refuse(self.name, f"needs the pack `{reference}`; if it has moved, name it with -p")
        return list(found.values())

    def resume(self, game: Playable) -> tuple[Session, list[str]]:
        """The session, and what the player should be told about how it differs from the save."""
        document = self.document
        if document["game"] not in ("", *(manifest.name for manifest in game.program.manifests)):
            _refuse(self.name, f"is a game of `{document['game']}`, which is not among the packs")
        session = Session(game, document["seed"], own_dice=document["own_dice"])
        notices = []
        try:
            if not self._replays(session):
                session.begin(document["checkpoint"])
                notices.append(
                    "The packs have changed since this was saved, "
                    "so play goes on from the last checkpoint before it."
                )
        except Unusable as error:
            _refuse(self.name, str(error))
        if session.dropped:
            gone = ", ".join(session.dropped)
            notices.append(f"These are no longer in the packs, and are left out: {gone}.")
        return session, notices

    def _replays(self, session: Session) -> bool:
        tail: list[Move] = [
            Answer(move["ask"], move["answer"]) if "ask" in move else Face(**move)
            for move in self.document["tail"]
        ]
        try:
            session.begin(self.document["checkpoint"], tail)
        except (Diverged, RuleError):
            return False
        arrived = _asking(session), session.result
        return session.log == tail and arrived == (self.document["asking"], self.document["result"])


def read_checkpoint(text: str, span: Span) -> Snapshot:
    """The checkpoint that a script begins at."""
    try:
        checkpoint: Snapshot = _parsed(text)
        _validate(checkpoint, _CHECKPOINT)
    except ValueError as error:
        message = f"this is not a checkpoint: {error}"
        raise InvalidInput([Diagnostic("error", Code.SCRIPT, message, span)]) from None
    return checkpoint


def _parsed(text: str | bytes) -> Any:
    def refuse_decimal(number: str) -> NoReturn:
        raise ValueError(f"{number} is not a whole number")

    try:
        return json.loads(text, parse_float=refuse_decimal, parse_constant=refuse_decimal)
    except json.JSONDecodeError as error:
        raise ValueError(f"it stops being JSON at line {error.lineno}") from None
    except (UnicodeDecodeError, RecursionError):
        raise ValueError("it is not JSON") from None


def _validate(document: Any, schema: Schema) -> None:
    from jsonschema import Draft202012Validator, exceptions  # Slow, and a new game never needs it.

    if fault := exceptions.best_match(Draft202012Validator(schema).iter_errors(document)):
        raise ValueError(f"{fault.message[-100:]} at {fault.json_path}")


def _refuse(name: str, reason: str) -> NoReturn:
    raise BadSave(printable(f"{name} {reason}")) from None
