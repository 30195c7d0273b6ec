"""Saves: a session as versioned JSON, and the way back."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from rulekeep import loading
from rulekeep.play.checkpoints import marks
from rulekeep.play.checkpoints.restoring import Unusable
from rulekeep.play.checkpoints.snapshots import Snapshot
from rulekeep.play.log import Answer, Face, Move
from rulekeep.play.saves.formats import CHECKPOINT, FORMAT, SCHEMA, migrated, parsed, validate
from rulekeep.play.session import Diverged, Session
from rulekeep.play.setup import Playable, Setup, pack_named_in
from rulekeep.runtime.errors import RuleError
from rulekeep_dsl.codes import Code
from rulekeep_dsl.diagnostics import Diagnostic, InvalidInput, printable
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.packs.locate import is_pack
from rulekeep_dsl.source import Fragment, Source, Span

_MOST_NAMED = 5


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
        "set": list(map(str, game.setup.assignments)),
        "seed": session.seed,
        "own_dice": session.own_dice,
        "checkpoint": checkpoint,
        "story": session.history.last.story,
        "tail": list(map(_move_as_json, tail)),
        "marks": session.marks() if session.pause else None,
        "asking": _asking(session),
        "result": session.result,
    }
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in document.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _move_as_json(move: Move) -> dict[str, Any]:
    if isinstance(move, Answer):
        return {"ask": move.question, "answer": move.id}
    return {key: value for key, value in move._asdict().items() if value is not None}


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
            document = migrated(parsed(text))
            version = document.get("format") if isinstance(document, dict) else None
            if isinstance(version, int) and version > FORMAT:
                reads = f"this one reads format {FORMAT}"
                _refuse(name, f"is of format {version}, from a newer Rulekeep; {reads}")
            validate(document, SCHEMA)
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
        return Setup((), self.document["start"], [*map(Assignment.parse, self.document["set"])])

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

    @property
    def names(self) -> list[str]:
        """Those of all the packs that it was played with."""
        return list(self.document["versions"])

    def places(self, folder: Path) -> dict[str, Path]:
        """Where each pack that it asks for should be, if it is kept in `folder`."""
        return {name: _folder_or_zip(folder, name) for name in self.document["packs"]}

    def packs(self, folder: Path) -> list[Path]:
        """`folder` is where the save is kept."""
        found = self.places(folder)
        for reference in (name for name, pack in found.items() if not is_pack(pack)):
            _refuse(self.name, f"needs the pack `{reference}`; if it has moved, name it with -p")
        return list(found.values())

    def resume(self, game: Playable) -> tuple[Session, list[str]]:
        """The session, and what the player should be told about how it differs from the save."""
        document = self.document
        if document["game"] not in ("", *(manifest.name for manifest in game.program.manifests)):
            _refuse(self.name, f"is a game of `{document['game']}`, which is not among the packs")
        session = Session(game, document["seed"], own_dice=document["own_dice"])
        notices = list(self._changes_of_setup(game))
        try:
            if self._replays(session):
                notices += self._doubts(session)
            else:
                session.begin(document["checkpoint"], story=document["story"])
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

    def _changes_of_setup(self, game: Playable) -> Iterator[str]:
        loaded = {manifest.name for manifest in game.program.manifests}
        if missing := [name for name in self.document["versions"] if name not in loaded]:
            yield f"This was played with {_listed(missing)}, and goes on without."
        then, now = (
            {each.place: each.written for each in setup.assignments}
            for setup in (self.setup(), game.setup)
        )
        for path in then | now:
            old, new = then.get(path, ""), now.get(path, "")
            if old.casefold() != new.casefold():
                old, new = (
                    f"`{value}`" if value else "as the packs have it" for value in (old, new)
                )
                yield f"`{path}` was {old}, and is now {new}."

    def _replays(self, session: Session) -> bool:
        document = self.document
        tail: list[Move] = [
            Answer(move["ask"], move["answer"]) if "ask" in move else Face(**move)
            for move in document["tail"]
        ]
        try:
            session.begin(document["checkpoint"], tail, document["story"])
        except (Diverged, RuleError):
            return False
        has_arrived = session.is_asking(document["asking"]) and len(session.log) == len(tail)
        return has_arrived and session.has_result(document["result"])

    def _doubts(self, session: Session) -> Iterator[str]:
        """The replay has come to the same question, but perhaps not by the same way."""
        saved = self.document["marks"]
        is_format_1 = all("drawn" not in move for move in self.document["tail"])
        steady = set(loading.bundled_names() if is_format_1 else ())  # Their order is promised.
        if any(lot.packs - steady for lot in session.unnamed_lots):
            yield (
                "This save cannot be sure of what was drawn by lot since its last checkpoint. "
                "If the packs have been edited, it may now be something else."
            )
        if saved is not None and session.pause:
            program = session.game.program
            packs = {pack.name for pack in program.manifests} & {*self.document["versions"]}
            replayed = map(session.marks, marks.spellings(program))
            differing = min((marks.differing(saved, each, packs) for each in replayed), key=len)
            if differing:
                yield (
                    "The packs have changed since this was saved, and the play since its last "
                    f"checkpoint now comes out differently, in {_listed(differing)}."
                )


def _folder_or_zip(folder: Path, reference: str) -> Path:
    """An exported page names a mod as its author keeps it, and hands it to players as a zip."""
    path, zipped = (pack_named_in(folder, name) for name in (reference, f"{reference}.zip"))
    return zipped if not is_pack(path) and is_pack(zipped) else path


def _listed(names: Iterable[str]) -> str:
    quoted = [f"`{name}`" for name in names]
    return ", ".join(quoted[:_MOST_NAMED]) + (" and more" if quoted[_MOST_NAMED:] else "")


def read_checkpoint(text: str, span: Span) -> Snapshot:
    """The checkpoint that a script begins at."""
    try:
        checkpoint: Snapshot = parsed(text)
        validate(checkpoint, CHECKPOINT)
    except ValueError as error:
        message = f"this is not a checkpoint: {error}"
        raise InvalidInput([Diagnostic("error", Code.SCRIPT, message, span)]) from None
    return checkpoint


def _refuse(name: str, reason: str) -> NoReturn:
    raise BadSave(printable(f"{name} {reason}")) from None
