"""The errors that the API raises."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from rulekeep.hosts.api.data import Diagnostic, public_diagnostics
from rulekeep.languages import ORIGINAL, Language
from rulekeep.loading import Misuse
from rulekeep.play import saves
from rulekeep.runtime import errors, run
from rulekeep.simulate.workers import WorkersLost
from rulekeep_dsl.diagnostics import InvalidInput


class Error(Exception):
    """Something that was asked for cannot be done. `diagnostics` has any places at fault."""

    def __init__(self, message: str, diagnostics: tuple[Diagnostic, ...] = ()) -> None:
        super().__init__(message)
        self.diagnostics = diagnostics


class RuleError(Error):
    """A rule failed while it ran, or went over a limit."""


class BadAnswer(Error):
    """The question does not allow this answer. The game still waits on it."""


class BadSave(Error):
    """The save is damaged, is too new, or needs what the packs no longer have."""


@contextmanager
def public_errors(language: Language = ORIGINAL) -> Iterator[None]:
    try:
        yield
    except InvalidInput as error:
        raise Error(str(error), public_diagnostics(error.diagnostics)) from None
    except (Misuse, WorkersLost) as error:
        raise Error(str(error)) from None
    except errors.RuleError as error:
        raise RuleError(str(error), public_diagnostics([error.diagnostic()])) from None
    except run.BadAnswer as error:
        raise BadAnswer(language(str(error))) from None
    except saves.BadSave as error:
        raise BadSave(language(str(error))) from None
