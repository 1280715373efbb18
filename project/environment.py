"""Reading the environment strictly: a bad value stops start-up and says what is wrong."""

import ipaddress
import os
import re
import secrets
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from catalog.locations import IS_CHECKOUT

_FLAGS = {"1": True, "true": True, "yes": True, "on": True, "0": False, "false": False, "no": False, "off": False}


def flag(name: str) -> bool | None:
    """None if the variable is not set."""
    value = os.environ.get(name, "").strip().lower()
    if value and value not in _FLAGS:
        raise ImproperlyConfigured(f'{name} must be "true" or "false", not "{value}".')
    return _FLAGS.get(value)


def names(name: str) -> list[str]:
    return [value.strip() for value in os.environ.get(name, "").split(",") if value.strip()]


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def unless_off(name: str, default: str) -> str:
    """Empty if it is switched off."""
    value = text(name) or default
    return "" if _FLAGS.get(value.lower()) is False else value


def address(name: str, default: str) -> str:
    value = unless_off(name, default)
    if value and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", value):
        raise ImproperlyConfigured(f'{name} must be an address such as {default}, or "off".')
    return value.rstrip("/")


def ip_address(name: str) -> str:
    try:
        return str(ipaddress.ip_address(value)) if (value := text(name)) else ""
    except ValueError:
        raise ImproperlyConfigured(f'{name} must be one IP address, such as 127.0.0.1, not "{text(name)}".') from None


def class_path(name: str) -> str:
    """The class itself may need the settings, so only its package is looked for."""
    value = text(name)
    if value and not (re.fullmatch(r"\w+(\.\w+)+", value) and find_spec(value.partition(".")[0])):
        raise ImproperlyConfigured(f'{name} must be the dotted path of an installed class, not "{value}".')
    return value


def data_dir() -> Path:
    default = (
        Path(__file__).resolve().parent.parent / "data" if IS_CHECKOUT else platformdirs.user_data_dir("claimbook")
    )
    folder = Path(os.environ.get("CLAIMBOOK_DATA_DIR") or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "seeds").mkdir(exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"CLAIMBOOK_DATA_DIR: cannot use {folder}: {error.strerror}.") from error
    return folder


def secret_key(folder: Path) -> str:
    if given := os.environ.get("CLAIMBOOK_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    try:
        if not path.exists():
            _create_whole(path, secrets.token_urlsafe(50))
        key = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep the secret key in {path}: {error.strerror}.") from error
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it, and a new key is generated.")
    return key


def _create_whole(path: Path, content: str) -> None:
    """Readable by its owner alone, and never half-written to a process that starts at the same moment."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(content)
    if path.exists():
        Path(draft.name).unlink()
    else:
        Path(draft.name).replace(path)


def storage(name: str, default: Path) -> dict[str, Any]:
    """A folder, or s3://bucket/prefix. boto3 reads the endpoint and the keys from its own AWS_ variables."""
    value = text(name)
    if bucket := re.fullmatch(r"s3://([\w.-]+)(?:/([\w./-]*))?", value):
        if not (find_spec("storages") and find_spec("boto3")):
            raise ImproperlyConfigured(f"{name} names S3, which needs `pip install 'claimbook[s3]'`.")
        options = {"bucket_name": bucket[1], "location": (bucket[2] or "").strip("/"), "max_memory_size": 2_000_000}
        return {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}
    if "://" in value:  # which is left out of the message because it may hold a key
        raise ImproperlyConfigured(f"{name} must be a folder, or an address such as s3://bucket/prefix.")
    folder = Path(value).expanduser().resolve() if value else default
    if value and not folder.is_dir():  # made here, it would hide a share that is not mounted
        raise ImproperlyConfigured(f"{name}: there is no folder {folder}. Create or mount it.")
    return {"BACKEND": "catalog.services.documents.folder_storage.FolderStorage", "OPTIONS": {"location": folder}}


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "claimbook.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # Readers never wait, and writers queue up instead of failing with "database is locked".
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-32000;"
                    "PRAGMA journal_size_limit=128000000"
                ),
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
            },
        }
    # The URL is left out of these messages because it may hold a password.
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgresql://. Leave it unset for SQLite.")
    try:
        found: dict[str, Any] = dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
    except ValueError:
        raise ImproperlyConfigured("DATABASE_URL is not a valid URL. Percent-encode special characters.") from None
    # Without these, a database whose machine has vanished would be waited for by the hour.
    patience = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 30_000}
    return found | {"OPTIONS": patience | found.get("OPTIONS", {})}
