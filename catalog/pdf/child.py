"""The program that `children.py` runs. It answers requests from its standard input until that ends."""

import faulthandler
import os
import signal
import sys
from contextlib import closing, suppress
from pathlib import Path

import msgspec
import pypdfium2

from catalog.garbage_collection import freeze_loaded_objects, tune_for_bulk_work
from catalog.pdf import reading
from catalog.pdf.layout import BadPdf
from catalog.pdf.limits import MAX_MEMORY
from catalog.pdf.messages import Answer, Request, receive, send
from catalog.pdf.pages import Page

_SECONDS_OF_GRACE = 5


def main(max_memory: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports it, once
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not pass for an answer
    _set_limits(max_memory)
    freeze_loaded_objects()
    tune_for_bulk_work()
    send(answers, Answer())
    while request := receive(sys.stdin.buffer, Request):
        # The parent sees to the time limit. This ends a process that hangs after its parent was killed.
        faulthandler.dump_traceback_later(request.seconds + _SECONDS_OF_GRACE, exit=True)
        send(answers, _answer(request, max_memory))
        faulthandler.cancel_dump_traceback_later()


def _set_limits(max_memory: int) -> None:
    if sys.platform != "win32":
        import resource

        for limit, value in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, max_memory)):
            with suppress(ValueError, OSError):  # macOS refuses to limit memory, and a lower limit may be in force
                resource.setrlimit(limit, (value, value))


def _answer(request: Request, max_memory: int) -> Answer:
    try:
        with closing(reading.open_document(request.content or Path(os.fsdecode(request.path)))) as document:
            return Answer(_content(document, request))
    except BadPdf as error:
        return Answer(fault=str(error))
    except pypdfium2.PdfiumError:
        return Answer(fault="it is damaged: a page cannot be opened", is_last=True)
    except MemoryError:
        return Answer(fault=f"it needs more than {max_memory // 10**6} MB of memory, which is the limit", is_last=True)
    except Exception as error:
        return Answer(fault=f"reading it met an error ({type(error).__name__}: {str(error)[:100]!a})", is_last=True)


def _content(document: pypdfium2.PdfDocument, request: Request) -> bytes:
    if request.wanted == "layout":
        return msgspec.msgpack.encode(reading.read_layout(document))
    if not 1 <= request.page <= len(document):
        raise BadPdf(f"it has no page {request.page}")
    if request.wanted == "picture":
        return reading.render_page(document, request.page)
    return msgspec.msgpack.encode(Page(document, request.page).words)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else MAX_MEMORY)
