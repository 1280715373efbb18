"""In a process of its own, since the allocator's and the collector's settings are the whole process's."""

import subprocess
import sys

from tests.conftest import REPOSITORY

_REQUESTS = """
import weakref
from catalog.garbage_collection import collect_after_requests, freeze_loaded_objects, tune_for_serving
from catalog.memory import MemoryRelease, limit_memory_of_threads

class View:
    def __init__(self):
        self.itself, self.rows = self, [[] for _ in range(2000)]

limit_memory_of_threads()
tune_for_serving()
under_way = View()
freeze_loaded_objects()
frozen, finished = weakref.ref(under_way), weakref.ref(View())
del under_way
assert finished()
MemoryRelease().run_if_due()
assert frozen() and not finished()
assert collect_after_requests() and not frozen()
assert not collect_after_requests()
"""


def test_finished_requests_are_released_even_if_they_were_frozen():
    subprocess.run([sys.executable, "-c", _REQUESTS], cwd=REPOSITORY, check=True)
