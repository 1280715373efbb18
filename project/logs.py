"""What is logged, and what never is."""

import logging
import re
from collections.abc import Iterable
from typing import Any

from catalog.outages import in_one_line, outage_behind
from catalog.queries.audit.privacy import may_be_logged

_HIDDEN = "[hidden]"
# What stands before a secret, and the secret: an invitation, an API token or a feed's key, a password's hash,
# a password in a URL, and the values of a row that PostgreSQL has refused.
_SECRETS = re.compile(
    r"(/join/|%2Fjoin%2F)[\w-]+|(claimbook_(?:feed_)?)[0-9a-f]{40}|(pbkdf2_\w+\$)\S+"
    r"|(://[^\s:/@]+:)[^\s/@]+(?=@)|(DETAIL: |CONTEXT: ).*"
)
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class Formatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", "%Y-%m-%dT%H:%M:%S%z", "{")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and (error := record.exc_info[1]) and outage_behind(error):  # its traceback says nothing
            brief = {"msg": f"{record.getMessage()}: {in_one_line(error)}", "args": (), "exc_info": None}
            record = logging.makeLogRecord(vars(record) | brief | {"exc_text": None})
        text = _SECRETS.sub(lambda found: f"{found[found.lastindex or 0]}{_HIDDEN}", super().format(record))
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        return text

    def formatMessage(self, record: logging.LogRecord) -> str:
        """A file's name must not begin a line of its own."""
        return _CONTROL_CHARACTERS.sub(lambda found: ascii(found[0])[1:-1], super().formatMessage(record))


def _is_no_interruption(record: logging.LogRecord) -> bool:
    """The library logs the task of a worker that was told to stop as failed."""
    return not (record.exc_info and isinstance(record.exc_info[1], KeyboardInterrupt))


def _shorten_refusal(record: logging.LogRecord) -> bool:
    """Django logs a refused request with its traceback, and some as errors, though nothing went wrong here."""
    if getattr(record, "status_code", 500) < 500:
        record.exc_info = record.exc_text = None
        record.levelno, record.levelname = logging.WARNING, "WARNING"
    return True


def configuration(secrets: Iterable[str], with_requests: bool) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"plain": {"()": Formatter, "secrets": list(secrets)}},
        "handlers": {
            "stderr": {
                "class": "logging.StreamHandler",
                "formatter": "plain",
                "filters": [may_be_logged, _shorten_refusal],
            }
        },
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "catalog": {"level": "INFO"},
            "catalog.requests": {"level": "INFO" if with_requests else "WARNING"},
            "django": {"handlers": [], "level": "WARNING"},
            "django_tasks": {"filters": [_is_no_interruption]},
            "waitress.queue": {"level": "ERROR"},
        },
    }
