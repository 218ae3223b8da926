"""The command `excover`, which `python -m excover` runs too."""

import os
import shutil
import signal
import sys

from . import _native


def main() -> None:
    """Runs the command, and ends the process."""
    # The command minds Ctrl-C itself.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    program = shutil.which(sys.argv[0]) or shutil.which("excover")
    _native.run_command(
        ["excover", *sys.argv[1:]], os.path.abspath(program) if program else "excover"
    )


if __name__ == "__main__":
    main()
