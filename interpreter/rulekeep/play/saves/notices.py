"""What a player is told when a resumed game is not just as it was saved."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rulekeep.play.checkpoints.reading import Losses, without_holder
from rulekeep.play.checkpoints.snapshots import Json
from rulekeep.play.saves.holdings import Comparison
from rulekeep.play.saves.marks import differences
from rulekeep.play.session import Session
from rulekeep.play.setup import Playable
from rulekeep.runtime.phrases import Joined, phrase, plural
from rulekeep_dsl.diagnostics import printable
from rulekeep_dsl.packs.assignments import Assignment

GOES_BACK = phrase(
    "The game has changed since this was saved, so play goes on from the last checkpoint before it."
)
_MOST_NAMED = 6


def of_setup(packs: Sequence[str], saved: Sequence[Assignment], game: Playable) -> Iterator[str]:
    """`packs` and `saved` are the names and the settings that the save was played with."""
    loaded = {manifest.name for manifest in game.program.manifests}
    if missing := [name for name in packs if name not in loaded]:
        yield phrase("This was played with {packs}, and goes on without.", packs=_listed(missing))
    then, now = (
        {each.place: each.written for each in given} for given in (saved, game.setup.assignments)
    )
    for path in then | now:
        if then.get(path, "").casefold() != now.get(path, "").casefold() or path not in now:
            yield printable(_of_setting(path, then.get(path), now.get(path)))


def _of_setting(path: str, old: str | None, new: str | None) -> str:
    if new is None:
        return phrase(
            "This was played with `{setting}={old}`, which the game no longer takes.",
            setting=path,
            old=old,
        )
    if old is None:
        return phrase(
            "`{setting}` was as the packs have it, and is now `{new}`.", setting=path, new=new
        )
    return phrase("`{setting}` was `{old}`, and is now `{new}`.", setting=path, old=old, new=new)


def of_replay(document: dict[str, Json], session: Session) -> Iterator[str]:
    """The replay has come to the same question, but perhaps not to the same game."""
    names_its_lots = any("drawn" in move for move in document["tail"])
    steady = set(() if names_its_lots else session.game.setup.bundled)  # Their order is promised.
    if any(lot.packs - steady for lot in session.unnamed_lots):
        yield phrase(
            "This save cannot be sure of what was drawn by lot since its last checkpoint. "
            "If the game has been edited, it may now be something else."
        )
    losses, changed = [session.losses], []
    if document["now"] is not None:
        comparison = Comparison(document["now"], document["untouched"], session)
        losses, changed = [*losses, *comparison.losses], list(comparison.differences())
    elif document["marks"] is not None and session.pause:
        changed = differences(document, session)
    lost = {name for each in losses for name in (*each.left_out, *each.merged)}
    changed = [name for name in changed if name not in lost]
    if changed and _is_discreet(session):
        yield phrase("The game has changed since this was saved, and is not quite as you left it.")
    elif changed:
        yield phrase(
            "The game has changed since this was saved, and this is not as you left it: {things}.",
            things=_listed(changed),
        )
    yield from of_losses(losses, session)


def of_losses(losses: Sequence[Losses], session: Session) -> Iterator[str]:
    left_out = [name for each in losses for name in each.left_out]
    merged = [name for each in losses for name in each.merged]
    if _is_discreet(session):  # Even the order could tell.
        left_out, merged = (sorted(map(without_holder, names)) for names in (left_out, merged))
    if left_out:
        yield phrase(
            "This is no longer in the game, and is left out: {things}.", things=_listed(left_out)
        )
    if merged:
        yield phrase("Two things that you had are now one: {things}.", things=_listed(merged))


def _is_discreet(session: Session) -> bool:
    """Whether what has changed, or who held what is gone, may be one seat's secret."""
    return session.seats.are_several and session.game.has_secrets


def _listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    named = printable(Joined(distinct[:_MOST_NAMED], ", "))
    if (more := len(distinct) - _MOST_NAMED) <= 0:
        return named
    return plural(more, "{things} and {count} more", "{things} and {count} more", things=named)
