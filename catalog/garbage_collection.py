"""All tuning of Python's garbage collector.

Claimbook makes many objects and next to no cycles, so a collection after the usual 700 searches in vain.
"""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_IN_A_SERVER = 20_000
_OBJECTS_IN_BULK_WORK = 50_000
_OBJECTS_WHILE_IDLE = 1000

_may_have_frozen_garbage = False


def tune_for_a_command() -> None:
    """Before Django is loaded. Python would also search all that was loaded when the process ends."""
    gc.set_threshold(_OBJECTS_IN_A_SERVER)
    atexit.register(gc.freeze)


def tune_for_serving() -> None:
    gc.set_threshold(_OBJECTS_IN_A_SERVER)


def tune_for_bulk_work() -> None:
    """For a process that does nothing else."""
    gc.set_threshold(_OBJECTS_IN_BULK_WORK)


@contextmanager
def tuned_for_bulk_writes() -> Iterator[None]:
    before = gc.get_threshold()
    gc.set_threshold(_OBJECTS_IN_BULK_WORK, 5, 20)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def freeze_loaded_objects() -> None:
    """After loading what lives as long as the process, so that no collection walks it again."""
    global _may_have_frozen_garbage
    gc.freeze()
    _may_have_frozen_garbage = True


def collect_after_requests() -> bool:
    """A full collection, which the thresholds alone make rare. False if there was no need for one."""
    global _may_have_frozen_garbage
    new_objects, *collections = gc.get_count()
    if new_objects > _OBJECTS_WHILE_IDLE or any(collections):
        gc.collect()
    elif _may_have_frozen_garbage:  # the requests that were under way. This takes long, so it waits for a quiet time
        _may_have_frozen_garbage = False
        gc.unfreeze()
        gc.collect()
        gc.freeze()
    else:
        return False
    return True
