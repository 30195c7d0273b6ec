"""The host behind a page. It runs in a worker, and takes and gives JSON.

Every import here delays the first question, so what only some requests need is imported by them.
"""

from __future__ import annotations

import gc
import json
import pickle
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

from rulekeep.hosts.web import views
from rulekeep.hosts.web.views import Json
from rulekeep.loading import Misuse
from rulekeep.play.game import STATUS, Game, Passage
from rulekeep.play.rulebook import Rulebook
from rulekeep.play.saves import BadSave, Save, save_text
from rulekeep.runtime.errors import Fault, RuleError
from rulekeep.runtime.run import BadAnswer
from rulekeep_dsl.diagnostics import InvalidInput

GAME_FILE = "game.pickle"
_ODDS_SECONDS = 10
_ODDS_MEGABYTES = 256
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def opened(folder: str) -> Callable[[str], str]:
    """What answers the page's requests, for the game that is unpacked in this folder."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # Of dead code.
        return PageHost(pickle.loads(Path(folder, GAME_FILE).read_bytes())).handle


class PageHost:
    """A request that fails leaves the game as it was."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._game: Game
        requests = self.begin, self.resume, self.answer, self.auto, self.again, self.undo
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
        return self._take_up(Game.new(self._rulebook.playable(), int(seed) if seed else None))

    def resume(self, text: str, name: str) -> Json:
        return self._take_up(Game.resume(Save.parse(text, name), self._rulebook))

    def answer(self, id_: str) -> Json:
        return self._after(lambda: self._game.answer(id_))

    def auto(self) -> Json:
        return self._after(self._game.auto)

    def again(self) -> Json:
        return self._after(self._game.again)

    def undo(self) -> Json:
        return self._state([self._game.undo()])

    def _take_up(self, game: Game) -> Json:
        with game.attempt() as passages:
            game.begin()
            game.use_own_dice(False)
        self._game = game
        commands = [
            {"name": name, "about": about}
            for name, about in game.commands.items()
            if name != STATUS
        ]
        about = {"seed": str(game.session.seed), "commands": commands, "notices": game.notices}
        return self._state(passages) | about

    def _after(self, act: Callable[[], None]) -> Json:
        with self._game.attempt() as passages:
            act()
        return self._state(passages)

    def _state(self, passages: Sequence[Passage]) -> Json:
        game = self._game
        try:
            status = views.events(game.status())
        except RuleError as error:  # It is shown, but must not bar the way on.
            status = [{"type": "note", "text": str(error)}]
        return {
            "passages": list(map(views.passage, passages)),
            "question": game.question and views.question(game.question),
            "result": game.ending,
            "status": status,
            "answers": game.session.answers,
            "canUndo": game.can_undo,
            "save": save_text(game.session, Path()),
        }

    # Looking

    def previews(self) -> list[list[Json]]:
        return [list(map(views.forecast, own)) for own in self._game.previews()]

    def view(self, command: str) -> list[Json]:
        return views.events(self._game.view(command))

    def why(self, words: str) -> list[Json]:
        return [explanation._asdict() for explanation in self._game.why(words)]

    def odds(self, expression: str) -> Json:
        """From the game's present state."""
        from rulekeep.exact import Limits
        from rulekeep.query.odds import solve
        from rulekeep.query.query import Query

        query = Query(self._rulebook.files, expression, start=self._game.session.state())
        limits = Limits(seconds=_ODDS_SECONDS, megabytes=_ODDS_MEGABYTES)
        return views.odds(solve(query.check(self._game.session.game.program), limits))
