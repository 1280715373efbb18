"""Data on stdout, in UTF-8 whatever the system's encoding is."""

import io
import os
import sys
from typing import Any

from django.core.management.base import CommandError, OutputWrapper

from catalog import exports


def print_pieces(stdout: OutputWrapper, pieces: exports.Pieces, is_binary: bool = False) -> None:
    stream: Any = stdout._out
    if isinstance(stream, io.TextIOWrapper) and not (is_binary and stream.isatty()):
        stream, pieces = stream.buffer, exports.encoded(pieces)
    elif is_binary:
        raise CommandError("A workbook is not text. Name a file for it with --output.")
    try:
        stream.writelines(pieces)
        stream.flush()
    except BrokenPipeError:  # piped into `head`; Python would complain again as it closes stdout
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
