"""A PDF's layout, which is parsed once for its preview, its import and its extraction."""

import hashlib
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import msgspec

import catalog.pdf
from catalog.pdf.children import Children
from catalog.pdf.layout import Layout
from catalog.processes import usable_cores
from catalog.services.documents import files
from catalog.services.documents.cache import LAYOUTS

T = TypeVar("T")
R = TypeVar("R")

_MAX_CORES = 8  # beyond which the one process that stores their findings is the limit

READERS = Children(min(usable_cores(), _MAX_CORES))


def layout_of(sha256: str, path: Path | None = None) -> Layout:
    """From the stored file unless a path is given. Raises BadPdf."""
    key = f"{sha256}.{_code_version()}"
    if files.DIGEST.fullmatch(sha256) and (content := LAYOUTS.read(key)):
        with suppress(msgspec.DecodeError):
            return msgspec.msgpack.decode(content, type=Layout)
    content = READERS.ask("layout", path or files.local_path(sha256))
    LAYOUTS.put(key, [content])
    return msgspec.msgpack.decode(content, type=Layout)


def read_ahead(
    read: Callable[[T], R], items: Iterable[T], ahead: int, interrupt: Callable[[], None] = lambda: None
) -> Generator[R, None, None]:
    """In the order given, with a thread for each child. `read` must not use the database."""
    running: deque[Future[R]] = deque()
    with ThreadPoolExecutor(READERS.count) as pool:
        try:
            for item in items:
                running.append(pool.submit(read, item))
                if len(running) > ahead:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            interrupt()
            raise


@cache
def _code_version() -> str:
    digest = hashlib.sha256(version("pypdfium2").encode())
    for path in sorted(Path(catalog.pdf.__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
