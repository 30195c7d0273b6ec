"""One use of `rulekeep play`, from opening the game to saying where it is kept."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from rulekeep import loading
from rulekeep.hosts.cli.output import quoted
from rulekeep.hosts.terminal import opening
from rulekeep.hosts.terminal.keyboard import Keyboard, is_attended
from rulekeep.hosts.terminal.narrator import Narrator
from rulekeep.hosts.terminal.player import Player
from rulekeep.hosts.terminal.saving import Saver
from rulekeep.hosts.terminal.screen import Screen
from rulekeep.play.saves import BadSave
from rulekeep.play.scripts.playback import play_by_policy, play_by_script
from rulekeep.play.scripts.reading import Script, read_script
from rulekeep.play.session import Session
from rulekeep_dsl.packs.assignments import Assignment


class TerminalGame:
    def __init__(
        self,
        packs: Sequence[str],
        start: str | None,
        assignments: Sequence[Assignment],
        seed: int | None,
        *,
        ascii_only: bool,
    ) -> None:
        self._overrides = opening.Overrides(packs, start, assignments, seed)
        self._screen = Screen(ascii_only=ascii_only)
        self._keyboard = Keyboard(self._screen)

    def play(
        self,
        save: Path | None,
        script_path: Path | None,
        record: Path | None,
        policy: str | None,
        *,
        own_dice: bool,
    ) -> bool:
        """Whether all that was to be saved and recorded has been."""
        script = (
            read_script(script_path, with_packs=not self._overrides.packs) if script_path else None
        )
        by_hand = not (script or policy)
        try:
            with loading.telling_of_checks(self._say_checking):
                session, save, found = self._open(save, script, autosave=by_hand and is_attended())
        except BadSave as refusal:
            raise click.ClickException(f"{refusal}. It is left as it is.") from None
        except (EOFError, KeyboardInterrupt):
            return True
        if record:
            _keep_out_of_packs(record, session)
        session.own_dice = by_hand and (own_dice or session.own_dice)
        saver = Saver(session, save, record, found)
        try:
            if by_hand:
                self._by_hand(session, saver)
            else:
                self._unattended(session, saver, script, policy)
        finally:
            if session.has_begun:
                saver.save()
                saver.record()
        self._part(session, saver)
        return not saver.failing

    def _say_checking(self) -> None:
        if self._keyboard.is_interactive:
            self._screen.say("Reading and checking the rules. Next time this will be quick.", "dim")

    def _open(self, save: Path | None, script: Script | None, *, autosave: bool) -> opening.Opened:
        if save and os.path.lexists(save):
            return opening.resumed_session(self._overrides, save, self._screen)
        if autosave and not save:
            return opening.autosaved_session(self._overrides, self._screen, self._keyboard)
        return opening.Opened(opening.new_session(self._overrides, script), save)

    def _by_hand(self, session: Session, saver: Saver) -> None:
        self._screen.pause = self._keyboard.turn_page if self._keyboard.is_interactive else None
        try:
            with suppress(EOFError, KeyboardInterrupt):
                if not session.has_begun:
                    opening.welcome(self._screen, session)
                Player(session, self._screen, self._keyboard, saver).play()
        finally:
            self._screen.pause = None

    def _unattended(
        self, session: Session, saver: Saver, script: Script | None, policy_name: str | None
    ) -> None:
        narrator = Narrator(self._screen, lambda: saver.keep_up(with_record=False))
        program = session.game.program
        policy = (
            loading.policy_called(program, policy_name, may_search=True) if policy_name else None
        )
        if session.wanted:
            session.give_die(None)
        if script:
            play_by_script(session, script, narrator)
        if policy:
            play_by_policy(session, policy, narrator)
        elif script and session.pause:
            self._screen.gap()
            self._screen.say(f"The script ends here, at `{session.pause.question}`.", "dim")

    def _part(self, session: Session, saver: Saver) -> None:
        screen, save, record = self._screen, saver.save_path, saver.record_path
        if session.is_over:
            Narrator(screen).show_ending(session)
        elif save and save not in saver.failing and os.path.lexists(save):
            screen.say("Saved. To go on:", "dim")
            screen.print([screen.text(f"  rulekeep play --save {quoted(str(save))}")])
        if record and record not in saver.failing:
            screen.print([screen.text(f"Recorded in {record}.", "dim")])


def _keep_out_of_packs(record: Path, session: Session) -> None:
    for manifest in session.game.program.manifests:
        if Path(os.path.realpath(record)).is_relative_to(manifest.folder.resolve()):
            message = f"{record} would be read as content of `{manifest.name}`"
            raise click.UsageError(f"{message}; record outside that pack's folder")
