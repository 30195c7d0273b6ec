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

from rulekeep.hosts.web import rewording, standing, views
from rulekeep.hosts.web.views import Json
from rulekeep.languages import ORIGINAL
from rulekeep.loading import Misuse
from rulekeep.play import explaining
from rulekeep.play.game import ROSTER, STATUS, Game, Passage
from rulekeep.play.log import participant_at
from rulekeep.play.players import ListPlayer
from rulekeep.play.rulebook import Rulebook
from rulekeep.play.saves import BadSave, Save
from rulekeep.play.subjects import command_called
from rulekeep.runtime import several
from rulekeep.runtime.errors import Fault, RuleError
from rulekeep.runtime.phrases import phrase
from rulekeep.runtime.run import BadAnswer
from rulekeep_dsl.diagnostics import InvalidInput
from rulekeep_dsl.source import Fragment, Source

GAME_FILE = "game.pickle"
_ODDS_SECONDS = 10
_ODDS_MEGABYTES = 256
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_NOT_AN_ANSWER = phrase("That is not an answer here.")


def opened(folder: str) -> Callable[[str], str]:
    """What answers the page's requests, for the game that is unpacked in this folder."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # Of dead code.
        return PageHost(pickle.loads(Path(folder, GAME_FILE).read_bytes())).handle


class PageHost:
    """Each request is the method of that name. One that fails leaves the game as it was."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._game: Game
        self._language = ORIGINAL

    def handle(self, request: str) -> str:
        """Takes `[name, ...arguments]`, and gives an object with a `value` or a `refusal`."""
        name, *arguments = json.loads(request)
        try:
            reply = {"value": getattr(self, name)(*arguments)}
        except (BadAnswer, BadSave, Fault, InvalidInput, Misuse, RuleError) as refusal:
            reply = {"refusal": str(refusal)}
        return json.dumps(reply if self._language is ORIGINAL else self._language.within(reply))

    # Languages

    def speak(self, language: Json | None) -> None:
        """Every later reply is in this one. The game itself knows nothing of it."""
        self._language = rewording.language_from(language)

    def reword(self, records: list[Json]) -> list[Json]:
        """Gives again some passages or captions that the page has kept."""
        for record in records:
            rewording.restore_phrases(record)
        return records

    def standing(self) -> Json:
        return standing.of(self._game) | _about(self._game)

    # Opening

    def begin(self, seed: str | None, start: str = "") -> Json:
        playable = self._rulebook.playable(
            Fragment.whole(Source("start", start)) if start else None
        )
        game = Game.new(playable, int(seed) if seed else None)
        return self._take_up(game)

    def resume(self, text: str, name: str) -> Json:
        return self._take_up(Game.resume(Save.parse(text, name), self._rulebook))

    def follow(self, text: str, viewer: str | None) -> None:
        """Stands where another worker's game does, in order to do long work for it."""
        game = self._game = Game.resume(Save.parse(text, "The game"), self._rulebook)
        if (seat := game.table.handover) and seat.id == viewer:
            game.hand_over()

    def _take_up(self, game: Game) -> Json:
        state = _after(game, game.begin)
        self._game = game
        return state | _about(game) | {"notices": game.notices}

    def seat(self, written: str) -> Json:
        """If there are secrets, the screen may now be another's, and so starts afresh."""
        game = self._game

        def give() -> None:
            game.give_seats([written])
            game.let_bots_play()

        state = _after(game, give)
        return _retold(game, game.retold()) if game.table.hides else state

    def hand_over(self) -> Json:
        return _retold(self._game, self._game.hand_over())

    def own_dice(self, own_dice: bool) -> Json:
        return _after(self._game, lambda: self._game.use_own_dice(own_dice))

    # Playing

    def answer(self, id_: str) -> Json:
        return _after(self._game, lambda: self._game.answer(id_))

    def answer_typed(self, text: str) -> Json:
        """The field's label says what it takes, so a refusal only adds the game's own reason."""
        try:
            self._game.check(text)
        except BadAnswer:
            option = self._game.question and self._game.question.option(text)
            raise BadAnswer(option.refusal if option else _NOT_AN_ANSWER) from None
        return self.answer(text)

    def answer_several(self, ids: list[str]) -> Json:
        return self.answer(several.id_of(ids))

    def take_turn(self, ids: list[str]) -> Json:
        self._game.begin_input()
        return _after(self._game, lambda: self._game.play(ListPlayer(ids)))

    def auto(self, to_end: bool = False) -> Json:
        return _after(self._game, lambda: self._game.auto(to_end=to_end))

    def again(self) -> Json:
        return _after(self._game, self._game.again)

    def undo(self) -> Json:
        return _retold(self._game, self._game.undo())

    def back(self) -> Json:
        return _retold(self._game, self._game.back())

    # Looking

    def previews(self) -> list[list[Json]]:
        found = [] if self._game.table.handover else self._game.previews()
        return [list(map(views.forecast, own)) for own in found]

    def view(self, command: str) -> list[Json]:
        return views.events(self._game.view(command))

    def why(self) -> list[Json]:
        self._game.language = self._language
        return [explanation._asdict() for explanation in self._game.why()]

    def reasons(self, examples: dict[str, str]) -> list[Json]:
        """Those that have these keys, each with the line of the story that it lies behind."""
        found = explaining.by_keys(self._game.session.game, examples)
        return [explanation._asdict() for explanation in found]

    def hint(self) -> Json:
        from rulekeep.play.advice import advice_for

        return advice_for(self._game)._asdict()

    def odds(self, expression: str) -> Json:
        """From the game's present state."""
        from rulekeep.exact import Limits
        from rulekeep.query.odds import solve_in_game

        limits = Limits(seconds=_ODDS_SECONDS, megabytes=_ODDS_MEGABYTES)
        return views.odds(solve_in_game(self._game, self._game.table.viewer, expression, limits))


