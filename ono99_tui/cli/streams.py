"""Repairs standard streams that a wrapper, a service or `nohup` has left closed or unusable."""

import errno
import io
import os
import sys
from contextlib import suppress


def mend_streams() -> None:
    # A closed stream's number would go to the next file or pipe that is opened.
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            nowhere = open(os.devnull, "w" if number else "r")  # noqa: PTH123, SIM115
            os.set_inheritable(nowhere.fileno(), True)
            setattr(sys, name, nowhere)
    if sys.platform != "win32":
        with suppress(OSError):  # a replaced `sys.stdin` may have no file descriptor
            _mend_input(sys.stdin.fileno())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name need not fit the terminal's encoding


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader has gone, as after `| head`. Windows calls writing then an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or on_windows


def discard_output() -> None:
    """Send stdout to the null device, or Python would flush it again at exit and print an error."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if sys.platform != "win32":
    import fcntl

    def _mend_input(descriptor: int) -> None:
        if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_WRONLY:  # as nohup leaves it
            os.dup2(os.open(os.devnull, os.O_RDONLY), descriptor)
        os.set_blocking(descriptor, True)  # a program that ran before may have left it otherwise
