"""Reading large files on a second core, while the first stores what was read."""

import multiprocessing
import pickle
import sys
import threading
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import Queue

from catalog.formats.entries import ImportBatch, Overrides, batches_of
from catalog.formats.source import Source
from catalog.garbage_collection import tune_for_bulk_work
from catalog.processes import end_with_parent, usable_cores

_BYTES_WORTH_A_PROCESS = 3_000_000
_BATCHES_AHEAD = 8


class Reader:
    """Whoever takes the batches sets `finds_news`. While it holds, entries come prepared."""

    def __init__(self, sources: Iterable[Source], overrides: Overrides) -> None:
        self.sources = sources
        self.overrides = overrides
        self.finds_news = False

    def batches(self) -> Generator[ImportBatch, None, None]:
        size = sum(source.size for source in self.sources) if isinstance(self.sources, Sequence) else 0
        if size > _BYTES_WORTH_A_PROCESS and usable_cores() > 1:
            yield from self._from_a_process()
        else:
            yield from (batch for source in self.sources for batch in batches_of(source, self.overrides))

    def _from_a_process(self) -> Generator[ImportBatch, None, None]:
        # Spawned, because a forked process would share the parent's database connection.
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_read, args=(theirs,), daemon=True)
        process.start()
        theirs.close()
        try:
            # As arguments, these would block if it died at its start.
            ours.send((self.sources, self.overrides, self.finds_news))
            while batch := ours.recv():
                ours.send(self.finds_news)
                yield batch
        except (EOFError, ConnectionError) as error:
            raise ChildProcessError("The process that reads the files has stopped. Run it again to finish.") from error
        finally:
            process.kill()
            process.join()
            ours.close()


def _read(parent: Connection) -> None:
    end_with_parent()
    sources, overrides, expects_news = parent.recv()
    tune_for_bulk_work()
    sys.setswitchinterval(0.0005)  # the parent waits while the sending thread does
    ready: Queue[bytes] = Queue(_BATCHES_AHEAD)
    finds_news = threading.Event()
    if expects_news:
        finds_news.set()

    def hand_over() -> None:
        with suppress(EOFError, ConnectionError):  # the parent was killed
            while True:
                parent.send_bytes(ready.get())
                finds_news.set() if parent.recv() else finds_news.clear()

    sender = threading.Thread(target=hand_over, daemon=True)
    sender.start()
    for source in sources:
        for batch in batches_of(source, overrides):
            for entry in batch.entries if finds_news.is_set() else ():
                entry.prepare()
            ready.put(pickle.dumps(batch))
    ready.put(pickle.dumps(None))
    sender.join()
