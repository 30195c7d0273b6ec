"""The players that need nobody at the keyboard, and the names that they go by."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from rulekeep import loading
from rulekeep.play import habits, search
from rulekeep.runtime.run import Stop
from rulekeep_dsl.typed.program import Program
from rulekeep_dsl.typed.symbols import Policy

if TYPE_CHECKING:
    from rulekeep.play.session import Session
    from rulekeep.simulate.sampler import Engine

_BUILT_IN: dict[str, Callable[[Engine | None], Bot]] = {
    search.NAME: search.player,
    habits.NAME: lambda engine: habits.Learnt(),
}
"""Those that are not rules. A pack's policy of the same name comes first."""


class Bot(Protocol):
    """A player that can be asked for by name. `is_native` if it thinks in native code."""

    @property
    def is_native(self) -> bool: ...

    def choose(self, session: Session, /) -> str: ...


@dataclass(frozen=True)
class PolicyPlayer:
    """Answers as a policy does. Being rules, it can also be compiled into a run, or solved."""

    policy: Policy | None
    is_native = False

    def choose(self, session: Session) -> str:
        return session.choice_of(self.policy)


class ListPlayer:
    """Gives these answers in order, taking each only when it is needed, and then stops."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._ids = iter(ids)

    def choose(self, session: Session) -> str:
        if (id_ := next(self._ids, None)) is None:
            raise Stop
        return id_


def player_called(program: Program, name: str | None, engine: Engine | None = None) -> Bot:
    """The player that `--policy` names. With no name, it is the packs' default policy."""
    if name and name in _BUILT_IN and not program.policies.called(name):
        return _BUILT_IN[name](engine)
    return PolicyPlayer(loading.policy_called(program, name, others=_BUILT_IN))


def policy_of(player: Bot) -> Policy | None:
    """The rules that the player follows. Raises `Misuse` if it is not made of rules."""
    if not isinstance(player, PolicyPlayer):
        raise loading.Misuse(
            f"`{player}` plays by trial, so it has no exact odds and cannot be used here; "
            "`sim` takes it, and `solve` without it finds best play"
        )
    return player.policy
