"""A paper's PDF from arXiv."""

import time
from collections.abc import Generator, Iterator
from http.client import HTTPException, HTTPResponse, IncompleteRead
from urllib.error import HTTPError
from urllib.parse import quote

from catalog.pdf import limits
from catalog.pdf.layout import BadPdf
from catalog.services.lookup import requests
from catalog.services.lookup.requests import ARXIV_PDF

SECONDS_A_DOWNLOAD = 180
_ATTEMPTS = 3
_CHUNK_SIZE = 1 << 16


def download(arxiv_id: str) -> Generator[bytes, None, None]:
    """Its newest version. Raises BadPdf for what concerns this paper alone, and else LookupFailed."""
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            with requests.opened(ARXIV_PDF, f"/{quote(arxiv_id)}", SECONDS_A_DOWNLOAD) as reply:
                yield from _content(reply)
            return
        except HTTPError as error:
            if error.code in (400, 404, 410):
                raise BadPdf(f"arXiv has no PDF of {arxiv_id} (HTTP {error.code})") from None
            if not (attempts_left and requests.retry_after(error)):  # for which the next turn waits
                raise requests.failure(ARXIV_PDF, error) from None
        except (IncompleteRead, ConnectionResetError):
            raise BadPdf("the download broke off") from None
        except (OSError, HTTPException) as error:
            raise requests.failure(ARXIV_PDF, error) from None


def _content(reply: HTTPResponse) -> Iterator[bytes]:
    if (reply.length or 0) > limits.MAX_SIZE:
        raise BadPdf(limits.TOO_LARGE)
    deadline = time.monotonic() + SECONDS_A_DOWNLOAD
    while chunk := reply.read1(_CHUNK_SIZE):
        if time.monotonic() > deadline:
            raise BadPdf(f"the download takes more than {SECONDS_A_DOWNLOAD} s, which is the limit")
        yield chunk
    if reply.length:
        raise IncompleteRead(b"")
