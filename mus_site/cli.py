"""The `mus` console script. Its sub-commands are Django management commands."""

import os
import select
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory

from django.core.management import execute_from_command_line

USAGE = """\
usage: mus COMMAND [options]

  serve            migrate the database, then serve the game
  deploy           put it on the internet, with HTTPS, voice and back-ups
  doctor           check an installation, and say how to mend it
  replay           referee hand records
  arena            play one pair of computer players against another
  loadtest         start a server on loopback and measure it
  backup           write the database and the secret key to one file
  restore          put a back-up back
  createsuperuser  make an operator, who can sign in at /admin/
  rebuild_stats    count all statistics again from stored play

For developers: train, counter, makemessages, benchmark_engine, benchmark_pace, benchmark_players,
benchmark_review and benchmark_stats.

`mus COMMAND --help` lists a command's options, and `mus help` lists every command.
"""
#: What a shell reports of any program that SIGPIPE ends.
READER_GONE = 141


@contextmanager
def _quiet_if_the_reader_goes() -> Iterator[None]:
    """Ends without a traceback after `mus ... | head`. SIGPIPE itself stays ignored, for sockets' sake."""
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except BrokenPipeError:
        if not _output_is_closed():
            raise
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(READER_GONE) from None


def _output_is_closed() -> bool:
    """Any other broken pipe is a fault, and must be shown. Windows has no way to tell them apart."""
    if not hasattr(select, "poll"):
        return True
    output = select.poll()
    output.register(sys.stdout, select.POLLOUT)
    return any(events & (select.POLLERR | select.POLLHUP) for _descriptor, events in output.poll(0))


@_quiet_if_the_reader_goes()
def manage() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mus_site.settings")
    # The computer players' arrays are tiny, so a pool of BLAS threads only steals time from the server.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("MUS_DEBUG", "1")
    with ExitStack() as stack:
        if sys.argv[1:2] == ["deploy"]:
            # The settings make a data folder, and root must leave none behind, nor files in the service's.
            os.environ["MUS_DATA_DIR"] = stack.enter_context(TemporaryDirectory())
        execute_from_command_line(sys.argv)


def main() -> None:
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        with _quiet_if_the_reader_goes():
            sys.stdout.write(USAGE)
    else:
        manage()


if __name__ == "__main__":
    main()
