"""An `exec:` player: a program in any language, started once for each of its two seats."""

import os
import shlex
import signal
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread

from games.bots.strategy import Decision
from games.engine.calls import Call, IllegalCallError, parse_words
from games.lab.arena.player import ArenaError, Player
from games.lab.arena.protocol import request_line

PREFIX = "exec:"
REPLY_SECONDS = 5.0
_SECONDS_TO_LEAVE = 0.5
_LONGEST_REPLY = 1000


class ExternalPlayer(Player):
    # A program may keep notes on the game in progress.
    parallel = False

    def __init__(self, name: str, cleanup: ExitStack) -> None:
        super().__init__(name)
        try:
            words = shlex.split(name.removeprefix(PREFIX))
            if not words:
                raise ValueError(f"the command is missing, as in {PREFIX}./my-bot")
            self._programs = [_Program(words, cleanup) for _ in range(2)]
        except (OSError, ValueError) as error:
            raise ArenaError(f"{name} could not be started: {error}") from None

    def calls(self, questions: Sequence[Decision]) -> list[Call]:
        return [self._call(question) for question in questions]

    def clock(self) -> float:
        return time.perf_counter()

    def _call(self, question: Decision) -> Call:
        who = f"{self.name}, in seat {question.seat} at {question.view.phase},"
        try:
            reply = self._programs[question.seat // 2].ask(request_line(question.view))
        except Empty:
            raise ArenaError(
                f"{who} took over {REPLY_SECONDS:g} s to reply. Is its output flushed?"
            ) from None
        if not reply:
            raise ArenaError(f"{who} ended without replying.")
        try:
            return parse_words(question.seat, reply)
        except IllegalCallError as error:
            raise ArenaError(
                f"{who} made the illegal reply {reply.strip()[:60]!r}: {error.refusal}."
            ) from None


class _Program:
    """A thread does the talking, so that a program that neither reads nor writes cannot hang the arena."""

    def __init__(self, words: list[str], cleanup: ExitStack) -> None:
        self._process = Popen(
            words, stdin=PIPE, stdout=PIPE, encoding="utf-8", errors="replace", start_new_session=True
        )
        self._requests: SimpleQueue[str | None] = SimpleQueue()
        self._replies: SimpleQueue[str] = SimpleQueue()
        Thread(target=self._talk, daemon=True).start()
        cleanup.callback(self._stop)

    def ask(self, line: str) -> str:
        """The reply, empty if the program has ended. Raises `Empty` if it is late."""
        self._requests.put(line)
        return self._replies.get(timeout=REPLY_SECONDS)

    def _talk(self) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None
        assert stdout is not None
        with suppress(OSError), stdout, stdin:
            for line in iter(self._requests.get, None):
                # A program that has already left may still have written its reply.
                with suppress(OSError):
                    print(line, file=stdin, flush=True)
                self._replies.put(stdout.readline(_LONGEST_REPLY))

    def _stop(self) -> None:
        self._requests.put(None)
        with suppress(TimeoutExpired):
            self._process.wait(_SECONDS_TO_LEAVE)
        if self._process.returncode is None:
            # The whole group, since the command may be a script that started the real program.
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
