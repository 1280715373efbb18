import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait

_WINDOWS_BELOW_NORMAL, _WINDOWS_IDLE = 0x4000, 0x40


def usable_cores() -> int:
    return (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1


def lower_priority(holds_locks: bool) -> None:
    """For good, and also for the threads and processes that this one starts from now on.

    One that holds locks keeps a fair part of a busy core, since people wait whenever it does.
    """
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _WINDOWS_BELOW_NORMAL if holds_locks else _WINDOWS_IDLE)
    else:
        with suppress(OSError):
            os.nice(5 if holds_locks else 10)


def lower_thread_priority() -> None:
    """Only Linux has one for each thread. Elsewhere it would be the whole process's, for good."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)


@contextmanager
def stopping_on_sigterm() -> Iterator[None]:
    """As on Ctrl-C, so that a service manager stops the process in good order."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def in_a_thread(work: Callable[[threading.Event], None]) -> Iterator[None]:
    """The event tells it that the block has ended, and then it is waited for."""
    is_over = threading.Event()
    thread = threading.Thread(target=work, args=(is_over,), daemon=True)
    try:
        thread.start()  # Ctrl-C can come while this waits for the thread
        yield
    finally:
        is_over.set()
        if thread.is_alive():
            thread.join()


def end_with_parent() -> None:
    """Leaves Ctrl-C to the parent, which reports it once. If the parent is killed, this process ends too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            wait([parent.sentinel])
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
