import multiprocessing
import os
import signal
import threading
from multiprocessing.connection import wait


def usable_cores() -> int:
    return (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1


def end_with_parent() -> None:
    """Leaves Ctrl-C to the parent, which reports it once. If the parent is killed, this process ends too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            wait([parent.sentinel])
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
