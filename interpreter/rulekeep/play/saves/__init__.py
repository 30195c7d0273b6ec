"""Saves: a session as versioned JSON, and the way back."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rulekeep.play.checkpoints.history import Past, Story
from rulekeep.play.checkpoints.restoring import Unusable
from rulekeep.play.checkpoints.snapshots import FORMAT
from rulekeep.play.knowledge.minds import minds_of
from rulekeep.play.log import Answer, Face, Move
from rulekeep.play.saves import notices
from rulekeep.play.saves.formats import Damaged, TooNew, read_save
from rulekeep.play.saves.holdings import holdings_of, with_starts
from rulekeep.play.saves.wording import recipes_in, with_phrases
from rulekeep.play.seating import seats_kept
from rulekeep.play.seats import Seats
from rulekeep.play.session import Diverged, Session
from rulekeep.play.setup import Playable, Setup, pack_named_in
from rulekeep.play.table import Table
from rulekeep.runtime.errors import RuleError
from rulekeep.runtime.phrases import PhrasedError, phrase
from rulekeep_dsl.diagnostics import printable
from rulekeep_dsl.packs.assignments import Assignment
from rulekeep_dsl.packs.locate import is_pack
from rulekeep_dsl.source import Fragment, Source
from rulekeep_dsl.typed import participants


class BadSave(PhrasedError):
    """A save is damaged, is too new, or needs what its packs no longer have."""

    def __init__(self, reason: str) -> None:
        super().__init__(printable(reason))


def save_text(session: Session, folder: Path) -> str:
    """The save of a session, to be kept in `folder`, which its packs' folders are relative to."""
    game = session.game
    document = {
        "format": FORMAT,
        "game": game.manifest.name if game.manifest else "",
        "packs": game.setup.packs_from(folder),
        "versions": {manifest.name: manifest.version for manifest in game.program.manifests},
        "start": game.setup.start,
        "set": list(map(str, game.setup.assignments)),
        "seed": session.seed,
        "own_dice": session.own_dice,
        **_seats(session.seats),
        **_progress(session),
        "past": _past_as_json(session),
    }
    document["wording"] = recipes_in(document)
    lines = (f' "{key}": {json.dumps(value, sort_keys=True)}' for key, value in document.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _seats(seats: Seats) -> dict[str, Any]:
    """A game that bots have played alone is left for anyone to take up."""
    if not (seats.written and seats.people):
        return {}
    return {"seats": seats.written, "policy": seats.rest.player}


def _progress(session: Session) -> dict[str, Any]:
    (now, untouched), (checkpoint, tail) = holdings_of(session), session.since_checkpoint()
    return {
        "checkpoint": with_starts(session.baseline, checkpoint),
        "story": Table(session).story_to_save(),
        "tail": list(map(_move_as_json, tail)),
        "asking": session.pause.question.key if session.pause else None,
        "result": session.result,
        "now": now,
        "untouched": untouched,
    }


def _past_as_json(session: Session) -> dict[str, Any]:
    """There may be many moves, so each is only a pair."""
    past = minds_of(session).past()
    checkpoint = with_starts(session.baseline, past.checkpoint) if past.moves else {}
    return past._asdict() | {"checkpoint": checkpoint, "moves": [move[:2] for move in past.moves]}


def _move_as_json(move: Move) -> dict[str, Any]:
    if isinstance(move, Answer):
        return {"ask": move.question, "answer": move.id}
    return {key: value for key, value in move._asdict().items() if value is not None}


@dataclass(frozen=True)
class Save:
    """A save that is well formed. `name` is what messages call it."""

    name: str
    document: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> Save:
        if not path.is_file():
            raise BadSave(phrase("{save} is not an ordinary file", save=path))
        try:
            return cls.parse(path.read_bytes(), str(path))
        except OSError as error:
            raise BadSave(
                phrase("{save} cannot be read: {reason}", save=path, reason=error.strerror)
            ) from None

    @classmethod
    def parse(cls, text: str | bytes, name: str) -> Save:
        try:
            return cls(name, with_phrases(read_save(text)))
        except TooNew as error:
            raise BadSave(
                phrase(
                    "{save} is of format {format}, from a newer Rulekeep; "
                    "this one reads format {own}",
                    save=name,
                    format=error,
                    own=FORMAT,
                )
            ) from None
        except Damaged as error:
            raise BadSave(
                phrase(
                    "{save} is damaged, or is not a save: {reason}", save=name, reason=str(error)
                )
            ) from None

    @property
    def is_over(self) -> bool:
        return self.document["result"] is not None

    def setup(self) -> Setup:
        """Without its packs, which `places` finds."""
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

    def resume(self, game: Playable) -> tuple[Session, list[str]]:
        """The session, and what the player should be told about how it differs from the save."""
        document = self.document
        if document["game"] not in ("", *(manifest.name for manifest in game.program.manifests)):
            raise BadSave(
                phrase(
                    "{save} is a game of `{game}`, which is not among the packs",
                    save=self.name,
                    game=document["game"],
                )
            )
        session = Session(game, document["seed"], own_dice=document["own_dice"])
        told = list(notices.of_setup(self.names, self.setup().assignments, game))
        session.seats, lost = seats_kept(game.program, document["seats"], document["policy"])
        told += lost
        try:
            if self._replays(session):
                self._recall(session)
                return session, [*told, *notices.of_replay(document, session)]
            session.begin(document["checkpoint"], story=self._story(game), forgiving=True)
            self._recall(session)
        except Unusable as error:
            raise BadSave(error.said_of(self.name)) from None
        return session, [*told, notices.GOES_BACK, *notices.of_losses([session.losses], session)]

    def _story(self, game: Playable) -> Story:
        """With each witness by the path that it has now."""
        lines = self.document["story"]
        paths = {path for line in lines for path in line[2:]}
        now = {path: it.name for path in paths for it in participants.called(game.program, path)}
        return [[*line[:2], *(now.get(path, path) for path in line[2:])] for line in lines]

    def _recall(self, session: Session) -> None:
        """A save of format 1 or 2 does not say what led up to its checkpoint."""
        if past := self.document["past"]:
            moves = [(Answer if type(pair[0]) is str else Face)(*pair) for pair in past["moves"]]
            session.past = Past(**past)._replace(moves=moves)
        elif "rule" not in self.document["checkpoint"]:
            session.past = Past()

    def _replays(self, session: Session) -> bool:
        document = self.document
        tail: list[Move] = [
            Answer(move["ask"], move["answer"]) if "ask" in move else Face(**move)
            for move in document["tail"]
        ]
        try:
            session.begin(document["checkpoint"], tail, self._story(session.game), forgiving=True)
            while not session.is_asking(document["asking"]):
                if not session.decline():
                    return False
        except (Diverged, RuleError):
            return False
        replayed, saved = (sum(type(move) is Face for move in log) for log in (session.log, tail))
        return replayed == saved and session.has_result(document["result"])

    @property
    def has_holdings(self) -> bool:
        """False for one of format 1 or 2, which has only what differed from the packs."""
        return self.document["now"] is not None

    def completed_from(self, game: Playable) -> Save:
        """With the holdings that it has in this game, if that is the one it was played with.

        Such a save does not say which states play changed and changed back, so all are kept.
        """
        session, told = self.resume(game)
        versions = {manifest.name: manifest.version for manifest in game.program.manifests}
        if told or versions != self.document["versions"]:
            return self
        session.baseline.played.update(session.baseline.variables)
        return replace(self, document=self.document | _progress(session))


def _folder_or_zip(folder: Path, reference: str) -> Path:
    """An exported page names a mod as its author keeps it, and hands it to players as a zip."""
    path, zipped = (pack_named_in(folder, name) for name in (reference, f"{reference}.zip"))
    return zipped if not is_pack(path) and is_pack(zipped) else path
