"""Child processes that read PDFs within the limits. Any thread may ask, and a child serves one file after another.

They are plain subprocesses, because multiprocessing would import the main program, and so Django, into each.
"""

import atexit
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

from catalog.pdf import limits
from catalog.pdf.layout import BadPdf
from catalog.pdf.messages import Answer, Request, Wanted, receive, send

_SECONDS_TO_START = 120
_SECONDS_IDLE = 60


class Child:
    def __init__(self) -> None:
        paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
        # Each further thread or arena would reserve address space, which is what the limit counts.
        environment = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "catalog.pdf.child", str(limits.MAX_MEMORY)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | environment | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
        )
        self._requests, self._answers = cast(IO[bytes], self.process.stdin), cast(IO[bytes], self.process.stdout)
        self._was_too_slow = False
        if not self._answer_within(_SECONDS_TO_START):
            self.close()
            raise ChildProcessError("The process that reads PDFs does not start. Try `python -m catalog.pdf.child`.")

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def ask(self, request: Request) -> bytes:
        with suppress(OSError):  # it has died, and so will not answer
            send(self._requests, request)
        answer = self._answer_within(request.seconds)
        if not answer or answer.is_last:
            self.close()
        if not answer and self._was_too_slow:
            raise BadPdf(f"reading it takes more than {request.seconds:g} s, which is the limit")
        if not answer:  # PDFium aborts when it is refused memory
            raise BadPdf(f"it crashed the PDF reader, or needs more than {limits.MAX_MEMORY // 10**6} MB of memory")
        if answer.fault:
            raise BadPdf(answer.fault)
        return answer.content

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in (self._requests, self._answers):
            with suppress(OSError):
                pipe.close()

    def _answer_within(self, seconds: float) -> Answer | None:
        timer = _start_timer(seconds, self._give_up)
        try:
            return receive(self._answers, Answer)
        except BaseException:
            self.close()  # its answer would be taken for that to the next request
            raise
        finally:
            timer.cancel()

    def _give_up(self) -> None:
        self._was_too_slow = True
        self.process.kill()


class Children:
    """They start when they are needed, and end when none has been for a minute."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._turns = threading.Semaphore(count)
        self._lock = threading.Lock()
        self._idle: list[Child] = []
        self._busy: dict[Child, Path] = {}
        self._closing: threading.Timer | None = None
        atexit.register(self.close_idle)

    def ask(self, wanted: Wanted, path: Path | bytes, page: int = 0) -> bytes:
        """Takes a file or its content. Raises BadPdf."""
        path, content = (Path(), path) if isinstance(path, bytes) else (path, b"")
        seconds = limits.SECONDS_TO_READ if wanted == "layout" else limits.SECONDS_FOR_A_PAGE
        with self._turns:
            child = self._take_idle() or Child()
            self._busy[child] = path
            try:
                return child.ask(Request(wanted, os.fsencode(path), page, seconds, content))
            finally:
                self._give_back(child)

    def interrupt(self, folder: Path) -> None:
        """Ends those that are reading a file of this folder."""
        for child, path in self._busy.copy().items():
            if path.parent == folder:
                child.process.kill()

    def close_idle(self) -> None:
        while child := self._take_idle():
            child.close()

    def _take_idle(self) -> Child | None:
        with self._lock:
            while self._idle:
                if (child := self._idle.pop()).is_alive:
                    return child
                child.close()
        return None

    def _give_back(self, child: Child) -> None:
        with self._lock:
            del self._busy[child]
            self._idle.append(child)
            if self._closing:
                self._closing.cancel()
            self._closing = _start_timer(_SECONDS_IDLE, self.close_idle)


def _start_timer(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer
