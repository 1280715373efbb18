"""How a manuscript is received."""

from typing import Any

from django.core.files.uploadhandler import MemoryFileUploadHandler

MAX_MANUSCRIPT_SIZE = 50_000_000  # bytes, of all its files
MAX_MANUSCRIPTS = 6  # at once, read or waiting. Each holds one of the server's threads


class InMemoryUploadHandler(MemoryFileUploadHandler):
    """Whatever the size. Django would write a large upload to a temporary file, named with its extension."""

    def handle_raw_input(self, *args: Any, **options: Any) -> None:
        self.activated = True
