"""How a game stands, as JSON: all that the page draws besides the story."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from rulekeep.hosts.web import views
from rulekeep.hosts.web.rewording import with_wording
from rulekeep.hosts.web.views import Json
from rulekeep.play import search
from rulekeep.play.game import ROSTER, STATUS, Game
from rulekeep.play.repeating import labels_to_repeat
from rulekeep.play.saves import save_text
from rulekeep.play.seats import PERSON, Seat
from rulekeep.runtime.errors import Origin, RuleError
from rulekeep.runtime.events import Event, Note


def of(game: Game) -> Json:
    """While the screen waits to be handed over, nothing of the next seat's question is in it."""
    session, table = game.session, game.table
    status = _kept_in_view(game, STATUS)
    party = next((str(event) for event in status if event.audience is None), "")
    return {
        **({"handover": table.name_of(table.handover)} if table.handover else _waiting(game)),
        "isOver": session.is_over,
        "result": game.ending_label,
        "status": views.events(_kept_in_view(game, ROSTER) or status),
        "spotlight": session.spotlight,
        "answers": session.answers,
        "undoReaches": (session.opening or {}).get("answers", 0),
        "canUndo": game.can_undo,
        "ownDice": session.own_dice,
        "seats": _seats(game),
        "viewer": table.viewer and table.viewer.id,
        "isShared": table.hides and len(game.seats.people) > 1,
        "caption": with_wording({"scene": _scene(game), "party": party, "hasSecrets": table.hides}),
        "save": save_text(session, Path()),
    }


def policies(game: Game) -> list[str]:
    """The names of the bots that can take a seat."""
    program = game.session.game.program
    own = (policy.name for policy in program.policies if not program.is_fixture(policy.span))
    return [*dict.fromkeys([*own, search.NAME])]


def _waiting(game: Game) -> Json:
    if wanted := game.session.wanted:
        return {"die": views.die(wanted)}
    if not (question := game.question):
        return {}
    turn = []
    with suppress(RuleError):  # It is reported if the player goes that way.
        turn = [{"id": step.id, "label": step.label} for step in game.turns.suggested()]
    return {
        "question": views.question(question),
        "turn": turn,
        "again": labels_to_repeat(game.session),
        "canGoBack": game.turns.is_inside and game.can_undo,
    }


def _kept_in_view(game: Game, command: str) -> list[Event]:
    """What the command shows, if there is one. A failure is shown, but does not bar the way on."""
    try:
        return game.view(command) if command in game.commands else []
    except RuleError as error:
        return [Note(Origin(game.session.game.main, game.session.game.main.span), str(error))]


def _scene(game: Game) -> list[str]:
    """The names of the entries that the last checkpoint was given, such as a quest."""
    session = game.session
    if session.game.keeps_secrets:
        return []
    given = session.history.last.snapshot.get("arguments", {}).values()
    named = (entry for entry in session.machine.records if entry.kind.name_field)
    return [session.machine.records[entry].label() for entry in named if entry.key in given]


def _seats(game: Game) -> list[Json]:
    """The packs' rivals, or else any character who has been asked a question.

    A question can be about a thing, such as a shop. So where the game says whose turn it is, a
    character is one who has had a turn.
    """
    session, seats = game.session, list(game.seats.own)
    if not session.game.program.rivals:
        had_turns = {traced.event.spotlight for _, traced in session.told} | {session.spotlight}
        asked = {
            context.path
            for context in session.contexts.values()
            if context.participant
            and (not session.game.names_turns or context.participant[1] in had_turns)
        }
        seated = {entry for seat in seats for entry in seat.entries}
        entries = (entry for entry in session.machine.records if entry.name in asked)
        seats += (Seat((it,)) for it in entries if it not in seated and it.kind.is_changing)
    return [
        {"id": seat.id, "name": game.table.name_of(seat), "player": seat.player or PERSON}
        for seat in seats
    ]
