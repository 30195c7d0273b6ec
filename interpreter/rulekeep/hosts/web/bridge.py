"""The host behind a page. It runs in a worker, and takes and gives JSON.

Every import here delays the first question, so what only some requests need is imported by them.
"""

from __future__ import annotations

import gc
import json
import pickle
import random
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import yaml

from rulekeep.hosts.web import views
from rulekeep.hosts.web.exported import Exported
from rulekeep.hosts.web.views import Json
from rulekeep.loading import Misuse
from rulekeep.play.listener import TracedEvent
from rulekeep.play.log import Answer
from rulekeep.play.previews import forecasts
from rulekeep.play.saves import BadSave, Save, save_text
from rulekeep.play.session import Session
from rulekeep.runtime.errors import Fault, RuleError
from rulekeep.runtime.run import BadAnswer, unattended
from rulekeep_dsl.diagnostics import InvalidInput
from rulekeep_dsl.typed.types import NOTHING

GAME_FILE = "game.pickle"
_STATUS = "status"
_ODDS_SECONDS = 10
_ODDS_MEGABYTES = 256
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def opened(folder: str) -> Callable[[str], str]:
    """What answers the page's requests, for the game that is unpacked in this folder."""
    vars(yaml).setdefault("CSafeLoader", yaml.SafeLoader)  # A page has no compiled libraries.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # Of dead code.
        return PageHost(pickle.loads(Path(folder, GAME_FILE).read_bytes())).handle


class PageHost:
    """A request that fails leaves the game as it was."""

    def __init__(self, exported: Exported) -> None:
        self._exported = exported
        self._session: Session
        self._story: list[TracedEvent] = []
        """What was shown after the last input that showed anything, for `why`."""
        self._inputs: list[int] = []
        """How many answers had been given before each input, which is what `undo` goes back to."""
        requests = self.begin, self.resume, self.answer, self.auto, self.undo
        looks = self.previews, self.view, self.why, self.odds
        self._requests: dict[str, Callable[..., object]] = {
            request.__name__: request for request in (*requests, *looks)
        }

    def handle(self, request: str) -> str:
        """Takes `[name, ...arguments]`, and gives an object with a `value` or a `refusal`."""
        name, *arguments = json.loads(request)
        try:
            return json.dumps({"value": self._requests[name](*arguments)})
        except (BadAnswer, BadSave, Fault, InvalidInput, Misuse, RuleError) as refusal:
            return json.dumps({"refusal": str(refusal)})

    # Playing

    def begin(self, seed: str | None) -> Json:
        number = random.randrange(10**9) if seed is None else int(seed)
        session = Session(self._exported.game, number)
        session.begin()
        return self._take_up(session)

    def resume(self, text: str, name: str) -> Json:
        save = Save.parse(text, name)
        game = self._exported.played_with(save.start(), save.setup().assignments)
        session, notices = save.resume(game)
        session.own_dice = False
        if session.wanted:
            session.give_die(None)
        return self._take_up(session) | {"notices": notices}

    def answer(self, id_: str) -> Json:
        return self._answer_each([id_])

    def auto(self) -> Json:
        """The game's own answers, as far as the next checkpoint."""
        session = self._session
        if session.usual_answer() is None:
            raise BadAnswer("The game has no answer of its own to this question.")
        checkpoint, _ = session.since_checkpoint()

        def answers() -> Iterator[str]:
            for _ in unattended(session):
                is_same_scene = session.since_checkpoint()[0] is checkpoint
                if not is_same_scene or (id_ := session.usual_answer()) is None:
                    return
                yield id_

        return self._answer_each(answers())

    def undo(self) -> Json:
        session = self._session
        if not session.undo(session.answers - self._inputs.pop() if self._inputs else 1):
            raise BadAnswer("There is nothing to undo.")
        self._story = session.take_traced()
        return self._state([self._passage(self._story)])

    def _take_up(self, session: Session) -> Json:
        self._session, self._inputs, self._story = session, [], session.take_traced()
        commands = [
            {"name": name, "about": command.doc.text}
            for name, command in session.game.commands.items()
            if name != _STATUS
        ]
        about = {"seed": str(session.seed), "commands": commands, "notices": []}
        return self._state([self._passage(self._story)]) | about

    def _answer_each(self, ids: Iterable[str]) -> Json:
        session, before = self._session, self._session.answers
        passages: list[Json] = []
        story: list[TracedEvent] = []
        try:
            for id_ in ids:
                pause = session.pause
                session.answer(id_)
                assert pause is not None
                story += (told := session.take_traced())
                chosen = {"prompt": pause.menu.prompt, "label": pause.menu.label_of(id_)}
                passages.append(self._passage(told) | chosen)
        except RuleError:
            session.undo(session.answers - before)
            session.take_traced()
            raise
        self._inputs.append(before)
        self._story = story or self._story
        return self._state(passages)

    def _passage(self, told: list[TracedEvent]) -> Json:
        shown = views.events(traced.event for traced in told)
        return {"answers": self._session.answers, "events": shown}

    def _state(self, passages: list[Json]) -> Json:
        session = self._session
        has_result = session.game.main.result is not NOTHING
        return {
            "passages": passages,
            "question": views.question(session.pause.menu) if session.pause else None,
            "result": session.result if has_result else None,
            "status": self._status(),
            "answers": session.answers,
            "canUndo": any(isinstance(move, Answer) for move in session.log),
            "save": save_text(session, Path()),
        }

    def _status(self) -> list[Json]:
        """A mistake in it is shown, but must not bar the way on."""
        try:
            return self.view(_STATUS) if _STATUS in self._session.game.commands else []
        except RuleError as error:
            return [{"type": "note", "text": str(error)}]

    # Looking

    def previews(self) -> list[list[Json]]:
        session = self._session
        found = forecasts(session.machine, session.pause.menu.options if session.pause else [])
        return [list(map(views.forecast, own)) for own in found]

    def view(self, command: str) -> list[Json]:
        return views.events(self._session.view(self._session.game.commands[command]))

    def why(self, words: str) -> list[Json]:
        """The rules that have these words; with none, those behind what has just happened."""
        from rulekeep.play.explaining import reasons_about, reasons_for

        program = self._session.game.program
        if words:
            return [views.reason(reason, ()) for reason in reasons_about(program, words)]
        return [views.reason(*found) for found in reasons_for(program, self._story).items()]

    def odds(self, expression: str) -> Json:
        """From the game's present state."""
        from rulekeep.exact import Limits
        from rulekeep.query.odds import solve
        from rulekeep.query.query import Query

        query = Query(self._exported.files, expression, start=self._session.state())
        limits = Limits(seconds=_ODDS_SECONDS, megabytes=_ODDS_MEGABYTES)
        return views.odds(solve(query.check(self._session.game.program), limits))