def _about(game: Game) -> Json:
    routines = game.session.game.commands
    commands = [
        {"name": name, "label": command_called(routines[name]), "about": about}
        for name, about in game.commands.items()
        if name not in (STATUS, ROSTER)
    ]
    return {
        "seed": str(game.session.seed),
        "commands": commands,
        "policies": standing.policies(game),
    }


def _after(game: Game, act: Callable[[], None]) -> Json:
    """Does it, and gives all that the page then draws."""
    turns = [_turn_of(game)]
    """As each passage began, which is when its answer was given."""
    with game.attempt() as passages:

        def listen(passage: Passage) -> None:
            passages.append(passage)
            turns.append(_turn_of(game))

        game.listener = listen
        act()
    return _state(game, passages, turns)


def _turn_of(game: Game) -> views.Turn:
    participant = participant_at(game.session.pause)
    return views.Turn(game.session.spotlight, participant[1] if participant else "")


def _retold(game: Game, passage: Passage) -> Json:
    return _state(game, [passage], [views.Turn()]) | {"isRetold": True}


def _state(game: Game, passages: Sequence[Passage], turns: Sequence[views.Turn]) -> Json:
    keys, stands = _keys_of_reasons(game), standing.of(game)
    roster = {shown["label"] for shown in stands["status"] if shown["type"] == "token"}
    told = [views.passage(*each, keys, roster) for each in zip(passages, turns, strict=False)]
    return {"passages": list(map(rewording.with_wording, told)), **stands}


def _keys_of_reasons(game: Game) -> dict[int, list[str]]:
    """By the `id` of each event in the story.

    Among secrets it takes long to find what may be told, so that waits until Why is asked for.
    """
    if game.session.game.keeps_secrets:
        return {}
    found = explaining.behind(game.session, game.table.viewer, game.story)
    return {id(event): [reason.key for reason in reasons] for event, reasons, _ in found}
