"""Django's static files, whose addresses are worked out once: each page names a dozen."""

from functools import lru_cache
from typing import Any

from django.contrib.staticfiles.storage import StaticFilesStorage


class StaticFiles(StaticFilesStorage):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._url = lru_cache(maxsize=500)(super().url)

    def url(self, name: str | None) -> str:
        return self._url(name)
